import { mannequin } from 'react-three-sinew/mannequin'
import { Clip, Layer, LookAt, ManualBone, Reach, Rig, setLogger, Stage } from 'react-three-sinew/three'
import { Matrix4, Vector3 } from 'three'
import { afterEach, expect, test } from 'vitest'

const OWN = { head: 'Head', leftHand: 'LeftHand', leftUpperArm: 'LeftArm', leftLowerArm: 'LeftForeArm' }
const keys = { times: [0], values: [0, 0, 0.6, 0.8] }
const target = new Vector3(0.4, 1.2, 0.3)

/** The mannequin's vertices after `use`, which is given a way to name bones. */
function verticesAfter(use, name) {
  const stage = new Stage()
  const character = stage.spawn(mannequin())
  use(character, name)
  stage.animate(0.4)
  return character.vertexPositions().flatMap((positions) => [...positions.filter((_, i) => i % 97 === 0)])
}

afterEach(() => setLogger())

test.each([
  [
    'a mask',
    (hero, name) => hero.play('Walk', { layer: new Layer({ mask: { from: name('leftUpperArm') } }) }),
  ],
  ['LookAt', (hero, name) => new LookAt(hero, { bone: name('head'), target })],
  ['Reach', (hero, name) => new Reach(hero, { bone: name('leftHand'), target })],
  ['ManualBone', (hero, name) => new ManualBone(hero, { name: name('leftLowerArm'), rotation: [0, 1, 0] })],
  [
    'a track',
    (hero, name) => hero.addTrack({ target: name('head'), property: 'quaternion', sequence: keys }),
  ],
])("%s takes a humanoid name for the rig's own", (_, use) => {
  const expected = verticesAfter(use, (part) => OWN[part])
  expect(expected).not.toEqual(verticesAfter(() => {}))
  expect(verticesAfter(use, (part) => part)).toEqual(expected)
})

test('a bone is read, and given as an object, by its humanoid name', () => {
  const stage = new Stage()
  const [hero, crowd] = [stage.spawn(mannequin()), stage.spawnCrowd(mannequin(), 2)]
  const expected = hero.boneMatrix('LeftArm', new Matrix4())
  expect(hero.boneMatrix('leftUpperArm', new Matrix4())).toEqual(expected)
  expect(crowd.boneMatrix(1, 'leftUpperArm', new Matrix4())).toEqual(
    crowd.boneMatrix(1, 'LeftArm', new Matrix4()),
  )
  expect(hero.bone('leftUpperArm')).toBe(hero.bone('LeftArm'))
})

test("a rig's own name wins, and a part that it lacks is an unknown bone", () => {
  const rig = new Rig({ bones: [{ name: 'head' }, { name: 'skull' }], humanoid: { head: 'skull', hips: 0 } })
  expect([rig.indexOf('head'), rig.indexOf('hips'), rig.find('hips')]).toEqual([0, 0, -1])
  expect(() => rig.indexOf('jaw')).toThrow(expect.objectContaining({ code: 'unknown-bone' }))
})

test("a clip's channels do not bind by humanoid names", () => {
  const warnings = []
  setLogger((message) => warnings.push(message))
  const clip = new Clip({ channels: [{ target: 'head', property: 'quaternion', sequence: keys }] })
  expect(verticesAfter((hero) => hero.play(clip))).toEqual(verticesAfter(() => {}))
  expect(warnings).toEqual([expect.stringContaining('head.quaternion')])
})
