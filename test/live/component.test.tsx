import { createRef } from 'react'
import { Quaternion } from 'three'
import { expect, onTestFinished, test } from 'vitest'
import {
  AnimationTrack,
  Controller,
  Layer,
  LivePose,
  setLogger,
  Skeleton,
  Timeline,
  Transition,
} from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { activeClips, morphWeights, renderScene } from 'react-three-sinew/testing'
import { turn } from '../support/close'
import { degreesBetween, localTurn } from './posing'

const bones = { head: turn('y', 80), leftUpperArm: turn('y', 80) }

async function render(children) {
  const wrap = (content) => <Skeleton model={mannequin()}>{content}</Skeleton>
  const scene = await renderScene(wrap(children))
  const angle = (bone = 'head') =>
    Math.round(degreesBetween(localTurn(scene.character(), bone), new Quaternion()))
  return { scene, angle, show: (content) => scene.rerender(wrap(content)) }
}

test('it takes the mask and weight of its layer without a warning, and leaves nothing when it goes', async () => {
  const warnings = []
  setLogger((message) => warnings.push(message))
  onTestFinished(() => setLogger())
  const tree = (weight) => (
    <Layer mask={{ from: 'neck' }} weight={weight}>
      <LivePose bones={bones} shapes={{ smile: 1 }} />
    </Layer>
  )
  const { scene, angle, show } = await render(tree(1))
  expect([angle(), angle('leftUpperArm'), activeClips(scene.character())]).toEqual([80, 0, {}])
  await show(tree(0.5))
  expect([angle(), morphWeights(scene.character()).smile]).toEqual([40, 0.5])
  await show(null)
  expect([angle(), scene.character().tracks, warnings]).toEqual([0, [], []])
})

test('frames come as props or through its ref, and a re-render undoes neither', async () => {
  const ref = createRef<LivePose>()
  const { scene, angle, show } = await render(<LivePose ref={ref} />)
  ref.current!.bones = bones
  await show(<LivePose ref={ref} smooth={0.2} />)
  scene.advance(1, 30)
  expect(angle()).toBe(80)
  await show(<LivePose ref={ref} smooth={0.2} bones={{ head: turn('y', 0) }} />)
  scene.advance(0.2, 4)
  expect(angle()).toBe(4)
})

test('it follows the stream under a paused timeline', async () => {
  const stream = { current: null }
  const { scene, angle } = await render(
    <Timeline paused>
      <LivePose bones={stream} smooth={0.1} />
    </Timeline>,
  )
  scene.advance(0.1)
  stream.current = bones
  scene.advance(1, 10)
  expect(angle()).toBe(80)
})

test("a controller round it keeps its timeline's clock", async () => {
  const tree = (time) => (
    <Timeline time={time}>
      <Controller active={[5, 6]}>
        <LivePose bones={bones} />
      </Controller>
    </Timeline>
  )
  const { angle, show } = await render(tree(5.5))
  expect(angle()).toBe(80)
  await show(tree(1))
  expect(angle()).toBe(0)
})

test('it can be a state of a transition', async () => {
  const tree = (to) => (
    <Transition to={to} duration={1} easing="linear">
      <Controller name="still">
        <AnimationTrack property="pose.sad" times={[0]} values={[1]} />
      </Controller>
      <Controller name="live">
        <LivePose bones={bones} />
      </Controller>
    </Transition>
  )
  const { scene, angle, show } = await render(tree('still'))
  scene.advance(1)
  expect(angle()).toBe(0)
  await show(tree('live'))
  scene.advance(0.5, 5)
  expect(angle()).toBe(40)
  scene.advance(1, 5)
  expect(angle()).toBe(80)
  await show(tree('still'))
  scene.advance(2, 5)
  expect(angle()).toBe(0)
})
