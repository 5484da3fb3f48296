import { useMemo, useState, type DragEvent, type ReactElement } from 'react'
import type { Decoders } from 'react-three-sinew/three'
import { DockedInspector } from './docked-inspector'
import { place } from './framing/placement'
import { findViews } from './framing/views'
import { fromDrop } from './loading/files'
import { Notices } from './notices'
import { toJsx } from './output/to-jsx'
import { Scene } from './scene/scene'
import { Sidebar } from './sidebar/sidebar'
import { STYLES } from './styles'
import { useViewer } from './use-viewer'

/** Opens the user's own files, plays them beside the inspector, and writes the JSX or a GLB of the result. */
export function Viewer(): ReactElement {
  const [decoders] = useState<Decoders>({})
  const viewer = useViewer(decoders)
  const { show } = viewer.session
  const [poses, setPoses] = useState({})
  const [dragging, setDragging] = useState(false)
  /** The opening whose whole scene has been asked for. */
  const [widened, setWidened] = useState<number>()
  const isWide = widened === show.opening
  const placement = useMemo(() => place(show.size, show.orientation), [show])
  const { whole, close } = useMemo(() => findViews(show, placement), [show, placement])

  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes('Files')) return
    event.preventDefault()
    setDragging(event.type === 'dragover')
    if (event.type === 'drop') viewer.give(fromDrop(event.dataTransfer))
  }

  return (
    <div className="viewer" data-dragging={dragging} onDragOver={onDrag} onDragLeave={onDrag} onDrop={onDrag}>
      <style>{STYLES}</style>
      <Sidebar viewer={viewer} code={toJsx(show, placement, poses)}>
        {close && (
          <label className="row">
            <input
              type="checkbox"
              checked={isWide}
              onChange={() => setWidened(isWide ? undefined : show.opening)}
            />
            Frame the whole scene
          </label>
        )}
      </Sidebar>
      <main aria-busy={viewer.progress !== undefined}>
        <Scene
          show={show}
          placement={placement}
          view={isWide ? whole : (close ?? whole)}
          decoders={decoders}
        />
        <Notices {...viewer} />
      </main>
      <DockedInspector opening={show.opening} onPoseChange={setPoses} />
    </div>
  )
}
