import {
  AnimationClip,
  AnimationMixer,
  Bone,
  FloatType,
  InterpolateDiscrete,
  InterpolateLinear,
  InterpolateSmooth,
  LoopOnce,
  Matrix4,
  NearestFilter,
  NumberKeyframeTrack,
  RGBAFormat,
  Scene,
  Skeleton,
  SkinnedMesh,
  Vector3,
  VectorKeyframeTrack,
} from 'three'
import { expect, test, vi } from 'vitest'
import { kernelInfo, Stage, toModel } from 'react-three-sinew/three'
import { Block } from '../../src/core/memory/block'
import { heap } from '../../src/kernel/heap'
import { expectClose, expectRefusal, turn } from '../support/close'
import { boneModel, boneScene, ramp, skinnedBox, slideClip, xOf } from '../support/one-bone'
import { clipOf, firstVertex, groupOf, keyed, named, spawn, triangle } from './scenes'

const walk = (name = 'Walk') =>
  new AnimationClip(name, 1, [new VectorKeyframeTrack('bone.position', [0, 1], [0, 0, 0, 10, 0, 0])])

test('a model lists its clips in order, naming the unnamed', () => {
  const { clips } = toModel({ scene: boneScene(), animations: [walk(), walk('')] })
  expect(clips.map(({ name, duration }) => [name, duration])).toEqual([
    ['Walk', 1],
    ['animation_1', 1],
  ])
})

test('a clip plays by name, by index, as a Sinew clip and as a three.js clip', () => {
  const model = toModel({ scene: boneScene(), animations: [walk()] })
  for (const clip of ['Walk', 0, model.clips[0], walk('Other')]) {
    const { stage, character } = spawn(model)
    character.play(clip)
    stage.animate(0.25)
    expect(xOf(character)).toBe(2.5)
  }
})

test("each play makes a controller that starts at the stage's time, and stop removes it", () => {
  const { stage, character } = spawn({ scene: boneScene(), animations: [walk()] })
  const first = character.play('Walk', { offset: 0.25 })
  expect(xOf(character)).toBe(2.5)
  stage.animate(0.5)
  const second = character.play('Walk')
  stage.animate(0.625)
  expect(xOf(character)).toBe((8.75 + 1.25) / 2)
  first.stop()
  second.weight = 0.5
  const matrix = new Matrix4()
  expect(character.boneMatrix('bone', matrix)).toBe(matrix)
  expect(matrix.elements[12]).toBe(0.625)
})

test('unknown names are refused with the near matches, and what is no clip or model is named', () => {
  const { stage, character } = spawn({ scene: boneScene(), animations: [walk()] })
  expectRefusal(() => character.play('walk'), 'unknown-clip', /"walk"\. Did you mean "Walk"\? It has: Walk/)
  expectRefusal(() => character.play(undefined), 'unknown-clip')
  expectRefusal(() => character.play([walk()]), 'invalid-value', /clip/)
  expectRefusal(() => character.boneMatrix('bones', new Matrix4()), 'unknown-bone', /Did you mean "bone"/)
  expectRefusal(() => stage.spawn('/fox.glb'), 'invalid-value', /"\/fox.glb"/)
  expectRefusal(() => stage.spawn(Promise.resolve()), 'invalid-value', /Promise/)
})

test.each([InterpolateDiscrete, InterpolateLinear, InterpolateSmooth])(
  "interpolation %i moves as in three's mixer",
  (kind) => {
    const values = [0, 4, -3, 9].flatMap((x) => [x, 0, 0])
    const clip = new AnimationClip('a', 3, [
      new VectorKeyframeTrack('bone.position', [0, 0.5, 2, 3], values, kind),
    ])
    const scene = boneScene()
    const { stage, character } = spawn(scene)
    const mixer = new AnimationMixer(scene)
    character.play(clip)
    Object.assign(mixer.clipAction(clip).setLoop(LoopOnce, 1), {
      zeroSlopeAtStart: false,
      zeroSlopeAtEnd: false,
    }).play()
    for (const time of [0.2, 0.9, 1.6, 2.3, 2.9]) {
      stage.animate(time)
      mixer.setTime(time)
      expectClose([xOf(character)], [scene.children[0].position.x], 1e-4)
    }
  },
)

test('vertexPositions lists every mesh in traversal order, in model space, hidden and rigid ones too', () => {
  const scene = boneScene()
  scene.children[0].add(Object.assign(triangle('hat', { up: [0, 2, 0] }), { visible: false }))
  const { stage, character } = spawn(scene)
  character.object.position.set(100, 0, 0)
  character.bone('bone').add(triangle('prop').translateZ(3))
  character.play(ramp)
  character.blendPoses({ up: 0.5 })
  stage.animate(0.5)
  const meshes = []
  character.object.traverse((object) => object.isMesh && meshes.push(object.name))
  expect(meshes).toEqual(['hat', 'boneBox', 'prop'])
  expect(meshes.map((_, i) => firstVertex(character, i))).toEqual([
    [5, 1, 0],
    [5.5, 0.5, 0.5],
    [5, 0, 3],
  ])
  expect(character.vertexPositions().map((list) => list.length)).toEqual([9, 72, 9])
})

function withJoints(count) {
  const bones = Array.from({ length: count }, (_, i) => named(new Bone(), i === count - 1 ? 'bone' : `b${i}`))
  const mesh = named(new SkinnedMesh(skinnedBox(count - 1)), 'boneBox')
  mesh.bind(new Skeleton(bones), new Matrix4())
  return groupOf('root', ...bones, mesh)
}

