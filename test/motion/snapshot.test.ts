import { BlendSpace, Layer, RootMotion, Timeline, Transition, type Snapshot } from 'react-three-sinew/core'
import { mannequin } from 'react-three-sinew/mannequin'
import { Vector2 } from 'three'
import { describe, expect, test } from 'vitest'
import { hold, oneBone, playTo, ramp, seeded, xOf } from './one-bone'
import { SCENES } from './snapshot-scenes'
import kept from './snapshots-v1.json'
import { distance, drift, hero, playedFor, poseOf, randomAction, sent, twinOf } from './twins'
import type { Hero, HeroOptions } from './twins'

const CLOSE = 1e-4
const error = (code: string, words: string) =>
  expect.objectContaining({ code, message: expect.stringContaining(words) })

const MANNEQUIN = {
  model: mannequin(),
  upper: 'spine',
  clips: {
    Idle: 'Idle',
    Walk: 'Walk',
    Run: 'Run',
    Guard: 'Wave',
    Jump: 'Jump',
    Slash: 'Wave',
    Stab: 'Run',
    Hurt: 'Walk',
    Wave: 'Wave',
  },
}

/** Plays at random. Twins are made at random moments, and get the same input from then on. */
function playAtRandom(seed: number, cast?: HeroOptions['cast']): void {
  const random = seeded(seed * 7919)
  const mode = seed % 2 ? 'inertial' : 'fade'
  const options = { cast, mode, isLive: seed % 3 === 0, pace: seed % 7 === 0 ? 0.5 : undefined } as const
  const original = hero(options)
  const twins: Hero[] = []
  const compare = (frame: number): void => {
    const pose = poseOf(original)
    for (const twin of twins) {
      const off = distance(pose, poseOf(twin))
      if (!(off < CLOSE)) throw new Error(`Seed ${seed}, frame ${frame}: a twin is off by ${off}`)
    }
  }
  for (let frame = 0; frame < 150; frame++) {
    while (random() < 0.15) [original, ...twins].forEach(randomAction(random, seed % 4 > 0))
    if (random() < 0.08) {
      // It may be a twin's twin, and may have been in use.
      const twin = twins.length > 2 ? twins.shift()! : twinOf(original, options)
      const snapshot = (twins.length > 0 && random() < 0.3 ? twins[0] : original).character.snapshot()
      twin.step(random())
      twin.character.restore(sent(snapshot))
      twins.push(twin)
      compare(frame)
    }
    const delta = seed % 5 === 0 ? random() / 20 : 1 / 60
    for (const each of [original, ...twins]) each.step(delta)
    compare(frame)
  }
  expect(twins.length).toBeGreaterThan(0)
  for (const each of [original, ...twins]) each.stage.dispose()
}

describe('in random play, a twin restored at any frame is within 1e-4 then and afterwards', () => {
  const seeds = (first: number, count: number) => Array.from({ length: count }, (_, i) => first + i)
  test.each(seeds(1, Number(process.env.N ?? 20)))('seed %i', (seed) => playAtRandom(seed))
  test.each(seeds(1021, Number(process.env.M ?? 3)))('on the mannequin, seed %i', (seed) =>
    playAtRandom(seed, MANNEQUIN),
  )
})

