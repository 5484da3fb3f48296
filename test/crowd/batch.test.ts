import { Batch, kernelInfo, setLogger, Stage, toModel, wear } from 'react-three-sinew/three'
import * as THREE from 'three'
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest'
import { adoptMesh } from '../../src/three/character/outfit'
import { puppet, puppetSource, rope, simplePuppet, stockCopy } from './figures'
import { drawCalls, expectNear, pass, shadedVertex } from './readers'

let stage
beforeEach(() => void (stage = new Stage()))
afterEach(() => stage.dispose())

/** Sees x from -10 to 10, from z = 20. */
const camera = new THREE.OrthographicCamera(-10, 10, 10, -10, 0, 200).translateZ(20)

function cast(count, model = puppet(), options?) {
  const batch = new Batch(options)
  const characters = Array.from({ length: count }, (_, i) => {
    const character = stage.spawn(model)
    character.object.position.x = i
    batch.add(character.object)
    return character
  })
  const scene = new THREE.Scene().add(batch)
  const nameOf = ({ geometry }) =>
    [model, ...(options?.levels ?? []).map((level) => level.model)]
      .flatMap((each, level) => each.parts.map(({ object }) => [object, object.name + "'".repeat(level)]))
      .find(([object]) => object.geometry.attributes.position === geometry.attributes.position)?.[1]
  /** For each mesh's name, how many instances each of its draw calls has. A level's names have a prime. */
  const drawn = (through = camera) => {
    const calls = {}
    for (const { mesh, count } of drawCalls(scene, through)) (calls[nameOf(mesh)] ??= []).push(count)
    return calls
  }
  return { batch, characters, scene, drawn }
}

const ALL = (count) => ({ Body: [count], Collar: [count], Head: [count], Flag: [count] })
const ownMaterial = (mesh) => (mesh.material = mesh.material.clone())

test('characters at any depth take one call for each mesh, and one that leaves draws itself', () => {
  const { batch, characters, scene, drawn } = cast(5)
  batch.add(new THREE.Group().add(new THREE.Group().add(characters[1].object)))
  characters[0].bone('Top').add(characters[2].object)
  expect(drawn()).toEqual(ALL(5))
  scene.add(characters[4].object)
  expect(drawn().Body).toEqual([4, 1])
  scene.remove(batch).add(characters[3].object)
  expect(drawn().Body).toEqual([1, 1])
})

test('the nearest batch draws a character', () => {
  const { batch, characters, drawn } = cast(5)
  drawn()
  batch.add(new Batch().add(characters[0].object, characters[1].object))
  expect(drawn().Body.sort()).toEqual([2, 3])
})

test('the texture holds each vertex where stock three puts it, far from the origin too', () => {
  const source = puppetSource()
  const { characters, scene, batch } = cast(40, toModel(source))
  const eye = camera.clone().translateX(1e6)
  batch.position.x = 1e6
  for (const [i, character] of characters.entries()) {
    character.object.position.x = i / 10
    character.object.rotation.y = i
    character.play('Sway', { offset: i / 50 })
  }
  stage.animate(0.1)
  for (const call of drawCalls(scene, eye)) {
    const { name } = source.scene.getObjectByProperty('geometry', call.mesh.key.geometry)
    expect(call.count).toBe(40)
    for (const i of [0, 17, 39]) {
      const place = new THREE.Matrix4().makeRotationY(i).setPosition(1e6 + i / 10, 0, 0)
      const stock = stockCopy(source, 'Sway', 0.1 + i / 50, place).getObjectByName(name)
      const expected = stock.localToWorld(stock.getVertexPosition(3, new THREE.Vector3()))
      expect(shadedVertex(call, i, 3).distanceTo(expected)).toBeLessThan(2e-4)
    }
  }
})

