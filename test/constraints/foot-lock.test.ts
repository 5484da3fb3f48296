import { MathUtils } from 'three'
import { describe, expect, test } from 'vitest'
import { mannequin, MANNEQUIN_SPEEDS } from 'react-three-sinew/mannequin'
import {
  BlendSpace,
  Layer,
  parseModel,
  PlantFeet,
  SpringBones,
  Stage,
  type Character,
} from 'react-three-sinew/three'
import { corpusTest, readCorpus } from '../support/corpus'
import { Footprints } from '../support/footprints'
import { allMatrices, carried, greatestGap, spawn, worldPosition } from './figures'

const TOES = ['leftToes', 'rightToes']

interface Trial {
  seconds: number
  /** Moves the character, after the frame as a `useFrame` does. */
  move: (time: number, delta: number) => void
  rate?: number
  bones?: string[]
  touching?: number
  ground?: (x: number, z: number) => number
}

/** Plays some frames, and returns the worst of what the feet did. Heights count from the rest pose's. */
function watch(
  hero: Character,
  { seconds, move, rate = 60, bones = TOES, touching = 0.005, ground = () => 0 }: Trial,
) {
  const feet = bones.map(() => new Footprints(touching))
  for (let frame = 0; frame <= seconds * rate; frame++) {
    hero.animate(frame / rate)
    if (frame > 0) move(frame / rate, 1 / rate)
    bones.forEach((bone, i) => {
      const place = worldPosition(hero, bone)
      const rest = hero.rig.restMatrices[hero.rig.indexOf(bone) * 16 + 13] * hero.object.scale.y
      feet[i].note(place, place.y - rest - ground(place.x, place.z))
    })
  }
  const most = (key: 'slide' | 'sink' | 'stride') => Math.max(...feet.map((foot) => foot[key]))
  const least = (key: 'count' | 'framesDown') => Math.min(...feet.map((foot) => foot[key]))
  const down = least('framesDown') / (seconds * rate)
  return { slide: most('slide'), sink: most('sink'), stride: most('stride'), steps: least('count'), down }
}

function locked(clip: string, model: Parameters<typeof spawn>[0] = mannequin(), options = {}) {
  const hero: Character = spawn(model)
  hero.play(clip)
  return { hero, feet: new PlantFeet(hero, { lock: true, ...options }) }
}

/** Goes along +Z or -Z at a speed, while turning. */
const curve = (hero: Character, speed: number, turn: number) => (_: number, delta: number) =>
  void hero.object.rotateY(turn * delta).translateZ(speed * delta)

test.each(['Walk', 'Run'] as const)('%s at its own speed is left as it is', (clip) => {
  const { hero } = locked(clip)
  const plain = spawn(mannequin())
  plain.play(clip)
  let gap = 0
  for (let time = 0; time < 2; time += 1 / 60) {
    for (const each of [hero, plain]) {
      each.animate(time)
      each.object.position.z = MANNEQUIN_SPEEDS[clip] * time
    }
    for (const bone of [...TOES, 'hips'])
      gap = Math.max(gap, worldPosition(hero, bone).distanceTo(worldPosition(plain, bone)))
  }
  expect(gap).toBeLessThan(0.01)
})

describe.each([30, 60, 144])('at %d frames a second', (rate) => {
  test.each([
    ['Walk', 0.7, 0],
    ['Walk', 1.4, 0],
    ['Walk', 1.1, 1.5],
    ['Run', 3.8, -2],
    ['Idle', 0, 2],
    ['Idle', 0.4, 0],
  ])('%s at %d m/s and %d radians a second does not slide', (clip, speed, turn) => {
    const { hero, feet } = locked(clip)
    const trial = { seconds: 3, rate, move: curve(hero, speed, turn) }
    const { slide, sink, steps, down } = watch(hero, trial)
    expect({ slide: slide < 0.02, sink: sink < 0.005 }, `${slide} ${sink}`).toEqual({
      slide: true,
      sink: true,
    })
    expect(steps).toBeGreaterThan(1)
    expect(down).toBeGreaterThan(0.18)
    feet.weight = 0
    expect(watch(hero, trial).slide).toBeGreaterThan(0.06)
  })
})

test('starts, stops and blends neither slide nor sink', () => {
  const hero: Character = spawn(mannequin())
  const speed = { current: 0 }
  const points = [
    { controller: hero.play('Idle'), at: 0, sync: false },
    { controller: hero.play('Walk'), at: MANNEQUIN_SPEEDS.Walk },
    { controller: hero.play('Run'), at: MANNEQUIN_SPEEDS.Run },
  ]
  new BlendSpace({ points, value: speed })
  const feet = new PlantFeet(hero, { lock: true })
  const move = (time: number, delta: number) => {
    speed.current = MathUtils.damp(
      speed.current,
      [0.5, 2, 0, 3, 1.1, 0][Math.floor(time / 1.3)] ?? 0,
      6,
      delta,
    )
    hero.object.translateZ(speed.current * delta)
  }
  const { slide, sink } = watch(hero, { seconds: 8, move })
  expect(slide).toBeLessThan(0.03)
  expect(sink).toBeLessThan(0.002)
  feet.dispose()
  expect(watch(hero, { seconds: 8, move }).sink).toBeGreaterThan(0.02)
})

test('a standing foot keeps its place and heading under a small move, with no frame of lag', () => {
  const { hero } = locked('Idle')
  const [place, heading] = [worldPosition(hero, 'LeftFoot'), carried(hero, 'LeftFoot', [0, 0, 1])]
  hero.animate(0.1)
  hero.object.position.set(0.1, 0, -0.08)
  hero.object.rotation.y = 0.4
  expect(worldPosition(hero, 'LeftFoot').distanceTo(place)).toBeLessThan(0.001)
  expect(carried(hero, 'LeftFoot', [0, 0, 1]).angleTo(heading)).toBeLessThan(0.005)
})

