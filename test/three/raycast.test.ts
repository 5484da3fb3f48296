import fc from 'fast-check'
import { BoxGeometry, DoubleSide, Mesh, MeshBasicMaterial, Raycaster, SkinnedMesh, Vector3 } from 'three'
import { BufferAttribute, Group, Matrix4, TorusKnotGeometry } from 'three'
import { clone } from 'three/addons/utils/SkeletonUtils.js'
import { describe, expect, test, vi } from 'vitest'
import { mannequin } from 'react-three-sinew/mannequin'
import { Stage, toModel } from 'react-three-sinew/three'
import { column } from '../browser/scenes/column'
import { boneScene } from '../support/one-bone'
import { groupOf, named, spawn } from './scenes'

// By angles that no whole number lines up with an axis, so that no ray runs exactly along an edge.
const direction = (shift) =>
  fc
    .tuple(fc.nat(999), fc.nat(999))
    .map(([a, b]) => new Vector3().setFromSphericalCoords(1, a + shift, b + shift))
const SEEDED = { seed: 7, numRuns: 40 }

const summary = (hits) =>
  hits
    .map(({ object, faceIndex, face, distance, uv }) => [
      object.name,
      faceIndex,
      face.materialIndex,
      distance,
      uv?.x ?? 0,
    ])
    .sort((a, b) => a[0].localeCompare(b[0]) || a[1] - b[1])

function expectSameHits(actual, expected) {
  const close = (row) => [...row.slice(0, 3), ...row.slice(3).map((value) => expect.closeTo(value, 3))]
  expect(summary(actual)).toEqual(summary(expected).map(close))
}

/** Plain meshes with every vertex skinned beforehand, for three's own raycast. */
function everyVertex(character) {
  const lists = character.vertexPositions()
  const meshes = character.object
    .getObjectsByProperty('isMesh', true)
    .map(({ name, geometry, material }, i) => {
      const posed = geometry.clone().setAttribute('position', new BufferAttribute(lists[i], 3))
      Object.assign(posed, { morphAttributes: {}, boundingBox: null, boundingSphere: null })
      return named(new Mesh(posed, material), name)
    })
  const group = new Group().add(...meshes)
  group.applyMatrix4(character.object.matrixWorld)
  group.updateMatrixWorld()
  return group
}

/** A ray from some side, through a place near one of the vertices. */
function rayAt(reference, pick, from, aside) {
  const mesh = reference.children[pick % reference.children.length]
  const { position } = mesh.geometry.attributes
  const target = mesh.localToWorld(new Vector3().fromBufferAttribute(position, pick % position.count))
  const origin = from.clone().setLength(9).add(target)
  return new Raycaster(origin, target.addScaledVector(aside, 0.02).sub(origin).normalize())
}

function figure(change, weights = 4) {
  const source = column(weights, new MeshBasicMaterial({ side: DoubleSide }))
  change(source.mesh, source.scene)
  return toModel(source)
}

const MODELS = {
  'the mannequin, with morph targets': mannequin,
  '12 weights a vertex': () => figure(() => {}, 12),
  'no index': () => figure((mesh) => (mesh.geometry = mesh.geometry.toNonIndexed())),
  'weights that add up to 0.7': () =>
    figure(({ geometry }) => geometry.attributes.skinWeight.array.forEach((w, i, all) => (all[i] = w * 0.7))),
  'two materials and a draw range': () =>
    figure((mesh) => {
      mesh.material = [mesh.material, new MeshBasicMaterial(), mesh.material]
      mesh.geometry.setDrawRange(30, 570)
    }),
  'a draw range that starts within a triangle': () => figure(({ geometry }) => geometry.setDrawRange(4, 600)),
  'a mesh whose node is turned and scaled': () => figure((mesh) => mesh.rotateX(1).scale.setScalar(0.01)),
  'a rigid mesh on a bone': () =>
    figure((_, scene) =>
      scene.getObjectByName('joint3').add(named(new Mesh(new TorusKnotGeometry(0.5, 0.1)), 'knot')),
    ),
}

