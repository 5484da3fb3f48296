import { describe, expect, test } from 'vitest'
import { mannequin, MANNEQUIN_SPEEDS, type MannequinClip } from '../../src/mannequin'
import { lowest, playing, timesBetween } from './posed'

const CLIPS = ['Idle', 'Walk', 'Run', 'Wave', 'Jump', 'Punch', 'PickUp'] as const
/** How far a foot may be from where it belongs, in metres. */
const SLACK = 0.003

const markerTime = (clip: MannequinClip, name: string) =>
  mannequin()
    .clip(clip)
    .markers.find((marker) => marker.name === name)!.time

test('the clips come in a fixed order, and know their rig', () => {
  const { clips, rig } = mannequin()
  expect(clips.map((clip) => clip.name)).toEqual(CLIPS)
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
