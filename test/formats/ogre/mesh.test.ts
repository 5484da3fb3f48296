import { expect, test } from 'vitest'
import { expectNear, FIXTURES, readData, toText, TRIANGLE } from './samples'
import { writeMesh, writeSkeleton, type GeometrySpec, type MeshSpec } from './write-binary'

const VERSIONS = ['1.30', '1.40', '1.41', '1.8', '1.100']
const skeleton = writeSkeleton({
  bones: ['a', 'b', 'c', 'd', 'e'].map((name) => ({ name })),
  animations: [{ name: 'Both', length: 1, tracks: [{ bone: 0, keys: [{ time: 0 }] }] }],
})
const readMesh = (spec: MeshSpec) => readData('a.mesh', { 'a.mesh': writeMesh(spec), 'a.skeleton': skeleton })
const triangle = { geometry: TRIANGLE, indices: [0, 1, 2] }

const CONVERTED = VERSIONS.flatMap((version) => [`arm-${version}-little.mesh`, `arm-${version}-big.mesh`])
test.each(['arm.mesh.xml', ...CONVERTED])('%s holds what its source says', async (name) => {
  const { meshes, nodes, poses, sample, warnings } = await readData(name, FIXTURES)
  const [sleeve, flag] = meshes
  expect(warnings).toEqual([])
  expect(nodes.filter((node) => node.mesh).map((node) => node.name)).toEqual(['sleeve', 'flag'])
  expectNear(sleeve.positions, [0, 1, 0, 1, 1, 0, 0, 2, 0.5, 1, 2, 0.5, 0, 3, 0, 1, 3, 0])
  expectNear(sleeve.indices, [0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5])
  expectNear(sleeve.normals?.subarray(15), [0, 0, 1])
  expectNear(sleeve.uvs, [0, 0, 1, 0, 0, 0.5, 1, 0.5, 0, 1, 1, 1])
  // 0.2 in sRGB is 0.0331 in linear light.
  expectNear(sleeve.colors?.subarray(0, 4), [1, 0.0331, 0, 0.6], 1e-4)
  expectNear(sleeve.skin?.weights.subarray(12, 16), [0.75, 0.25, 0, 0])
  expectNear(sleeve.skin?.indices.subarray(12, 14), [2, 1])
  expectNear(sleeve.morphs?.[0].positions.subarray(3, 12), [0, 0, 0, 0, 0, 2, 0, 0, 0])
  expectNear(flag.morphs?.[1].positions, [0, 0, 5, 0, 0, 5, 0, 0, 5])
  expect(flag.skin).toBeUndefined()
  expect(Object.keys(poses!)).toEqual(['bulge'])
  expectNear([...sample('Pump', 'morph.0', 0.5), ...sample('Pump', 'snapshot', 0.5)], [0.25, 0.25])
})

test.each<[string, (text: string) => string]>([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['a BOM', (text) => `\uFEFF${text}`],
  [
    'a declaration after a blank line',
    (text) => `\n<?xml version="1.0"?>\n<!DOCTYPE mesh SYSTEM "a.dtd">\n${text}`,
  ],
  ['comments', (text) => `<!-- é -->${text.replaceAll('<vertex>', '<!-- <vertex> --><vertex>')}`],
  [
    'single quotes and padded numbers',
    (text) => text.replace(/ x="(.)"/g, ' x=" $1e+000 "').replaceAll('"', "'"),
  ],
  ['a wrong vertexcount', (text) => text.replace('vertexcount="6"', 'vertexcount="4000000000"')],
])('XML with %s reads like the clean file', async (_, change) => {
  const files = { ...FIXTURES, changed: change(toText(FIXTURES['arm.mesh.xml'])) }
  const options = { materials: ['arm.material'] }
  expect((await readData('changed', files, options)).nodes).toEqual(
    (await readData('arm.mesh.xml', files)).nodes,
  )
})

test('a normal that an exporter wrote as NaN becomes zero', async () => {
  const text = toText(FIXTURES['arm.mesh.xml']).replace(
    '<normal x="0" y="0" z="1"',
    '<normal x="-1.#IND" y="nan" z="1"',
  )
  expectNear((await readData('a', { ...FIXTURES, a: text })).meshes[0].normals?.subarray(0, 3), [0, 0, 1])
})

test('a submesh keeps only the shared vertices that it uses, with their bones and poses', async () => {
  const { meshes, poses } = await readMesh({
    shared: {
      positions: [9, 9, 9, ...TRIANGLE.positions],
      assignments: [
        [3, 2, 1],
        [0, 1, 1],
      ],
    },
    submeshes: [{ indices: [3, 1, 2] }, { indices: [0, 1, 2], wide: true }],
    skeleton: 'a.skeleton',
    poses: [{ name: 'up', target: 0, vertices: [[3, 0, 7, 0]] }],
  })
  expectNear(meshes[0].positions, TRIANGLE.positions)
  expectNear(meshes[0].indices, [2, 0, 1])
  expect(meshes[0].skin?.indices[8]).toBe(2)
  expectNear(meshes[0].morphs?.[0].positions, [0, 0, 0, 0, 0, 0, 0, 7, 0])
  expect(poses?.up.morphs).toEqual([5, 6].map((node) => ({ node, morph: 0, weight: 1 })))
})

