import { useFrame } from '@react-three/fiber'
import { createRef, useRef } from 'react'
import { AnimationTrack, Bone, Crowd, Skeleton, SpringBones, Timeline } from 'react-three-sinew'
import { renderScene } from 'react-three-sinew/testing'
import { Matrix4 } from 'three'
import { expect, test } from 'vitest'
import { renderOnDemand } from '../motion/on-demand'
import { expectClose } from '../support/close'
import { chains, model, pendulum, placeOf, shake, swingOf } from './pendulum'

const clip = shake()

test('springs keep their swing through a render with inline props, take a new wind, and go with their element', async () => {
  const ref = createRef<SpringBones>()
  const hero = (wind) => (
    <Skeleton model={model}>
      {wind && <SpringBones ref={ref} chains={[{ joints: ['upper', 'lower', 'end'] }]} wind={[wind, 0, 0]} />}
    </Skeleton>
  )
  const twin = pendulum({ wind: [1, 0, 0] })
  const scene = await renderScene(hero(1))
  scene.advance(0.1, 6)
  twin.playTo(0.1)
  const made = ref.current
  await scene.rerender(hero(-2))
  twin.springs.wind = [-2, 0, 0]
  scene.advance(0.1, 6)
  expectClose(swingOf(scene.character()).toArray(), twin.playTo(0.2).toArray())
  expect(ref.current).toBe(made)
  await scene.rerender(hero(undefined))
  expect(swingOf(scene.character()).length()).toBeLessThan(1e-6)
})

test.each([30, 144])(
  'a character that useFrame moves swings in that very frame, at %i frames a second',
  async (rate) => {
    function Walker() {
      const group = useRef(null)
      useFrame((_, delta) => (group.current.position.z += delta))
      return (
        <group ref={group}>
          <Skeleton model={model}>
            <SpringBones chains={chains} />
          </Skeleton>
        </group>
      )
    }
    const scene = await renderScene(<Walker />)
    scene.advance(0)
    scene.advance(1 / 6, rate / 6)
    const { hero, playTo } = pendulum()
    const expected = playTo(1 / 6, 60, (time) => (hero.object.position.z = time))
    expect(expected.length()).toBeGreaterThan(0.05)
    expectClose(swingOf(scene.character()).toArray(), expected.toArray())
  },
)

test("under a timeline's time a frame is the same in any order, with keys that move a parent, even before it is drawn", async () => {
  const at = (time) => (
    <Timeline time={time}>
      <group>
        <Skeleton model={model}>
          <AnimationTrack clip={clip} />
          <SpringBones chains={chains} />
        </Skeleton>
        <AnimationTrack property="position" times={[0, 2]} values={[0, 0, 0, 0, 0, 2]} />
      </group>
    </Timeline>
  )
  const scene = await renderScene(at(1.7))
  for (const [i, time] of [0.6, 1.7, 0.2, 0.6, 1.1, 1.7].entries()) {
    const { hero, playTo } = pendulum({}, clip)
    const expected = playTo(time, 60, (now) => (hero.object.position.z = now)).toArray()
    await scene.rerender(at(time))
    if (i % 2 === 0) expectClose(swingOf(scene.character()).toArray(), expected, 1e-4)
    scene.advance(0.02)
    expectClose(swingOf(scene.character()).toArray(), expected, 1e-4)
    expect(scene.character().object.parent.position.z).toBeCloseTo(time, 6)
  }
})

test('under a timeline that stands still, a change settles at once', async () => {
  const hero = (wind) => (
    <Timeline time={3}>
      <Skeleton model={model}>
        <SpringBones chains={[{ joints: ['upper', 'end'] }]} wind={[wind, 0, 0]} />
      </Skeleton>
    </Timeline>
  )
  const { scene, frames, wait, rerender } = await renderOnDemand(hero(1))
  for (const wind of [1, -1]) {
    await rerender(hero(wind))
    await wait(1)
    expect(swingOf(scene.character()).x).toBeCloseTo(wind * 0.4 * Math.SQRT1_2, 3)
  }
  expect(frames.length).toBeLessThan(8)
})

test.each([
  ['a bone', (x) => [0, [x, 1, 0]]],
  ['the character', (x) => [x, [0, 1, 0]]],
])('a demand canvas sleeps at rest, swings when %s is moved, and sleeps again', async (_, placesFor) => {
  const hero = (x) => (
    <Skeleton model={model} position-x={placesFor(x)[0]}>
      <Bone name="top" position={placesFor(x)[1]} />
      <SpringBones chains={chains} />
    </Skeleton>
  )
  const { scene, frames, wait, rerender } = await renderOnDemand(hero(0))
  await wait(1)
  frames.length = 0
  await wait(5)
  expect(frames).toEqual([])
  await rerender(hero(0.2))
  await wait(0.04)
  expect(swingOf(scene.character()).x).toBeLessThan(-0.03)
  await wait(3)
  expect(frames.length).toBeGreaterThan(20)
  expect(swingOf(scene.character()).length()).toBeLessThan(1e-3)
  frames.length = 0
  await wait(5)
  expect(frames).toEqual([])
})

test('a crowd takes springs, and its demand canvas sleeps too', async () => {
  const ref = createRef<Crowd>()
  const { frames, wait } = await renderOnDemand(
    <Crowd ref={ref} model={model} count={3}>
      <SpringBones chains={chains} wind={[1, 0, 0]} />
    </Crowd>,
  )
  await wait(3)
  const { hero, playTo } = pendulum({ wind: [1, 0, 0] })
  playTo(3)
  expectClose(
    ref.current.boneMatrix(2, 'end', new Matrix4()).elements.slice(12, 15),
    placeOf(hero).toArray(),
    1e-3,
  )
  frames.length = 0
  await wait(2)
  expect(frames).toEqual([])
})
