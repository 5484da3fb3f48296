import { advance, createRoot, useStore, type RootState } from '@react-three/fiber'
import { useEffect, type ReactElement } from 'react'
import { AnimationTrack, Controller, Skeleton } from 'react-three-sinew'
import { checkAgainstThree, CHECKED_COUNT } from '../agreement'
import { beforeDrawing, placeOf, sinewCast, type Cast } from '../casts'
import { race, type Result } from '../measure'
import { garbageOf } from '../memory'
import { CLIPS, FRAME, phaseOf, type Subject } from '../subject'

interface CharactersProps {
  model: Subject['model']
  count: number
  onMount(state: RootState): void
}

function Characters({ model, count, onMount }: CharactersProps): ReactElement[] {
  const store = useStore()
  useEffect(() => onMount(store.getState()), [onMount, store])
  return Array.from({ length: count }, (_, i) => (
    <Skeleton key={i} model={model} position={placeOf(i)}>
      {CLIPS.map((clip) => (
        <Controller key={clip} weight={0.5} offset={phaseOf(i)}>
          <AnimationTrack clip={clip} />
        </Controller>
      ))}
    </Skeleton>
  ))
}

/** The characters on a fiber root whose renderer stops where the other casts do, before the first draw call. */
async function jsxCast({ model }: Subject, count: number): Promise<Omit<Cast, 'animate'>> {
  const gl = { render() {}, setSize() {}, setPixelRatio() {} }
  const root = createRoot({} as HTMLCanvasElement)
  await root.configure({ gl, frameloop: 'never', dpr: 1, size: { width: 800, height: 600, top: 0, left: 0 } })
  const state = await new Promise<RootState>((onMount) =>
    root.render(<Characters model={model} count={count} onMount={onMount} />),
  )
  gl.render = beforeDrawing(state.scene)

  let frames = 0
  return {
    scene: state.scene,
    frame: () => advance(++frames * FRAME, true, state),
    dispose: () => root.unmount(),
  }
}

/** `<Skeleton>` elements in production React, against the same characters spawned by hand. */
export async function jsx(subject: Subject): Promise<Result[]> {
  const checked = await jsxCast(subject, CHECKED_COUNT)
  checkAgainstThree(subject, () => checked)
  const mounted = await jsxCast(subject, 1000)
  const ms = race({ jsx: mounted.frame, imperative: sinewCast(subject, 1000).frame })
  return [
    { name: '1,000 characters as JSX', value: ms.jsx, unit: 'ms', bar: 'Sinew characters, as JSX' },
    {
      name: '1,000 characters as JSX, time against imperative',
      value: ms.jsx / ms.imperative,
      unit: 'x',
      target: 1.3,
      most: true,
    },
    {
      name: 'Garbage a frame, for each JSX character',
      value: garbageOf(mounted.frame) / 1000,
      unit: 'bytes',
      target: 0.5,
      most: true,
    },
  ]
}
