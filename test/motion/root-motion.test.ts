import { mannequin } from 'react-three-sinew/mannequin'
import {
  BlendSpace,
  Clip,
  Layer,
  parseModel,
  Rig,
  RootMotion,
  Stage,
  Timeline,
  Transition,
  type Character,
  type RigOptions,
  type RootMotionOptions,
} from 'react-three-sinew/three'
import { Group, Matrix4, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { corpusTest, readCorpus } from '../support/corpus'
import { seeded } from './one-bone'

const BONES: RigOptions['bones'] = [
  { name: 'Hips', position: [0, 1, 0] },
  { name: 'Chest', parent: 'Hips', position: [0.2, 0.4, 0.1] },
]

/** The hips advance along Z, and bob up by 0.1 half way. */
function walk(metres = 1.5, duration = 1) {
  const sequence = { times: [0, duration / 2, duration], values: [0, 1, 0, 0, 1.1, metres / 2, 0, 1, metres] }
  return new Clip({ name: 'walk', channels: [{ target: 'Hips', property: 'position', sequence }] })
}

/** A quarter of a circle of radius 2 to the left, in a second. */
function curve() {
  const times = Array.from({ length: 61 }, (_, i) => i / 60)
  const keys = (value: (angle: number) => number[]) => ({
    times,
    values: times.flatMap((time) => value((time * Math.PI) / 2)),
  })
  return new Clip({
    name: 'curve',
    channels: [
      {
        target: 'Hips',
        property: 'position',
        sequence: keys((a) => [2 - 2 * Math.cos(a), 1, 2 * Math.sin(a)]),
      },
      {
        target: 'Hips',
        property: 'quaternion',
        sequence: keys((a) => [0, Math.sin(a / 2), 0, Math.cos(a / 2)]),
      },
    ],
  })
}

function scene(options?: RootMotionOptions, bones = BONES) {
  const stage = new Stage()
  const hero = stage.spawn(new Rig({ bones }) as never) as Character
  return { stage, hero, place: hero.object.position, motion: new RootMotion(hero, options) }
}

function inWorld(character: Character, bone: string | number) {
  character.object.updateMatrix()
  return character.boneMatrix(bone, new Matrix4()).premultiply(character.object.matrix)
}

const placeOf = (character: Character, bone = 'Hips') =>
  new Vector3().setFromMatrixPosition(inWorld(character, bone))
const near = (numbers: number[], digits = 5) => numbers.map((each) => expect.closeTo(each, digits))

test('a travelling walk goes on past its seam or stays in place, and keeps its bob', () => {
  for (const [mode, z] of [
    ['apply', 3.75],
    ['in-place', 0],
    ['delta', 0],
  ] as const) {
    const { stage, hero, place } = scene({ mode })
    hero.play(walk())
    for (let frame = 1; frame <= 25; frame++) stage.animate(frame / 10)
    expect(place.toArray()).toEqual(near([0, 0, z]))
    expect(placeOf(hero).toArray()).toEqual(near([0, 1.1, z]))
  }
})

test('one long frame loses no travel, forwards or backwards, hidden or not', () => {
  const { stage, hero, place } = scene()
  hero.play(walk())
  hero.object.visible = false
  expect([3.2, 0, -3.2, 1e9].map((time) => (stage.animate(time), place.z))).toEqual([
    ...near([4.8, 0, -4.8]),
    expect.closeTo(1.5e9, 0),
  ])
})

test('a one-shot stops, a ping-pong comes back, and an active interval counts exactly', () => {
  for (const [options, z] of [
    [{ loop: false }, 1.5],
    [{ loop: 'pingpong' }, 1.2],
    [{ speed: -1 }, -4.8],
    [{ active: [0.123, 1.123] }, 1.5],
  ] as const) {
    const { stage, hero, place } = scene()
    hero.play(walk(), options)
    stage.animate(3.2)
    expect(place.z).toBeCloseTo(z, 6)
  }
})

test('a turning clip goes round its circle', () => {
  const { stage, hero, place } = scene()
  hero.play(curve())
  for (const time of [0.5, 2, 4, 41.5, -1, 1e6 + 1]) {
    stage.animate(time)
    const angle = (time * Math.PI) / 2
    expect(place.toArray()).toEqual(near([2 - 2 * Math.cos(angle), 0, 2 * Math.sin(angle)], 3))
    expect(hero.object.getWorldDirection(new Vector3()).toArray()).toEqual(
      near([Math.sin(angle), 0, Math.cos(angle)], 3),
    )
    expect(new Vector3().setFromMatrixPosition(hero.boneMatrix('Chest', new Matrix4())).toArray()).toEqual(
      near([0.2, 1.4, 0.1], 4),
    )
  }
})

test('the delta is in world space, and a steered character goes where it faces', () => {
  const total = new Vector3()
  const { stage, hero, place } = scene({ onMove: (delta) => total.add(delta) })
  new Group().add(hero.object).scale.setScalar(2)
  hero.play(walk())
  stage.animate(1)
  hero.object.rotation.y = Math.PI / 2
  stage.animate(3)
  expect(place.toArray()).toEqual(near([3, 0, 1.5]))
  expect(total.toArray()).toEqual(near([6, 0, 3]))
})

test('travel is blended as the pose is', () => {
  const travelOf = (play: (hero: Character) => unknown) => {
    const { stage, hero, place } = scene()
    play(hero)
    stage.animate(2)
    return place.z / 2
  }
  const over = (layer: Layer) => (hero: Character) => [hero.play(walk(1)), hero.play(walk(3), { layer })]
  expect(travelOf((hero) => hero.play(walk(2), { weight: 0.25 }))).toBeCloseTo(0.5)
  expect(travelOf((hero) => [hero.play(walk(1)), hero.play(walk(3))])).toBeCloseTo(2)
  expect(travelOf((hero) => [hero.play(walk(0)), hero.play(walk(3))])).toBeCloseTo(1.5)
  expect(travelOf(over(new Layer({ weight: 0.25 })))).toBeCloseTo(1.5)
  expect(travelOf(over(new Layer({ mask: ['Chest'] })))).toBeCloseTo(1)
  expect(travelOf(over(new Layer({ blend: 'additive' })))).toBeCloseTo(1)
  const points = (hero: Character) =>
    [walk(1, 1), walk(2, 0.5)].map((clip, at) => ({ at, controller: hero.play(clip) }))
  expect(travelOf((hero) => new BlendSpace({ points: points(hero), value: 0.5 }))).toBeCloseTo(1.5 / 0.75)
})

test('live changes, and moving the playhead by hand, never teleport it', () => {
  const { stage, hero, place } = scene()
  const controller = hero.play(walk(1))
  const changes = [
    { speed: 3 },
    { weight: 0.5 },
    { offset: 0.4 },
    { paused: true },
    { paused: false, start: 9 },
  ]
  const moves = changes.map((change, i) => {
    const before = place.z
    controller.set(change)
    stage.animate((i + 1) * 0.107)
    return (place.z - before) / 0.107
  })
  expect(moves).toEqual(near([3, 1.5, 1.5, 0, 1.5]))
})

test('it follows a timeline, and a time that comes from an input', () => {
  const slow = scene()
  slow.hero.play(walk(), { clock: new Timeline(slow.stage.clock, { speed: 0.5 }) })
  slow.stage.seek(5)
  expect(slow.place.z).toBeCloseTo(3.75)
  const time = { current: 2.5 }
  const { stage, hero, place } = scene()
  hero.play(walk(), { time })
  stage.animate(0)
  expect(place.z).toBeCloseTo(3.75)
  time.current = 1
  stage.animate(7)
  expect(place.z).toBeCloseTo(1.5)
})

test.each(['fade', 'inertial'] as const)(
  'frame 300 of scheduled transitions is the same cold as in order: %s',
  (mode) => {
    const build = () => {
      const random = seeded(9)
      const { stage, hero } = scene()
      const states = {
        stand: hero.play(walk(0)),
        walk: hero.play(walk()),
        curve: hero.play(curve()),
        dash: hero.play(walk(3, 0.4), { loop: false }),
      }
      const names = ['stand', 'walk', 'curve', 'dash'] as const
      const schedule = Array.from({ length: 40 }, (_, i) => ({
        at: (i + random()) / 4,
        to: names[Math.floor(random() * 4)],
      }))
      new Transition({ states, schedule, mode, duration: 0.35 })
      return { stage, hero }
    }
    const [played, cold] = [build(), build()]
    let last = new Vector3(0, 1, 0)
    for (let frame = 0; frame <= 300; frame++) {
      played.stage.animate(frame / 29.97)
      expect(placeOf(played.hero).distanceTo(last)).toBeLessThan(7.6 / 29.97)
      last = placeOf(played.hero)
    }
    cold.stage.seek(300 / 29.97)
    expect(last.length()).toBeGreaterThan(2)
    expect(inWorld(cold.hero, 'Chest').elements).toEqual(near(inWorld(played.hero, 'Chest').elements, 9))
  },
)

/** With root motion, every bone is where the untouched clip has it, apart from where the clip starts out. */
function expectSameInWorld(spawn: (stage: Stage) => Character, clip: Clip, tolerance: number) {
  const stage = new Stage()
  const [plain, moved] = [spawn(stage), spawn(stage)]
  for (const character of [plain, moved]) character.play(clip, { loop: false })
  new RootMotion(moved)
  const hips = plain.rig.names.find((name) => /hip/i.test(name))!
  const start = placeOf(plain, hips).sub(placeOf(moved, hips))
  const spot = placeOf(moved, hips)
  let furthest = 0
  for (let step = 0; step <= 41; step++) {
    stage.animate((clip.duration * step) / 41)
    furthest = Math.max(furthest, moved.object.position.length())
    const local = new Vector3().setFromMatrixPosition(moved.boneMatrix(hips, new Matrix4()))
    expect(Math.hypot(local.x - spot.x, local.z - spot.z)).toBeLessThan(tolerance)
    for (const bone of plain.rig.subtree(plain.rig.indexOf(hips))) {
      const [a, b] = [plain, moved].map((each) => new Vector3().setFromMatrixPosition(inWorld(each, bone)))
      expect(b.add(start).distanceTo(a)).toBeLessThan(tolerance)
    }
  }
  return furthest
}

test.each([1, -1])('hips under a scaled and rotated root travel in model space (mirror %d)', (mirror) => {
  const bones = [
    { name: 'Armature', quaternion: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2], scale: [0.01 * mirror, 0.01, 0.01] },
    { name: 'Hips', parent: 0, position: [10, 20, 100] },
    { name: 'Chest', parent: 1, position: [20, 10, 40] },
  ]
  const clip = new Clip({
    channels: [
      {
        target: 'Hips',
        property: 'position',
        sequence: { times: [0, 1], values: [0, 0, 100, 90, -120, 80] },
      },
      {
        target: 'Hips',
        property: 'quaternion',
        sequence: { times: [0, 1], values: [0, 0, 0, 1, 0.1, 0, 0.7, 0.7] },
      },
    ],
  })
  expect(expectSameInWorld((stage) => stage.spawn(new Rig({ bones }) as never), clip, 1e-3)).toBeGreaterThan(
    1.3,
  )
})

