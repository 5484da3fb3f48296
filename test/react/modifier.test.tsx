import { createRef } from 'react'
import {
  AnimationTrack,
  BlendSpace,
  Bone,
  Controller,
  Crowd,
  Layer,
  Modifier,
  setLogger,
  Skeleton,
  Timeline,
  Transition,
} from 'react-three-sinew'
import { renderScene } from 'react-three-sinew/testing'
import { afterEach, expect, test, vi } from 'vitest'
import { boneModel, ramp, slideClip, xOf } from '../support/one-bone'

const model = boneModel()
afterEach(() => setLogger())

test('a modifier takes new props at once, keeps its steps through a render, and goes with its element', async () => {
  const [reset, step] = [vi.fn(), vi.fn()]
  const hero = (x, weight) => (
    <Skeleton model={model}>
      <AnimationTrack clip={ramp} />
      {x && (
        <Modifier
          apply={(pose) => pose.setPosition('bone', { x, y: 0, z: 0 })}
          step={() => step()}
          reset={() => reset()}
          weight={weight}
        />
      )}
    </Skeleton>
  )
  const scene = await renderScene(hero(20, 1))
  scene.advance(0.25)
  expect(xOf(scene.character())).toBe(20)
  const [resets, steps] = [reset, step].map(({ mock }) => mock.calls.length)
  await scene.rerender(hero(40, 0.5))
  expect(xOf(scene.character())).toBeCloseTo(21.25, 4)
  scene.advance(0.25)
  expect([reset.mock.calls.length, step.mock.calls.length]).toEqual([resets, steps + 15])
  await scene.rerender(hero())
  expect(xOf(scene.character())).toBeCloseTo(5, 4)
})

test('a modifier in a layer is told to use its own weight', async () => {
  const warnings = []
  setLogger((message) => warnings.push(message))
  await renderScene(
    <Skeleton model={model}>
      <Layer weight={0}>
        <Bone name="bone" position={[1, 0, 0]} />
        <Modifier apply={() => {}} />
      </Layer>
    </Skeleton>,
  )
  expect(warnings).toEqual(
    ['Bone', 'Modifier'].map((name) => expect.stringMatching(`<${name}>.*own \`weight\``)),
  )
})

test('a crowd in JSX has a value, a state and events for each instance', async () => {
  const [crowd, moves] = [createRef(), createRef()]
  const [onChange, onInstanceEvent] = [vi.fn(), vi.fn()]
  const [value, still] = [Float32Array.of(0, 0.5), [20, 40].map((x) => slideClip([x, x]))]
  const scene = await renderScene(
    <Crowd model={model} count={2} ref={crowd}>
      <Transition ref={moves} to="move" duration={0} onChange={onChange}>
        <BlendSpace name="move" value={value}>
          {still.map((clip, at) => (
            <Controller key={at} at={at}>
              <AnimationTrack clip={clip} />
            </Controller>
          ))}
        </BlendSpace>
        <Controller name="shot" loop={false} onInstanceEvent={onInstanceEvent}>
          <AnimationTrack clip={ramp} />
        </Controller>
      </Transition>
    </Crowd>,
  )
  const xs = () => [0, 1].map((i) => crowd.current.boneMatrix(i, 'bone', [])[12])
  scene.advance(0.25)
  moves.current.play('shot', { instance: 0 })
  scene.advance(0.5)
  expect(xs()).toEqual([expect.closeTo(5, 4), 30])
  scene.advance(1)
  expect(xs()).toEqual([20, 30])
  expect(onChange.mock.calls.map(([{ to, instance }]) => [to, instance])).toEqual([
    ['shot', 0],
    ['move', 0],
  ])
  expect(onInstanceEvent.mock.calls.map(([{ type, instance }]) => [type, instance])).toEqual([
    ['start', 0],
    ['end', 0],
  ])
})

test('under a <Timeline time>, a modifier takes its steps by that time and not by the wall clock', async () => {
  const [time, step] = [{ current: 2 }, vi.fn()]
  const scene = await renderScene(
    <Timeline time={time}>
      <Skeleton model={model}>
        <Modifier apply={() => {}} step={step} />
      </Skeleton>
    </Timeline>,
  )
  scene.advance(0.1)
  time.current = 2.05
  scene.advance(0.9)
  expect(step).toHaveBeenCalledTimes(3)
})
