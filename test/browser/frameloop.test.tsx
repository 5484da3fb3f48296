import { createRef, type ReactNode } from 'react'
import { Matrix4, Mesh } from 'three'
import { expect, test, vi } from 'vitest'
import { AnimationTrack, Clip, Controller, Rig, Skeleton, type Character } from '../../src/index'
import { mount, nextFrame, pause, type View } from './scenes/mount'

const rig = new Rig({ bones: [{ name: 'root' }] })
const ramp = (duration: number) =>
  new Clip({
    channels: [
      {
        target: 'root',
        property: 'position',
        sequence: { times: [0, duration], values: [0, 0, 0, 10, 0, 0] },
      },
    ],
  })

/** Mounts a bone, and logs where it is in each frame that is really drawn. */
async function watch(view: View, tracks: ReactNode) {
  const ref = createRef<Character>()
  const frames: { x: number; at: number }[] = []
  const witness = Object.assign(new Mesh(), { frustumCulled: false })
  witness.onBeforeRender = () => {
    const x = ref.current!.boneMatrix('root', new Matrix4()).elements[12]
    frames.push({ x, at: performance.now() / 1000 })
  }
  await view.show(
    <Skeleton rig={rig} ref={ref}>
      <primitive object={witness} />
      {tracks}
    </Skeleton>,
  )
  return frames
}

/** Waits until the canvas has let some of the browser's frames go by unused. */
async function fallsAsleep(frames: unknown[]) {
  for (let idle = 0; idle < 10; idle++) {
    const { length } = frames
    await nextFrame()
    if (frames.length > length) idle = 0
  }
}

const until = (condition: () => boolean) => vi.waitUntil(condition, { timeout: 30_000 })

test('changing the frameloop neither rewinds nor skips time', async () => {
  const view = await mount()
  const frames = await watch(view, <AnimationTrack clip={ramp(1000)} />)
  view.draw(500)
  expect(frames[0].x).toBeCloseTo(5)
  for (const frameloop of ['demand', 'always', 'demand', 'never', 'always'] as const) {
    const { length } = frames
    await view.configure({ frameloop })
    if (frameloop === 'never') view.draw(0)
    else view.store.getState().invalidate()
    await until(() => frames.length >= length + (frameloop === 'never' ? 1 : 3))
  }
  const xs = frames.map(({ x }) => x)
  expect(xs).toEqual([...xs].sort((a, b) => a - b))
  expect(xs.at(-1)).toBeGreaterThan(5)
  // The ramp moves 0.01 a second. Its clock may lose the time between loops, but never gains any.
  expect((xs.at(-1)! - 5) * 100).toBeLessThan(frames.at(-1)!.at - frames[0].at + 0.1)
})

test('a demand canvas sleeps until a clip starts, draws its last pose, and stops', async () => {
  const view = await mount({ frameloop: 'demand' })
  const onEnd = vi.fn()
  const timers = vi.spyOn(window, 'setTimeout')
  const mounted = performance.now() / 1000
  const frames = await watch(
    view,
    <Controller start={1} loop={false} onEnd={onEnd}>
      <AnimationTrack clip={ramp(0.3)} />
    </Controller>,
  )
  await until(() => onEnd.mock.calls.length > 0)
  await fallsAsleep(frames)

  const [waiting, moved] = [frames.filter(({ x }) => x === 0), frames.filter(({ x }) => x > 0)]
  expect(waiting.length).toBeLessThan(6)
  expect(moved[0].at - mounted).toBeGreaterThan(0.99)
  // Its alarm is never set for later than the start, however late a busy machine then rings it.
  const alarms = timers.mock.calls.filter(([callback]) => String(callback).includes('invalidate'))
  expect(Math.max(...alarms.map(([, delay]) => delay!))).toBeLessThanOrEqual(1000)
  expect(moved.at(-1)!.x).toBe(10)
  expect(moved.filter(({ x }) => x === 10).length).toBeLessThan(3)
  expect(onEnd).toHaveBeenCalledTimes(1)
  timers.mockRestore()
})

test('a change wakes a sleeping canvas, and the time that it slept is not played', async () => {
  const view = await mount({ frameloop: 'demand' })
  const controller = createRef<Controller>()
  const frames = await watch(
    view,
    <Controller ref={controller} paused>
      <AnimationTrack clip={ramp(1000)} />
    </Controller>,
  )
  await fallsAsleep(frames)
  await pause(300)
  const woken = performance.now() / 1000
  controller.current!.paused = false
  await until(() => frames.at(-1)!.x > 0)
  const { x, at } = frames.at(-1)!
  expect(x * 100).toBeLessThan(at - woken + 0.01)
})
