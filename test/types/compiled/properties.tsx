// Compiled, never run. A line that should be refused and is not fails the compilation.
import { AnimationTrack, type Sequence } from 'react-three-sinew'
import { Color, Euler, Quaternion, Vector2, Vector3 } from 'three'

declare module 'react-three-sinew' {
  interface AnimatableProperties {
    watts: number
  }
}

declare const path: Sequence
const times = [0, 1]

export const right = (
  <>
    <AnimationTrack property="position" times={times} values={[[0, 0, 0], new Vector3()]} />
    <AnimationTrack property="position" times={times} values={[0, 0, 0, 1, 1, 1]} />
    <AnimationTrack property="position" times={times} values={new Float32Array(6)} />
    <AnimationTrack property="position" sequence={path} />
    <AnimationTrack property="rotation" times={times} values={[new Euler(), new Quaternion()]} />
    <AnimationTrack property="color" times={times} values={['red', new Color()]} interpolation="step" />
    <AnimationTrack property="visible" times={times} values={[true, false]} />
    <AnimationTrack property="material.map.offset" times={times} values={[[0, 0], new Vector2()]} />
    <AnimationTrack property="watts" times={times} values={[40, 60]} />
  </>
)

export const wrong = (
  <>
    {/* @ts-expect-error: no such property */}
    <AnimationTrack property="positon" times={times} values={[0, 1]} />
    {/* @ts-expect-error: no such property */}
    <AnimationTrack property="positon" sequence={path} />
    {/* @ts-expect-error: a position has three numbers */}
    <AnimationTrack property="position" times={[0]} values={[[0, 0]]} />
    {/* @ts-expect-error: a quaternion has four */}
    <AnimationTrack property="quaternion" times={[0]} values={[[0, 0, 0]]} />
    {/* @ts-expect-error: a colour is no position */}
    <AnimationTrack property="position" times={[0]} values={[new Color()]} />
    {/* @ts-expect-error: opacity is a number */}
    <AnimationTrack property="opacity" times={times} values={['red', 'lime']} />
    {/* @ts-expect-error: so are watts */}
    <AnimationTrack property="watts" times={times} values={[true, false]} />
    {/* @ts-expect-error: keys need times */}
    <AnimationTrack property="opacity" values={[0, 1]} />
    {/* @ts-expect-error: a property needs keys or a sequence */}
    <AnimationTrack property="opacity" />
    {/* @ts-expect-error: no such interpolation */}
    <AnimationTrack property="opacity" times={times} values={[0, 1]} interpolation="bouncy" />
  </>
)
