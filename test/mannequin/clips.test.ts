import { describe, expect, test } from 'vitest'
import { mannequin, MANNEQUIN_SPEEDS, type MannequinClip } from '../../src/mannequin'
import { lowest, playing, timesBetween } from './posed'

const CLIPS = ['Idle', 'Walk', 'Run', 'Wave', 'Jump', 'Punch', 'PickUp'] as const
const GAME_CLIPS = [
  'TakeOff',
  'Fall',
  'Land',
  'Jab',
  'Hook',
  'Kick',
  'Flinch',
  'GetUpBack',
  'GetUpFront',
] as const
/** How far a foot may be from where it belongs, in metres. */
const SLACK = 0.003

const markerTime = (clip: MannequinClip, name: string) =>
  mannequin()
    .clip(clip)
    .markers.find((marker) => marker.name === name)!.time

test('the clips come in a fixed order, and know their rig', () => {
  const { clips, rig } = mannequin()
  expect(clips.map((clip) => clip.name)).toEqual([...CLIPS, ...GAME_CLIPS])
  for (const clip of clips) expect(clip.rig).toBe(rig)
})

describe.each(CLIPS)('%s', (name) => {
  const { duration } = mannequin().clip(name)

  test('ends as it starts', () => {
    const { body } = playing(name)
    const [start, end] = [body(0), body(duration)]
    expect(start.every((value, i) => Math.abs(value - end[i]) < 1e-4)).toBe(true)
  })

  test('never sinks into the ground, and leaves it only to run or jump', () => {
    const { body } = playing(name)
    const heights = timesBetween(0, duration, 67).map((time) => lowest(body(time)))
    expect(Math.min(...heights)).toBeGreaterThan(-SLACK)
    if (name === 'Run' || name === 'Jump') expect(Math.max(...heights)).toBeGreaterThan(0.03)
    else expect(Math.max(...heights)).toBeLessThan(SLACK)
  })
})

describe.each([
  ['Walk', 0.12, 0.6],
  ['Run', 0.06, 0.28],
] as const)('%s', (name, flatAt, liftsAt) => {
  const { duration, markers } = mannequin().clip(name)

  test.each([
    ['Left', 0],
    ['Right', 0.5],
  ] as const)('keeps the %s toes still on ground that passes at its speed', (side, lands) => {
    const { bone } = playing(name)
    const places = timesBetween((lands + flatAt) * duration, (lands + liftsAt) * duration, 23).map((time) => {
      const toe = bone(`${side}ToeBase`, time % duration)
      return toe.setZ(toe.z + MANNEQUIN_SPEEDS[name] * time)
    })
    for (const place of places) expect(place.distanceTo(places[0])).toBeLessThan(SLACK)
  })

  test('marks a footstep as each foot lands, left first', () => {
    const { bone, body } = playing(name)
    expect(markers).toEqual([0, duration / 2].map((time) => ({ name: 'footstep', time })))
    expect(bone('LeftFoot', 0).z).toBeGreaterThan(0.1)
    expect(bone('RightFoot', duration / 2).z).toBeGreaterThan(0.1)
    for (const { time } of markers) expect(lowest(body(time))).toBeLessThan(SLACK)
  })

  test('swings each arm against its leg', () => {
    const { bone } = playing(name)
    expect(bone('RightHand', 0).z).toBeGreaterThan(bone('LeftHand', 0).z + 0.2)
  })
})

test.each(['Idle', 'Wave', 'PickUp'] as const)('%s does not slide the feet', (name) => {
  const { bone } = playing(name)
  for (const time of timesBetween(0, mannequin().clip(name).duration, 41)) {
    for (const foot of ['LeftFoot', 'RightFoot'] as const) {
      expect(bone(foot, time).distanceTo(bone(foot, 0))).toBeLessThan(SLACK)
    }
  }
})

test('Jump is a free fall between its markers', () => {
  const { bone } = playing('Jump')
  const [start, end] = [markerTime('Jump', 'takeoff'), markerTime('Jump', 'land')]
  for (const time of timesBetween(start, end, 10)) {
    expect(bone('Hips', time).y - bone('Hips', start).y).toBeCloseTo(4.9 * (time - start) * (end - time), 2)
  }
})

test('Wave holds the right hand above the shoulder', () => {
  const { bone } = playing('Wave')
  for (const time of timesBetween(0.5, 1.8, 13))
    expect(bone('RightHand', time).y).toBeGreaterThan(bone('RightArm', time).y)
})

test('Punch hits straight ahead, at full reach', () => {
  const { bone } = playing('Punch')
  const fist = bone('RightHand', markerTime('Punch', 'hit'))
  const reaches = timesBetween(0, mannequin().clip('Punch').duration, 40).map(
    (time) => bone('RightHand', time).z,
  )
  expect(fist.z).toBeCloseTo(Math.max(...reaches), 1)
  expect(Math.abs(fist.x)).toBeLessThan(0.15)
})

test('PickUp grabs near the ground, in front of the toes', () => {
  const knuckles = playing('PickUp').bone('RightHandMiddle1', markerTime('PickUp', 'grab'))
  expect(knuckles.y).toBeLessThan(0.2)
  expect(knuckles.z).toBeGreaterThan(0.2)
})

test.each(GAME_CLIPS)('%s does not sink into the ground, and leaves it only to jump', (name) => {
  const { body } = playing(name)
  const heights = timesBetween(0, mannequin().clip(name).duration, 47).map((time) => lowest(body(time)))
  // A body that lies on the ground has no soles to be exact about.
  const slack = name.startsWith('GetUp') ? 0.015 : SLACK
  expect(Math.min(...heights)).toBeGreaterThan(-slack)
  if (name === 'TakeOff' || name === 'Fall') expect(heights.at(-1)).toBeGreaterThan(0.05)
  else expect(Math.max(...heights)).toBeLessThan(slack)
})

test.each([
  ['TakeOff', 'Fall'],
  ['Fall', 'Fall'],
  ...(['Land', 'Jab', 'Hook', 'Kick', 'Flinch', 'GetUpBack', 'GetUpFront'] as const).map(
    (name) => [name, 'Wave'] as const,
  ),
] as const)('%s ends as %s starts', (first, second) => {
  const [end, start] = [playing(first).body(mannequin().clip(first).duration), playing(second).body(0)]
  expect(start.every((value, i) => Math.abs(value - end[i]) < 1e-4)).toBe(true)
})

test.each([
  ['Jab', 'LeftHand'],
  ['Hook', 'RightHand'],
  ['Kick', 'RightFoot'],
] as const)('%s hits what stands ahead with its %s', (name, limb) => {
  const { x, y, z } = playing(name).bone(limb, markerTime(name, 'hit'))
  expect(z).toBeGreaterThan(0.5)
  expect(Math.abs(x)).toBeLessThan(0.25)
  expect(y).toBeGreaterThan(0.6)
})

test.each([
  ['GetUpBack', -1],
  ['GetUpFront', 1],
] as const)('%s starts lying, with the hips over the origin', (name, towards) => {
  const { bone } = playing(name)
  for (const part of ['Hips', 'Head', 'LeftFoot', 'RightFoot'] as const)
    expect(bone(part).y).toBeLessThan(0.25)
  expect(bone('Hips').setY(0).length()).toBeLessThan(SLACK)
  expect(bone('Head').z * towards).toBeGreaterThan(0.4)
})
