// What three's own tools make of a character, and what a character makes of three's objects. Stock three is the measure.
import { AnimationClip, AnimationMixer, Box3, BoxGeometry, Group, InstancedMesh, LOD } from 'three'
import { MeshBasicMaterial, NumberKeyframeTrack, ObjectLoader, PerspectiveCamera, SkinnedMesh } from 'three'
import { Raycaster, Vector3, VectorKeyframeTrack } from 'three'
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { clone } from 'three/addons/utils/SkeletonUtils.js'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { Stage, toModel, wear } from 'react-three-sinew/three'
import { column } from '../browser/scenes/column'
import { boneScene, ramp } from '../support/one-bone'
import { groupOf, named, spawn, triangle } from './scenes'

/** Every vertex under an object, in world space, as three's own code finds it. */
function worldVertices(root, ...names) {
  root.updateMatrixWorld(true)
  const meshes = names.length ? names.map((name) => root.getObjectByName(name)) : [root]
  return meshes.flatMap((mesh) =>
    Array.from({ length: mesh.geometry.attributes.position.count }, (_, i) => [
      ...mesh.getVertexPosition(i, new Vector3()).applyMatrix4(mesh.matrixWorld),
    ]).flat(),
  )
}

function expectNear(actual, expected, most = 1e-3) {
  expect(actual).toHaveLength(expected.length)
  expect(Math.max(...actual.map((value, i) => Math.abs(value - expected[i])))).toBeLessThan(most)
}

/** A bent column in centimetres with a rigid flag, as a character and as three poses it, both far from the origin. */
function bent(x = 25, skinning = 'gpu') {
  const source = column(4)
  source.scene.getObjectByName('joint2').add(triangle('flag').translateY(2))
  source.mesh.rotateX(-Math.PI / 2).scale.setScalar(0.01)
  const { stage, character } = spawn(source, { skinning })
  character.play('Bend')
  stage.animate(0.7)
  const stock = new Group().add(clone(source.scene))
  const mixer = new AnimationMixer(stock)
  mixer.clipAction(source.animations[0]).play()
  mixer.setTime(0.7)
  for (const root of [character.object, stock]) root.translateX(x).rotateY(1).updateMatrixWorld()
  return { stage, character, stock, expected: worldVertices(stock, 'column', 'flag') }
}

describe('a second mesh on the skeleton', () => {
  test.each([
    ['under the mesh', (mesh) => mesh],
    ['beside it', (mesh) => mesh.parent],
    [
      'elsewhere in the scene',
      (mesh) => new Group().add(mesh.parent).translateY(3).add(new Group()).children[1],
    ],
  ])('%s lies on it, from its first vertex on', (_, parentFor) => {
    for (const hasBones of [false, true]) {
      const { character, stock } = bent()
      if (hasBones) character.threeBones()
      const [ours, theirs] = [character.object, stock].map((root) => {
        const mesh = root.getObjectByName('column')
        const second = new SkinnedMesh(mesh.geometry)
        second.bind(mesh.skeleton, mesh.bindMatrix)
        parentFor(root === stock ? { parent: root, add: (child) => mesh.add(child) } : mesh).add(second)
        ;(root.parent ?? root).updateMatrixWorld(true)
        return worldVertices(second)
      })
      expectNear(ours, theirs)
    }
  })

  test("that copies the mesh's own binding lies on it too", () => {
    const { character, stock } = bent()
    const mesh = character.object.getObjectByName('column')
    const second = Object.assign(new SkinnedMesh(mesh.geometry), { bindMode: mesh.bindMode })
    second.bind(mesh.skeleton, mesh.bindMatrix)
    mesh.add(second)
    character.object.updateMatrixWorld()
    expectNear(worldVertices(second), worldVertices(stock, 'column'))
  })

  test("keeps the palette's precision a million units from the origin", () => {
    const { character } = bent(1e6)
    const mesh = character.part('column')
    const second = mesh.clone()
    mesh.add(second)
    character.object.updateMatrixWorld()
    const nearOrigin = worldVertices(bent(0).stock, 'column')
    expectNear(
      worldVertices(second),
      nearOrigin.map((value, i) => value + (i % 3 ? 0 : 1e6)),
    )
    // The shader has 32 bits for these.
    const numbers = [...mesh.skeleton.boneMatrices, ...mesh.bindMatrixInverse.elements.slice(12)]
    expect(Math.max(...numbers.map(Math.abs))).toBeLessThan(100)
  })

  test('goes on moving when the mesh that it copies is hidden', () => {
    const { stage, character, part } = spawn(boneScene(['bone', 'other']))
    const second = part('boneBox').clone()
    part('boneBox').visible = false
    character.object.add(second)
    character.play(ramp)
    second.computeBoundingSphere()
    for (const time of [0.1, 0.5]) stage.animate(time)
    second.skeleton.update()
    expect(second.skeleton.boneTexture.image.data[12]).toBeCloseTo(5)
  })
})

