import { useState, type ReactElement } from 'react'
import { Inspector, type InspectorProps } from 'react-three-sinew/inspector'

/** An inspector that starts afresh with each `opening`, so that one file's pause and overlays are not the next one's. */
export function DockedInspector(
  props: { opening: number } & Pick<InspectorProps, 'onPoseChange'>,
): ReactElement {
  const [isOpen, setOpen] = useState(true)
  return (
    <div
      style={{ display: 'contents' }}
      onClickCapture={({ target }) => {
        // The inspector does not report being closed, and should stay so.
        const title = (target as Element).closest('.docked > [aria-expanded]')
        if (title) setOpen(title.ariaExpanded === 'false')
      }}
    >
      <Inspector
        key={props.opening}
        className="docked"
        defaultOpen={isOpen}
        onPoseChange={props.onPoseChange}
      />
    </div>
  )
}