test('what is hidden, on another layer or out of view is left out, and what is out of view is not posed', () => {
  const { batch, characters, drawn } = cast(6)
  for (const character of characters) character.play('Slide')
  characters[0].object.visible = false
  batch.add(Object.assign(new THREE.Group().add(characters[1].object), { visible: false }))
  characters[2].part('Collar').layers.set(3)
  characters[3].object.position.x = 100
  // Its origin is outside the frustum, and its side inside.
  characters[4].object.position.x = -10.1
  expect(drawn()).toMatchObject({ Body: [3], Collar: [2] })
  stage.animate(0.01)
  drawn()
  const { version } = characters[3].renderer
  stage.animate(0.02)
  drawn()
  expect(characters[3].renderer.version).toBe(version)
  characters[3].object.position.x = 3
  expect(drawn().Body).toEqual([4])
})

test.each([
  ['in a batch', ({ batch }) => batch],
  ['by itself', ({ scene }) => scene],
])('a character that was drawn %s rests from the second frame after it is hidden', (_, parentOf) => {
  const scenes = cast(1)
  const [character] = scenes.characters
  parentOf(scenes).add(character.object)
  character.play('Sway')
  const isPosed = (time) => {
    const { version } = character.renderer
    stage.animate(time)
    scenes.drawn()
    return character.renderer.version > version
  }
  expect(isPosed(0.1)).toBe(true)
  character.object.visible = false
  isPosed(0.2)
  expect([isPosed(0.3), isPosed(0.4)]).toEqual([false, false])
  character.object.visible = true
  expect(isPosed(0.5)).toBe(true)
})

test('a hidden character that is parked far away costs the others no precision', () => {
  const { characters, scene } = cast(2)
  Object.assign(characters[0].object, { visible: false }).position.y = -1e6
  characters[1].object.position.y = 0.03
  const call = drawCalls(scene, camera).find(({ mesh }) => mesh.key.geometry.type === 'CylinderGeometry')
  // The body's first vertex is at its top, 1.6 up.
  expect(shadedVertex(call, 0, 0).y).toBeCloseTo(1.63, 5)
})

test.each([0, 1, 2])('the others are drawn when a modifier disposes of character %i in mid-draw', (gone) => {
  const { characters, drawn } = cast(3)
  let isArmed = false
  for (const character of characters) character.play('Sway')
  characters[1].addModifier({ apply: () => void (isArmed && characters[gone].dispose()) })
  // Out of view, it is posed only once a draw call finds it to be back.
  characters[1].object.position.x = 100
  for (const time of [0, 0.02, 0.04]) {
    stage.animate(time)
    drawn()
  }
  stage.animate(0.06)
  isArmed = true
  characters[1].object.position.x = 0
  expect(drawn()).toEqual(ALL(2))
})

test('a mesh that is not culled is batched, drawn out of view, and given its flag back', () => {
  const { characters, scene, drawn } = cast(2)
  const body = Object.assign(characters[0].part('Body'), { frustumCulled: false })
  characters[0].object.position.x = 100
  expect(drawn()).toMatchObject({ Body: [2], Collar: [1] })
  scene.add(characters[0].object)
  expect(drawn().Body).toEqual([1, 1])
  expect(body.frustumCulled).toBe(false)
})

test('a copy of the material stays in the call while only its colours differ', () => {
  const { characters, drawn } = cast(4)
  const material = ownMaterial(characters[0].part('Body'))
  material.setValues({ color: 'red', emissive: 'blue', emissiveIntensity: 3, opacity: 0.5 })
  expect(drawn().Body).toEqual([4])
  for (const [change, undo] of [
    [() => (material.roughness = 0.3), () => (material.roughness = 1)],
    [() => (material.normalScale.x = 2), () => (material.normalScale.x = 1)],
    [() => (material.map = new THREE.Texture()), () => (material.map = null)],
    [() => (material.defines.MINE = ''), () => delete material.defines.MINE],
    [() => (material.onBeforeCompile = () => {}), () => delete material.onBeforeCompile],
  ]) {
    change()
    expect(drawn().Body).toEqual([1, 3])
    undo()
    expect(drawn().Body).toEqual([4])
  }
})

