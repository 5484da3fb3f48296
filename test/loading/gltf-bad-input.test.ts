import { expect, test } from 'vitest'
import { parseModel } from '../../src/three/loading/parse-model'
import { failure, silenceWarnings } from './outcome'
import { encode, GltfWriter } from './write-gltf'

silenceWarnings()
const open = (bytes: Uint8Array) => parseModel(bytes, { name: 'hero.glb' })
const chain = (length: number) =>
  Array.from({ length }, (_, i) => ({ children: i + 1 < length ? [i + 1] : [] }))

function skin(file: GltfWriter, joints: number[]) {
  file.json.nodes = [{ mesh: 0, skin: 0, children: [1] }, { name: 'Joint' }]
  file.json.skins = [{ joints: [1] }]
  file.primitive.attributes.JOINTS_0 = file.accessor(
    new Uint8Array([...joints, ...joints, ...joints]),
    'VEC4',
  )
  file.primitive.attributes.WEIGHTS_0 = file.accessor([1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0], 'VEC4')
}

const FAULTS: [string, (file: GltfWriter) => unknown, RegExp][] = [
  [
    'a cycle of parents',
    ({ json }) =>
      (json.nodes = [
        { name: 'A', children: [1] },
        { name: 'B', children: [0] },
      ]),
    /^invalid-rig: .*own ancestor/,
  ],
  [
    'a cycle below a root',
    ({ json }) => (json.nodes = [{ children: [1] }, { children: [2] }, { children: [1] }]),
    /^corrupt-file: .*cycle/,
  ],
  [
    'a child out of range',
    ({ json }) => (json.nodes[0].children = [9]),
    /^corrupt-file: .*"Triangle" refers to nodes\[9\]/,
  ],
  ['nesting past the limit', ({ json }) => (json.nodes = chain(2049)), /^limit-exceeded: The nesting/],
  [
    'nodes past the limit',
    ({ json }) => (json.nodes = Array(16_385).fill({})),
    /^limit-exceeded: The number of nodes/,
  ],
  [
    'a count larger than its view',
    ({ json }) => (json.accessors[0].count = 2 ** 31),
    /^corrupt-file: .*accessor 0 has 2147483648/,
  ],
  [
    'a huge accessor of zeros',
    ({ json }) => (json.accessors[0] = { type: 'VEC3', componentType: 5126, count: 1e9 }),
    /^limit-exceeded/,
  ],
  [
    'a view past its buffer',
    ({ json }) => (json.bufferViews[0].byteLength = 4000),
    /^truncated-file: .*36 of the 4000 bytes/,
  ],
  [
    'meshopt data that unpacks past the limit',
    ({ json }) =>
      (json.bufferViews[0].extensions = {
        EXT_meshopt_compression: { buffer: 0, byteLength: 36, byteStride: 12, count: 1e8 },
      }),
    /^limit-exceeded: The unpacked size/,
  ],
  [
    'a face out of range',
    (file) => (file.primitive.indices = file.accessor(Uint16Array.of(0, 1, 3))),
    /^corrupt-file: .*vertex 3, but only 3/,
  ],
  ['a joint out of range', (file) => skin(file, [5, 0, 0, 0]), /^corrupt-file: .*joint 5, but only 1/],
  [
    'a position of NaN',
    (file) => file.binary.fill(255, 12, 16),
    /^corrupt-file: .*not a finite number at vertex 1/,
  ],
  [
    'keys out of order',
    (file) =>
      file.animate({ node: 0, path: 'scale' }, file.accessor([1, 1, 1, 2, 2, 2], 'VEC3'), { times: [1, 0] }),
    /^invalid-keys: .*hero\.glb.*out of order/,
  ],
  [
    'keys of the wrong size',
    (file) => file.animate({ node: 0, path: 'rotation' }, file.accessor([1, 1, 1, 2, 2, 2], 'VEC3')),
    /^corrupt-file: .*6 numbers for 2 keys/,
  ],
  [
    'nothing in it',
    ({ json }) => Object.assign(json, { nodes: [], scenes: [] }),
    /^corrupt-file: "hero.glb" is empty/,
  ],
  ['version 1', ({ json }) => (json.asset.version = '1.0'), /^unsupported: .*version 1\.0/],
  ['a list that is not one', ({ json }) => (json.meshes = 7), /^corrupt-file: "hero.glb" is damaged/],
  [
    'Draco and no decoder',
    ({ json }) => (json.extensionsUsed = ['KHR_draco_mesh_compression']),
    /^unsupported: .*Draco.*decoders\.draco/,
  ],
]

test.each(FAULTS)('a file with %s is refused with the cause', async (_, spoil, message) => {
  const file = new GltfWriter()
  spoil(file)
  expect(await failure(open(file.glb()))).toMatch(message)
})

test('a file cut short anywhere says that it is truncated', async () => {
  const file = new GltfWriter()
  for (const bytes of [file.glb(), encode(file.text())]) {
    for (let length = 4; length < bytes.length; length++) {
      expect(await failure(open(bytes.subarray(0, length))), `${length} bytes`).toMatch(
        /^truncated-file: "hero.glb"/,
      )
    }
  }
})

test('nesting at the limit loads', async () => {
  const file = new GltfWriter()
  file.json.nodes = chain(2047)
  expect((await open(file.glb())).rig.size).toBe(2048)
})

test('a joint out of range that has no weight is harmless', async () => {
  const file = new GltfWriter()
  skin(file, [0, 255, 255, 255])
  expect((await open(file.glb())).warnings).toEqual([])
})

test('a model that draws nothing, a missing texture and an unknown required extension each warn', async () => {
  const file = new GltfWriter()
  file.primitive.material = 0
  Object.assign(file.json, {
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: 'skin.png' }],
    extensionsRequired: ['ACME_magic'],
  })
  expect((await open(file.glb())).warnings).toEqual([
    expect.stringMatching(/"skin.png" of "hero.glb" is missing/),
    expect.stringMatching(/requires the extension ACME_magic/),
  ])
  file.json.nodes = [{ name: 'Empty' }]
  expect((await open(file.glb())).warnings).toContainEqual(expect.stringMatching(/draws nothing/))
})
