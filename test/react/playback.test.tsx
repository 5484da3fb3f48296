import { act } from '@testing-library/react'
import { createRef, Profiler, Suspense, use } from 'react'
import { AnimationClip, VectorKeyframeTrack } from 'three'
import { expect, test, vi } from 'vitest'
import { AnimationTrack, Clip, Controller, Layer, Skeleton, Timeline, usePlayback } from 'react-three-sinew'
import { activeClips, renderScene } from 'react-three-sinew/testing'
import { boneModel, ramp, slide, slideClip, xOf } from '../support/one-bone'

const model = boneModel()
const Playing = ({ clip = ramp, ...props }) => (
  <Skeleton model={model}>
    <Controller {...props}>
      <AnimationTrack clip={clip} />
    </Controller>
  </Skeleton>
)

test('the palette is posed before the first frame is drawn', async () => {
  const scene = await renderScene(<Playing offset={0.3} />)
  expect(scene.three.scene.getObjectByName('boneBox').skeleton.boneMatrices[12]).toBeCloseTo(3)
})

test('a re-render with new inline arrays keeps the clock and the pose', async () => {
  const inline = (end) => (
    <Skeleton model={model}>
      <AnimationTrack
        target="bone"
        property="position"
        times={[0, 1]}
        values={[
          [10, 0, 0],
          [end, 0, 0],
        ]}
      />
    </Skeleton>
  )
  const scene = await renderScene(inline(20))
  scene.advance(0.5)
  const [track] = scene.character().tracks
  await scene.rerender(inline(20))
  expect(xOf(scene.character())).toBeCloseTo(15)
  expect(scene.character().tracks).toEqual([track])
  await scene.rerender(inline(30))
  expect(xOf(scene.character())).toBeCloseTo(20)
})

test('reversing a ping-pong carries on from where it was', async () => {
  const scene = await renderScene(<Playing loop="pingpong" />)
  scene.advance(0.3)
  await scene.rerender(<Playing loop="pingpong" speed={-1} />)
  scene.advance(0.1)
  expect(xOf(scene.character())).toBeCloseTo(2)
})

test('onEnd is called once, and sees the last pose', async () => {
  const seen = []
  const scene = await renderScene(<Playing loop={false} onEnd={() => seen.push(xOf(scene.character()))} />)
  scene.advance(2.1, 7)
  expect(seen).toEqual([10])
})

test('a clip swapped for another of the same name moves as the new one does', async () => {
  const holding = (x) =>
    new AnimationClip('same', 1, [new VectorKeyframeTrack('bone.position', [0], [x, 0, 0])])
  const scene = await renderScene(<Playing clip={holding(1)} />)
  scene.advance(0.1)
  await scene.rerender(<Playing clip={holding(2)} />)
  scene.advance(0.1)
  expect(xOf(scene.character())).toBe(2)
})

test('a pose does not survive a remount', async () => {
  const grows = new Clip({
    channels: [{ target: 'bone', property: 'scale', sequence: { times: [0], values: [2, 2, 2] } }],
  })
  const scene = await renderScene(<Playing key="a" clip={slideClip([10])} />)
  scene.advance(0.1)
  expect(xOf(scene.character())).toBe(10)
  await scene.rerender(<Playing key="b" clip={grows} />)
  scene.advance(0.1)
  expect(xOf(scene.character())).toBe(0)
})

test('600 frames of playback cause no render', async () => {
  const onRender = vi.fn()
  const weight = { current: 1 }
  const character = createRef()
  const Status = () => void usePlayback(character)
  const scene = await renderScene(
    <Profiler id="scene" onRender={onRender}>
      <Skeleton model={model} ref={character}>
        <Controller weight={weight} onEvent={() => {}}>
          <AnimationTrack clip={ramp} />
        </Controller>
      </Skeleton>
      <Status />
    </Profiler>,
  )
  scene.advance(0)
  expect(onRender).toHaveBeenCalled()
  onRender.mockClear()
  weight.current = 0.5
  scene.advance(10.5, 600)
  expect(xOf(scene.character())).toBeCloseTo(2.5)
  expect(onRender).not.toHaveBeenCalled()
})

test('a weight fades to each new value, from wherever it has got to', async () => {
  const clip = slideClip([10])
  const scene = await renderScene(<Playing clip={clip} weight={1} fade={1} />)
  scene.advance(0.1)
  expect(xOf(scene.character())).toBe(10)
  await scene.rerender(<Playing clip={clip} weight={0} fade={1} />)
  scene.advance(0.4)
  expect(xOf(scene.character())).toBeCloseTo(6)
  await scene.rerender(<Playing clip={clip} weight={1} fade={1} />)
  scene.advance(0.5)
  expect(xOf(scene.character())).toBeCloseTo(8)
})

test('a controller starts when it is mounted, or when its active interval does', async () => {
  const scene = await renderScene(<Playing key="a" />)
  scene.advance(0.7)
  await scene.rerender(<Playing key="b" />)
  scene.advance(0.2)
  expect(xOf(scene.character())).toBeCloseTo(2)
  await scene.rerender(<Playing key="c" active={[2.25, 5]} />)
  scene.setTime(2.75)
  expect(xOf(scene.character())).toBeCloseTo(5)
  scene.setTime(5)
  expect(activeClips(scene.character())).toEqual({})
})