test('transparent copies share a call of their own, from back to front', () => {
  const { characters, scene } = cast(4)
  for (const [i, z] of [2, -5, 7].entries()) {
    characters[i].object.position.z = z
    ownMaterial(characters[i].part('Collar')).setValues({ transparent: true, opacity: 0.5 })
  }
  const [call, ...others] = drawCalls(scene, camera).filter(({ mesh }) => mesh.material.transparent)
  expect(others).toEqual([])
  expectNear(
    [0, 1, 2].map((i) => Math.abs(shadedVertex(call, i, 0).z - [-5, 2, 7][i])),
    [0.35, 0.35, 0.35],
  )
})

test('a transparent call is ordered by a character that it draws', () => {
  const { characters, scene } = cast(3, rope(2))
  for (const [i, { object }] of characters.entries()) {
    ownMaterial(object.children[0]).transparent = true
    object.position.z = -10 * i
  }
  const depth = () => {
    const [{ mesh }] = drawCalls(scene, camera)
    return mesh.localToWorld(mesh.geometry.boundingSphere.center.clone()).z
  }
  depth()
  expect(depth()).toBeCloseTo(-20)
  characters[1].object.position.x = 100
  characters[2].object.visible = false
  expect([depth(), depth()]).toEqual([expect.closeTo(0), expect.closeTo(0)])
})

test("a material of the program's is drawn by itself until a second character has it", () => {
  const { characters, drawn } = cast(4)
  const toon = new THREE.MeshToonMaterial()
  for (const name of ['Body', 'Collar']) characters[0].part(name).material = toon
  drawn()
  expect(drawn()).toMatchObject({ Body: [1, 3], Collar: [1, 3] })
  for (const character of characters.slice(1, 3)) character.part('Body').material = toon
  drawn()
  expect(drawn().Body.sort()).toEqual([1, 3])
  toon.dispose()
  drawn()
  expect(drawn().Body.sort()).toEqual([1, 3])
})

/** For each draw call, how many instances it has, or 'itself' for a mesh that three draws. */
const countsOf = (scene) => drawCalls(scene, camera).map(({ mesh, count }) => (mesh.key ? count : 'itself'))

test("a geometry of the program's is drawn by itself until a second character has it", () => {
  const { characters, scene } = cast(4, rope(2))
  const meshes = characters.map(({ object }) => object.children[0])
  meshes[0].geometry = meshes[0].geometry.clone()
  countsOf(scene)
  expect(countsOf(scene)).toEqual(['itself', 3])
  meshes[1].geometry = meshes[0].geometry
  countsOf(scene)
  expect(countsOf(scene)).toEqual([2, 2])
})

test("the program's own skinned meshes are batched only where they share, and their groups change nothing", () => {
  const { characters, scene } = cast(3, rope(2))
  const { geometry } = characters[0].object.children[0]
  const meshes = characters.map((character) => {
    const mesh = new THREE.SkinnedMesh(geometry, new THREE.MeshBasicMaterial())
    character.object.add(new THREE.Group().add(mesh))
    adoptMesh(character, mesh)
    return mesh
  })
  const counts = () => (countsOf(scene), countsOf(scene))
  expect(counts()).toEqual(['itself', 'itself', 'itself', 3])
  for (const mesh of meshes) mesh.material = meshes[0].material
  expect(counts()).toEqual([3, 3])
  meshes[0].parent.renderOrder = 1
  expect(counts()).toEqual(['itself', 3, 2])
  scene.add(meshes[1])
  expect(counts()).toEqual(['itself', 3, 1, 'itself'])
})

test('each material of a list has a call', () => {
  const source = puppetSource()
  const collar = source.scene.getObjectByName('Collar')
  collar.material = Array.from({ length: 6 }, () => new THREE.MeshBasicMaterial())
  const { characters, drawn } = cast(3, toModel(source))
  expect(drawn().Collar).toEqual([3, 3, 3, 3, 3, 3])
  characters[0].part('Collar').material[4] = new THREE.ShaderMaterial()
  expect(drawn().Collar).toEqual([1, 2, 2, 2, 2, 2, 2])
})

