import fc from 'fast-check'
import { Euler, Quaternion } from 'three'
import { expect, test } from 'vitest'
import { ManualBone, Reach } from '../../../src/three/index'
import { silenceWarnings } from '../outcome'
import { both, degreesBetween, rotationOf, spawn } from './both'
import { constrain, doll, nodeOf } from './doll'

silenceWarnings()

const angle = fc.integer({ min: -140, max: 140 }).map((n) => n / 100)
const turn = fc
  .tuple(angle, angle, angle)
  .map((angles) => new Quaternion().setFromEuler(new Euler(...angles)))
const MOVED = ['spine', 'leftUpperArm', 'leftLowerArm', 'leftHand']

test.each([
  ['X', 'PositiveY', 1],
  ['Y', 'NegativeZ', 0.5],
  ['Z', 'NegativeX', 0.2],
])(
  'a roll about %s, an aim of %s and a rotation, at weight %d, are as in three-vrm',
  async (rollAxis, aimAxis, weight) => {
    const file = doll(1)
    // Each of the first two has to wait for one that comes later in the file.
    constrain(file, 'twist', { roll: { source: nodeOf('mirror'), rollAxis, weight } })
    constrain(file, 'sleeve', { aim: { source: nodeOf('leftHand'), aimAxis, weight } })
    constrain(file, 'cuff', { aim: { source: nodeOf('twist'), aimAxis } })
    constrain(file, 'mirror', { rotation: { source: nodeOf('leftHand'), weight } })
    const { model, character, vrm } = await both(file.glb())
    expect(model.warnings).toEqual([])
    const property = fc.property(fc.tuple(...MOVED.map(() => turn)), (turns) => {
      const bones = MOVED.map((name, i) => new ManualBone(character, { name, rotation: turns[i] }))
      MOVED.forEach((name, i) => vrm.scene.getObjectByName(name)!.quaternion.copy(turns[i]))
      vrm.nodeConstraintManager!.update()
      for (const name of ['twist', 'sleeve', 'cuff', 'mirror'])
        expect(
          degreesBetween(rotationOf(character, name), vrm.scene.getObjectByName(name)!.quaternion),
          name,
        ).toBeLessThan(0.02)
      for (const bone of bones) bone.dispose()
    })
    fc.assert(property, { seed: 3, numRuns: 30 })
  },
)

test('a constraint follows what a reach has done', async () => {
  const file = constrain(doll(1), 'mirror', { rotation: { source: nodeOf('leftUpperArm') } })
  const { character } = await spawn(file.glb())
  const rests = ['mirror', 'leftUpperArm'].map((name) => rotationOf(character, name))
  new Reach(character, { bone: 'leftHand', target: [0.3, 1.2, 0.3] })
  const [mirror, arm] = ['mirror', 'leftUpperArm'].map((name, i) =>
    degreesBetween(rotationOf(character, name), rests[i]),
  )
  expect(arm).toBeGreaterThan(20)
  expect(mirror).toBeCloseTo(arm, 2)
})

test('a cycle, a missing source and a bad number are named and left out, and the rest still runs', async () => {
  const file = doll(1)
  constrain(file, 'twist', { rotation: { source: nodeOf('mirror') } })
  constrain(file, 'mirror', { rotation: { source: nodeOf('twist') } })
  constrain(file, 'sleeve', { aim: { source: 99, aimAxis: 'PositiveX' } })
  constrain(file, 'rightHand', { roll: { source: 0, rollAxis: 'X', weight: 'much' } })
  constrain(file, 'cuff', { rotation: { source: nodeOf('head') } })
  const { model, character } = await spawn(file.glb())
  expect(model.warnings).toEqual(
    [/"rightHand".*"much"/, /"sleeve".*node 99/, /"twist".*cycle/, /"mirror".*cycle/].map((each) =>
      expect.stringMatching(each),
    ),
  )
  const rest = rotationOf(character, 'cuff')
  new ManualBone(character, { name: 'head', mode: 'add', rotation: [Math.PI / 6, 0, 0] })
  expect(degreesBetween(rotationOf(character, 'cuff'), rest)).toBeCloseTo(30, 2)
})
