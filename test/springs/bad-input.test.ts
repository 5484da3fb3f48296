import fc from 'fast-check'
import { parseModel, setLogger, SpringBones, Stage } from 'react-three-sinew/three'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { expectClose, expectRefusal } from '../support/close'
import { ponytails } from './files'
import { model, pendulum } from './pendulum'
import { dance, degrees, turnOf } from './three-vrm'

let warnings: string[] = []
beforeEach(() => {
  warnings = []
  setLogger((message) => warnings.push(message))
})
afterEach(() => setLogger())

/** Opens a file after `damage` has had its springs, and lets it dance. */
async function open(version, damage, rewrite = (text) => text) {
  const file = ponytails(version)
  const { VRM, VRMC_springBone } = file.json.extensions
  damage(VRMC_springBone ?? VRM.secondaryAnimation)
  const model = await parseModel(new TextEncoder().encode(rewrite(file.text())), { name: 'upload.vrm' })
  const hero = new Stage().spawn(model)
  hero.play(dance(model))
  new SpringBones(hero)
  hero.animate(0.6)
  const rigid = new Stage().spawn(model)
  const swinging = ['back1', 'left1', 'right1'].filter(
    (bone) => degrees(turnOf(hero, bone), turnOf(rigid, bone)) > 1,
  )
  const isFinite = model.rig.names.every((_, bone) => hero.boneMatrix(bone, []).every(Number.isFinite))
  for (const each of [hero, rigid]) each.dispose()
  return { swinging, isFinite, warnings: model.warnings.filter((warning) => /spring/i.test(warning)) }
}

test.each([
  [
    '1.0',
    'a cycle',
    ({ springs }) => springs[1].joints.push({ node: 4 }),
    /"back1" is not below "back4".*cycle/,
  ],
  ['1.0', 'a joint twice', ({ springs }) => (springs[1].joints[1].node = 4), /cycle/],
  ['1.0', 'a missing node', ({ springs }) => (springs[1].joints[2].node = 99), /node 99 is missing/],
  ['1.0', 'a missing centre', ({ springs }) => (springs[1].center = 99), /node 99 is missing/],
  [
    '1.0',
    'a stiffness of null',
    ({ springs }) => (springs[1].joints[0].stiffness = NaN),
    /stiffness has null/,
  ],
  [
    '1.0',
    'an infinite drag',
    ({ springs }) => (springs[1].joints[1].dragForce = 12345),
    /dragForce has Infinity/,
  ],
  ['1.0', 'a short gravity', ({ springs }) => (springs[1].joints[0].gravityDir = [0, 1]), /gravityDir/],
  ['1.0', 'one joint', ({ springs }) => (springs[1].joints.length = 1), /one joint/],
  ['0.x', 'a missing root', ({ boneGroups }) => (boneGroups[1].bones = [99]), /node 99 is missing/],
  [
    '0.x',
    'a word for a number',
    ({ boneGroups }) => (boneGroups[1].hitRadius = 'wide'),
    /hitRadius has "wide"/,
  ],
  ['0.x', 'a number that would overflow', ({ boneGroups }) => (boneGroups[1].gravityPower = 1e38), /1e\+38/],
])(
  'in VRM %s, a chain with %s is left out with a warning, and the others swing',
  async (version, _, damage, cause) => {
    const result = await open(version, damage, (text) => text.replace('12345', '1e999'))
    expect(result).toEqual({
      swinging: ['left1', 'right1'],
      isFinite: true,
      warnings: [expect.stringMatching(cause)],
    })
    expect(result.warnings[0]).toMatch(/^Spring chain 1 of "upload.vrm" is left out/)
  },
)

test.each([
  ['a missing node', ({ colliders }) => (colliders[0].node = -1), /collider 0 .* left out: its node -1/],
  ['no shape', ({ colliders }) => delete colliders[0].shape, /collider 0 .* left out.*no shape/],
  ['a radius of null', ({ colliders }) => (colliders[0].shape.capsule.radius = null), /collider 0 .* radius/],
  ['a missing group', ({ springs }) => springs[1].colliderGroups.push(7), /collider that does not exist/],
])('a collider with %s is left out with a warning, and its chain swings', async (_, damage, cause) => {
  const swinging = ['back1', 'left1', 'right1']
  expect(await open('1.0', damage)).toEqual({
    swinging,
    isFinite: true,
    warnings: [expect.stringMatching(cause)],
  })
})