test('a foot that hangs from the root stays planted while the hips leave it', () => {
  const { stage, hero } = scene({}, [...BONES, { name: 'Foot', position: [0.1, 0, 0.3] }])
  const clip = curve()
  const sequence = { times: [0], values: [0.1, 0, 0.3] }
  hero.play(clip.with({ channels: [...clip.channels, { target: 'Foot', property: 'position', sequence }] }))
  stage.animate(0.7)
  expect(hero.object.position.length()).toBeGreaterThan(2)
  expect(inWorld(hero, 'Foot').elements).toEqual(near(new Matrix4().makeTranslation(0.1, 0, 0.3).elements, 3))
})

test('a somersault about a slightly tilted axis is not a turn', () => {
  const times = [0, 1, 2, 3, 4]
  const values = times.flatMap((i) => [
    ...[1, 0.01, 0].map((axis) => axis * Math.sin((i * Math.PI) / 4)),
    Math.cos((i * Math.PI) / 4),
  ])
  const clip = walk(2, 4)
  const { stage, hero, place } = scene()
  hero.play(
    clip.with({
      channels: [...clip.channels, { target: 'Hips', property: 'quaternion', sequence: { times, values } }],
    }),
  )
  for (let time = 0; time <= 8; time += 0.25) {
    stage.animate(time)
    expect(Math.abs(hero.object.rotation.y) + Math.abs(place.x)).toBeLessThan(1e-6)
  }
  expect(place.z).toBeCloseTo(4, 2)
})

