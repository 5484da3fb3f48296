import { useFrame } from '@react-three/fiber'
import { useRef, useState, type ReactElement } from 'react'
import { AnimationTrack, Controller, Crowd } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Matrix4, Vector3 } from 'three'

/** Even software rendering can draw the first. Each next one is tried while the frames stay quick. */
const SIZES = [14, 60, 150, 300]
const QUICK_FRAME = 1 / 40
const FRAMES_TO_JUDGE = 20
const CLIPS = ['Idle', 'Wave', 'Jump']

/** Evenly spread from 0 to 1 however many are taken, and the same on every run. */
const scatter = (i: number, step: number): number => (i * step) % 1

/** Rows of arcs around the hero, nearest first, each place with its own clip and phase. */
function seat(count: number): { matrices: Float32Array; phases: Float32Array; weights: Float32Array[] } {
  const matrices = new Float32Array(count * 16)
  const phases = Float32Array.from({ length: count }, (_, i) => 5 * scatter(i, 0.755))
  const weights = CLIPS.map((_, clip) =>
    phases.map((_, i) => Number(Math.floor(3 * scatter(i, 0.618)) === clip)),
  )
  const matrix = new Matrix4()
  for (let i = 0, row = 0; i < count; row++) {
    const radius = 7 + 2.2 * row
    const places = 6 + 2 * row
    for (let place = 0; place < places && i < count; place++, i++) {
      const angle = ((place + 0.3 + 0.4 * scatter(i, 0.57)) / places - 0.5) * 1.25
      matrix.makeRotationY(-angle).scale(new Vector3().setScalar(0.9 + 0.15 * scatter(i, 0.414)))
      matrix.setPosition(radius * Math.sin(angle), 0, -radius * Math.cos(angle)).toArray(matrices, i * 16)
    }
  }
  return { matrices, phases, weights }
}

function useAffordableCount(): number {
  const [size, setSize] = useState(0)
  const quickFrames = useRef(0)
  useFrame((_, delta) => {
    quickFrames.current = delta < QUICK_FRAME ? quickFrames.current + 1 : 0
    if (quickFrames.current < FRAMES_TO_JUDGE || size === SIZES.length - 1) return
    quickFrames.current = 0
    setSize(size + 1)
  })
  return SIZES[size]
}

export function Audience(): ReactElement {
  const count = useAffordableCount()
  const [{ matrices, phases, weights }] = useState(() => seat(SIZES.at(-1)!))
  return (
    <>
      <Crowd model={mannequin()} count={count} matrices={matrices}>
        {CLIPS.map((clip, i) => (
          <Controller key={clip} weight={weights[i]} offset={phases}>
            <AnimationTrack clip={clip} />
          </Controller>
        ))}
      </Crowd>
      {/* Discs stand in for their shadows, which would draw them all a second time. */}
      <instancedMesh
        args={[undefined, undefined, SIZES.at(-1)!]}
        count={count}
        frustumCulled={false}
        position-y={0.01}
      >
        <instancedBufferAttribute attach="instanceMatrix" args={[matrices, 16]} />
        <cylinderGeometry args={[0.4, 0.4, 0, 16]} />
        <meshBasicMaterial color="#cdd3e2" toneMapped={false} />
      </instancedMesh>
    </>
  )
}
