import { BlendSpace, Clip, Layer, RootMotion, Stage, Timeline, Transition } from 'react-three-sinew/three'
import type { Easing, Model, Snapshot, TransitionOptions } from 'react-three-sinew/three'
import { Matrix4, Quaternion, Vector3 } from 'three'
import { puppet } from '../crowd/figures'

// The kept snapshots of version 1 are of this character, so its rig, clips and structure must stay as they are.

/** The root advances and turns, and the top swings through these angles. */
function gait(name: string, duration: number, metres: number, turn: number, angles: number[]): Clip {
  const about = (axis: number[], angle: number) =>
    new Quaternion().setFromAxisAngle(new Vector3(...axis), angle).toArray()
  const keys = (target: string, property: string, values: number[][]) => {
    const times = values.map((_, i) => (duration * i) / (values.length - 1))
    return { target, property, sequence: { times, values: values.flat() } }
  }
  const channels = [
    keys('Root', 'position', [
      [0, 1, 0],
      [0, 1.1, 0.3 * metres],
      [0, 1, metres],
    ]),
    keys('Root', 'quaternion', [about([0, 1, 0], 0), about([0, 1, 0], turn)]),
    keys(
      'Top',
      'quaternion',
      angles.map((angle) => about([0, 0, 1], angle)),
    ),
  ]
  return new Clip({ name, channels, markers: [{ name: 'blade', time: 0.21, duration: 0.2 }] })
}

const model = puppet()
const GAITS = {
  Idle: gait('Idle', 2, 0, 0, [-0.1, 0.1, -0.1]),
  Walk: gait('Walk', 1, 1.2, 0, [-0.4, 0.4, -0.4]),
  Run: gait('Run', 0.6, 2, 0.3, [-0.9, 0.9, -0.9]),
  // It passes through half a turn from the others.
  Guard: gait('Guard', 1.5, 0, 0, [2.2, 3.6, 2.2]),
  Jump: gait('Jump', 0.7, 1.5, 0, [0, -1, 0.5]),
  Slash: gait('Slash', 0.5, 0.5, -0.5, [0, 1.5, 3]),
  Stab: gait('Stab', 0.4, 0.3, 0, [1, -0.5]),
  Hurt: gait('Hurt', 0.3, -0.4, 0, [0.5, -1.2, 0]),
  Wave: gait('Wave', 0.8, 0, 0, [1, 1.6, 1]),
}

export type Role = keyof typeof GAITS
export const STATES = ['move', 'guard', 'jump', 'slash', 'stab', 'hurt'] as const

export interface HeroOptions extends TransitionOptions<(typeof STATES)[number]> {
  /** The stage's time when it is made. */
  clock?: number
  cast?: { model: Model; clips: Record<Role, Clip | string>; upper: string; root?: string }
  /** Whether the blend value and the layer's weight come from `refs`. */
  isLive?: boolean
  /** The speed of a timeline to run on. */
  pace?: number
}

/** A hero of six states, with a layer and root motion, on a stage of its own. */
export function hero({ clock: time = 0, cast, isLive, pace, ...rules }: HeroOptions = {}) {
  const stage = new Stage()
  stage.animate(time)
  const clock = pace === undefined ? undefined : new Timeline(stage.clock, { speed: pace })
  const character = stage.spawn(cast?.model ?? model)
  const play = (role: Role, options = {}) =>
    character.play((cast?.clips ?? GAITS)[role], { clock, ...options })
  const refs = { value: { current: 0 }, wave: { current: 0 } }
  const points = (['Idle', 'Walk', 'Run'] as const).map((role, at) => ({
    at,
    controller: play(role),
    sync: at > 0,
  }))
  const move = new BlendSpace({ points, value: isLive ? refs.value : 0, fade: 0.15 })
  const [jump, slash, stab, hurt] = (['Jump', 'Slash', 'Stab', 'Hurt'] as const).map((role) =>
    play(role, { loop: false }),
  )
  const states = { move, guard: play('Guard'), jump, slash, stab, hurt }
  const moves = new Transition({ states, to: 'move', duration: 0.2, ...rules })
  const layer = new Layer({ mask: { from: cast?.upper ?? 'Top' }, weight: isLive ? refs.wave : 0, fade: 0.2 })
  const wave = play('Wave', { layer })
  new RootMotion(character, { bone: cast ? cast.root : 'Root', clock })
  const step = (delta: number) => stage.animate(stage.time + delta)
  return { stage, character, refs, move, moves, states, layer, wave, walk: points[1].controller, step }
}