test('a prop that is taken away goes back to its default, and a ref keeps what it set', async () => {
  const controller = createRef()
  const scene = await renderScene(<Playing ref={controller} weight={0.5} paused />)
  scene.advance(0.4)
  controller.current.speed = 2
  await scene.rerender(<Playing ref={controller} />)
  scene.advance(0.2)
  expect(xOf(scene.character())).toBeCloseTo(4)
})

test('a timeline with a time drives what is below it, from 0', async () => {
  const onEvent = vi.fn()
  const clip = ramp.with({
    markers: [
      { name: 'a', time: 0.2 },
      { name: 'b', time: 0.7 },
    ],
  })
  const timeline = createRef()
  const at = (time) => (
    <Timeline time={time} ref={timeline}>
      <Playing clip={clip} onEvent={({ name }) => onEvent(name)} />
    </Timeline>
  )
  const scene = await renderScene(at(0.5))
  scene.advance(3)
  expect(xOf(scene.character())).toBeCloseTo(5)
  await scene.rerender(at(0.8))
  scene.advance(0.01)
  expect(xOf(scene.character())).toBeCloseTo(8)
  timeline.current.seek(0.1)
  scene.advance(0.01)
  expect(xOf(scene.character())).toBeCloseTo(1)
  expect(onEvent.mock.calls).toEqual([['b']])
})

test('timelines nest, and change speed or pause with no jump', async () => {
  const at = (props) => (
    <Timeline {...props}>
      <Timeline speed={0.5}>
        <Playing />
      </Timeline>
    </Timeline>
  )
  const scene = await renderScene(at({ speed: 2 }))
  scene.advance(0.3)
  await scene.rerender(at({ paused: true }))
  scene.advance(5)
  expect(xOf(scene.character())).toBeCloseTo(3)
  await scene.rerender(at({ speed: -1 }))
  scene.advance(0.2)
  expect(xOf(scene.character())).toBeCloseTo(2)
})

test('suspending again keeps the character and its clocks', async () => {
  const { promise, resolve } = deferred()
  const Wait = () => use(promise)
  const tree = (waiting) => (
    <Suspense>
      <Playing />
      {waiting && <Wait />}
    </Suspense>
  )
  const scene = await renderScene(tree(false))
  scene.advance(0.2)
  const character = scene.character()
  await scene.rerender(tree(true))
  scene.advance(0.2)
  await act(async () => resolve(null))
  scene.advance(0.2)
  expect(scene.character()).toBe(character)
  expect(xOf(character)).toBeCloseTo(6)
})

function deferred() {
  const result = {}
  result.promise = new Promise((resolve) => (result.resolve = resolve))
  return result
}

test('two canvases keep their own time', async () => {
  const first = await renderScene(<Playing />)
  const second = await renderScene(<Playing />)
  first.advance(0.2)
  second.advance(0.7)
  expect(xOf(first.character())).toBeCloseTo(2)
  expect(xOf(second.character())).toBeCloseTo(7)
})

test('usePlayback follows what plays', async () => {
  const seen = []
  const controller = createRef()
  const Status = () => {
    const { status, clips } = usePlayback(controller)
    if (seen.at(-1) !== `${status} ${clips}`) seen.push(`${status} ${clips}`)
  }
  const tree = (props) => (
    <>
      <Playing ref={controller} loop={false} {...props} />
      <Status />
    </>
  )
  const scene = await renderScene(tree({}))
  scene.advance(0.2)
  for (const props of [{ paused: true }, {}, { weight: 0 }]) {
    await scene.rerender(tree(props))
    scene.advance(2, 4)
  }
  expect(seen).toEqual(['idle ', 'playing ramp', 'paused ramp', 'playing ramp', 'ended ramp', 'idle '])
})

test('a layer keeps its place and its fade when its mask changes', async () => {
  const limbs = boneModel(['arm', 'leg'])
  const both = (x) => new Clip({ channels: [slide('arm', [x]), slide('leg', [x])] })
  const [low, high] = [both(10), both(20)]
  const tree = (mask, weight) => (
    <Skeleton model={limbs}>
      <Layer mask={mask} weight={weight} fade={1}>
        <AnimationTrack clip={low} />
      </Layer>
      <Layer weight={0.5}>
        <AnimationTrack clip={high} />
      </Layer>
    </Skeleton>
  )
  const scene = await renderScene(tree(['arm'], 1))
  scene.advance(0.1)
  await scene.rerender(tree(['arm'], 0))
  scene.advance(0.2)
  await scene.rerender(tree(['leg'], 0))
  scene.advance(0.2)
  expect(xOf(scene.character(), 'arm')).toBeCloseTo(10)
  expect(xOf(scene.character(), 'leg')).toBeCloseTo(0.5 * 6 + 0.5 * 20)
})
