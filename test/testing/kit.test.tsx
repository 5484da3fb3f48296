import { useFrame } from '@react-three/fiber'
import { fireEvent, render, screen } from '@testing-library/react'
import { useRef, useState } from 'react'
import { expect, test, vi } from 'vitest'
import { AnimationTrack, Controller, Layer, PoseBlend, Skeleton, usePlayback } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import {
  activeClips,
  assertPose,
  bonePosition,
  findScene,
  morphWeights,
  readPose,
  renderScene,
  TestCanvas,
} from 'react-three-sinew/testing'
import { turn } from '../support/close'
import { boneModel, ramp, slideClip } from '../support/one-bone'

const model = boneModel()
const Ramp = ({ name, ...props }) => (
  <Skeleton model={model} name={name}>
    <Controller {...props}>
      <AnimationTrack clip={ramp} />
    </Controller>
  </Skeleton>
)

test('a DOM button drives a character on a test canvas, and the page follows its playback', async () => {
  const hero = mannequin()
  function Page() {
    const [clip, setClip] = useState('Idle')
    const character = useRef(null)
    return (
      <>
        <button onClick={() => setClip('Walk')}>Walk</button>
        <output>{usePlayback(character).clips}</output>
        <TestCanvas>
          <Skeleton model={hero} ref={character}>
            <AnimationTrack clip={clip} />
            <PoseBlend weights={{ blink: 0.25 }} />
          </Skeleton>
        </TestCanvas>
      </>
    )
  }
  render(<Page />)
  const scene = await findScene()
  expect(activeClips(scene.character())).toEqual({ Idle: 1 })
  expect(morphWeights(scene.character()).blink).toBe(0.25)
  fireEvent.click(screen.getByRole('button'))
  await findScene()
  scene.advance(0.1)
  expect(activeClips(scene.character())).toEqual({ Walk: 1 })
  expect(screen.getByRole('status').textContent).toBe('Walk')
})

test('advancing runs frames and fires events, forwards or back; setting the time fires none', async () => {
  const [onEvent, onFrame] = [vi.fn(), vi.fn()]
  const Frames = () => useFrame((_, delta) => onFrame(delta))
  const scene = await renderScene(
    <>
      <Ramp onEvent={({ name }) => onEvent(name)} />
      <Frames />
    </>,
  )
  scene.advance(1.5, 3)
  expect(onFrame.mock.calls).toEqual([[0.5], [0.5], [0.5]])
  scene.setTime(7.5)
  scene.advance(-0.25)
  expect([scene.time, bonePosition(scene.character(), 'bone')]).toEqual([7.25, [2.5, 0, 0]])
  expect(onEvent.mock.calls).toEqual([['start'], ['loop']])
})

test('setting the time tells usePlayback', async () => {
  const seen = vi.fn()
  function Watched() {
    const controller = useRef(null)
    seen(usePlayback(controller).status)
    return <Ramp ref={controller} loop={false} />
  }
  const scene = await renderScene(<Watched />)
  scene.setTime(2)
  expect(seen).toHaveBeenLastCalledWith('ended')
})

test('characters are found by place or name, and one that is missing says why', async () => {
  const scene = await renderScene([<Ramp key="a" />, <Ramp key="b" name="rival" offset={0.5} />])
  expect(scene.character('rival')).toBe(scene.character(1))
  expect(bonePosition(scene.character('rival'), 'bone')).toEqual([5, 0, 0])
  expect(() => scene.character('hero')).toThrow(/no character "hero" among the 2/)
})

test('with no test canvas, or an error in the content, the promise rejects', async () => {
  await expect(findScene()).rejects.toThrow(/No <TestCanvas> is mounted/)
  const quiet = vi.spyOn(console, 'error').mockImplementation(() => {})
  await expect(renderScene(<Ramp weight={-1} />)).rejects.toThrow(/weight is -1/)
  quiet.mockRestore()
})

test("active clips count their layer's weight, and leave out what has none", async () => {
  const scene = await renderScene(
    <Skeleton model={model}>
      <Controller weight={0}>
        <AnimationTrack clip={slideClip([1])} />
      </Controller>
      <Layer weight={0.5}>
        <Controller weight={0.5}>
          <AnimationTrack clip={ramp} />
        </Controller>
      </Layer>
    </Skeleton>,
  )
  expect(activeClips(scene.character())).toEqual({ ramp: 0.25 })
})

test('poses compare within a tolerance, and a failure says which bone, what and by how much', async () => {
  const scene = await renderScene(<Ramp />)
  const character = scene.character()
  const before = readPose(character)
  expect(before).toEqual({ bone: { position: [0, 0, 0], quaternion: [0, 0, 0, 1], scale: [1, 1, 1] } })
  scene.advance(0.01)
  assertPose(character, before, { distance: 0.11 })
  assertPose(character, { bone: { quaternion: [0, 0, 0, -1] } })
  expect(() => assertPose(character, before)).toThrow(
    '1 of 1 bones differ:\n  bone: position is (0.1, 0, 0), not (0, 0, 0)',
  )
  expect(() => assertPose(before, { bone: { quaternion: turn('y', 30) }, tail: {} })).toThrow(
    '2 of 2 bones differ:\n  bone: is turned 30.00 degrees away\n  tail: is not in the pose',
  )
  expect(() => assertPose({ bone: { ...before.bone, position: [NaN, 0, 0] } }, before)).toThrow('(NaN, 0, 0)')
})

test('a long list of differences is cut short', () => {
  const pose = (x) =>
    Object.fromEntries(
      [...'abcdefghijk'].map((name) => [
        name,
        { position: [x, 0, 0], quaternion: [0, 0, 0, 1], scale: [1, 1, 1] },
      ]),
    )
  expect(() => assertPose(pose(0), pose(1))).toThrow(
    /^11 of 11 bones differ:(\n {2}[a-h]: .*){8}\n {2}and 3 more$/,
  )
})

test('assertPose takes humanoid names for a character', async () => {
  const character = (await renderScene(<Skeleton model={mannequin()} />)).character()
  const { Head, Hips } = readPose(character)
  assertPose(character, { head: Head })
  expect(() => assertPose(character, { head: Hips })).toThrow(/head: position is/)
  expect(character.part('head')).toBe(character.part('Head'))
})
