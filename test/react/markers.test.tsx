import { expect, test, vi } from 'vitest'
import { AnimationTrack, Controller, Crowd, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { renderScene } from 'react-three-sinew/testing'
import { boneModel, ramp, xOf } from '../support/one-bone'

const model = boneModel()

function listener() {
  const heard = []
  return { heard, onEvent: ({ type, name }) => type === 'marker' && heard.push(name) }
}

test("markers replace a named clip's own for that track alone", async () => {
  const [marked, plain] = [listener(), listener()]
  const Walker = ({ onEvent, markers }) => (
    <Skeleton model={mannequin()}>
      <Controller onEvent={onEvent}>
        <AnimationTrack clip="Walk" markers={markers} />
      </Controller>
    </Skeleton>
  )
  const markers = [
    { name: 'late', time: 0.6 },
    { name: 'early', time: 0.2 },
  ]
  const scene = await renderScene([
    <Walker key="a" {...marked} markers={markers} />,
    <Walker key="b" {...plain} />,
  ])
  scene.advance(0.7)
  expect([marked.heard, plain.heard]).toEqual([
    ['early', 'late'],
    ['footstep', 'footstep'],
  ])
})

test('inline markers share one clip and outlast a render, and new ones keep the clock', async () => {
  const { heard, onEvent } = listener()
  const pair = (time) =>
    [0, 1].map((key) => (
      <Skeleton key={key} model={model}>
        <Controller onEvent={onEvent}>
          <AnimationTrack clip={ramp} markers={[{ name: 'step', time }]} />
        </Controller>
      </Skeleton>
    ))
  const scene = await renderScene(pair(0.9))
  const [track] = scene.character().tracks
  expect(scene.character(1).tracks[0].clip).toBe(track.clip)
  scene.advance(0.4)
  await scene.rerender(pair(0.9))
  expect(scene.character().tracks[0]).toBe(track)
  await scene.rerender(pair(0.5))
  scene.advance(0.2)
  expect(heard).toEqual(['step', 'step'])
  expect(xOf(scene.character())).toBeCloseTo(6)
})

test("a property's keys take markers", async () => {
  const { heard, onEvent } = listener()
  const scene = await renderScene(
    <pointLight name="lamp">
      <Controller onEvent={onEvent}>
        <AnimationTrack
          property="intensity"
          times={[0, 1]}
          values={[0, 8]}
          markers={[{ name: 'lit', time: 0.5 }]}
        />
      </Controller>
    </pointLight>,
  )
  scene.advance(0.75)
  expect([heard, scene.three.scene.getObjectByName('lamp').intensity]).toEqual([['lit'], 6])
})

test("each instance of a crowd fires the track's markers", async () => {
  const heard = []
  const scene = await renderScene(
    <Crowd model={model} count={2}>
      <Controller
        offset={Float32Array.of(0, 0.3)}
        onInstanceEvent={({ name, instance }) => name === 'step' && heard.push(instance)}
      >
        <AnimationTrack clip={ramp} markers={[{ name: 'step', time: 0.5 }]} />
      </Controller>
    </Crowd>,
  )
  scene.advance(0.6, 2)
  expect(heard).toEqual([1, 0])
})

test('a marker with no time is refused by name', async () => {
  const quiet = vi.spyOn(console, 'error').mockImplementation(() => {})
  const track = <AnimationTrack clip={ramp} markers={[{ name: 'step', time: NaN }]} />
  await expect(renderScene(<Skeleton model={model}>{track}</Skeleton>)).rejects.toThrow(/marker "step"/)
  quiet.mockRestore()
})
