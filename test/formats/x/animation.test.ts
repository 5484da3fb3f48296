import { Matrix4 } from 'three'
import { expect, test } from 'vitest'
import { Clip, type ClipOptions } from '../../../src/core/clip'
import { expectClose, poseX, readX } from './open-x'
import { animation, frame, keys, ticksPerSecond, translation } from './samples'
import { object, reference, type XObject } from './write-x'

const HALF = 0.707107
const bone = frame('bone', translation(5, 0, 0))
const moving = (...members: XObject[]) => [
  ticksPerSecond(10),
  bone,
  object('AnimationSet Move', animation('bone', ...members)),
]
const slide = (...ticks: number[]) => animation('bone', keys(2, ...ticks.map((tick) => [tick, 0, 0, 0])))
const clipsOf = async (objects: XObject[]) =>
  (await readX(objects)).clips.map((clip) => new Clip(clip as ClipOptions))
const matrixAt = async (objects: XObject[], time: number) =>
  (await poseX(objects, time)).boneMatrix('bone', new Matrix4()).elements

test('rotation keys are w first and conjugated, and z is mirrored', async () => {
  const [{ channels }] = await clipsOf(
    moving(keys(0, [0, HALF, 0, 0, HALF], [10, HALF, HALF, 0, 0]), keys(2, [0, 1, 2, 3])),
  )
  const at = (property: string, time: number) => {
    const out = new Float64Array(property === 'position' ? 3 : 4)
    channels
      .find((channel) => channel.property === property)
      ?.sequence.read({ clipTime: time, position: time }, out)
    return out
  }
  expectClose(at('quaternion', 0), [0, 0, -HALF, HALF])
  expectClose(at('quaternion', 1), [HALF, 0, 0, HALF])
  expectClose(at('position', 0), [1, 2, -3])
})

test.each([3, 4])('matrix keys of type %i move by position, rotation and scale', async (type) => {
  const halfTurnAboutY = [-3, 0, 0, 0, 0, 3, 0, 0, 0, 0, -3, 0, 2, 4, 6, 1]
  const quarter = [0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1]
  const file = moving(keys(type, [0, ...quarter], [10, ...halfTurnAboutY]))
  const side = 2 * HALF
  expectClose(await matrixAt(file, 0.5), [-side, 0, side, 0, 0, 2, 0, 0, -side, 0, -side, 0, 1, 2, -3, 1])
})

test('matrix keys keep their reflection', async () => {
  const mirrorX = [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
  const thenQuarterTurn = [0, -1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
  const file = moving(keys(4, [0, ...mirrorX], [10, ...thenQuarterTurn]))
  expectClose(await matrixAt(file, 0.5), [-HALF, -HALF, 0, 0, -HALF, HALF, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1])
})

test('a channel with no keys keeps the value of the frame', async () => {
  const file = moving(keys(1, [0, 1, 1, 1], [10, 3, 5, 7]), keys(2))
  expectClose(await matrixAt(file, 0.5), [2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 4, 0, 5, 0, 0, 1])
})

test('keys are sorted and merged, may come before the start, and hold at the ends', async () => {
  const file = moving(
    keys(2, [10, 4, 0, 0], [2 ** 32 - 10, 0, 0, 0]),
    keys(2, [15, 9, 0, 0]),
    keys(1, [20, 1, 1, 1]),
  )
  expect((await matrixAt(file, 0))[12]).toBeCloseTo(2, 3)
  expect((await matrixAt(file, 1.8))[12]).toBeCloseTo(9, 3)
})

test('a tick rate holds for the sets after it, and the first for those before', async () => {
  const set = object('AnimationSet', slide(0, 100))
  const clips = await clipsOf([bone, set, ticksPerSecond(25), set, ticksPerSecond(50), set])
  expect(clips.map(({ name, duration }) => `${name} ${duration}`)).toEqual([
    'animation_0 4',
    'animation_1 4',
    'animation_2 2',
  ])
})

test.each([
  { ticks: [0, 160, 2400], seconds: 0.5, warnings: 0 },
  { ticks: [0, 2399, 2400, 4800], seconds: 1, warnings: 0 },
  { ticks: [0, 1, 2, 3, 600], seconds: 20, warnings: 1 },
  { ticks: [0, 60], seconds: 2, warnings: 1 },
])('with no rate, ticks $ticks last $seconds s', async ({ ticks, seconds, warnings }) => {
  const file = [bone, object('AnimationSet', slide(...ticks))]
  expect((await clipsOf(file))[0].duration).toBe(seconds)
  expect((await readX(file)).warnings).toHaveLength(warnings)
})

test('animations may be referred to, or belong to no set', async () => {
  const named = { ...slide(0, 10), name: 'shared' }
  const clips = await clipsOf([
    ticksPerSecond(10),
    bone,
    named,
    slide(0, 30),
    object('AnimationSet A', reference('shared')),
  ])
  expect(clips.map(({ name, duration }) => `${name} ${duration}`)).toEqual(['A 1', 'animation_1 3'])
})

test('keys for an absent frame keep its name', async () => {
  const [clip] = await clipsOf([frame('other', translation()), object('AnimationSet', slide(0))])
  expect(clip.channels[0].target).toBe('bone')
})

test('a file of animation alone gets a joint for each name', async () => {
  const file = moving(keys(2, [0, 0, 0, 0], [10, 8, 0, 0])).filter((each) => each !== bone)
  expect((await matrixAt(file, 0.5))[12]).toBeCloseTo(4, 4)
})

test('what cannot be played is named in a warning', async () => {
  const { warnings } = await readX([
    bone,
    object('CompressedAnimationSet Packed', 0),
    object('Animation Lost'),
  ])
  expect(warnings).toEqual([expect.stringContaining('"Packed"'), expect.stringContaining('"Lost"')])
})