test('angle limits are named as not applied', async () => {
  const { warnings } = await open(
    '1.0',
    () => {},
    (text) => text.replace('"VRMC_vrm",', '"VRMC_springBone_limit", $&'),
  )
  expect(warnings).toEqual([expect.stringMatching(/VRMC_springBone_limit, which is not applied/)])
})

test('a small file that asks for billions of collision tests is cut short', async () => {
  const { warnings, isFinite } = await open('1.0', ({ colliderGroups, springs }) => {
    colliderGroups[0].colliders = Array(20_000).fill(0)
    springs[1].colliderGroups = Array(20_000).fill(0)
  })
  expect(warnings.at(-1)).toMatch(/chain 1 .* left out: joints times colliders/)
  expect(isFinite).toBe(true)
})

test.each(['0.x', '1.0'])(
  'any value anywhere in the springs of a VRM %s leaves the avatar showing',
  (version) => {
    const junk = fc.constantFrom(
      null,
      -1,
      0,
      4,
      1e8,
      -1e8,
      0.5,
      'length',
      true,
      [],
      {},
      [[]],
      [null],
      [0, 0, 0],
    )
    const places = (object) =>
      Object.entries(object).flatMap(([key, value]) => [
        [object, key],
        ...(Object(value) === value ? places(value) : []),
      ])
    const property = fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(), junk), { minLength: 1, maxLength: 4 }),
      async (edits) => {
        const { isFinite } = await open(version, (springs) => {
          for (const [index, value] of edits) {
            const all = places(springs)
            const [holder, key] = all[index % all.length]
            holder[key] = structuredClone(value)
          }
        })
        expect(isFinite).toBe(true)
      },
    )
    return fc.assert(property, { seed: 15, numRuns: 60 })
  },
)

test.each([
  [{ root: 'uper' }, /chain 0 .* left out: the model has no bone "uper". Did you mean "upper"/],
  [{ joints: ['lower', 'upper'] }, /"upper" is not below "lower"/],
  [{ root: 'upper', stiffness: NaN }, /stiffness has NaN/],
  [{ bone: 'upper' }, /undefined where a bone's name belongs/],
  [null, /null where a bone's name belongs/],
])('a chain given as %j is left out with a warning, and the next swings', (chain, cause) => {
  const { playTo } = pendulum({ chains: [chain, { joints: ['lower', 'end'] }], wind: [1, 0, 0] })
  expectClose(playTo(3).toArray(), [0.2 * Math.SQRT1_2, 0.2 - 0.2 * Math.SQRT1_2, 0])
  expect(warnings).toEqual([expect.stringMatching(cause)])
})

test('options that are wrong as a whole throw, and add nothing', () => {
  const hero = new Stage().spawn(model)
  const make = (options) => () => new SpringBones(hero, { chains: ['upper'], ...options })
  expectRefusal(make({ chains: 'upper' }), 'invalid-value', /`chains` is "upper". Give a list/)
  expectRefusal(make({ wind: 2 }), 'invalid-value', /wind is 2. Give three finite numbers/)
  expectRefusal(make({ center: 'tip' }), 'unknown-bone', /"tip"/)
  expect(hero.modifiers).toEqual([])
})

test('a getter whose wind is not finite counts as empty', () => {
  expect(
    pendulum({ wind: () => [NaN, 0, 0] })
      .playTo(0.5)
      .length(),
  ).toBeLessThan(1e-6)
  expect(warnings).toEqual([expect.stringMatching(/wind is not three finite numbers/)])
})

test('asking for springs that a model lacks warns, unless it is an avatar', async () => {
  const file = ponytails('1.0')
  delete file.json.extensions.VRMC_springBone
  new SpringBones(new Stage().spawn(await parseModel(file.glb())))
  expect(warnings.filter((warning) => /spring/i.test(warning))).toEqual([])
  new SpringBones(new Stage().spawn(model))
  expect(warnings.at(-1)).toMatch(/has no springs of its own. Name the bones/)
})
