import { createPortal, useFrame } from '@react-three/fiber'
import { render } from '@testing-library/react'
import { useEffect, useState } from 'react'
import { Scene } from 'three'
import { expect, test, vi } from 'vitest'
import { AnimationTrack, Controller, RootMotion, Skeleton, Timeline, useStage } from 'react-three-sinew'
import { renderScene } from 'react-three-sinew/testing'
import { renderOnDemand } from '../motion/on-demand'
import { boneModel, ramp, xOf } from '../support/one-bone'

const model = boneModel()
const Playing = (props) => (
  <Skeleton model={model}>
    <Controller {...props}>
      <AnimationTrack clip={ramp} />
    </Controller>
  </Skeleton>
)
const OnFrame = ({ call, priority = 0 }) => useFrame(call, priority)

function stageProbe() {
  const seen = { stage: undefined, renders: 0 }
  function Probe() {
    Object.assign(seen, { stage: useStage(), renders: seen.renders + 1 })
    return null
  }
  return { seen, Probe }
}

test('a canvas has as many frame callbacks for 50 characters as for one, and none for none', async () => {
  const cast = (count) => Array.from({ length: count }, (_, i) => <Playing key={i} />)
  const scene = await renderScene(null)
  const callbacks = () => scene.three.internal.subscribers.length
  const idle = callbacks()
  await scene.rerender(cast(1))
  const forOne = callbacks()
  await scene.rerender(cast(50))
  expect([forOne > idle, callbacks()]).toEqual([true, forOne])
  await scene.rerender(null)
  expect(callbacks()).toBe(idle)
})

test("a frame runs after priority -2 and before the default, and never reads fiber's clock", async () => {
  const xs = []
  const read = () => xs.push(xOf(scene.character()))
  const scene = await renderScene([
    <OnFrame key="after" call={read} />,
    <Playing key="hero" />,
    <OnFrame key="before" call={read} priority={-2} />,
  ])
  const callbacks = scene.three.internal.subscribers
  scene.three.set({ clock: undefined })
  for (const { ref } of callbacks) ref.current(scene.three, 0.25)
  expect(xs).toEqual([0, 2.5])
})

test("useStage gives world time, which starts with the first component, and not fiber's", async () => {
  const { seen, Probe } = stageProbe()
  const scene = await renderScene(null)
  scene.advance(7)
  await scene.rerender(createPortal(<Probe />, new Scene()))
  const { renders } = seen
  scene.advance(0.5, 5)
  expect(seen.stage.time).toBeCloseTo(0.5)
  expect(seen.renders).toBe(renders)
})

test('useStage counts the time that a demand canvas sleeps, and does not wake it', async () => {
  const { seen, Probe } = stageProbe()
  const { wait, frames } = await renderOnDemand(<Probe />)
  await wait(1)
  const [before, drawn] = [seen.stage.time, frames.length]
  await wait(3)
  expect(seen.stage.time - before).toBeCloseTo(3)
  await wait(1)
  expect(frames.length).toBe(drawn)
})

test('what is spawned on the stage plays with no component', async () => {
  let hero, herd
  function Spawner() {
    const stage = useStage()
    useEffect(() => {
      hero = stage.spawn(model)
      herd = stage.spawnCrowd(model, 2)
      hero.play(ramp)
      herd.play(ramp, { offset: Float32Array.of(0, 0.5) })
      return () => [hero, herd].forEach((each) => each.dispose())
    }, [stage])
    return null
  }
  const scene = await renderScene(<Spawner />)
  scene.advance(0.25)
  expect([xOf(hero), herd.boneMatrix(1, 'bone', [])[12]]).toEqual([2.5, 7.5])
})

test('useStage outside a canvas says so', () => {
  const { Probe } = stageProbe()
  expect(() => render(<Probe />)).toThrow(/useStage has no <Canvas> above it/)
})

test('a time that useFrame writes is shown, and its events fired, in the same frame', async () => {
  const [time, onEnd] = [{ current: 0 }, vi.fn()]
  const scene = await renderScene(
    <>
      <Timeline time={time}>
        <Playing loop={false} onEnd={onEnd} />
        <group name="lift">
          <AnimationTrack property="position.y" times={[0, 2]} values={[0, 2]} />
        </group>
      </Timeline>
      <Playing time={time} loop={false} />
      <OnFrame call={(_, delta) => (time.current += delta)} />
    </>,
  )
  const lift = scene.three.scene.getObjectByName('lift')
  for (const expected of [0.25, 0.5, 0.75, 1]) {
    scene.advance(0.25)
    const xs = [xOf(scene.character(0)), xOf(scene.character(1)), 10 * lift.position.y]
    for (const x of xs) expect(x).toBeCloseTo(10 * expected)
    expect(onEnd).toHaveBeenCalledTimes(expected === 1 ? 1 : 0)
  }
})

test('a time that moves between frames, and what runs on world time, are animated once a frame', async () => {
  let ticks = 0
  const [scrolled, weights] = [{ current: 0 }, [vi.fn(() => 1), vi.fn(() => 1)]]
  const scene = await renderScene(
    <>
      <Playing time={() => ticks++ / 1000} weight={weights[0]} />
      <Playing weight={weights[1]} />
      <Playing time={scrolled} />
      <OnFrame call={(_, delta) => (scrolled.current += delta)} />
    </>,
  )
  scene.advance(0.1)
  for (const weight of weights) weight.mockClear()
  scene.advance(0.5, 5)
  expect(weights.map(({ mock }) => mock.calls.length)).toEqual([5, 5])
})

test.each([Timeline, Controller])('root motion keeps up with a time that useFrame writes', async (Driver) => {
  const time = { current: 0 }
  const scene = await renderScene(
    <>
      <Skeleton model={model}>
        <Driver time={time}>
          <AnimationTrack clip={ramp} />
        </Driver>
        <RootMotion bone="bone" />
      </Skeleton>
      <OnFrame call={(_, delta) => (time.current += delta)} />
    </>,
  )
  scene.advance(1.5, 6)
  expect(scene.character().object.position.x).toBeCloseTo(15)
})

test('a source of time that mounts late has no lag either', async () => {
  function Scroller() {
    const [time] = useState({ current: 0 })
    useFrame((_, delta) => (time.current += delta))
    return <Playing time={time} />
  }
  const scene = await renderScene([<Playing key="first" />])
  await scene.rerender([<Playing key="first" />, <Scroller key="late" />])
  scene.advance(0.3)
  expect(xOf(scene.character(1))).toBeCloseTo(3)
})
