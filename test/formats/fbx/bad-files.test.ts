import { zlibSync } from 'fflate'
import { expect, test } from 'vitest'
import { failure, silenceWarnings } from '../../loading/outcome'
import { concat, encode } from '../../loading/write-gltf'
import { corpusTest, readCorpus } from '../../support/corpus'
import { fuzz, FUZZ_TIMEOUT } from '../../support/fuzz'
import { FbxFile, line, open, type Curve } from './fbx-file'
import { flag } from './samples'

silenceWarnings()

test.each([
  ['a: 0,30,0', 'a: 0,30', /^corrupt-file: .*"KeyValueFloat" at line \d+ has 2 of its 3 numbers/],
  ['a: 0,30,0', 'a: 0,,0', /^corrupt-file: .*"KeyValueFloat" at line \d+ has "" for number 2/],
  ['a: 0,30,0', 'a: 0,1.#INF,0', /^corrupt-file: .*AnimationCurve at line \d+ has NaN .* key 1/],
  ['*3 {\n\ta: 0,30,0', '*2 {\n\ta: 0,30', /^corrupt-file: .*line \d+ has 3 key times and 2 values/],
  ['*3 {\n\ta: 0,30,0', '*4000000000 {\n\ta: 0,30', /^corrupt-file: .*2 of its 4000000000 numbers/],
  ['a: 0,23093079000,', 'a: 0,-5,', /^invalid-keys: .*key 1 of the AnimationCurve at line \d+/],
  [
    '"A", 1, 2, 1',
    '"A", 1, nan, 1',
    /^corrupt-file: .*Model "Pole" at line \d+ has "Lcl Scaling" of 1, NaN, 1/,
  ],
  ['a: 1,1,0.5,0.25', 'a: 1,1,0.5,1e999', /^corrupt-file: .*Deformer at line \d+ has a weight of Infinity/],
  ['Order: 2', 'Order: 5000', /^corrupt-file: .*line \d+ has order 5000/],
  ['Order: 2', 'Order: 2 3', /^corrupt-file: .*line \d+ makes no sense here: Order: 2 3/],
  ['Objects:', '}\nObjects:', /^corrupt-file: .*line 8 makes no sense/],
  [/"Pole[^]*|"Model::Pole[^]*/, '"Mod', /^truncated-file: .*inside the record "Objects"/],
])('a fault at %j is refused with its place', async (found, replacement, message) => {
  expect(await failure(open(flag().text().replace(found, replacement)))).toMatch(message)
})

test('a binary file cut anywhere before its footer says that it is truncated', async () => {
  const bytes = flag().binary()
  for (let length = 20; length < bytes.length - 180; length += 97) {
    expect(await failure(open(bytes.subarray(0, length)))).toMatch(/^truncated-file: "test.fbx"/)
  }
})

/** A binary file whose one mesh has a packed list of `count` coordinates. */
function withVertices(count: number, packed: Uint8Array) {
  const file = new FbxFile()
  // The packed bytes take the place of a list of the same size.
  const room = new Array<number>(3 * Math.ceil(packed.length / 24)).fill(7)
  file.mesh('Mesh', {}, 0n, file.geometry([], room))
  const bytes = file.binary()
  const heading = new Uint8Array(Uint32Array.of(count, 1, room.length * 8).buffer)
  bytes.set(concat(heading, packed), Buffer.from(bytes).indexOf('Verticesd') + 9)
  return bytes
}

test('a packed list that is larger than it says, or says that it is past the limit, is refused', async () => {
  const packed = zlibSync(new Uint8Array(4_000_000))
  expect(await failure(open(withVertices(9, packed)))).toMatch(
    /^corrupt-file: .*"Vertices".*longer than the 72 bytes/,
  )
  expect(await failure(open(withVertices(2 ** 30, packed)))).toMatch(/^limit-exceeded/)
})

test('a take that would come to too many keys is refused', async () => {
  const file = new FbxFile()
  const flicker: Curve = { ...line(0, 0, 0.001, 1), after: ['R', -1] }
  file.animate(file.layer(file.stack('Year', 0, 3e7)), file.node('Bone'), 'Lcl Translation', { X: flicker })
  expect(await failure(open(file))).toMatch(/^limit-exceeded: .*takes of "test.fbx"/)
})

test('records and nodes nested past the limit are refused, and nodes up to it play', async () => {
  expect(await failure(open(`FBXHeaderExtension: {${'A: {'.repeat(3000)}`))).toMatch(
    /^limit-exceeded: .*nesting/,
  )
  function chain(length: number) {
    const file = new FbxFile()
    const root = file.node('Root')
    for (let i = 1, last = root; i < length; i++) last = file.node(`Link${i}`, { InheritType: 0 }, last)
    file.animate(
      file.layer(),
      root,
      'Lcl Scaling',
      Object.fromEntries([...'XYZ'].map((axis) => [axis, line(0, 1, 1, 2)])),
    )
    return open(file)
  }
  expect((await chain(2000)).boneNames).toHaveLength(2000)
  expect(await failure(chain(2100))).toMatch(/^limit-exceeded: .*nesting/)
})

test('a record may have any name', async () => {
  await open(flag().text().replace('Objects:', '__proto__: {\npolluted: 1\n}\nObjects:'))
  expect({}).not.toHaveProperty('polluted')
})

async function expectNamedFaults(bytes: Uint8Array, cases: number) {
  const { models, errors, wrapped } = await fuzz(bytes, { cases })
  expect(Math.min(models, errors)).toBeGreaterThan(0)
  expect(wrapped).toEqual([])
}

test.each([
  ['text', encode(flag().text())],
  ['binary', flag().binary()],
  ['packed binary', flag().binary({ packed: true, version: 7500 })],
])(
  'damaged %s ends in a model or in a fault that the reader names',
  (_, bytes) => expectNamedFaults(bytes, 300),
  FUZZ_TIMEOUT,
)

corpusTest.each([
  'authored/maya_anim_layers_over_7500_ascii.fbx',
  'authored/maya_extrapolate_cube_7700_ascii.fbx',
  'authored/blender440_shape_weight_anim_7400_binary.fbx',
  'fbx/huesitos.fbx',
])(
  'damaged copies of %s end in the same way',
  (path) => expectNamedFaults(readCorpus(path), 60),
  FUZZ_TIMEOUT,
)
