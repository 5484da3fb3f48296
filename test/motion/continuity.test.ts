import { mannequin } from 'react-three-sinew/mannequin'
import {
  BlendSpace,
  Stage,
  Transition,
  type Character,
  type TransitionOptions,
} from 'react-three-sinew/three'
import { expect, test } from 'vitest'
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

const gap = (a: number[], b: number[]) => Math.max(...a.map((each, i) => Math.abs(each - b[i])))

const styles: [string, TransitionOptions<Name>][] = [
  ['fade', {}],
  ['inertial', { mode: 'inertial' }],
  [
    'mixed',
    { sync: true, easing: 'ease-in-out', pairs: [{ to: 'punch', mode: 'inertial', duration: 0.15 }] },
  ],
]

test.each(styles)('under random requests every 50 ms no bone jumps: %s', (_, options) => {
  const { transition, poseAt } = hero(options)
  const random = seeded(11)
  const tick = 0.005
  let last = poseAt(0)
  for (let step = 1; step <= 1600; step++) {
    const now = poseAt(step * tick)
    // Quick motion is spread over the interval, where a jump would lie in one part of it.
    if (gap(now, last) > 0.05) {
      const parts = [1, 2, 3, 4].map((part) =>
        poseAt(part === 4 ? step * tick : (step - 1 + part / 4) * tick),
      )
      const widest = Math.max(...parts.map((part, i) => gap(part, parts[i - 1] ?? last)))
      expect(widest).toBeLessThan(Math.max(0.05, 0.5 * gap(now, last)))
    }
    last = now
    // Every four seconds there is a lull, so that one-shots get far, end and hand back.
    if (step % 10 || step % 800 > 560) continue
    transition.play(NAMES[Math.floor(random() * NAMES.length)])
    expect(gap(poseAt(step * tick), now)).toBeLessThan(1e-4)
  }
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
