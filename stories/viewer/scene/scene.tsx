import { useEffect, useRef, type ReactElement } from 'react'
import { AnimationTrack, Skeleton, SpringBones, type Character } from 'react-three-sinew'
import type { Decoders } from 'react-three-sinew/three'
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js'
import { Studio } from '../../parts/studio'
import type { Placement } from '../framing/placement'
import type { View } from '../framing/views'
import { hasMesh } from '../loading/open-file'
import { donorOf, type Show } from '../show'
import { CanvasBoundary } from './canvas-boundary'
import { Follow } from './follow'
import { freeModel } from './free-model'
import { Orbit, type OrbitHandle } from './orbit'
import { StickFigure } from './stick-figure'

interface SceneProps {
  show: Show
  placement: Placement
  view: View
  /** Is given the decoder that needs a renderer. */
  decoders: Decoders
}

/** The canvas, and the buttons of its camera. */
export function Scene({ show, placement, view, decoders }: SceneProps): ReactElement {
  const { body, clip, serial } = show
  const { model, origin } = body
  const character = useRef<Character>(null)
  const orbit = useRef<OrbitHandle>(null)
  useEffect(() => origin && (() => freeModel(model)), [model, origin])
  return (
    <CanvasBoundary attempt={serial}>
      <Studio
        frameloop="demand"
        // The orbit does the framing.
        aspect={0}
        style={{ position: 'absolute', height: '100%' }}
        onCreated={({ gl }) => (decoders.ktx2 ??= new KTX2Loader().detectSupport(gl))}
      >
        {/* Over a clear canvas, added light such as a glow would be black. */}
        <color attach="background" args={['#e9edf5']} />
        <Orbit ref={orbit} around={view.bounds} subject={origin?.path} />
        <Follow character={character} bone={view.follows}>
          <Skeleton ref={character} model={model} {...placement} castShadow>
            {/* The key starts each clip from its beginning. */}
            {clip && <AnimationTrack key={serial} clip={clip} retarget={donorOf(show, clip)?.retarget} />}
            {model.springs && <SpringBones />}
            {!hasMesh(model) && <StickFigure model={model} character={character} />}
          </Skeleton>
        </Follow>
      </Studio>
      <div className="camera" role="group" aria-label="Camera">
        <small>Drag to turn. Keys: arrows, + − 0</small>
        <button type="button" aria-label="Zoom in" onClick={() => orbit.current?.zoomIn()}>
          +
        </button>
        <button type="button" aria-label="Zoom out" onClick={() => orbit.current?.zoomOut()}>
          −
        </button>
        <button type="button" onClick={() => orbit.current?.reset()}>
          Reset view
        </button>
      </div>
    </CanvasBoundary>
  )
}