test('vertical takes a climb, and turn: false leaves turning in the pose', () => {
  const stairs = scene({ vertical: true })
  const sequence = { times: [0, 1], values: [0, 1, 0, 0, 1.4, 0.6] }
  stairs.hero.play(new Clip({ channels: [{ target: 'Hips', property: 'position', sequence }] }))
  stairs.stage.animate(2.5)
  expect([stairs.place.y, placeOf(stairs.hero).y]).toEqual(near([1, 2]))
  const { stage, hero, place } = scene({ turn: false })
  hero.play(curve())
  stage.animate(2)
  expect([place.x, place.z, hero.object.rotation.y]).toEqual(near([4, 4, 0]))
})

test('clips that sway on the spot are left as they are', () => {
  for (const clip of mannequin().clips) {
    const stage = new Stage()
    const [plain, moved] = [0, 1].map(() => stage.spawn(mannequin()))
    for (const character of [plain, moved]) character.play(clip)
    new RootMotion(moved)
    stage.animate(clip.duration * 3.4)
    expect(moved.object.position.length()).toBe(0)
    expect(moved.boneMatrix('Head', [])).toEqual(plain.boneMatrix('Head', []))
  }
})

test('it can be added to characters that have been looping on a busy stage', () => {
  const stage = new Stage()
  const [rig, clip] = [new Rig({ bones: BONES }), walk()]
  const heroes = Array.from({ length: 80 }, () => stage.spawn(rig as never) as Character)
  for (const hero of heroes) hero.play(clip)
  for (let frame = 1; frame <= 100; frame++) {
    stage.animate(frame / 10)
    if (frame === 5) for (const hero of heroes) new RootMotion(hero)
  }
  expect(heroes.map((hero) => placeOf(hero).z)).toEqual(near(heroes.map(() => 9.5 * 1.5)))
})

