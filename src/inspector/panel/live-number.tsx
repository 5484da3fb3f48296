import { useRef, type ReactElement } from 'react'
import { useEachFrame } from '../frames'

interface LiveNumberProps {
  read(): number
  label: string
  /** Default 2. */
  places?: number
}

/** A number that follows the frames. The text is written only when it would differ. */
export function LiveNumber({ read, label, places = 2 }: LiveNumberProps): ReactElement {
  const element = useRef<HTMLSpanElement>(null)
  const shown = useRef(Infinity)
  useEachFrame(() => {
    const steps = Math.round(read() * 10 ** places)
    if (Object.is(steps, shown.current)) return
    shown.current = steps
    element.current!.textContent = Number.isNaN(steps) ? '–' : (steps / 10 ** places).toFixed(places)
  })
  return <span ref={element} className="sinew-number" title={label} />
}
