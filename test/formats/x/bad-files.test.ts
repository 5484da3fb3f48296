import { expect, test } from 'vitest'
import { fuzz, FUZZ_TIMEOUT } from '../../support/fuzz'
import { readX } from './open-x'
import {
  animation,
  CORNERS,
  faces,
  frame,
  keys,
  material,
  materialList,
  mesh,
  skinWeights,
  strip,
  translation,
  triangle,
} from './samples'
import { compressX, ENCODINGS, floats, object, reference, writeX } from './write-x'

const refusal = (code: string, ...parts: string[]) => ({
  code,
  message: expect.toSatisfy((message: string) =>
    ['"test.x"', ...parts].every((part) => message.includes(part)),
  ),
})
const range = (length: number) => Array.from({ length }, (_, i) => i)

test.each<[string, Parameters<typeof readX>[0]]>([
  ['line 2, in Mesh "m": it counts 4000000000 vertices', 'Mesh m { 4000000000; 0;0;0; }'],
  [
    'byte 16, in Mesh "m": index 3 is not one of the 3 vertices',
    writeX([mesh('m', CORNERS, [[0, 1, 3]])], 'bin'),
  ],
  [
    'index 1 is not one of the 1 normals',
    [triangle('', object('MeshNormals', 1, floats(0, 1, 0), faces([[0, 0, 1]])))],
  ],
  ['index 1 is not one of the 1 materials', [triangle('', materialList([1], material('', [1, 1, 1, 1])))]],
  ['in SkinWeights: index 9', [triangle('', skinWeights('a', [9], [1]))]],
  ['need 9 words', [triangle('', object('DeclData', 1, [2, 0, 3, 0], 1, 0))]],
  ['key 0 of "a" has 3 values, not 4', [animation('a', keys(0, [0, 1, 0, 0]))]],
  ['index 5 is not one of the 5 key types', [animation('a', keys(5))]],
  ['decimals are written with commas', `Frame { FrameTransformMatrix { ${'1,000000;'.repeat(16)} } }`],
  ['line 3, in Mesh: "1.2.3" is neither', 'Mesh {\n1; 1.2.3; 0; 0; 0; }'],
  ['"stray" is neither', 'Frame a { }\nstray\nFrame b { }'],
  ['in Frame "a": its references form a cycle', 'Frame a { {b} } Frame b { {a} }'],
  ['in Frame "b": its references form a cycle', 'Frame a { Frame b { {b} } }'],
  ['no frames, faces or animation', 'template Mesh { DWORD n; }'],
])('a damaged file is refused: %s', async (cause, input) => {
  await expect(readX(input)).rejects.toMatchObject(refusal('corrupt-file', cause))
})

test.each(ENCODINGS)('a %s file that is cut short says so', async (encoding) => {
  const bytes = writeX(
    [frame('a', translation(), triangle('m', object('Unknown', 'text', 1), reference('b')))],
    encoding,
  )
  for (let end = 20; end < bytes.length - 1; end++) {
    await expect(readX(bytes.subarray(0, end))).rejects.toMatchObject(refusal('truncated-file'))
  }
})

test('an unknown encoding is named', async () => {
  await expect(readX(new TextEncoder().encode('xof 0303cmp 0032'))).rejects.toMatchObject(
    refusal('unsupported', 'cmp'),
  )
})

test.each([
  { at: 18, value: 0x4000, code: 'limit-exceeded', cause: 'unpacked size' },
  { at: 20, value: 0xffff, code: 'corrupt-file', cause: 'does not unpack to the 65535' },
  { at: 22, value: 4, code: 'corrupt-file', cause: '2 bytes cannot unpack' },
  { at: 24, value: 0, code: 'corrupt-file', cause: '"CK"' },
  { at: 26, value: 0xffff, code: 'corrupt-file', cause: 'block 1: it does not unpack' },
])('a compressed file is refused: $cause', async ({ at, value, code, cause }) => {
  const bytes = writeX(strip({ bones: 5 }), 'tzip')
  new DataView(bytes.buffer).setUint16(at, value, true)
  await expect(readX(bytes)).rejects.toMatchObject(refusal(code, cause))
})

test('blocks that add up past the limit are refused, whatever the header states', async () => {
  const packed = compressX(new TextEncoder().encode(`xof 0303txt 0032${' '.repeat(32_768)}`))
  const bomb = Buffer.concat([packed, ...Array(16_384).fill(packed.subarray(20))])
  await expect(readX(bomb)).rejects.toMatchObject(refusal('limit-exceeded', 'unpacked size'))
})

const manyBones = `Mesh m { 1;0,0,0; 1;3;0,0,0; ${`SkinWeights { "f"; 0; ${translation()}; }`.repeat(600)} }`
const longAnimation = `Animation a { {f} AnimationKey { 2; 2000; ${'0;3;0,0,0;;,'.repeat(2000)} } }`

test.each([
  ['nesting of frames', 'Frame {'.repeat(2049) + '}'.repeat(2049)],
  [
    'nesting of frames',
    range(2049)
      .map((i) => `Frame f${i} { ${i < 2048 ? `{f${i + 1}}` : ''} }`)
      .join(''),
  ],
  ['nesting in', 'Mesh {'.repeat(100_000)],
  ['number of frames', 'Frame {}'.repeat(16_385)],
  [
    'number of nodes',
    range(40)
      .map((i) => `Frame f${i} { {f${i + 1}} {f${i + 1}} }`)
      .join(''),
  ],
  ['bones summed', `Frame f { ${'{m}'.repeat(600)} } ${manyBones}`],
  ['references repeat', longAnimation + 'AnimationSet { {a} }'.repeat(2000)],
])('a file past the limit on the %s is refused (%#)', async (what, text) => {
  await expect(readX(text)).rejects.toMatchObject(refusal('limit-exceeded', what))
})

test('frames may nest right up to the limit', async () => {
  expect((await readX('Frame {'.repeat(2048) + '}'.repeat(2048))).nodes).toHaveLength(2048)
})

const everything = [
  ...strip(),
  frame(
    'prop',
    [1, 0.5, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1],
    reference('strip'),
    triangle(
      '',
      object('MeshVertexColors', 1, 0, floats(1, 0, 0, 1)),
      object('DeclData', 1, [4, 0, 10, 0], 3, [1, 2, 3]),
      object('FVFData', 0x102, 6, range(6)),
      materialList([0], material('', [1, 1, 1, 1], object('TextureFilename', 'a.png'))),
    ),
  ),
  object('AnimationSet', animation('bone1', keys(4, [0, ...translation()], [9, ...translation(1)]))),
]

test.each(ENCODINGS)(
  'damage to a %s file ends in a model or a SinewError',
  async (encoding) => {
    const { errors, wrapped } = await fuzz(writeX(everything, encoding), { name: 'test.x', cases: 100 })
    expect(errors).toBeGreaterThan(0)
    expect(wrapped).toEqual([])
  },
  FUZZ_TIMEOUT,
)