export type Hero = ReturnType<typeof hero>

export const sent = (snapshot: Snapshot): Snapshot => JSON.parse(JSON.stringify(snapshot))

/** Every bone's matrix in world space. */
export function poseOf({ character }: Pick<Hero, 'character'>): number[] {
  const matrix = new Matrix4()
  character.object.updateMatrix()
  return character.rig.names.flatMap((_, bone) => [
    ...character.boneMatrix(bone, matrix).premultiply(character.object.matrix).elements,
  ])
}

export const distance = (a: number[], b: number[]) =>
  a.reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0)

const cubic: Easing = (u) => u ** 3

/** What a player might do, and with `isWild` whatever a program might. It can be done to any number of heroes. */
export function randomAction(random: () => number, isWild: boolean): (hero: Hero) => unknown {
  const pick = <T>(...items: T[]) => items[Math.floor(random() * items.length)]
  const [state, amount, isOn] = [pick(...STATES), random(), random() < 0.5]
  const mode = pick('fade' as const, 'inertial' as const)
  const usual: ((hero: Hero) => unknown)[] = [
    ({ moves }) => moves.play(state),
    ({ moves }) => moves.play(state, { mode }),
    ({ move, refs }) =>
      move.value === refs.value ? (refs.value.current = 2 * amount) : (move.value = 2 * amount),
    ({ move, refs, layer }) =>
      move.value === refs.value ? (refs.wave.current = +isOn) : (layer.weight = +isOn),
  ]
  if (!isWild) return pick(...usual)
  const style = {
    mode,
    duration: pick(0, 0.1, 0.25, 0.5, random()),
    easing: pick<Easing | undefined>(undefined, undefined, 'ease-in-out', 'ease-out', cubic),
    sync: random() < 0.3,
    time: pick(undefined, undefined, 0.1, random()),
  }
  const name = pick('guard', 'jump', 'slash', 'stab', 'walk', 'wave') as 'guard' | 'walk'
  const one = (hero: Hero) => (name in hero ? hero[name as 'walk'] : hero.states[name as 'guard'])
  const speed = pick(0.5, 1, 2, -1, 0.3 + random())
  return pick(
    ...usual,
    ({ moves }) => moves.play(state, style),
    ({ moves }) => moves.play(amount < 0.2 ? null : state, style),
    ({ moves }) => (moves.to = state),
    ({ move }) => move.set({ speed: 0.5 + amount }),
    ({ layer }) => (layer.fade = isOn ? 0 : 0.3),
    (hero) => (one(hero).speed = speed),
    (hero) => (one(hero).paused = amount < 0.3),
    (hero) => one(hero).set({ fade: isOn ? 0.2 : 0, weight: 0.5 + amount / 2 }),
    (hero) => (one(hero).time = 0.3 * amount),
  )
}

export function playedFor({ step }: Pick<Hero, 'step'>, frames: number): void {
  for (let frame = 0; frame < frames; frame++) step(1 / 60)
}

/** How far apart two heroes get, now and over so many frames. */
export function drift(a: Hero, b: Hero, frames = 45): number {
  let most = distance(poseOf(a), poseOf(b))
  for (let frame = 0; frame < frames; frame++) {
    for (const each of [a, b]) playedFor(each, 1)
    most = Math.max(most, distance(poseOf(a), poseOf(b)))
  }
  return most
}

/** A new hero on a clock of its own, whose refs are fed as the original's are. */
export function twinOf(original: Hero, options: HeroOptions = {}): Hero {
  const twin = hero({ ...options, clock: 1234.567 })
  twin.refs.value.current = original.refs.value.current
  twin.refs.wave.current = original.refs.wave.current
  return twin
}