describe('a snapshot', () => {
  test('of a hero with six states, a layer and root motion is plain JSON of under 1 KB', () => {
    const random = seeded(3)
    const original = hero({ mode: 'inertial', isLive: true, clock: 3600.123 })
    for (let frame = 0; frame < 600; frame++) {
      original.refs.value.current = 1 + Math.sin(frame / 20)
      if (frame % 8 === 0) randomAction(random, false)(original)
      original.step(0.01 + random() / 75)
      const snapshot = original.character.snapshot()
      expect(JSON.stringify(snapshot).length).toBeLessThan(1024)
      expect(sent(snapshot)).toStrictEqual(snapshot)
    }
  })

  test('changes nothing by being taken, and wakes nothing', () => {
    const [watched, other] = [hero({ mode: 'inertial' }), hero({ mode: 'inertial' })]
    const random = seeded(8)
    for (let frame = 0; frame < 100; frame++) {
      if (random() < 0.3) [watched, other].forEach(randomAction(random, true))
      for (const each of [watched, other]) each.step(1 / 60)
      watched.character.snapshot()
      expect(watched.stage.clock.wasEdited).toBe(false)
      expect(poseOf(watched)).toEqual(poseOf(other))
    }
  })

  test('reaches back past a change of speed and of blend value, where going backwards does not', () => {
    const original = hero()
    original.move.value = 1
    playedFor(original, 20)
    const [pose, snapshot, time] = [poseOf(original), original.character.snapshot(), original.stage.time]
    playedFor(original, 10)
    original.move.value = 2
    original.walk.speed = 1.5
    playedFor(original, 20)
    original.stage.seek(time)
    expect(distance(poseOf(original), pose)).toBeGreaterThan(0.05)
    original.character.restore(snapshot)
    expect(distance(poseOf(original), pose)).toBeLessThan(CLOSE)
  })

  test.each(Object.keys(SCENES))('with an age goes on by that much: %s', (name) => {
    const { options, play } = SCENES[name]
    for (const frames of [3, 50]) {
      const original = hero(options)
      play(original)
      const snapshot = sent(original.character.snapshot())
      for (let frame = 0; frame < frames; frame++) {
        original.step(1 / 60)
        poseOf(original)
      }
      const twin = twinOf(original, options)
      twin.character.restore(snapshot, { age: frames / 60 })
      expect(drift(original, twin)).toBeLessThan(CLOSE)
    }
  })

  test('fires nothing on the way, but closes and opens windows to suit', () => {
    const [original, twin] = [hero(), hero({ clock: 9 })]
    const heard: string[] = []
    for (const name of ['slash', 'stab'] as const)
      twin.states[name].set({ onEvent: ({ type }) => heard.push(`${name} ${type}`) })
    twin.moves.set({ onChange: ({ to }) => heard.push(`to ${to}`) })
    original.moves.play('slash')
    twin.moves.play('stab')
    for (const each of [original, twin]) playedFor(each, 15)
    heard.length = 0
    twin.character.restore(original.character.snapshot())
    expect([twin.moves.current, twin.states.slash.isOpen('blade'), heard]).toEqual(['slash', true, []])
    playedFor(twin, 20)
    expect(heard).toEqual(['stab exit', 'slash enter', 'slash exit', 'slash end', 'to move'])
  })

  test('starts modifiers with state afresh', () => {
    const twin = hero()
    let resets = 0
    twin.character.addModifier({ apply() {}, reset: () => resets++ })
    playedFor(twin, 3)
    twin.character.restore(hero().character.snapshot())
    playedFor(twin, 3)
    expect(resets).toBe(2)
  })

  test('shows its own values until the next frame, when refs count again', () => {
    const [original, twin] = [oneBone(), oneBone()]
    const weight = { current: 1 }
    original.play(hold(10), { weight: 0.25 })
    twin.play(hold(10), { weight })
    twin.restore(original.snapshot())
    expect(xOf(twin)).toBeCloseTo(2.5, 6)
    twin.animate(0.1)
    expect(xOf(twin)).toBeCloseTo(10, 6)
  })

  test('holds against a vector until that is changed in place', () => {
    const plane = (value: Vector2) => {
      const skeleton = oneBone()
      const corners = [
        [0, 0],
        [1, 0],
        [0, 1],
      ] as const
      new BlendSpace({
        value,
        points: corners.map((at, i) => ({ at, controller: skeleton.play(hold(10 * i)) })),
      })
      return skeleton
    }
    const value = new Vector2()
    const twin = plane(value)
    for (const x of [0.1, 0.5]) twin.restore(plane(new Vector2(x, 0.25)).snapshot())
    twin.animate(1)
    expect(xOf(twin)).toBeCloseTo(10, 5)
    value.set(0, 1)
    twin.animate(2)
    expect(xOf(twin)).toBeCloseTo(20, 5)
  })

  test('does not play again the one-shot that a ref in `to` still names', () => {
    const build = (to: { current: string }) => {
      const skeleton = oneBone()
      const states = { idle: skeleton.play(hold(1)), hit: skeleton.play(hold(5), { loop: false }) }
      return { skeleton, to, moves: new Transition<string>({ states, to }) }
    }
    const [original, twin] = [build({ current: 'idle' }), build({ current: 'idle' })]
    playTo(original.skeleton, 1, 2)
    original.to.current = 'hit'
    playTo(original.skeleton, 3, 4)
    twin.skeleton.restore(original.skeleton.snapshot())
    twin.to.current = 'hit'
    twin.skeleton.animate(0.1)
    expect(twin.moves.current).toBe('idle')
  })

  test.each([0, 0.05])('holds an inertial change on a timeline, under a layer that is not: age %d', (age) => {
    const build = () => {
      const skeleton = oneBone()
      const clock = new Timeline(skeleton.director.clock, { speed: 0.5 })
      const states = { low: skeleton.play(hold(0), { clock }), high: skeleton.play(hold(8), { clock }) }
      const layer = new Layer({ weight: 0, fade: 1 })
      skeleton.play(ramp(), { layer })
      return { skeleton, layer, moves: new Transition({ states, to: 'low', mode: 'inertial', duration: 1 }) }
    }
    const [original, twin] = [build(), build()]
    original.skeleton.animate(0.1)
    original.layer.weight = 1
    original.skeleton.animate(0.2)
    original.moves.play('high')
    xOf(original.skeleton)
    original.skeleton.animate(0.6)
    twin.skeleton.restore(sent(original.skeleton.snapshot()), { age })
    original.skeleton.animate(0.6 + age)
    expect(xOf(twin.skeleton)).toBeCloseTo(xOf(original.skeleton), 4)
  })

  test('names an easing that has been declared anew, as on each render, and gives any other once', () => {
    const original = hero({ easing: (u) => u * u, duration: 1 })
    for (const state of ['guard', 'move', 'guard', 'move'] as const) {
      original.moves.play(state)
      playedFor(original, 2)
      original.moves.set({ easing: (u) => u * u })
    }
    for (const state of ['guard', 'move'] as const) {
      original.moves.play(state, { easing: (u) => u ** 3 })
      playedFor(original, 2)
    }
    const { changes } = original.character.snapshot().playback.transition as {
      changes: { easing?: unknown }[]
    }
    const cubes = Array.from({ length: 33 }, (_, step) => expect.closeTo((step / 32) ** 3, 5))
    expect(changes.map(({ easing }) => easing).filter((easing) => easing !== undefined)).toEqual([0, cubes])
  })

  test('holds a fade from a state that has been taken away', () => {
    const [original, twin] = [hero(), hero()]
    playedFor(original, 5)
    original.moves.play('jump')
    playedFor(original, 20)
    original.moves.play('hurt')
    playedFor(original, 3)
    for (const { moves, states } of [original, twin]) {
      moves.remove('jump')
      states.jump.stop()
    }
    twin.character.restore(sent(original.character.snapshot()))
    expect(drift(original, twin)).toBeLessThan(CLOSE)
  })
})