test.each([
  [1, 4],
  [16, 8],
  [17, 16],
  [64, 16],
  [65, 32],
  [1024, 64],
  [1025, 128],
])('%i bones have a bone texture %i pixels square', (count, side) => {
  const { stage, character, part } = spawn(withJoints(count))
  character.play(ramp)
  stage.animate(0.5)
  const { boneTexture } = part('boneBox').skeleton
  expect(boneTexture).toMatchObject({
    format: RGBAFormat,
    type: FloatType,
    minFilter: NearestFilter,
    magFilter: NearestFilter,
    generateMipmaps: false,
  })
  const { width, height, data } = boneTexture.image
  expect([width, height, data.length]).toEqual([side, side, side * side * 4])
  expectClose(data.subarray(count * 16 - 16, count * 16), new Matrix4().makeTranslation(5, 0, 0).elements)
})

test("the bone texture and the flat matrices view the kernel's memory, after it has grown too", () => {
  const { stage, character, part } = spawn(boneModel())
  const { skeleton } = part('boneBox')
  character.play(ramp)
  new Block(heap.f32.length).free()
  stage.animate(0.5)
  expect(skeleton.boneTexture.image.data.buffer === heap.f32.buffer).toBe(true)
  expect(skeleton.boneMatrices).toBe(skeleton.boneTexture.image.data)
  expect(skeleton.boneMatrices[12]).toBe(5)
})

test('the bone texture is uploaded when the pose changes, and only then', () => {
  const { stage, character, part } = spawn(boneModel())
  const { skeleton } = part('boneBox')
  character.play(ramp, { loop: false })
  const versions = [0.5, 1, 2, 3].map(
    (time) => (stage.animate(time), skeleton.update(), skeleton.boneTexture.version),
  )
  expect(versions.map((version) => version - versions[0])).toEqual([0, 1, 1, 1])
})

test('a small move reaches the palette of a character far from the origin', () => {
  const { stage, character, part } = spawn(boneModel())
  character.object.position.y = 100_000
  character.play(clipOf(keyed('bone', 'position', [0, 0.003, 0])))
  stage.animate(0)
  character.object.updateMatrixWorld()
  expect(part('boneBox').skeleton.boneMatrices[13]).toBe(Math.fround(0.003))
  expect(part('boneBox').matrixWorld.elements[13]).toBe(100_000)
})

test('meshes on one skin share a palette, and each skin has its own', () => {
  const { stage, character, part } = spawn(groupOf('both', boneScene(['a', 'b']), boneScene(['bone'])))
  character.play(ramp)
  stage.animate(0.5)
  expect(part('aBox').skeleton).toBe(part('bBox').skeleton)
  expect([part('aBox'), part('boneBox')].map(({ skeleton }) => skeleton.boneMatrices[12])).toEqual([0, 5])
})

test('a rigid mesh follows animated plain nodes', () => {
  const { stage, character, part } = spawn(groupOf('root', groupOf('pivot', triangle('blade').translateX(2))))
  character.play(clipOf(keyed('pivot', 'quaternion', turn('z', 90))))
  character.object.position.z = 7
  stage.animate(0)
  expectClose(part('blade').getWorldPosition(new Vector3()).toArray(), [0, 2, 7])
})

test('characters share geometry and materials, and leave what the model was made from untouched', () => {
  const scene = boneScene()
  scene.add(triangle('face', { smile: [1, 0, 0] }))
  const animations = [
    walk(),
    new AnimationClip('Fade', 1, [new NumberKeyframeTrack('face.material.opacity', [0], [0.5])]),
  ]
  const describe = () =>
    JSON.stringify([
      scene.toJSON(),
      animations.map(AnimationClip.toJSON),
      scene.children.at(-1).morphTargetInfluences,
    ])
  const before = describe()
  const [stage, model] = [new Stage(), toModel({ scene, animations })]
  for (const skinning of ['gpu', 'cpu']) {
    const character = stage.spawn(model, { skinning })
    new Scene().add(character.object)
    for (const clip of ['Walk', 'Fade', clipOf(keyed(undefined, 'alpha', [0.5]))]) character.play(clip)
    character.blendPoses({ smile: 1 })
    stage.animate(0.5)
    character.vertexPositions()
    expect(describe()).toBe(before)
  }
  const { geometry, material } = stage.spawn(model).object.getObjectByName('boneBox')
  expect(geometry).toBe(scene.children[1].geometry)
  expect(material).toBe(scene.children[1].material)
  stage.dispose()
  expect(describe()).toBe(before)
})

test('disposing frees what a character made, and nothing that others use', () => {
  const bytes = kernelInfo().bytesInUse
  const [stage, model] = [new Stage(), boneModel()]
  const [gone, staying] = [stage.spawn(model), stage.spawn(model)]
  const { skeleton, geometry, material } = gone.object.getObjectByName('boneBox')
  const spies = [skeleton.boneTexture, geometry, material].map((each) => vi.spyOn(each, 'dispose'))
  const scene = new Scene().add(gone.object)
  for (const character of [gone, staying]) character.play(ramp)
  gone.dispose()
  gone.dispose()
  stage.animate(0.5)
  expect(spies.map((spy) => spy.mock.calls.length)).toEqual([1, 0, 0])
  expect([scene.children.length, xOf(staying)]).toEqual([0, 5])
  expectRefusal(() => gone.play(ramp), 'disposed')
  expectRefusal(() => gone.vertexPositions(), 'disposed')
  staying.dispose()
  expect(kernelInfo().bytesInUse).toBe(bytes)
})

test('a bone handle and real three.js bones follow the pose with no lag', () => {
  const { stage, character } = spawn(boneModel())
  character.play(slideClip([0, 8]))
  const followers = [character.bone('bone'), character.threeBones().find(({ name }) => name === 'bone')]
  character.object.position.y = 3
  stage.animate(0.5)
  for (const each of followers) expect(each.getWorldPosition(new Vector3()).toArray()).toEqual([4, 3, 0])
})
