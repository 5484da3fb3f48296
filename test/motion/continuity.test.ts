import { mannequin } from 'react-three-sinew/mannequin'
import {
  BlendSpace,
  parseModel,
  Stage,
  Transition,
  type Character,
  type TransitionOptions,
} from 'react-three-sinew/three'
import { Matrix4 } from 'three'
import { describe, expect, test } from 'vitest'
import { corpusTest, readCorpus } from '../support/corpus'
import { seeded } from './one-bone'

const NAMES = ['idle', 'move', 'wave', 'jump', 'punch', 'pick'] as const
type Name = (typeof NAMES)[number]

function hero(options: TransitionOptions<Name>) {
  const stage = new Stage()
  const character = stage.spawn(mannequin())
  const points = (['Walk', 'Run'] as const).map((clip, at) => ({ at, controller: character.play(clip) }))
  const states = {
    idle: character.play('Idle'),
    move: new BlendSpace({ points, value: 0.6 }),
    wave: character.play('Wave'),
    jump: character.play('Jump', { loop: false }),
    punch: character.play('Punch', { loop: false }),
    pick: character.play('PickUp', { loop: false }),
  }
  const transition = new Transition({ states, to: 'idle', duration: 0.3, ...options })
  const poseAt = (time: number) => (stage.animate(time), pose(character))
  return { transition, poseAt }
}

/** Every bone's place and axes. */
const pose = (character: Pick<Character, 'boneMatrix' | 'rig'>) =>
  character.rig.names.flatMap((_, bone) => character.boneMatrix(bone, [] as number[]))

const axesOf = (matrix: Matrix4) => new Matrix4().extractRotation(matrix).elements

const gap = (a: number[], b: number[]) => Math.max(...a.map((each, i) => Math.abs(each - b[i])))

const styles: [string, TransitionOptions<Name>][] = [
  ['fade', {}],
  ['inertial', { mode: 'inertial' }],
  [
    'mixed',
    { sync: true, easing: 'ease-in-out', pairs: [{ to: 'punch', mode: 'inertial', duration: 0.15 }] },
  ],
]

/** Asks for a random state every 50 ms, and returns the times at which some bone jumped. */
function jumpsUnderRequests({ transition, poseAt }, names, seed, steps) {
  const random = seeded(seed)
  const tick = 0.005
  const jumps = []
  let last = poseAt(0)
  for (let step = 1; step <= steps; step++) {
    const now = poseAt(step * tick)
    if ([hasJump, hasJerk].some((check) => check(poseAt, (step - 1) * tick, last, step * tick, now)))
      jumps.push(step * tick)
    last = poseAt(step * tick)
    // Every four seconds there is a lull, so that one-shots get far, end and hand back.
    if (step % 10 || step % 800 > 560) continue
    transition.play(names[Math.floor(random() * names.length)])
    expect(gap(poseAt(step * tick), now)).toBeLessThan(1e-4)
  }
  return jumps
}

/** However quick, motion comes apart into small steps as its interval is halved. A jump does not. */
function hasJump(poseAt, from, first, until, last) {
  if (gap(first, last) <= 0.05) return false
  if (until - from < 1e-5) return true
  const time = (from + until) / 2
  const middle = poseAt(time)
  return hasJump(poseAt, from, first, time, middle) || hasJump(poseAt, time, middle, until, last)
}

/** Quick motion is spread over the interval, where a jerk, even one with no break in it, lies in one quarter. */
function hasJerk(poseAt, from, first, until, last) {
  if (gap(first, last) <= 0.05) return false
  const parts = [1, 2, 3, 4].map((part) => poseAt(part === 4 ? until : from + ((until - from) * part) / 4))
  const widest = Math.max(...parts.map((part, i) => gap(part, parts[i - 1] ?? first)))
  return !(widest < Math.max(0.05, 0.5 * gap(first, last)))
}

test.each(styles)('under random requests every 50 ms no bone jumps: %s', (_, options) => {
  expect(jumpsUnderRequests(hero(options), NAMES, 11, 1600)).toEqual([])
})

// The one-shots are the clips that would jump at their own seams.
describe.each([
  ['Fox', []],
  ['RobotExpressive', ['Dance', 'Death', 'Jump', 'Sitting', 'Standing']],
])('nor on %s, whose clips hold bones half a turn apart', (file, oneShots) => {
  corpusTest.each([1, 2])('seed %i', async (seed) => {
    const stage = new Stage()
    const model = await parseModel(readCorpus(`gltf/${file}.glb`))
    const character = stage.spawn(model)
    const names = model.clips.map(({ name }) => name)
    const states = Object.fromEntries(
      names.map((name) => [name, character.play(name, { loop: !oneShots.includes(name) })]),
    )
    const transition = new Transition({ states, to: names[0], duration: 0.3 })
    const poseAt = (time) => {
      stage.animate(time)
      return character.rig.names.flatMap((_, bone) => axesOf(character.localMatrix(bone, new Matrix4())))
    }
    expect(jumpsUnderRequests({ transition, poseAt }, names, seed, 1200)).toEqual([])
  })
})

test('an inertial transition keeps every velocity, also when it interrupts another', () => {
  const { transition, poseAt } = hero({ mode: 'inertial', to: 'move' })
  const h = 0.0005
  for (const [time, to] of [
    [0.305, 'wave'],
    [0.41, 'idle'],
    [0.52, 'move'],
  ] as const) {
    const [before, now] = [time - h, time].map(poseAt)
    transition.to = to
    const after = poseAt(time + h)
    const [arriving, leaving] = [
      [before, now],
      [now, after],
    ].map(([a, b]) => b.map((each, i) => (each - a[i]) / h))
    expect(gap(arriving, leaving)).toBeLessThan(0.15 * Math.max(...arriving.map(Math.abs)))
  }
})

test.each(styles)('a scheduled frame is the same cold as in order: %s', (_, options) => {
  const random = seeded(5)
  const schedule = Array.from({ length: 80 }, () => ({
    at: random() * 11,
    to: NAMES[Math.floor(random() * 6)],
  }))
  const played = hero({ ...options, schedule })
  for (let frame = 0; frame <= 300; frame++) {
    const inOrder = played.poseAt(frame / 30)
    if (frame % 25 === 0) expect(gap(hero({ ...options, schedule }).poseAt(frame / 30), inOrder)).toBe(0)
  }
})
