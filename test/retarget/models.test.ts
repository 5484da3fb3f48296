import { mannequin } from 'react-three-sinew/mannequin'
import { parseModel, Stage } from 'react-three-sinew/three'
import { Matrix4, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { corpusTest, readCorpus } from '../support/corpus'
import { figure, motion } from './figures'

const sided = (name) => (side) => name.split(' ').map((each) => each.replace('*', side))
const mixamo = (prefix = '') =>
  ['Left', 'Right'].map(sided('*Arm *ForeArm *Hand *UpLeg *Leg *Foot'.replaceAll('*', `${prefix}*`)))

// Each file's limb joints, read off the file, and how its own axes turn into Y up and facing +Z.
const backwards = new Matrix4().makeRotationY(Math.PI)
const FILES = {
  mannequin: { joints: mixamo() },
  'fbx/Samba_Dancing.fbx': { joints: mixamo('mixamorig:') },
  'gltf/Xbot.glb': { joints: mixamo('mixamorig:'), clip: 'walk' },
  'gltf/Soldier.glb': { joints: mixamo('mixamorig:'), clip: 'Run', upright: backwards },
  'gltf/brunette-t.glb': { joints: mixamo() },
  'vrm/cool_loops.vrm': { joints: mixamo('mixamorig:'), upright: backwards },
  'vrm/cryptovoxels.vrm': {
    joints: ['Left', 'Right'].map((side) =>
      ['arm', 'elbow', 'wrist', 'leg', 'knee', 'ankle'].map((part) => `${side} ${part}`),
    ),
    upright: backwards,
  },
  'bvh/cmu_12_01_walk.bvh': { joints: mixamo() },
  'bvh/walk01.bvh': { joints: mixamo() },
  'bvh/test_freebvh.bvh': { joints: mixamo('mixamorig:') },
  'bvh/bvh_test1.bvh': {
    joints: mixamo(),
    upright: new Matrix4().makeRotationX(-Math.PI / 2).premultiply(backwards),
  },
  'bvh/pirouette.bvh': { joints: ['l', 'r'].map(sided('*Shldr *ForeArm *Hand *Thigh *Shin *Foot')) },
  'fbx/pab/locomotions.fbx': {
    joints: mixamo().map((side) => side.map((name) => name.replace('LeftHand', 'Lefthand'))),
  },
  'fbx/kenney/maya_kenney_character_7700_binary.fbx': { joints: mixamo() },
  'gltf/KayKit_Knight.glb': {
    joints: ['l', 'r'].map(sided('upperarm.* lowerarm.* wrist.* upperleg.* lowerleg.* foot.*')),
    clip: 'Walking_A',
    // On the knight itself, 2.47 m tall, this walk takes the boots 5 cm under the floor.
    sinks: 0.05 / 2.47,
  },
}

const models = { mannequin: mannequin() }
const open = async (name) => (models[name] ??= await parseModel(readCorpus(name), { name }))
const place = (character, bone) =>
  new Vector3().setFromMatrixPosition(character.boneMatrix(bone, new Matrix4()))

function limbs(character, { joints, upright = new Matrix4() }) {
  return joints.flatMap((side) =>
    [0, 1, 3, 4].map((i) =>
      place(character, side[i + 1])
        .sub(place(character, side[i]))
        .applyMatrix4(upright),
    ),
  )
}

function heights(character) {
  let [lowest, highest] = [Infinity, -Infinity]
  for (const positions of character.vertexPositions()) {
    for (let i = 1; i < positions.length; i += 3) {
      lowest = Math.min(lowest, positions[i])
      highest = Math.max(highest, positions[i])
    }
  }
  return { lowest, highest }
}

/** The widest angle between limbs in degrees, and the lowest that the skin goes as a share of the target's height. */
async function compare(sourceName, targetName) {
  const [model, other] = [await open(sourceName), await open(targetName)]
  const clip = model.clips.find(({ name }) => name === FILES[sourceName].clip) ?? model.clips[0]
  const stage = new Stage()
  const [source, target] = [stage.spawn(model), stage.spawn(other)]
  const rest = heights(target)
  source.play(clip)
  target.play(clip)
  let [angle, floor] = [0, Infinity]
  for (let i = 0; i < 24; i++) {
    stage.animate((clip.duration * (i + 0.4)) / 24)
    const expected = limbs(source, FILES[sourceName])
    angle = Math.max(angle, ...limbs(target, FILES[targetName]).map((limb, k) => limb.angleTo(expected[k])))
    floor = Math.min(floor, heights(target).lowest - rest.lowest)
  }
  source.dispose()
  target.dispose()
  return { angle: (angle * 180) / Math.PI, floor: floor / (rest.highest - rest.lowest) }
}

function playsOn(source, target) {
  corpusTest(
    `${source} plays on ${target}`,
    async () => {
      const { angle, floor } = await compare(source, target)
      expect(angle).toBeLessThan(1)
      expect(floor).toBeLessThan(0.02)
      expect(floor).toBeGreaterThan(-0.02 - (FILES[source].sinks ?? 0))
    },
    30_000,
  )
}

describe('limbs point as in the source, and feet reach the floor without sinking', () => {
  const sources = ['fbx/Samba_Dancing.fbx', 'bvh/cmu_12_01_walk.bvh', 'gltf/Xbot.glb']
  const targets = ['gltf/Soldier.glb', 'gltf/brunette-t.glb', 'vrm/cool_loops.vrm', 'mannequin']
  for (const source of sources) for (const target of targets) playsOn(source, target)
  for (const source of Object.keys(FILES)) {
    if (!sources.includes(source) && !/vrm|brunette|mannequin/.test(source)) playsOn(source, 'mannequin')
  }
  playsOn('mannequin', 'vrm/cryptovoxels.vrm')
})

corpusTest('a .vrma file moves the arm of a rig that has no VRM map', async () => {
  const [model, stage] = [await open('vrm/test.vrma'), new Stage()]
  const [source, target] = [stage.spawn(model), stage.spawn(mannequin())]
  for (const character of [source, target]) character.play(model.clips[0])
  stage.animate(0.5)
  const arm = place(source, 'rightLowerArm').sub(place(source, 'rightUpperArm'))
  expect(arm.angleTo(new Vector3(-1, 0, 0))).toBeGreaterThan(1)
  expect(place(target, 'RightForeArm').sub(place(target, 'RightArm')).angleTo(arm)).toBeLessThan(0.01)
})

corpusTest.each(['gltf/Fox.glb', 'x/Testwuson.X', 'mdx/PackHorse.mdx'])(
  '%s is refused, and its own clip plays on',
  async (name) => {
    const stage = new Stage()
    const [character, untouched] = [stage.spawn(await open(name)), stage.spawn(await open(name))]
    for (const each of [character, untouched]) each.play(0)
    expect(() => character.play(mannequin().clips[0])).toThrow(/can't be retargeted.*leftUpperArm/)
    stage.animate(0.3)
    expect(character.vertexPositions()).toEqual(untouched.vertexPositions())
  },
)

test('a character that is crouching when a clip is first played gets the same height from it', () => {
  const source = figure({ size: 100 })
  const stage = new Stage()
  const character = stage.spawn(mannequin())
  const standing = place(character, 'Hips').y
  for (let i = 1; i <= 10; i++) {
    const crouch = character.play(motion(source, { hips: new Vector3(0, 90, 0) }), { loop: false })
    stage.animate(2 * i)
    expect(place(character, 'Hips').y).toBeCloseTo(0.9 * standing, 5)
    if (i > 1) crouch.stop()
  }
})
