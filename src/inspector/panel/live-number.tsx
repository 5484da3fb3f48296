import { useRef, type ReactElement } from 'react'
import { useEachFrame } from '../frames'

/** A number that follows the frames, to two places. The text is written only when it would differ. */
export function LiveNumber({ read, label }: { read: () => number; label: string }): ReactElement {
  const element = useRef<HTMLSpanElement>(null)
  const shown = useRef(Infinity)
  useEachFrame(() => {
    const hundredths = Math.round(read() * 100)
    if (hundredths === shown.current) return
    shown.current = hundredths
    element.current!.textContent = (hundredths / 100).toFixed(2)
  })
  return <span ref={element} className="sinew-number" title={label} />
}