describe.each(['gpu', 'cpu'])('skinned on the %s', (skinning) => {
  test.each(Object.keys(MODELS))('a ray hits what it would with every vertex skinned: %s', (name) => {
    const model = MODELS[name]()
    const stage = new Stage()
    const character = stage.spawn(model, { skinning })
    character.play(model.clips.find((clip) => clip.name === 'Run') ?? 0)
    if (model.poseNames.length > 0) character.blendPoses({ [model.poseNames[0]]: 3, smile: 1 })
    character.object.position.set(40, -3, 7)
    character.object.rotateY(2).scale.set(1, 2, 1.5)
    // As <Center> and colliders do, which gives each mesh a space of its own.
    character.object.updateWorldMatrix(true, true)
    let found = 0
    const property = fc.property(
      fc.nat(200),
      fc.nat(1e5),
      direction(0.3),
      direction(1.7),
      (time, pick, from, aside) => {
        stage.animate(time / 100)
        character.object.updateMatrixWorld()
        const reference = everyVertex(character)
        const ray = rayAt(reference, pick, from, aside)
        const expected = ray.intersectObject(reference)
        expectSameHits(ray.intersectObject(character.object), expected)
        found += Number(expected.length > 0)
      },
    )
    fc.assert(property, SEEDED)
    expect(found).toBeGreaterThan(15)
  })
})

test("a crowd's instances and their props are hit as lone characters are", () => {
  const stage = new Stage()
  const matrices = new Float32Array([0, 3].flatMap((x) => new Matrix4().makeTranslation(x, 0, 0).toArray()))
  const crowd = stage.spawnCrowd(mannequin(), 2, { matrices })
  const twin = stage.spawn(mannequin())
  crowd.play('Run', { offset: Float32Array.of(0, 0.3) })
  twin.play('Run', { offset: 0.3 })
  twin.object.position.x = 3
  for (const each of [crowd, twin])
    each.bone('RightHand').add(named(new Mesh(new TorusKnotGeometry(0.2, 0.05)), 'knot'))
  const property = fc.property(
    fc.nat(200),
    fc.nat(1e5),
    direction(0.3),
    direction(1.7),
    (time, pick, from, aside) => {
      stage.animate(time / 100)
      for (const each of [crowd, twin]) each.object.updateMatrixWorld()
      const reference = everyVertex(twin)
      const ray = rayAt(reference, pick, from, aside)
      const distances = (hits) => hits.map((hit) => hit.distance)
      const hits = ray.intersectObject(crowd.object).filter((hit) => hit.instanceId === 1)
      expect(distances(hits)).toEqual(
        distances(ray.intersectObject(reference)).map((d) => expect.closeTo(d, 3)),
      )
    },
  )
  fc.assert(property, SEEDED)
})

test('a ray through the chest skins under a tenth of the vertices that three would', () => {
  const body = new Stage().spawn(mannequin()).part('Body')
  const stock = clone(mannequin().scene).getObjectByName('Body')
  stock.parent.updateMatrixWorld()
  stock.computeBoundingSphere()
  const ray = new Raycaster(new Vector3(0.013, 1.21, 5), new Vector3(0, 0, -1))
  const [ours, theirs] = [body, stock].map((mesh) => vi.spyOn(mesh, 'getVertexPosition'))
  expectSameHits(ray.intersectObject(body), ray.intersectObject(stock))
  expect(ours.mock.calls.length).toBeGreaterThan(0)
  expect(ours.mock.calls.length).toBeLessThan(theirs.mock.calls.length / 10)
})

test('vertices that the program has moved since the first ray are hit where they now are', () => {
  const geometry = new BoxGeometry(4, 1, 1, 40, 10, 10)
  const { character } = spawn(groupOf('root', new Mesh(geometry)))
  const faceAt = (x) =>
    new Raycaster(new Vector3(x, 0.01, 5), new Vector3(0, 0, -1)).intersectObject(character.object)
  character.object.updateMatrixWorld()
  const [before] = faceAt(1.51)
  geometry.rotateZ(Math.PI)
  const hits = new Raycaster(new Vector3(-1.51, -0.01, 5), new Vector3(0, 0, -1)).intersectObject(
    character.object,
  )
  expect(hits.map((hit) => hit.faceIndex)).toEqual([before.faceIndex])
})

test('a second mesh on the skeleton is hit where the character is', () => {
  const { character } = spawn(boneScene())
  const box = character.part('boneBox')
  const second = new SkinnedMesh(box.geometry)
  second.bind(box.skeleton, box.bindMatrix)
  character.object.position.x = 10
  new Group().add(second, character.object).updateMatrixWorld()
  const hitsAt = (x) => new Raycaster(new Vector3(x, 0.2, 5), new Vector3(0, 0, -1)).intersectObject(second)
  expect(hitsAt(10.1).map((hit) => hit.distance)).toEqual([4.5])
  expect(hitsAt(0.1)).toEqual([])
})
