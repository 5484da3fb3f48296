import { mannequin } from 'react-three-sinew/mannequin'
import { parseModel, Stage, toModel } from 'react-three-sinew/three'
import { Matrix4, Vector3 } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { describe, expect } from 'vitest'
import { clipFor } from '../../src/core/humanoid/retarget'
import { corpusTest, readCorpus } from '../support/corpus'
import { boneError, degrees, posed } from './scenes'

/** The hips and the head, and then each side's shoulder, elbow, wrist, hip, knee and ankle, as the file names them. */
const joints = (trunk, limbs, sides = ['Left', 'Right']) => [
  ...trunk.split(' '),
  ...sides.flatMap((side) => limbs.replaceAll('*', side).split(' ')),
]
const mixamo = (prefix = '') =>
  joints('Hips Head', '*Arm *ForeArm *Hand *UpLeg *Leg *Foot').map((name) => prefix + name)
const facing = (radians) => new Matrix4().makeRotationY(-radians)

// `upright` turns a file's own axes into Y up and facing +Z. `hips` is how high they are in the bind pose.
const SOURCES = {
  'bvh/bvh_test1.bvh': {
    joints: mixamo(),
    upright: new Matrix4().makeRotationX(-Math.PI / 2).premultiply(facing(Math.PI)),
  },
  'bvh/cmu_12_01_walk.bvh': { joints: mixamo() },
  'bvh/pirouette.bvh': { joints: joints('hip head', '*Shldr *ForeArm *Hand *Thigh *Shin *Foot', ['l', 'r']) },
  'bvh/test_freebvh.bvh': { joints: mixamo('mixamorig:') },
  'bvh/walk01.bvh': { joints: mixamo() },
  'mocap/Male1_A9_LieDown.bvh': { joints: mixamo(), lies: true },
  'mocap/Male1_B10_WalkTurnLeft45.bvh': { joints: mixamo() },
  'mocap/Male1_C01_StandToRun.bvh': { joints: mixamo() },
  'mocap/jumping_jacks.bvh': { joints: joints('Hips Head', '*Shoulder *Elbow *Wrist *Hip *Knee *Ankle') },
  'mocap/start_walking.bvh': { joints: mixamo('Model_') },
  'rigs/human-base-animations.glb': {
    joints: joints('hips head', 'upper_arm.* forearm.* hand.* thigh.* shin.* foot.*', ['L', 'R']).map(
      (name) => `DEF-${name}`,
    ),
    clip: 'Walk_Loop',
  },
}
const TARGETS = {
  'gltf/Xbot.glb': { joints: mixamo('mixamorig:'), hips: 1.04 },
  'rigs/mannequiny.glb': {
    joints: joints('pelvis head', 'upperarm.* lowerarm.* hand.* thigh.* calf.* foot.*', ['l', 'r']),
    hips: 0.95,
  },
  'rigs/platformer.glb': {
    joints: joints('Body Head', 'UpperArm.* LowerArm.* Fist.* UpperLeg.* LowerLeg.* Foot.*', ['L', 'R']),
    hips: 0.72,
  },
  'gltf/CesiumMan.glb': {
    joints: [3, 7, 8, 9, 10, 14, 15, 16, 11, 12, 13, 18, 19, 20],
    upright: facing(Math.PI / 2),
    hips: 0.68,
  },
  'vrm/cool_loops.vrm': { joints: mixamo('mixamorig:'), upright: facing(Math.PI), hips: 1.22 },
  mannequin: { joints: mixamo(), hips: posed(mannequin(), undefined, 0).at('Hips').y },
}
const LIMBS = [2, 3, 5, 6, 8, 9, 11, 12]

const models = { mannequin: mannequin() }
const load = (name) => parseModel(readCorpus(name), { name })
const open = async (name) => (models[name] ??= await load(name))
const span = (points, from, to) => points[to].clone().sub(points[from])

function heights(character) {
  const all = character.vertexPositions().flatMap((positions) => [...positions.filter((_, i) => i % 3 === 1)])
  return [Math.min, Math.max].map((pick) => all.reduce((a, b) => pick(a, b)))
}