test('feet that are dragged let go one at a time, smoothly, before a leg is straight', () => {
  const { hero } = locked('Idle')
  const move = (time: number) => {
    hero.object.position.x = 0.4 * time
    const heights = ['Left', 'Right'].map((side) => {
      const ankle = worldPosition(hero, `${side}Foot`)
      expect(ankle.distanceTo(worldPosition(hero, `${side}UpLeg`))).toBeLessThan(0.68)
      return ankle.y
    })
    expect(Math.min(...heights)).toBeLessThan(0.101)
  }
  const { stride, steps } = watch(hero, { seconds: 4, move })
  expect(steps).toBeGreaterThan(3)
  // A step of 0.4 m in 0.2 s, eased, covers 0.05 m in its fastest frame.
  expect(stride).toBeLessThan(0.055)
})

test('it holds on a slope, on a character that is scaled, beside springs and under a punch', () => {
  const ground = (x: number, z: number) => 0.2 * x + 0.1 * z
  const { hero } = locked('Walk', mannequin(), { ground })
  hero.object.scale.setScalar(1.5)
  hero.play('Punch', { layer: new Layer({ mask: { from: 'Spine' } }) })
  new SpringBones(hero)
  const { position } = hero.object
  const move = (time: number, delta: number) => {
    curve(hero, 1.3, 0.8)(time, delta)
    position.y = ground(position.x, position.z)
  }
  const { slide, sink, down } = watch(hero, { seconds: 3, move, ground, touching: 0.008 })
  expect(slide).toBeLessThan(0.03)
  expect(sink).toBeLessThan(0.01)
  expect(down).toBeGreaterThan(0.4)
})

test.each<[string, (hero: Character, feet: PlantFeet) => void]>([
  ['a teleport', (hero) => hero.object.position.set(30, 0, 5)],
  ['going back in time', (hero) => hero.animate(0.05)],
  ['a seek', (hero) => hero.director.seek(2)],
  [
    'a weight of 0',
    (hero, feet) => {
      feet.weight = 0
      hero.animate(0.3)
      feet.weight = 1
    },
  ],
])('after %s the feet start from the animation', (_, upset) => {
  const { hero, feet } = locked('Idle')
  hero.animate(0.1)
  hero.animate(0.2)
  hero.object.position.x = 0.15
  expect(worldPosition(hero, 'LeftFoot').x).toBeCloseTo(0.113, 3)
  upset(hero, feet)
  const shown = allMatrices(hero)
  feet.dispose()
  expect(greatestGap(shown, allMatrices(hero))).toBeLessThan(0.002)
})

test('a still character lets the stage sleep, but not in the middle of a step', () => {
  const stage = new Stage()
  const hero = stage.spawn(mannequin())
  new PlantFeet(hero, { lock: true })
  expect(stage.animate(0)).toBe(Infinity)
  hero.object.position.z = 0.3
  expect(stage.animate(10)).toBe(0)
  let time = 10
  while (stage.animate((time += 1 / 60)) === 0 && time < 12);
  expect(time).toBeLessThan(10.6)
  for (const foot of ['LeftFoot', 'RightFoot']) {
    const { y, z } = worldPosition(hero, foot)
    expect(greatestGap([y, z], [0.1, 0.3])).toBeLessThan(0.001)
  }
})

test('a character that is scaled to nothing gives no NaN', () => {
  const { hero } = locked('Walk')
  watch(hero, { seconds: 1, move: (time) => hero.object.scale.setScalar(time < 0.5 ? 0 : 1) })
  expect(allMatrices(hero).every(Number.isFinite)).toBe(true)
})

test('a crowd, and neither ground nor lock, are refused by name', () => {
  const stage = new Stage()
  expect(() => new PlantFeet(stage.spawnCrowd(mannequin(), 2), { lock: true })).toThrow(/crowd.*`lock`/)
  expect(() => new PlantFeet(stage.spawn(mannequin()), {})).toThrow(/ground is undefined.*`lock`/)
})

const PAWS = ['b_LeftFoot02_018', 'b_RightFoot02_022', 'b_LeftHand_011', 'b_RightHand_08']

for (const [file, clip, speed, size, feet] of [
  ['Soldier', 'Walk', -1.3, 1],
  ['Soldier', 'Run', -3.7, 1],
  ['Soldier', 'Idle', 0, 1],
  ['KayKit_Knight', 'Walking_A', 0.9, 1],
  ['KayKit_Knight', 'Running_A', 3.5, 1],
  ['KayKit_Knight', 'Idle', 0, 1],
  ['Fox', 'Survey', 10, 100, PAWS],
] as const) {
  corpusTest(`${file}'s ${clip} holds through a turn at the wrong speed`, async () => {
    const model = await parseModel(readCorpus(`gltf/${file}.glb`))
    const { hero, feet: rule } = locked(clip, model, { feet })
    const trial = {
      seconds: 3,
      move: curve(hero, speed, 1),
      bones: feet && [...feet],
      touching: 0.003 * size,
    }
    const held = watch(hero, trial)
    rule.weight = 0
    const loose = watch(hero, trial)
    expect(held.slide).toBeLessThan(0.03 * size)
    expect(held.slide).toBeLessThan(loose.slide / 3)
    expect(held.sink).toBeLessThan(loose.sink + 0.005 * size)
    expect(held.down).toBeGreaterThan(loose.down / 2)
  })
}
