import { Color, SRGBColorSpace } from 'three'
import { expect, test } from 'vitest'
import { expectClose, readX } from './open-x'
import { CORNERS, faces, material, materialList, mesh, triangle } from './samples'
import { floats, object, reference, writeX, type XObject } from './write-x'

const SQUARE = [...CORNERS, [1, 1, 1]]
const HALVES = [
  [0, 1, 2],
  [2, 1, 3],
]
const RED = material('red', [1, 0, 0, 1])
const linear = (r: number, g: number, b: number) => new Color().setRGB(r, g, b, SRGBColorSpace).toArray()
const bits = (...values: number[]) => [...new Uint32Array(Float32Array.from(values).buffer)]
const first = async (...objects: XObject[]) => (await readX(objects)).meshes[0]

test('polygons become counter-clockwise fans, and points and lines are left out', async () => {
  const { positions, indices } = await first(mesh('', SQUARE, [[0], [0, 1, 3, 2], [1, 2], []]))
  expectClose(positions, [0, 0, -1, 0, 1, -1, 1, 0, -1, 1, 1, -1])
  expect([...indices]).toEqual([0, 3, 1, 0, 2, 3])
})

test('a mesh of more than 65,535 vertices keeps its indices', async () => {
  const points = Array.from({ length: 66_000 }, (_, i) => [i, i % 2, 0])
  const { meshes } = await readX(writeX([mesh('', points, [points.map((_, i) => i)])], 'bin'))
  expect([...meshes[0].indices.subarray(-3)]).toEqual([0, 65_999, 65_998])
})

test('a vertex is repeated for each of its normals', async () => {
  const normals = object(
    'MeshNormals',
    2,
    floats(0, 0, -1, 1, 0, 0),
    faces([
      [0, 0, 0],
      [1, 1, 1],
    ]),
  )
  const uvs = object('MeshTextureCoords', 4, floats(0, 0, 0, 0.25, 1, 0, 1, 1))
  const split = await first(mesh('', SQUARE, HALVES, normals, uvs))
  expect([...split.indices]).toEqual([0, 3, 1, 4, 5, 2])
  expectClose(split.normals, [0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0])
  expectClose(split.uvs, [0, 0, 0, 0.25, 0, 0.25, 1, 0, 1, 0, 1, 1])
})

test('normals with no faces are per vertex', async () => {
  const { normals } = await first(
    triangle('', object('MeshNormals', 3, floats(1, 0, 0, 0, 1, 0, 0, 0, 1), 0)),
  )
  expectClose(normals, [1, 0, 0, 0, 1, 0, 0, 0, -1])
})

test('normals and texture coordinates that do not fit are left out, with a warning', async () => {
  const misfits = [object('MeshNormals', 1, floats(0, 1, 0), 0), object('MeshTextureCoords', 1, floats(0, 0))]
  const { meshes, warnings } = await readX([triangle('', ...misfits)])
  expect(meshes[0]).toMatchObject({ normals: undefined, uvs: undefined })
  expect(warnings).toEqual([
    expect.stringContaining('normals'),
    expect.stringContaining('texture coordinates'),
  ])
})

test('vertex colours go by index, and replace the colour of the material', async () => {
  const colors = object('MeshVertexColors', 2, 2, floats(0.5, 0, 1, 1), 0, floats(0, 1, 0, 1))
  const painted = await first(triangle('', colors, materialList([0], RED)))
  expectClose(painted.colors, [0, 1, 0, 1, 1, 1, ...linear(0.5, 0, 1)])
  expectClose(painted.material.color, [1, 1, 1])
})

const packed = (lead: number[]) =>
  [0, 1, 2].flatMap((i) => [...lead, ...bits(0, 0, -1), 0xff0000ff, ...bits(i, 0.5)])

test.each(
  Object.entries({
    DeclData: object(
      'DeclData',
      4,
      [2, 0, 6, 0, 2, 0, 3, 0, 4, 0, 10, 0, 1, 0, 5, 0],
      27,
      packed(bits(1, 0, 0)),
    ),
    FVFData: object('FVFData', 0x152, 18, packed([])),
    'FVFData with positions': object('FVFData', 0x152, 27, packed(bits(7, 7, 7))),
  }),
)('%s gives normals, colours and texture coordinates', async (_, data) => {
  const { normals, colors, uvs } = await first(triangle('', data))
  expectClose(normals, [0, 0, 1, 0, 0, 1, 0, 0, 1])
  expectClose(colors, [0, 0, 1, 0, 0, 1, 0, 0, 1])
  expectClose(uvs, [0, 0.5, 1, 0.5, 2, 0.5])
})

test('a mesh is split by material, and a short list repeats its last entry', async () => {
  const list = materialList(
    [0, 1],
    reference('red'),
    material('blue', [0, 0, 1, 1]),
    material('unused', [0, 0, 0, 1]),
  )
  const { meshes } = await readX([
    mesh('', SQUARE, [...HALVES, [0, 1, 3]], list),
    triangle('', materialList([], reference('red'))),
    RED,
  ])
  expect(meshes.map(({ material, indices }) => `${material.name} ${indices.length}`)).toEqual([
    'red 3',
    'blue 6',
    'red 3',
  ])
  expect(meshes[2].material).toBe(meshes[0].material)
})

test('colours become linear, and alpha is opacity', async () => {
  const glass = object('Material', floats(0.5, 0.2, 1, 0.25, 30, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6))
  const { material } = await first(triangle('', materialList([0], glass)))
  expectClose(material.color, linear(0.5, 0.2, 1))
  expectClose(material.specular, linear(0.1, 0.2, 0.3))
  expectClose(material.emissive, linear(0.4, 0.5, 0.6))
  expect(material).toMatchObject({ opacity: 0.25, shininess: 30 })
})

const textured = (path: string, rgba = [1, 1, 1, 1]) =>
  triangle('', materialList([0], material('', rgba, object('TextureFileName', path))))

test('a texture is fetched by its path, and shows even on clear black', async () => {
  const bytes = Uint8Array.of(1, 2, 3)
  const { meshes } = await readX([textured('maps\\\\skin.png', [0, 0, 0, 0])], { 'maps\\skin.png': bytes })
  expect(meshes[0].material).toMatchObject({ map: { image: { bytes } }, color: [1, 1, 1], opacity: 1 })
})

test('a missing texture or material gives a plain one and a warning', async () => {
  const file = [
    textured('lost.png'),
    textured('lost.png'),
    textured(''),
    triangle('', materialList([0], reference('gone'))),
  ]
  const { meshes, warnings } = await readX(file)
  expect(meshes.map(({ material }) => material.map)).toEqual(Array(4).fill(undefined))
  expect(warnings).toEqual([expect.stringContaining('"gone"'), expect.stringContaining('"lost.png"')])
})
