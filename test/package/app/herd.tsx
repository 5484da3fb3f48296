import { AnimationTrack, Batch, Controller, Crowd, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Matrix4 } from 'three'

// The crowd's own origin is out of view, so only instances that are drawn in their places show.
const matrices = Float32Array.from([9.5, 10.5].flatMap((x) => new Matrix4().setPosition(x, 0, 0).elements))
const phases = Float32Array.of(0, 0.25)

export function Herd() {
  return (
    <Crowd model={mannequin()} count={2} matrices={matrices} position={[-10, -0.9, 0]}>
      <Controller offset={phases}>
        <AnimationTrack clip="Run" />
      </Controller>
    </Crowd>
  )
}

export function Pair() {
  return (
    <Batch position={[-10, -0.9, 0]}>
      {[9.5, 10.5].map((x) => (
        <Skeleton key={x} model={mannequin()} position-x={x}>
          <AnimationTrack clip="Run" />
        </Skeleton>
      ))}
    </Batch>
  )
}
