import { useEffect, useMemo, useState, type DragEvent, type ReactElement } from 'react'
import { AnimationTrack, Skeleton, SpringBones, type Model } from 'react-three-sinew'
import { Inspector } from 'react-three-sinew/inspector'
import type { Decoders } from 'react-three-sinew/three'
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js'
import { Studio } from '../parts/studio'
import { fromDrop } from './files'
import { freeModel } from './free-model'
import { Orbit } from './orbit'
import { place, seemsZUp, toWorld } from './placement'
import { Sidebar } from './sidebar'
import { STYLES } from './styles'
import { toJsx } from './to-jsx'
import { useViewer } from './use-viewer'

/** Opens the user's own files, plays them beside the inspector, and writes the JSX for the result. */
export function Viewer(): ReactElement {
  const [decoders] = useState<Decoders>({})
  const viewer = useViewer(decoders)
  const { show, progress, problem } = viewer
  const { model, path } = show.body
  const [poses, setPoses] = useState({})
  const [turned, setTurned] = useState<{ model: Model; zUp: boolean }>()
  const [dragging, setDragging] = useState(false)
  const zUp = turned?.model === model ? turned.zUp : seemsZUp(show.body)
  const placement = useMemo(() => place(show.size, zUp), [show.size, zUp])
  const bounds = useMemo(() => toWorld(show.bounds.clone().union(show.size), placement), [show, placement])
  useEffect(() => (path === undefined ? undefined : () => freeModel(model)), [model, path])

  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes('Files')) return
    event.preventDefault()
    setDragging(event.type === 'dragover')
    if (event.type === 'drop') viewer.open(fromDrop(event.dataTransfer))
  }

  return (
    <div className="viewer" data-dragging={dragging} onDragOver={onDrag} onDragLeave={onDrag} onDrop={onDrag}>
      <style>{STYLES}</style>
      <Sidebar viewer={viewer} code={toJsx(show, placement, poses)}>
        <label className="row">
          <input type="checkbox" checked={zUp} onChange={() => setTurned({ model, zUp: !zUp })} />Z is up
        </label>
      </Sidebar>
      <main aria-busy={progress !== undefined}>
        <Studio
          frameloop="demand"
          from={[1.6, 0.9, 4]}
          style={{ position: 'absolute' }}
          onCreated={({ gl }) => (decoders.ktx2 = new KTX2Loader().detectSupport(gl))}
        >
          <Orbit around={bounds} />
          <Skeleton
            model={model}
            scale={placement.scale}
            position={placement.position}
            rotation-x={zUp ? -Math.PI / 2 : 0}
            castShadow
          >
            {/* The key starts each clip from its beginning. */}
            {show.clip && <AnimationTrack key={show.serial} clip={show.clip} />}
            {model.rig.humanoid && <SpringBones />}
          </Skeleton>
        </Studio>
        <div role="status">
          {progress && (
            <label className="notice">
              {progress.label}
              <progress value={progress.done} />
            </label>
          )}
        </div>
        {problem && (
          <p role="alert" className="notice">
            {problem}
          </p>
        )}
      </main>
      <Inspector className="docked" onPoseChange={setPoses} />
    </div>
  )
}