/** Plays a clip on its own model and on a target, and gives `look` both sets of joints at `count` times. */
async function watch(sourceName, clip, targetName, count, look) {
  const stage = new Stage()
  const cast = [stage.spawn(await open(sourceName)), stage.spawn(await open(targetName))]
  for (const character of cast) character.play(clip)
  for (let i = 0; i < count; i++) {
    stage.animate((clip.duration * (i + 0.4)) / count)
    const [own, played] = [SOURCES[sourceName], TARGETS[targetName]].map(({ joints, upright }, k) =>
      joints.map((bone) =>
        new Vector3()
          .setFromMatrixPosition(cast[k].boneMatrix(bone, new Matrix4()))
          .applyMatrix4(upright ?? new Matrix4()),
      ),
    )
    look(own, played, cast[1])
  }
  for (const character of cast) character.dispose()
}

describe.each(Object.keys(SOURCES))('%s', (source) => {
  corpusTest.each(Object.keys(TARGETS))('points the limbs, the trunk and the hips of %s', async (target) => {
    const worst = { limbs: 0, trunk: 0, heading: 0 }
    for (const clip of (await open(source)).clips) {
      await watch(source, clip, target, 12, (own, played) => {
        const angle = (from, to) => degrees(span(own, from, to).angleTo(span(played, from, to)))
        worst.limbs = Math.max(worst.limbs, ...LIMBS.map((joint) => angle(joint, joint + 1)))
        worst.trunk = Math.max(worst.trunk, angle(0, 1))
        worst.heading = Math.max(worst.heading, angle(11, 5))
      })
    }
    expect(worst.limbs).toBeLessThan(3)
    expect(worst.trunk).toBeLessThan(15)
    expect(worst.heading).toBeLessThan(10)
  })

  corpusTest.each(Object.keys(TARGETS))('takes %s the same way, on the floor', async (target) => {
    const model = await open(source)
    const [, tall] = heights(posed(await open(target), undefined, 0).character)
    const [frames, levels] = [[], []]
    await watch(source, model.clip(SOURCES[source].clip ?? 0), target, 8, (own, played, character) => {
      frames.push([own, played])
      levels.push(heights(character)[0] / tall)
    })
    // The platformer's head and boots reach far beyond its joints.
    const sinks = /platformer/.test(target) ? (SOURCES[source].lies ? 0.2 : 0.1) : 0.05
    expect(Math.min(...levels)).toBeGreaterThan(-sinks)
    expect(Math.min(...levels)).toBeLessThan(0.02)

    // People's hips are 1 to 1.3 times as high as their legs are long from hip to ankle.
    const leg = span(frames[0][0], 5, 6).length() + span(frames[0][0], 6, 7).length()
    const [expected, travel] = [0, 1].map((k) => frames.at(-1)[k][0].clone().sub(frames[0][k][0]).setY(0))
    expected.multiplyScalar(TARGETS[target].hips / (1.13 * leg))
    expect(travel.distanceTo(expected)).toBeLessThan(0.15 * expected.length() + 1e-3)
    if (expected.length() > 0.1) expect(degrees(travel.angleTo(expected))).toBeLessThan(0.5)
  })
})

corpusTest.each(['gltf/SimpleSkin.gltf', 'gltf/CesiumMan.glb', 'gltf/Fox.glb', 'rigs/platformer.glb'])(
  'a second load of %s binds by name',
  async (name) => {
    const [{ clips }, { rig }] = [await load(name), await load(name)]
    for (const clip of clips) expect(clipFor(clip, rig)).toBe(clip)
  },
)

corpusTest('clips from a file that rests in mid-stride bind by name on their own character', async () => {
  const [{ clips }, { rig }] = [await open('fbx/pab/locomotions.fbx'), await open('fbx/pab/arnaud.fbx')]
  for (const clip of clips) expect(clipFor(clip, rig)).toBe(clip)
})

corpusTest(
  'Xbot saved in a pose takes a capture as the unposed model does, and its own clips by name',
  async () => {
    const gltf = await new GLTFLoader().parseAsync(readCorpus('gltf/Xbot.glb').buffer, '')
    const node = (name) => gltf.scene.getObjectByName(`mixamorig${name}`)
    node('Hips').rotateY(0.9).rotateX(0.4).position.multiplyScalar(1.4)
    node('Spine1').rotateX(0.6)
    node('Head').rotateY(0.9)
    const [unposed, saved] = [await open('gltf/Xbot.glb'), toModel(gltf)]
    const [clip] = (await open('bvh/walk01.bvh')).clips
    const [expected, played] = [unposed, saved].map((model) => posed(model, clip, 3))
    expect(boneError(expected, played, unposed.boneNames)).toBeLessThan(0.1)
    expect(played.at('head').distanceTo(expected.at('head'))).toBeLessThan(1e-3)
    expect(clipFor(saved.clip('walk'), unposed.rig)).toBe(saved.clip('walk'))
  },
)