describe('a copy has the pose, and outlives the character', () => {
  const exported = async (root) => {
    vi.stubGlobal(
      'FileReader',
      class {
        async readAsArrayBuffer(blob) {
          Object.assign(this, { result: await blob.arrayBuffer() }).onloadend()
        }
      },
    )
    onTestFinished(() => void vi.unstubAllGlobals())
    const bytes = await new GLTFExporter().parseAsync(root, { binary: true })
    return (await new GLTFLoader().parseAsync(bytes, '')).scene
  }

  test.each([
    ['clone()', ({ object }) => object.clone()],
    ["a parent's clone()", ({ object }) => new Group().add(object).clone()],
    ['SkeletonUtils.clone', ({ object }) => clone(object)],
    ['toJSON', ({ object }) => new ObjectLoader().parse(object.toJSON())],
    ['GLTFExporter on a clone', ({ object }) => exported(object.clone())],
    ['GLTFExporter after threeBones()', (hero) => hero.threeBones() && exported(hero.object)],
    ['a clone after part()', (hero) => hero.part('joint2') && hero.part('column') && hero.object.clone()],
  ])('%s', async (_, copyOf) => {
    vi.spyOn(console, 'warn').mockImplementation(() => {})
    const { stage, character, expected } = bent()
    // three serialises a cylinder by its parameters, without the attributes that were added to it.
    const { geometry } = character.model.scene.getObjectByName('column')
    Object.assign(geometry, { type: 'BufferGeometry', parameters: undefined }).clearGroups()
    const copy = await copyOf(character)
    stage.animate(0.1)
    character.dispose()
    expectNear(worldVertices(copy, 'column', 'flag'), expected)
  })

  test('clone() of a character that is skinned on the CPU', () => {
    const { stage, character, expected } = bent(25, 'cpu')
    const copy = character.object.clone()
    stage.animate(0.1)
    character.dispose()
    expectNear(worldVertices(copy, 'column', 'flag'), expected)
  })

  test('GLTFExporter on the character itself is refused, with the way', async () => {
    await expect(exported(bent().character.object)).rejects.toMatchObject({
      code: 'unsupported',
      message: expect.stringMatching(/object\.clone\(\).*threeBones\(\)/),
    })
  })

  test("a program may read a skeleton's bones and their inverses", () => {
    const { character, stock } = bent()
    const [ours, theirs] = [character.object, stock].map((root) => root.getObjectByName('column').skeleton)
    expect(ours.bones.map(({ name }) => name)).toEqual(theirs.bones.map(({ name }) => name))
    expectNear(ours.boneInverses[1].elements, theirs.boneInverses[1].elements)
  })

  test('an outfit that is put on after threeBones() has the real bones too', () => {
    const { character } = spawn(boneScene(['bone', 'other']))
    const bones = character.threeBones()
    const scene = boneScene(['other'])
    scene.children[1].name = 'Hat'
    wear(character, toModel(scene))
    expect(bones).toContain(character.part('Hat').skeleton.bones[0])
  })
})

