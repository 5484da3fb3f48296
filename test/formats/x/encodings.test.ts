import { expect, test } from 'vitest'
import { expectClose, poseX, readX } from './open-x'
import { strip } from './samples'
import { compressX, ENCODINGS, writeX } from './write-x'

const FORMS = ENCODINGS.flatMap((encoding) => [32, 64].map((bits) => ({ encoding, bits })))

test.each(FORMS)('an animated $encoding file with $bits-bit floats plays', async ({ encoding, bits }) => {
  const objects = strip({ bones: 2, rowsPerBone: 500, keysPerBone: 801 })
  expect(writeX(objects, 'bin').length).toBeGreaterThan(3 * 32_768)
  const [points] = (await poseX(writeX(objects, encoding, bits), 1)).vertexPositions()
  // The first bone puts the second at (-1, 0); the last vertex, (1, 0.998) from there, has turned by half.
  expectClose(points.subarray(-3), [-2, -0.998, 0])
})

test.each([{ blockSize: 100 }, { blockSize: 100, flushOnly: true }])(
  'blocks of %o unpack',
  async (options) => {
    const plain = writeX(strip({ bones: 5 }))
    expect(await readX(compressX(plain, options))).toEqual(await readX(plain))
  },
)

test('padding after a binary or compressed file is passed over', async () => {
  for (const encoding of ENCODINGS) {
    const bytes = writeX(strip(), encoding)
    expect(await readX(Uint8Array.from([...bytes, 0, 0, 0, 0, 0, 0, 0]))).toEqual(await readX(bytes))
  }
})

const clean = new TextDecoder().decode(writeX(strip()))
const inBody = (change: (body: string) => string) => clean.slice(0, 17) + change(clean.slice(17))

test.each(
  Object.entries({
    CRLF: clean.replaceAll('\n', '\r\n'),
    'CR and comments': clean.replaceAll('\n', ' // a { "b\r'),
    'hash comments': clean.replaceAll(';\n', ';# 1; 2; }\n'),
    'comments against words': inBody((body) => body.replaceAll(' {\n', '// c\n{//d\n')),
    'a BOM': `\ufeff${clean}`,
    'comments before the header': `\ufeff\n// Exported\n${clean}`,
    'no-break spaces': inBody((body) => body.replaceAll(' ', '\u00a0').replaceAll(',', ',\u00a0')),
    'one line': clean.replaceAll('\n', ' '),
    'no spaces at braces': inBody((body) => body.replace(/\s*([{}])\s*/g, '$1')),
    'doubled separators': clean.replaceAll(';', ';;,').replaceAll('}', '};'),
    'no separators': clean.replace(/[;,]/g, ' '),
    'no decimal points': clean.replaceAll('.000000', ''),
    exponents: clean.replace(/-?\d\.\d+/g, (value) => Number(value).toExponential().toUpperCase()),
    'many digits': clean.replace(/\.\d+/g, '$&00000000000000'),
    'bare points and plus signs': clean.replaceAll(',0.', ',+.').replaceAll('1.000000', '1.'),
    'NaN for zero': clean.replaceAll(',0.000000,', ',1.#QNAN0,').replaceAll(',0.000000;', ',-1.#IND00;'),
    'nan for zero': clean.replaceAll(',0.000000,', ',-nan(ind),').replaceAll(',0.000000;', ',inf;'),
    'types in upper case': inBody((body) => body.replace(/^[A-Z]\w+/gm, (type) => type.toUpperCase())),
    GUIDs: clean.replace(/(\{|\{ paint)(\s)(?!bone|paint)/g, '$1 <3d82ab46-62da-11cf-ab39-0020af71e433>$2'),
    'unknown objects': clean.replaceAll(
      '\nMeshNormals',
      '\nExtra e { TRUE; "}"; Inner { 1; } }\nMeshNormals',
    ),
    'template definitions': inBody((body) => `template Mesh { DWORD n; array Vector v[n]; [...] }\n${body}`),
    'a brace too many and an end-of-file mark': `${clean}}\n\x1a`,
  }),
)('text with %s gives the same model', async (_, text) => {
  expect(text).not.toBe(clean)
  expect(await readX(new TextEncoder().encode(text))).toEqual(await readX(writeX(strip())))
})

test.each(['Bip01 L Hand', '01-arm.L', '7', 'nan', 'Größe', '__proto__', 'Line#2'])(
  'a frame may be named %s',
  async (name) => {
    const { nodes, clips } = await readX(
      `Frame ${name} {} AnimationSet { Animation { {${name}} AnimationKey { 2;1;0;3;1,2,3;;; } } }`,
    )
    expect(nodes[0].name).toBe(name)
    expect(clips).toMatchObject([{ channels: [{ target: 0 }] }])
  },
)

test('names in a legacy code page stay apart', async () => {
  const text =
    'xof 0303txt 0032 Frame \xe4 {} Frame \xf6 {} Animation { {\xf6} AnimationKey { 2;1;0;3;1,2,3;;; } }'
  const { clips } = await readX(new Uint8Array(Buffer.from(text, 'latin1')))
  expect(clips).toMatchObject([{ channels: [{ target: 1 }] }])
})
