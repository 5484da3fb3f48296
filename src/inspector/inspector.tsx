import { context as canvasContext } from '@react-three/fiber'
import { useContext, useState, type CSSProperties, type ReactElement } from 'react'
import { SinewError } from '../core/errors'
import { Icon } from './panel/icon'
import { Panel } from './panel/panel'
import { STYLES } from './styles'

/** The props of {@link Inspector}. */
export interface InspectorProps {
  /** Whether it starts open. Default true. */
  defaultOpen?: boolean
  /** Called with the pose sliders that are not at 0, in the form that `<PoseBlend weights>` takes. */
  onPoseChange?: (weights: Readonly<Record<string, number>>) => void
  /** Goes on the panel's outer element. */
  className?: string
  /** It floats at the top right of the window, unless this or a class says otherwise. */
  style?: CSSProperties
}

/**
 * A panel that shows what the mounted characters play, and lets you pause, scrub, mix and pose them. Put it beside
 * the `<Canvas>`. Closing or unmounting it undoes its pause, weights, poses and overlays.
 *
 * @example
 * <>
 *   <Canvas>...</Canvas>
 *   <Inspector />
 * </>
 */
export function Inspector({
  defaultOpen = true,
  onPoseChange,
  className = '',
  style,
}: InspectorProps): ReactElement {
  const [open, setOpen] = useState(defaultOpen)
  if (useContext(canvasContext)) {
    throw new SinewError(
      'invalid-value',
      '<Inspector> is inside a <Canvas>, but it is HTML. Put it beside the canvas.',
    )
  }
  return (
    <aside className={`sinew-inspector ${className}`} style={style} aria-label="Sinew inspector">
      <style>{STYLES}</style>
      <button type="button" className="sinew-title" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Icon name="bone" />
        Inspector
        <Icon name={open ? 'close' : 'open'} />
      </button>
      {open && <Panel onPoseChange={onPoseChange} />}
    </aside>
  )
}
