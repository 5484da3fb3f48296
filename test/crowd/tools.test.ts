import { Clip, setLogger, Stage, toModel } from 'react-three-sinew/three'
import * as THREE from 'three'
import { Box3, Group, Matrix4, Vector3 } from 'three'
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { puppetSource, rope, stockCopy } from './figures'
import { expectNear } from './readers'

const source = puppetSource()
const model = toModel(source)
const PLACES = [
  new Matrix4().makeRotationY(0.7).setPosition(10, 0, 3),
  new Matrix4().makeScale(2, 2, 2).setPosition(20, 1, 0),
]
// The flag is hidden from 1 on.
const TIMES = Float32Array.of(0.25, 1.5)
const corners = (box) => [...box.min, ...box.max]
const boxOf = (object, precise = true) => new Box3().setFromObject(object, precise)

/** The same two figures as a crowd and in stock three, each under a group that is turned and moved. */
function twins(mode) {
  const stage = new Stage()
  onTestFinished(() => stage.dispose())
  const crowd = stage.spawnCrowd(model, 2, { mode })
  PLACES.forEach((place, i) => crowd.setMatrixAt(i, place))
  crowd.play('Sway', { time: TIMES })
  const stock = new Group().add(...PLACES.map((place, i) => stockCopy(source, 'Sway', TIMES[i], place)))
  for (const root of [crowd.object, stock]) root.rotateZ(0.4).translateX(5).updateMatrixWorld(true)
  return { stage, crowd, stock }
}

/** The world positions of the vertices of the shown meshes of a name. */
function vertices(root, name) {
  const numbers = []
  root.updateMatrixWorld(true)
  root.traverseVisible((mesh) => {
    for (let i = 0; mesh.name === name && i < mesh.geometry.attributes.position.count; i++)
      numbers.push(...mesh.getVertexPosition(i, new Vector3()).applyMatrix4(mesh.matrixWorld))
  })
  return numbers
}

describe.each(['posed', 'sampled'])('a %s crowd', (mode) => {
  test("has the precise box of three's skinned meshes, and a rough one that is close round it", () => {
    const { crowd, stock } = twins(mode)
    expectNear(corners(boxOf(crowd.object)), corners(boxOf(stock)))
    const rough = boxOf(crowd.object, false)
    expect(rough.clone().expandByScalar(1e-4).containsBox(boxOf(stock))).toBe(true)
    for (const root of [crowd.object, stock]) root.rotateZ(-0.4).updateMatrixWorld(true)
    expect(boxOf(stock).expandByScalar(1.2).containsBox(boxOf(crowd.object, false))).toBe(true)
  })

  test('is measured with a prop that came since the last frame, and while a modifier could take it anywhere', () => {
    const { crowd, stock } = twins(mode)
    const hat = new THREE.Mesh(new THREE.BoxGeometry()).translateY(3)
    crowd.bone('Top').add(hat)
    if (mode === 'posed') crowd.addModifier({ apply() {} })
    for (const copy of stock.children) copy.getObjectByName('Top').add(hat.clone())
    expectNear(corners(boxOf(crowd.object)), corners(boxOf(stock)))
    expect(boxOf(stock).expandByScalar(5).containsBox(boxOf(crowd.object, false))).toBe(true)
  })

  test('is cloned and serialised as plain meshes of what it shows', () => {
    const { stage, crowd, stock } = twins(mode)
    const copies = [crowd.object.clone(), new THREE.ObjectLoader().parse(crowd.object.toJSON())]
    stage.dispose()
    for (const copy of copies)
      for (const name of ['Body', 'Collar', 'Head', 'Flag'])
        expectNear(vertices(copy, name), vertices(stock, name))
    // Mirrored faces stay the right way out.
    const flag = copies[0].getObjectByName('Flag')
    const centre = boxOf(flag).getCenter(new Vector3())
    const ray = new THREE.Raycaster(centre.clone().setZ(50), new Vector3(0, 0, -1))
    const [hit, expected] = [flag, stock.getObjectByName('Flag')].map((mesh) => ray.intersectObject(mesh)[0])
    expectNear(hit.point, expected.point)
  })
})