test('dispose puts the travel back, and bad input is refused', () => {
  const { stage, hero, motion } = scene()
  hero.play(walk())
  expect(() => new RootMotion(hero)).toThrow(/already/)
  motion.dispose()
  expect(() => new RootMotion(hero, { bone: 'Hip' })).toThrow(/Did you mean "Hips"/)
  expect(() => new RootMotion(hero, { mode: 'on' as 'apply' })).toThrow(/in-place/)
  expect(() => new RootMotion(undefined as never)).toThrow(/Give it a character/)
  stage.animate(2.5)
  expect(placeOf(hero).z).toBeCloseTo(0.75)
})

corpusTest.each(['fbx/Samba_Dancing.fbx', 'bvh/cmu_12_01_walk.bvh'])(
  '%s travels as captured, on its own rig and retargeted',
  async (path) => {
    const model = await parseModel(readCorpus(path), { name: path })
    const clip = model.clips.find(({ duration }) => duration > 1)!
    const hips = model.rig.names.find((name) => /hip/i.test(name))!
    const reference = new Stage().spawn(model)
    reference.play(clip)
    const height = placeOf(reference, hips).y
    const own = expectSameInWorld((stage) => stage.spawn(model), clip, height / 300) / height
    const retargeted = expectSameInWorld((stage) => stage.spawn(mannequin()) as never, clip, 1 / 300)
    expect(own).toBeGreaterThan(0.4)
    expect(retargeted / placeOf(new Stage().spawn(mannequin()) as never).y / own).toBeCloseTo(1, 0)
  },
)
