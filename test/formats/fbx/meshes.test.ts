import type { Line, Mesh, MeshPhongMaterial } from 'three'
import { expect, test } from 'vitest'
import { expectNumbers, silenceWarnings } from '../../loading/outcome'
import { FbxFile, line, open } from './fbx-file'
import { element, flag } from './samples'

silenceWarnings()

const meshOf = async (file: FbxFile) => (await open(file)).scene.getObjectByProperty('isMesh', true) as Mesh

test('attributes follow their corners, points and polygons into triangles', async () => {
  const { geometry, material } = await meshOf(flag())
  const { position, uv, normal, color } = geometry.attributes
  expect(position.count).toBe(9)
  expectNumbers(uv.array.slice(-6), [0, 0, 1, 1, 0, 0])
  expectNumbers(normal.array.slice(-3), [0, 0, 1])
  expect(color.getX(8)).toBeCloseTo(((0.5 + 0.055) / 1.055) ** 2.4)
  expect(geometry.groups).toEqual([
    { start: 0, count: 6, materialIndex: 1 },
    { start: 6, count: 3, materialIndex: 0 },
  ])
  expect(material).toMatchObject([{ name: 'Red', vertexColors: true }, { name: 'Blue' }])
})

test('a concave polygon keeps its area, and loose edges are dropped', async () => {
  const file = new FbxFile()
  const dart = [0, 0, 0, 4, 0, 0, 1, 1, 0, 0, 4, 0]
  file.mesh('Dart', {}, 0n, file.geometry([], dart, [1, 2, 3, ~0, 0, ~1]))
  const { array } = (await meshOf(file)).geometry.attributes.position
  const areaAt = (i: number) =>
    ((array[i + 3] - array[i]) * (array[i + 7] - array[i + 1]) -
      (array[i + 6] - array[i]) * (array[i + 4] - array[i + 1])) /
    2
  expect([array.length, areaAt(0), areaAt(9)]).toEqual([18, 2, 2])
  expect((await open(file)).warnings).toEqual([expect.stringMatching(/loose edges.*"Dart"/)])
})

test('a mesh that uses one of its several materials is drawn with that one', async () => {
  const file = new FbxFile()
  const mesh = file.mesh(
    'Mesh',
    {},
    0n,
    file.geometry([element('Material', 'AllSame', ['Materials', [Int32Array.of(1)]])]),
  )
  for (const name of ['Spare', 'Used']) file.connect(file.add('Material', name, ''), mesh)
  expect(((await meshOf(file)).material as MeshPhongMaterial).name).toBe('Used')
})

test('a NURBS curve is a line', async () => {
  const { array } = ((await open(flag())).scene.getObjectByName('Rope') as Line).geometry.attributes.position
  expectNumbers([...array.slice(0, 3), ...array.slice(-3)], [0, 0, 0, 0, 3, 0])
})

test('lights and cameras take their settings', async () => {
  const file = new FbxFile()
  const spot = { LightType: 2, Intensity: 250, OuterAngle: 45, InnerAngle: 9, Color: [1, 0, 0] }
  file.connect(file.add('NodeAttribute', '', 'Light', spot), file.node('Spot', {}, 0n, 'Light'))
  const lens = { FieldOfView: 30, AspectWidth: 4, AspectHeight: 2 }
  file.connect(file.add('NodeAttribute', '', 'Camera', lens), file.node('Eye', {}, 0n, 'Camera'))
  expect((await open(file)).scene.children).toMatchObject([
    { isSpotLight: true, intensity: 2.5, angle: Math.PI / 4, penumbra: 0.8, color: { g: 0 } },
    { isPerspectiveCamera: true, fov: 30, aspect: 2 },
  ])
})

test('what is left out is named, once for each kind', async () => {
  const file = new FbxFile()
  const [layer, geometry] = [file.layer(), file.geometry()]
  const mesh = file.mesh('Sail', {}, 0n, geometry)
  file.connect(file.add('Deformer', '', 'VertexCacheDeformer'), geometry)
  file.connect(file.add('Geometry', '', 'NurbsSurface'), file.node('Hull', {}, 0n, 'NurbsSurface'))
  for (let i = 0; i < 7; i++) file.add('Constraint', `Aim${i}`, 'Aim')
  file.animate(layer, mesh, 'Wetness', { Wetness: line(0, 0, 1, 1) })
  file.animate(layer, mesh, 'Still', { Still: line(0, 1, 1, 1) })
  expect((await open(file)).warnings).toEqual([
    expect.stringMatching(/vertex caches.*: "Sail"\.$/),
    expect.stringMatching(/NURBS surfaces.*: "Hull"\.$/),
    expect.stringMatching(/constraints.*"Aim4" and 2 more\.$/),
    expect.stringMatching(/is not played: Wetness of "Sail"\.$/),
  ])
})