test.each([
  ['a callback', (character) => (character.part('Body').onBeforeRender = () => {})],
  [
    'a depth material',
    (character) => (character.part('Body').customDepthMaterial = new THREE.MeshDepthMaterial()),
  ],
  ['a shader', (character) => (character.part('Body').material = new THREE.ShaderMaterial())],
  ['a render order on its root', (character) => (character.object.renderOrder = 2)],
])('a character with %s draws itself', (_, change) => {
  const { characters, drawn } = cast(3)
  drawn()
  change(characters[0])
  expect(drawn().Body).toEqual([1, 2])
})

test('so does one that is skinned on the CPU', () => {
  const model = rope(3)
  const { batch, scene } = cast(2, model)
  batch.add(stage.spawn(model, { skinning: 'cpu' }).object)
  expect(drawCalls(scene, camera).map(({ count }) => count)).toEqual([1, 2])
})

test("an outfit's meshes are batched, and the body stays in its call", () => {
  const { characters, drawn } = cast(3)
  const outfit = simplePuppet()
  drawn()
  const takeOff = characters.slice(1).map((character) => wear(character, outfit))
  // Its skinned body, and its two rigid meshes.
  expect(drawn()).toEqual({ ...ALL(3), undefined: [2, 2, 2] })
  takeOff[0]()
  expect(drawn()).toEqual({ ...ALL(3), undefined: [1, 1, 1] })
})

test('rays, boxes, traversals and copies find the characters and nothing else', () => {
  const { batch, characters, drawn } = cast(3)
  batch.position.set(4, 3, 0)
  const read = () => ({
    hits: new THREE.Raycaster(new THREE.Vector3(5, 3.5, 9), new THREE.Vector3(0, 0, -1))
      .intersectObject(batch)
      .map(({ object, distance }) => [object.uuid, distance]),
    boxes: [false, true].map((precise) => new THREE.Box3().setFromObject(batch, precise)),
  })
  const countMeshes = (root, count = 0) => (
    root.traverse((object) => (count += Number(!!object.isMesh))),
    count
  )
  batch.updateWorldMatrix(true, true)
  const before = read()
  expect(before.hits[0][0]).toBe(characters[1].part('Body').uuid)
  expect(drawn()).toEqual(ALL(3))
  expect(read()).toEqual(before)
  expect([batch, batch.clone()].map((root) => countMeshes(root))).toEqual([12, 12])
})

test('only the rows of characters that changed are uploaded', () => {
  const { characters, scene } = cast(2000, rope(20))
  for (const { object } of characters) object.position.x = 0
  drawCalls(scene, camera)
  const texture = drawCalls(scene, camera)[0].mesh.shading.uniforms.crowdRecords.value
  const { version } = texture
  stage.animate(0.1)
  drawCalls(scene, camera)
  expect(texture.version).toBe(version)
  texture.clearUpdateRanges()
  characters[700].play('Sway')
  stage.animate(0.2)
  drawCalls(scene, camera)
  // Its 60 texels lie in one row, or across two.
  expect([1, 2]).toContain(texture.updateRanges.length)
})

test.each([
  ['moves', ({ object }) => (object.position.z += 0.5)],
  ['turns', ({ object }) => (object.rotation.y += 0.5)],
  ['is tinted', (_, body) => (body.material.color.b = 0.25)],
  ['glows', (_, body) => (body.material.emissive.g = 0.25)],
  ['fades', (_, body) => (body.material.opacity = 0.25)],
  ['morphs', (character) => (character.part('Head').morphTargetInfluences[0] = 0.25)],
])('a character that only %s is uploaded, once', (_, change) => {
  const { characters, scene } = cast(3)
  const body = characters[1].part('Body')
  ownMaterial(body)
  const version = () => drawCalls(scene, camera)[0].mesh.shading.uniforms.crowdRecords.value.version
  const before = version()
  change(characters[1], body)
  expect([version(), version()]).toEqual([before + 1, before + 1])
})