test('strips, fans and unindexed vertices become triangles, and lines give a warning', async () => {
  const geometry = { positions: [...TRIANGLE.positions, 1, 1, 0] }
  const submeshes = [5, 6, 2].map((operation) => ({ geometry, indices: [0, 1, 2, 3], operation }))
  const { meshes, warnings } = await readMesh({ submeshes: [...submeshes, { geometry, indices: [] }] })
  expect(meshes.map((mesh) => [...mesh.indices])).toEqual([
    [0, 1, 2, 2, 1, 3],
    [0, 1, 2, 0, 2, 3],
    [0, 1, 2],
  ])
  expect(warnings).toEqual([expect.stringContaining('submesh 2 is left out: it is drawn as line_list')])
})

test('a strip in XML gives one vertex for each face after the first', async () => {
  const faces = '<faces><face v1="0" v2="1" v3="2"/><face v1="3"/></faces>'
  const text = toText(FIXTURES['arm.mesh.xml'])
    .replace(/<faces count="4">[^]*?<\/faces>/, faces)
    .replace('material="Arm"', 'operationtype="triangle_strip"')
  expectNear((await readData('a', { ...FIXTURES, a: text })).meshes[0].indices, [0, 1, 2, 2, 1, 3])
})

test.each<[string, number, number[], number[]]>([
  ['half floats', 37, [0x3c00, 0xb800], [1, -0.5]],
  ['normalised shorts', 31, [32767, 0x8000], [1, -1]],
  ['normalised unsigned shorts', 33, [65535, 13107], [1, 0.2]],
  ['shorts', 6, [3, 0xffff], [3, -1]],
])('UVs may be %s', async (_, type, words, expected) => {
  const geometry: GeometrySpec = { ...TRIANGLE, extra: { semantic: 7, type, words: [...words, 0, 0, 0, 0] } }
  for (const bigEndian of [false, true]) {
    const { meshes } = await readMesh({ bigEndian, submeshes: [{ ...triangle, geometry }] })
    expectNear(meshes[0].uvs?.subarray(0, 2), expected)
  }
})

test('a vertex keeps its four heaviest bones, and one with none follows the lowest bone in use', async () => {
  const assignments = [2, 1, 3, 4, 11].map((weight, i): [number, number, number] => [0, 1 + (i % 4), weight])
  const geometry = { ...TRIANGLE, assignments }
  const { skin } = (await readMesh({ submeshes: [{ ...triangle, geometry }], skeleton: 'a.skeleton' }))
    .meshes[0]
  expectNear(skin?.weights.slice(0, 4).sort(), [0.1, 0.15, 0.2, 0.55])
  expect([skin?.indices[4], skin?.weights[4]]).toEqual([1, 1])
})

test.each([false, true])('pose and morph normals become offsets (big-endian %s)', async (bigEndian) => {
  const normals = [0, 0, 1, 0, 0, 1, 0, 0, 1]
  const snapshots = [
    { time: 0, positions: [0, 0, 2, 1, 0, 0, 0, 1, 0], normals: [0, 1, 0, ...normals.slice(3)] },
  ]
  const { meshes } = await readMesh({
    bigEndian,
    submeshes: [{ ...triangle, geometry: { ...TRIANGLE, normals } }],
    poses: [{ name: 'p', target: 1, vertices: [[1, 0, 0, 3, 1, 0, 0]] }],
    animations: [{ name: 'M', length: 0, tracks: [{ target: 1, snapshots }] }],
  })
  const [pose, snapshot] = meshes[0].morphs!
  expectNear(pose.normals, [0, 0, 0, 1, 0, -1, 0, 0, 0])
  expectNear(snapshot.positions, [0, 0, 2, 0, 0, 0, 0, 0, 0])
  expectNear(snapshot.normals, [0, 1, -1, 0, 0, 0, 0, 0, 0])
})

test('a pose is 0 at the keys that leave it out, and a base keyframe is taken off', async () => {
  const mixes = [[], [0.5], [], [], [1], []].map((values, time) => ({
    time,
    poses: values.map((influence): [number, number] => [0, influence]),
  }))
  const { sample } = await readMesh({
    submeshes: [triangle],
    poses: [{ name: 'p', target: 1, vertices: [] }],
    animations: [
      { name: 'A', length: 5, tracks: [{ target: 1, mixes }] },
      { name: 'B', length: 5, base: ['A', 0.5], tracks: [{ target: 1, mixes }] },
    ],
  })
  const values = [0, 0.5, 1.5, 2.5, 3.5, 4, 5].map((time) => sample('A', 'morph.0', time)[0])
  expectNear(values, [0, 0.25, 0.25, 0, 0.5, 1, 0])
  expectNear(sample('B', 'morph.0', 4), [0.75])
})

test("a mesh's and a skeleton's animation of one name are one clip", async () => {
  const { clips } = await readMesh({
    submeshes: [triangle],
    skeleton: 'a.skeleton',
    animations: [{ name: 'Both', length: 3, tracks: [{ target: 1, snapshots: [{ time: 0, ...TRIANGLE }] }] }],
  })
  expect(clips.map(({ name, duration }) => [name, duration])).toEqual([['Both', 3]])
  expect(clips[0].channels.map(({ property }) => property)).toEqual([
    'position',
    'quaternion',
    'scale',
    'snapshot',
  ])
})

test('a pose may have any name, or none', async () => {
  const poses = ['__proto__', ''].map((name) => ({ name, target: 1, vertices: [] }))
  expect(Object.keys((await readMesh({ submeshes: [triangle], poses })).poses!)).toEqual([
    '__proto__',
    'pose_1',
  ])
})
