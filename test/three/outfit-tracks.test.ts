import { Bone, BoxGeometry, Group, Mesh, MeshBasicMaterial, type Object3D } from 'three'
import { expect, onTestFinished, test } from 'vitest'
import { Clip, setLogger, Stage, toModel, wear } from 'react-three-sinew/three'
import { boneModel, boneScene, ramp } from '../support/one-bone'

const meshesOf = (root: Object3D) =>
  root.getObjectsByProperty('isMesh', true) as Mesh<BoxGeometry, MeshBasicMaterial>[]
const keys = (...values: number[]) => ({ times: [0, 1], values })

function shirt() {
  const scene = boneScene(['bone'])
  const [mesh] = meshesOf(scene)
  mesh.geometry.morphAttributes.position = [mesh.geometry.attributes.position]
  Object.assign(mesh, { name: 'Shirt', morphTargetDictionary: { puff: 0 }, morphTargetInfluences: [0] })
  mesh.material = new MeshBasicMaterial({ color: 'black' })
  return toModel({ scene })
}

function helmet(scaleX = 2) {
  const mesh = Object.assign(new Mesh(new BoxGeometry(), new MeshBasicMaterial()), { name: 'Helmet' })
  mesh.position.set(0, 3, 0)
  mesh.scale.x = scaleX
  const holder = new Group().add(mesh).translateX(1)
  const floor = Object.assign(new Mesh(new BoxGeometry()), { name: 'Floor' })
  return toModel({ scene: new Group().add(Object.assign(new Bone(), { name: 'bone' }).add(holder), floor) })
}

function dressed(outfit = shirt()) {
  const stage = new Stage()
  const hero = stage.spawn(boneModel(['bone']))
  return { stage, hero, outfit, takeOff: wear(hero, outfit) }
}

function listen() {
  const said: string[] = []
  setLogger((message) => said.push(message))
  onTestFinished(() => setLogger())
  return said
}

test("a track names a worn mesh, and changes that character's alone", () => {
  const said = listen()
  const { stage, hero, outfit } = dressed()
  hero.addTrack({ target: 'Shirt', property: 'material.color', sequence: keys(0, 0, 0, 1, 0, 0) })
  hero.addTrack({ target: 'Shirt', property: 'alpha', sequence: keys(1, 0) })
  hero.play(new Clip({ channels: [{ target: 'Shirt', property: 'morph.puff', sequence: keys(0, 2) }] }))
  stage.animate(0.25)
  expect(hero.part('Shirt')).toMatchObject({
    material: { color: { r: 0.25 }, opacity: 0.75, transparent: true },
    morphTargetInfluences: [0.5],
  })
  expect(meshesOf(outfit.scene)[0].material).toMatchObject({ color: { r: 0 }, opacity: 1 })
  expect(said).toEqual([])
})

test('tracks and blends go on with the next outfit that has the name', () => {
  const { stage, hero, takeOff } = dressed()
  hero.addTrack({ target: 'Shirt', property: 'visible', sequence: keys(0, 0) })
  hero.blendPoses({ puff: 0.5 })
  takeOff()
  stage.animate(0.1)
  wear(hero, shirt())
  stage.animate(0.2)
  expect(hero.part('Shirt')).toMatchObject({ visible: false, morphTargetInfluences: [0.5] })
})

test('a worn mesh has no transform to animate, and a wrong name still throws', () => {
  const { hero } = dressed()
  const sequence = keys(0, 0, 0, 1, 1, 1)
  expect(() => hero.addTrack({ target: 'Shirt', property: 'position', sequence })).toThrow(
    /"Shirt" has no property "position"/,
  )
  expect(() => hero.addTrack({ target: 'Skirt', property: 'material.color', sequence })).toThrow(
    /no bone "Skirt"/,
  )
})

test('a rigid mesh rides on its bone, on a character and in a crowd, and one on no bone is named', () => {
  const said = listen()
  const { stage, hero, outfit } = dressed(helmet())
  const crowd = stage.spawnCrowd(hero.model, 1)
  wear(crowd.skeleton, outfit)
  for (const each of [hero, crowd]) each.play(ramp)
  stage.animate(0.5)
  // The bone is at x = 5, its holder 1 further, and the first corner of the box at (0.5, 0.5, 0.5) before scaling.
  expect([...hero.vertexPositions()[1].slice(0, 3)]).toEqual([7, 3.5, 0.5])
  expect([...meshesOf(crowd.object)[1].geometry.clone().attributes.position.array.slice(0, 3)]).toEqual([
    7, 3.5, 0.5,
  ])
  expect(said).toEqual([expect.stringMatching(/not worn.*: Floor/)])
})

test('a mirrored rigid mesh keeps its faces outward', () => {
  listen()
  const cornersOf = (scale: number) => [
    ...(dressed(helmet(scale)).hero.part('Helmet') as Mesh).geometry.index!.array.slice(0, 3),
  ]
  expect(cornersOf(-1)).toEqual(cornersOf(1).reverse())
})

test("a worn mesh's alpha blends during and after a fade of the whole, and leaves it opaque again", () => {
  const { stage, hero } = dressed()
  const times = [0, 1, 2, 3]
  hero.addTrack({ property: 'alpha', sequence: { times, values: [0.5, 1, 1, 1] } })
  hero.addTrack({ target: 'Shirt', property: 'alpha', sequence: { times, values: [1, 0.5, 1, 1] } })
  const looksAt = (time: number) => {
    stage.animate(time)
    const { opacity, transparent } = (hero.part('Shirt') as Mesh).material as MeshBasicMaterial
    return [opacity, transparent]
  }
  expect([0, 0.5, 1, 1.5, 2.5].map(looksAt)).toEqual([
    [0.5, true],
    [0.75 * 0.75, true],
    [0.5, true],
    [0.75, true],
    [1, false],
  ])
})

test.each(['alpha', 'material.opacity'])(
  "a track on %s that comes during a fade of the whole sets out from the material's own opacity",
  (property) => {
    const { stage, hero } = dressed()
    const fade = hero.addTrack({ property: 'alpha', sequence: keys(0.5, 0.5) })
    stage.animate(0.1)
    const track = hero.addTrack({ target: 'Shirt', property, sequence: keys(0.5, 0.5) })
    stage.animate(0.2)
    expect(hero.part('Shirt')).toMatchObject({ material: { opacity: 0.25 } })
    for (const each of [fade, track]) each.remove()
    stage.animate(0.3)
    expect(hero.part('Shirt')).toMatchObject({ material: { opacity: 1, transparent: false } })
  },
)

test('a material that the program makes transparent after a fade stays so', () => {
  const { stage, hero } = dressed()
  hero.addTrack({ property: 'alpha', sequence: { times: [0, 1, 2], values: [0.5, 1, 1] } })
  for (const time of [0, 1]) stage.animate(time)
  const material = (hero.part('Shirt') as Mesh).material as MeshBasicMaterial
  material.transparent = true
  stage.animate(1.5)
  expect(material.transparent).toBe(true)
})

test("a worn mesh's material is not compiled again on each frame of a fade of the whole", () => {
  const { stage, hero } = dressed()
  hero.addTrack({ property: 'alpha', sequence: keys(0.5, 0.25) })
  hero.addTrack({ target: 'Shirt', property: 'alpha', sequence: keys(1, 1) })
  stage.animate(0.1)
  const material = (hero.part('Shirt') as Mesh).material as MeshBasicMaterial
  const { version } = material
  stage.animate(0.2)
  expect(material.version).toBe(version)
})