test('poses go on being uploaded in a scene whose matrices are not updated', () => {
  const { characters, scene } = cast(1, rope(2))
  characters[0].play('Sway')
  const texture = drawCalls(scene, camera)[0].mesh.shading.uniforms.crowdRecords.value
  const { version } = texture
  stage.animate(0.1)
  pass(scene, camera)
  expect(texture.version).toBe(version + 1)
})

test.each([
  ['its vertices', (character) => character.vertexPositions()],
  ['its bounds', (character) => character.object.getObjectByName('Body').boundingSphere],
  ['its matrices', (character) => [...character.object.getObjectByName('Body').skeleton.boneMatrices]],
  [
    'its bone texture, once a mesh draws itself',
    ({ object }) => {
      const { skeleton } = object.getObjectByName('Body')
      skeleton.update()
      return [...skeleton.boneTexture.image.data]
    },
  ],
])('after long in a batch, a character gives %s as one outside does', (_, read) => {
  const { characters, scene } = cast(1)
  const pair = [characters[0], stage.spawn(characters[0].model)]
  for (const each of pair) each.play('Sway')
  for (let frame = 0; frame < 50; frame++) {
    stage.animate(frame / 60)
    drawCalls(scene, camera)
  }
  expect(read(pair[0])).toEqual(read(pair[1]))
})

test('its memory goes with its last character', () => {
  const bytes = kernelInfo().bytesInUse
  const { drawn } = cast(30, puppet(), { levels: [{ model: simplePuppet(), distance: 21 }] })
  drawn()
  stage.dispose()
  expect(kernelInfo().bytesInUse).toBe(bytes)
})

test('each character is drawn at the level for its distance from each camera', () => {
  const levels = [
    { model: simplePuppet(), distance: 50 },
    { model: simplePuppet(), distance: 30 },
  ]
  const { characters, drawn, batch } = cast(6, puppet(), { levels })
  for (const [i, z] of [0, -15, -20, -35, -40, -45].entries()) characters[i].object.position.set(0, 0, z)
  characters[5].part('Head').visible = false
  expect(drawn()).toEqual({
    ...ALL(1),
    ...{ "Body''": [2], "Head''": [2], "Pennant''": [2] },
    ...{ "Body'": [3], "Head'": [2], "Pennant'": [3] },
  })
  expect(drawn(Object.assign(camera.clone(), { zoom: 2 }))).toMatchObject({ Body: [4], "Body''": [2] })
  // What is drawn by itself has no simpler form.
  characters[5].part('Body').material = new THREE.ShaderMaterial()
  expect(drawn()).toMatchObject({ Body: [1, 1], Collar: [2], "Body'": [2] })
  expect(batch.clone(false).levels).toEqual(levels)
  batch.levels = []
  expect(drawn().Collar).toEqual([6])
})

test('a level is for the model that it replaces, and says so when it meets another', () => {
  const warnings = []
  setLogger((message) => warnings.push(message))
  onTestFinished(() => setLogger())
  const [model, other] = [puppet(), rope(2)]
  const { batch, drawn } = cast(2, model, {
    levels: [{ model: simplePuppet(), distance: 1, replaces: model }],
  })
  batch.add(stage.spawn(other).object)
  expect(drawn()).toMatchObject({ "Body'": [2], undefined: [1] })
  expect(warnings).toEqual([])
  batch.levels = [{ ...batch.levels[0], replaces: undefined }]
  expect(drawn()).toMatchObject({ "Body'": [2], undefined: [1] })
  expect(warnings).toEqual([expect.stringMatching(/lacks: .*Root.*"replaces"/)])
  expect(() => new Batch({ levels: [{ model, distance: -1 }] })).toThrow(/distance is -1/)
})