describe('version 1', () => {
  test.each(Object.keys(SCENES))('is still read: %s', (name) => {
    const { options, play } = SCENES[name]
    const original = hero(options)
    play(original)
    const twin = twinOf(original, options)
    twin.character.restore((kept as Record<string, unknown>)[name] as Snapshot)
    expect(drift(original, twin)).toBeLessThan(CLOSE)
  })

  test('means what the manual says', () => {
    const skeleton = oneBone()
    const states = { walk: skeleton.play(ramp(0, 10)), hit: skeleton.play(ramp(100, 200), { loop: false }) }
    new Transition({ states, to: 'walk' })
    const hit = { to: 'hit', ago: 0.1, duration: 0.4, states: { hit: { played: 0.5 } } }
    const playback = {
      walk: { speed: 2 },
      hit: { loop: false },
      transition: { changes: [{ to: 'walk' }, hit] },
    }
    skeleton.restore({ version: 1, structure: 'l5basbilu0toilu', time: 3.5, playback })
    expect(xOf(skeleton)).toBeCloseTo(0.75 * 5 + 0.25 * 160, 4)
    skeleton.animate(0.1)
    expect(xOf(skeleton)).toBeCloseTo(0.5 * 7 + 0.5 * 170, 4)
  })
})

describe('a snapshot is refused by name, and changes nothing', () => {
  const busy = (options?: HeroOptions) => {
    const each = hero(options)
    SCENES['a blend, a layer and a fade under way'].play(each)
    return each
  }

  test.each<[string, string, (twin: Hero) => void]>([
    ['another controller', 'no "Slide"', ({ character }) => character.play('Slide')],
    ['a controller fewer', '"Wave"', ({ wave }) => wave.stop()],
    [
      'other clips',
      'controller "guard"',
      ({ character, states }) => character.addTrack({ clip: 'Rise', controller: states.guard }),
    ],
    [
      'other points',
      'blend space "move"',
      ({ move, walk }) => (move.remove(walk), move.add({ controller: walk, at: 1.5 })),
    ],
    [
      'another layer',
      '"layer 2"',
      ({ character, wave }) => character.addTrack({ clip: 'Rise', controller: wave, layer: new Layer() }),
    ],
  ])('for %s', (_, words, change) => {
    const [twin, control] = [busy(), busy()]
    for (const each of [twin, control]) change(each)
    expect(() => twin.character.restore(hero().character.snapshot())).toThrow(
      error('mismatched-snapshot', words),
    )
    expect(drift(twin, control, 5)).toBe(0)
  })

  test('for another rig, or other root motion', () => {
    const [still, moving] = [oneBone(), oneBone()]
    new RootMotion(moving)
    expect(() => still.restore(moving.snapshot())).toThrow(error('mismatched-snapshot', 'root motion'))
    expect(() => still.restore(hero().stage.spawn(mannequin()).snapshot())).toThrow(
      error('mismatched-snapshot', 'rig'),
    )
  })

  test('for another mask, however the same one is written', () => {
    const { stage } = hero()
    const [head, same, leg] = [['Head'], { bones: ['head'] }, ['LeftFoot']].map((mask) => {
      const character = stage.spawn(mannequin())
      character.play('Wave', { layer: new Layer({ mask }) })
      return character
    })
    expect(() => same.restore(head.snapshot())).not.toThrow()
    expect(() => leg.restore(head.snapshot())).toThrow(error('mismatched-snapshot', 'mask'))
  })

  test('for an unknown version, a bad age or no snapshot at all', () => {
    const { character } = hero()
    const snapshot = character.snapshot()
    expect(() => character.restore({ version: 2 } as never)).toThrow(error('unknown-version', 'version is 2'))
    expect(() => character.restore(snapshot, { age: -1 })).toThrow(error('invalid-value', 'age'))
    for (const value of [null, undefined, JSON.stringify(snapshot), [], {}])
      expect(() => character.restore(value as never)).toThrow(error('invalid-snapshot', 'snapshot'))
  })

  /** The path of each field, however deep. */
  const pathsOf = (value: unknown): string[][] =>
    Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, field]) => [
      [key],
      ...pathsOf(field).map((path) => [key, ...path]),
    ])

  function damage(snapshot: Snapshot, path: string[], value: unknown): Snapshot {
    const copy = sent(snapshot)
    Reflect.set(
      path.slice(0, -1).reduce<object>((at, key) => Reflect.get(at, key), copy),
      path.at(-1)!,
      value,
    )
    return copy
  }

  test.each(Object.keys(SCENES))('for damage to any field: %s', (name) => {
    const snapshot = (kept as Record<string, unknown>)[name] as Snapshot
    const [twin, control] = [busy(SCENES[name].options), busy(SCENES[name].options)]
    for (const path of pathsOf(snapshot)) {
      const field = path.findLast((key) => Number.isNaN(Number(key)))!
      for (const value of [NaN, [[]]])
        expect(() => twin.character.restore(damage(snapshot, path, value))).toThrow(
          error('invalid-snapshot', `.${field}`),
        )
    }
    expect(() => twin.character.restore(damage(snapshot, ['playback', 'guard', 'sped'], 2))).toThrow(
      /guard\.sped/,
    )
    expect(drift(twin, control, 5)).toBe(0)
  })

  test('or else gives a finite pose, whatever its numbers', () => {
    const random = seeded(11)
    for (const [name, { options }] of Object.entries(SCENES)) {
      const snapshot = (kept as Record<string, unknown>)[name] as Snapshot
      const twin = hero(options)
      for (const path of pathsOf(snapshot)) {
        const value = [0, -1, 1e-300, 1e9, -1e9, null, {}, 'jump'][Math.floor(random() * 8)]
        try {
          twin.character.restore(damage(snapshot, path, value), { age: random() < 0.3 ? 0.2 : 0 })
        } catch (refusal) {
          expect(refusal).toMatchObject({ name: 'SinewError' })
        }
        playedFor(twin, 2)
        expect(poseOf(twin).every(Number.isFinite), `${path.join('.')} = ${value}`).toBe(true)
      }
    }
  })
})