test("a mesh's geometry times its world matrix, which is all that a collider reads, is as in three", () => {
  const { character, stock } = bent()
  const [ours, theirs] = [character.object, stock].map((root) => {
    const mesh = root.getObjectByName('column')
    mesh.updateWorldMatrix(true, false)
    return mesh.matrixWorld.toArray()
  })
  expectNear(ours, theirs, 1e-6)
  const [box, stockBox] = [character.object, stock].map((root) => new Box3().setFromObject(root, true))
  expectNear([...box.min, ...box.max], [...stockBox.min, ...stockBox.max])
})

test('a scene whose bones were taken elsewhere is refused with the cause, and can still be worn', () => {
  const scene = boneScene()
  new Group().translateY(2).add(scene.getObjectByName('bone')).updateMatrixWorld()
  expect(() => spawn(scene)).toThrow(/Bone "bone" has been taken out.*gltfjsx.*useModel/)
  const { character } = spawn(boneScene())
  wear(character, toModel(scene))
  expect(character.vertexPositions()).toHaveLength(2)
})

describe("a source object's features", () => {
  test('a node turns and scales about its pivot', () => {
    const door = Object.assign(groupOf('door', triangle('panel')), { pivot: new Vector3(1, 2, 0) })
    const scene = groupOf('root', door.translateZ(3))
    const swing = new AnimationClip('swing', 1, [
      new NumberKeyframeTrack('door.quaternion', [0], [0, 0.6, 0, 0.8]),
      new VectorKeyframeTrack('door.scale', [0, 1], [1, 1, 1, 3, 2, 1]),
    ])
    const { stage, character } = spawn({ scene, animations: [swing] })
    character.play('swing')
    stage.animate(0.5)
    door.quaternion.set(0, 0.6, 0, 0.8)
    door.scale.set(2, 1.5, 1)
    expectNear([...character.vertexPositions()[0]], worldVertices(scene, 'panel'), 1e-5)
  })

  test('a LOD shows the level for its own distance, even if the source has been drawn', () => {
    const lod = new LOD().addLevel(triangle('near')).addLevel(groupOf('', triangle('far')), 10)
    const camera = new PerspectiveCamera()
    lod.update(camera)
    const { character } = spawn(groupOf('root', lod))
    const shownAt = (x) => {
      const names = []
      character.object.position.x = x
      character.object.updateMatrixWorld()
      character.object.traverseVisible((each) =>
        each.isLOD ? each.update(camera) : each.isMesh && names.push(each.name),
      )
      return names
    }
    expect([5, 15, 5].map(shownAt)).toEqual([['near'], ['far'], ['near']])
    expect(character.vertexPositions()).toHaveLength(2)

    const crowd = new Stage().spawnCrowd(character.model, 1)
    const hits = new Raycaster(new Vector3(0.2, 0.2, 5), new Vector3(0, 0, -1)).intersectObject(crowd.object)
    expect(hits.map((hit) => hit.object.name)).toEqual(['near'])
  })

  test("a mesh's callbacks are called, on the character's mesh", () => {
    const callbacks = { onBeforeRender: vi.fn(), onAfterShadow: vi.fn() }
    const mesh = spawn(groupOf('root', Object.assign(triangle('mesh'), callbacks))).part('mesh')
    for (const [name, callback] of Object.entries(callbacks)) {
      mesh[name](1, 2, 3)
      expect([callback.mock.contexts, callback.mock.calls]).toEqual([[mesh], [[1, 2, 3]]])
    }
  })

  test("an InstancedMesh's copy is disposed of with the character, and the source is not", () => {
    const source = named(new InstancedMesh(new BoxGeometry(), new MeshBasicMaterial(), 3), 'studs')
    const character = new Stage().spawn(groupOf('root', source))
    const disposed = []
    for (const each of [source, character.part('studs')])
      each.addEventListener('dispose', () => disposed.push(each === source))
    character.dispose()
    expect(disposed).toEqual([false])
  })
})
