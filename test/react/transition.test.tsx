import { act } from '@testing-library/react'
import { createRef, Suspense, use } from 'react'
import { Matrix4 } from 'three'
import { expect, test, vi } from 'vitest'
import {
  AnimationTrack,
  BlendSpace,
  Controller,
  Crowd,
  Skeleton,
  Timeline,
  Transition,
} from 'react-three-sinew'
import { renderScene } from 'react-three-sinew/testing'
import { hold, ramp } from '../motion/one-bone'
import { boneModel, xOf } from '../support/one-bone'
import { renderOnDemand } from '../motion/on-demand'

const model = boneModel()
const clips = { a: hold(10), b: hold(20), c: hold(40), shot: ramp(100, 110) }

const States = ({ onEvent, ...props }) => (
  <Transition duration={1} {...props}>
    {Object.entries(clips).map(([name, clip]) => (
      <Controller
        key={name}
        name={name}
        loop={name !== 'shot'}
        onEvent={name === 'shot' ? onEvent : undefined}
      >
        <AnimationTrack clip={clip} />
      </Controller>
    ))}
  </Transition>
)

const Hero = ({ children, ...props }) => (
  <Skeleton model={model}>
    <States {...props} />
    {children}
  </Skeleton>
)

test('the first state shows before any frame, and a re-render with the same `to` changes nothing', async () => {
  const scene = await renderScene(<Hero to="a" pairs={[{ to: 'b', duration: 2 }]} />)
  expect(xOf(scene.character())).toBe(10)
  scene.advance(1)
  await scene.rerender(<Hero to="a" pairs={[{ to: 'b', duration: 2 }]} />)
  scene.advance(0.05)
  expect(xOf(scene.character())).toBe(10)
})

test.each(['fade', 'inertial'])('an interrupted %s goes on from where it is', async (mode) => {
  const scene = await renderScene(<Hero to="a" mode={mode} />)
  await scene.rerender(<Hero to="b" mode={mode} />)
  scene.advance(0.5)
  expect(xOf(scene.character())).toBeCloseTo(15)
  await scene.rerender(<Hero to="c" mode={mode} duration={2} easing={(u) => u} />)
  expect(xOf(scene.character())).toBeCloseTo(15)
  scene.advance(2)
  expect(xOf(scene.character())).toBe(40)
})

test('a one-shot plays once for each request, and Suspense neither replays it nor restarts a fade', async () => {
  const events = []
  const onEvent = ({ type }) => events.push(type)
  const Wait = ({ promise }) => (use(promise), null)
  const tree = (promise) => (
    <Suspense>
      <Hero to="shot" next={{ shot: 'a' }} onEvent={onEvent}>
        {promise && <Wait promise={promise} />}
      </Hero>
    </Suspense>
  )
  const scene = await renderScene(tree())
  scene.advance(1.25, 5)
  let resolve
  const promise = new Promise((done) => (resolve = done))
  await scene.rerender(tree(promise))
  scene.advance(0.25)
  await act(async () => resolve())
  expect(xOf(scene.character())).toBeCloseTo(60)
  scene.advance(3, 3)
  expect(xOf(scene.character())).toBe(10)
  expect(events).toEqual(['start', 'end'])
})

test('its ref plays a one-shot with no render', async () => {
  const ref = createRef()
  const scene = await renderScene(<Hero to="b" ref={ref} duration={0} />)
  scene.advance(3)
  ref.current.play('shot')
  scene.advance(0.5)
  expect([ref.current.current, xOf(scene.character())]).toEqual(['shot', 105])
  scene.advance(0.6)
  expect([ref.current.current, xOf(scene.character())]).toEqual(['b', 20])
})

test('mounting only the current state never shows the rest pose', async () => {
  const only = (name) => (
    <Skeleton model={model}>
      <Transition to={name}>
        <Controller key={name} name={name}>
          <AnimationTrack clip={clips[name]} />
        </Controller>
      </Transition>
    </Skeleton>
  )
  const scene = await renderScene(only('a'))
  scene.advance(1)
  await scene.rerender(only('b'))
  expect(xOf(scene.character())).toBe(20)
  scene.advance(0.1)
  expect(xOf(scene.character())).toBe(20)
})

test('a schedule under a timeline gives any frame cold', async () => {
  const video = (time) => (
    <Timeline time={time}>
      <Hero
        schedule={[
          { at: 0, to: 'a' },
          { at: 2, to: 'shot' },
          { at: 9.5, to: 'b' },
        ]}
      />
    </Timeline>
  )
  const scene = await renderScene(video(10))
  expect(xOf(scene.character())).toBe(15)
  await scene.rerender(video(3.5))
  expect(xOf(scene.character())).toBe(60)
})

test('a demand canvas wakes for a scheduled change, draws all of it, and sleeps again', async () => {
  const { scene, wait, frames } = await renderOnDemand(<Hero to="a" schedule={[{ at: 5, to: 'b' }]} />)
  await wait(4.9)
  expect(frames.length).toBeLessThan(5)
  await wait(20)
  expect(frames.filter((time) => time >= 5 && time <= 6).length).toBeGreaterThan(55)
  expect(frames.at(-1)).toBeLessThan(6.1)
  expect(xOf(scene.character())).toBe(20)
})

// Half way, an inertial change keeps half of the gap (20 and 18), less an eighth of the new state's speed of 10.
test.each([
  ['fade', 'posed', [12.5, 13.5]],
  ['inertial', 'posed', [5 + 10 - 1.25, 7 + 9 - 1.25]],
  ['inertial', 'sampled', [12.5, 13.5]],
])(
  'a crowd changes state as one, each instance at its own time: %s, %s',
  async (mode, crowdMode, expected) => {
    const crowd = createRef()
    const offsets = Float32Array.of(0, 0.2)
    const slide = ramp()
    const herd = (to) => (
      <Crowd model={model} count={2} mode={crowdMode} ref={crowd}>
        <Transition to={to} duration={1} mode={mode}>
          <Controller name="stand">
            <AnimationTrack clip={clips.b} />
          </Controller>
          <BlendSpace name="move">
            <Controller at={0} offset={offsets}>
              <AnimationTrack clip={slide} />
            </Controller>
          </BlendSpace>
        </Transition>
      </Crowd>
    )
    const scene = await renderScene(herd('stand'))
    await scene.rerender(herd('move'))
    scene.advance(0.5)
    const xs = [0, 1].map(
      (instance) => crowd.current.boneMatrix(instance, 'bone', new Matrix4()).elements[12],
    )
    expect(xs).toEqual(expected.map((x) => expect.closeTo(x)))
  },
)

test('a wrong name, and a child with none, are errors that say what to do', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {})
  await expect(renderScene(<Hero to="Shot" />)).rejects.toThrow(/Did you mean "shot"/)
  const nameless = (
    <Transition>
      <Controller />
    </Transition>
  )
  await expect(renderScene(nameless)).rejects.toThrow(/state with a name/)
})
