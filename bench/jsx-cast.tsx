import { advance, createRoot, useStore, type RootState } from '@react-three/fiber'
import { Fragment, useEffect, type ReactElement } from 'react'
import { AnimationTrack, Batch, Controller, Skeleton } from 'react-three-sinew'
import { beforeDrawing, liveWeights, placeOf, type Cast } from './casts'
import { CLIPS, FRAME, phaseOf, type Subject } from './subject'

interface CharactersProps {
  model: Subject['model']
  count: number
  weights: { current: number }[][] | undefined
  onMount(state: RootState): void
}

function Characters({ model, count, weights, onMount }: CharactersProps): ReactElement[] {
  const store = useStore()
  useEffect(() => onMount(store.getState()), [onMount, store])
  return Array.from({ length: count }, (_, i) => (
    <Skeleton key={i} model={model} position={placeOf(i)}>
      {CLIPS.map((clip, c) => (
        <Controller key={clip} weight={weights?.[i][c] ?? 0.5} offset={phaseOf(i)}>
          <AnimationTrack clip={clip} />
        </Controller>
      ))}
    </Skeleton>
  ))
}

/** The characters on a fiber root whose renderer draws nothing. */
export async function jsxCast(
  { model }: Subject,
  count: number,
  { isLive = false, isBatched = false } = {},
): Promise<Cast> {
  const gl = { render() {}, setSize() {}, setPixelRatio() {} }
  const root = createRoot({} as HTMLCanvasElement)
  const live = isLive ? liveWeights(count) : undefined
  const Parent = isBatched ? Batch : Fragment
  await root.configure({ gl, frameloop: 'never', dpr: 1, size: { width: 800, height: 600, top: 0, left: 0 } })
  const state = await new Promise<RootState>((onMount) =>
    root.render(
      <Parent>
        <Characters model={model} count={count} weights={live?.weights} onMount={onMount} />
      </Parent>,
    ),
  )

  const prepare = beforeDrawing(state.scene)
  let frames = 0
  const animate = (): void => {
    live?.change()
    advance(++frames * FRAME, true, state)
  }
  const frame = (): void => {
    animate()
    prepare()
  }
  return { scene: state.scene, animate, frame, dispose: () => root.unmount() }
}