test("a copy keeps the instances' colours, and leaves the model's material alone", () => {
  const { crowd } = twins('posed')
  crowd.setColorAt(1, new THREE.Color(0.5, 1, 0.25))
  const { geometry, material } = crowd.part('Collar').clone()
  const { array } = geometry.attributes.color
  expect([...array.slice(0, 3), ...array.slice(-3)]).toEqual([1, 1, 1, 0.5, 1, 0.25])
  expect([material.vertexColors, source.scene.getObjectByName('Collar').material.vertexColors]).toEqual([
    true,
    false,
  ])
})

test('a copy that would be too large is refused', () => {
  const { crowd } = twins('sampled')
  crowd.count = 50_000
  expect(() => crowd.object.clone()).toThrow(/over 4000000 vertices. Make another crowd/)
})

test('GLTFExporter is told to take a clone, and exports that', async () => {
  const { crowd, stock } = twins('posed')
  vi.stubGlobal(
    'FileReader',
    class {
      async readAsDataURL() {
        await Promise.resolve()
        this.onloadend()
      }
    },
  )
  vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => void (vi.unstubAllGlobals(), vi.restoreAllMocks()))
  expect(Object.keys(crowd.meshes[0].geometry.userData)).toEqual([])
  await expect(new GLTFExporter().parseAsync(crowd.object)).rejects.toThrow(/Export crowd.object.clone\(\)/)
  const { meshes, nodes, accessors } = await new GLTFExporter().parseAsync(crowd.object.clone())
  const body = meshes[nodes.find(({ name }) => name === 'Body').mesh].primitives[0]
  expect(accessors[body.attributes.POSITION].count).toBe(vertices(stock, 'Body').length / 3)
  expect(Object.keys(body.attributes)).not.toContain('JOINTS_0')
})

test("its material follows the model's after three has drawn each side in turn", () => {
  const stage = new Stage()
  const figure = rope(2)
  const { material } = stage.spawnCrowd(figure, 1).meshes[0]
  const original = figure.scene.children[1].material
  original.side = THREE.DoubleSide
  for (const side of [THREE.BackSide, THREE.FrontSide, THREE.DoubleSide]) {
    material.side = side
    expect([material.side, original.side]).toEqual([side, THREE.DoubleSide])
  }
  material.uniformsNeedUpdate = false
  Object.assign(original, { side: THREE.BackSide, uniformsNeedUpdate: true })
  expect([material.side, material.uniformsNeedUpdate]).toEqual([THREE.BackSide, true])
  stage.dispose()
})

test('its version of a material is freed with that material', () => {
  const mesh = twins('posed').crowd.part('Body')
  const own = (mesh.material = new THREE.MeshBasicMaterial())
  const freed = vi.fn()
  mesh.material.addEventListener('dispose', freed)
  own.dispose()
  expect(freed).toHaveBeenCalledOnce()
})

test.each([
  [68, []],
  [600, [expect.stringMatching(/"Long" lasts 600 seconds.* 6\.8 frames a second .* up to 68 seconds/)]],
])('a sampled clip of %i seconds warns if it is thinned', (duration, expected) => {
  const warnings = []
  setLogger((message) => warnings.push(message))
  onTestFinished(() => setLogger())
  const stage = new Stage()
  const sequence = { times: [0, duration], values: [0, 0, 0, 1, 0, 0] }
  const clip = new Clip({ name: 'Long', channels: [{ target: 'Link0', property: 'position', sequence }] })
  stage.spawnCrowd(rope(2), 1, { mode: 'sampled' }).play(clip)
  stage.animate(0)
  expect(warnings).toEqual(expected)
  stage.dispose()
})
