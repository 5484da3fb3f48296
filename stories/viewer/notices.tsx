import { useEffect, type ReactElement } from 'react'
import type { ViewerState } from './use-viewer'

/** What is being read, and what went wrong, over the picture. */
export function Notices({ progress, session: { message }, closeMessage }: ViewerState): ReactElement {
  useEffect(() => {
    if (!message) return
    const onKeyDown = ({ key }: KeyboardEvent): void => void (key === 'Escape' && closeMessage())
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  }, [message, closeMessage])
  return (
    <>
      <div role="status">
        {progress && (
          <label className="notice">
            {progress.label}
            <progress value={progress.done} />
          </label>
        )}
      </div>
      {message && (
        <div className="notice problem">
          <span role="alert">{message}</span>
          <button type="button" aria-label="Close the message" onClick={closeMessage}>
            ×
          </button>
        </div>
      )}
    </>
  )
}
