import { useEffect, useMemo, type ReactElement, type ReactNode } from 'react'
import { AnimationTrack, type Sequence } from 'react-three-sinew'
import { CanvasTexture, SRGBColorSpace } from 'three'
import { Line2 } from 'three/addons/lines/Line2.js'
import { LineGeometry } from 'three/addons/lines/LineGeometry.js'
import { LineMaterial } from 'three/addons/lines/LineMaterial.js'

const INK = '#27304d'
const WIDTH = 1.5
const STEPS = 300

function lettering(text: string): CanvasTexture {
  const context = Object.assign(document.createElement('canvas'), { width: 512, height: 64 }).getContext(
    '2d',
  )!
  Object.assign(context, { font: '600 40px system-ui, sans-serif', fillStyle: INK }).fillText(text, 0, 44)
  return Object.assign(new CanvasTexture(context.canvas), { colorSpace: SRGBColorSpace })
}

interface PlotProps {
  label: string
  /** Its place in a grid three wide. */
  index: number
  sequence: Sequence
  /** How high to draw a value, from 0 to 1. */
  height?: (value: Float64Array) => number
  /** What the sequence moves. It stands to the right of the plot. */
  children: ReactNode
}

const first = (value: Float64Array): number => value[0]

/** A sequence's curve and keys, with a cursor that follows the enclosing controller. */
export function Plot({ label, index, sequence, height = first, children }: PlotProps): ReactElement {
  const { duration } = sequence
  const text = useMemo(() => lettering(label), [label])
  const { line, keys } = useMemo(() => {
    const pointAt = (time: number) => [(time / duration) * WIDTH, height(sequence.sample(time)), 0] as const
    const points = Array.from({ length: STEPS + 1 }, (_, i) => pointAt((i / STEPS) * duration))
    const material = new LineMaterial({ color: 'teal', linewidth: 3 })
    const line = new Line2(new LineGeometry().setPositions(points.flat()), material)
    return { line, keys: Array.from(sequence.options.times, pointAt) }
  }, [sequence, duration, height])
  useEffect(() => () => [text, line.geometry, line.material].forEach((each) => each.dispose()), [text, line])

  return (
    <group position={[(index % 3) * 2.5 - 3.5, 0.4 - Math.floor(index / 3) * 2.1, 0]}>
      <mesh position={[1, 0.62, -0.5]}>
        <planeGeometry args={[2.36, 1.94]} />
        <meshBasicMaterial color="white" toneMapped={false} />
      </mesh>
      <mesh position={[1, 1.38, 0]}>
        <planeGeometry args={[2, 0.25]} />
        <meshBasicMaterial map={text} transparent />
      </mesh>
      <primitive object={line} />
      {keys.map((position, key) => (
        <mesh key={key} position={position}>
          <sphereGeometry args={[0.04, 12, 8]} />
          <meshBasicMaterial color={INK} />
        </mesh>
      ))}
      <mesh position={[0, 0.5, -0.1]}>
        <planeGeometry args={[0.015, 1.3]} />
        <meshBasicMaterial color="tomato" />
        <AnimationTrack property="position.x" times={[0, duration]} values={[0, WIDTH]} />
      </mesh>
      <group position-x={1.86}>{children}</group>
    </group>
  )
}
