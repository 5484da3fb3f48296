import { describe, expect, test } from 'vitest'
import { parseModel } from '../../../src/three/loading/parse-model'
import { FORMS, open, PUPPET } from './open'
import { encode, toMdx, triangle } from './write-model'

const refusal = (code: string, message: RegExp) => ({
  name: 'SinewError',
  code,
  message: expect.stringMatching(message),
})

describe('MDL as people save it', () => {
  test.each<[string, (text: string) => string]>([
    ['a BOM and a blank line first', (text) => `\ufeff\n${text}`],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR and comments', (text) => text.replaceAll('\n', ' // a "note" }\r')],
    ['block comments', (text) => text.replaceAll('{', '/* { \n */ { /**/')],
    ['one line', (text) => text.replaceAll('\n', ' ')],
    ['braces on their own lines', (text) => text.replaceAll(' {\n', '\n{\n')],
    ['no commas at line ends', (text) => text.replaceAll(',\n', '\n')],
    ['commas after blocks', (text) => text.replaceAll('}\n', '},\n')],
    ['other spellings of numbers', (text) => text.replaceAll(' 0.', ' .').replaceAll(' 20,', ' +2.0E+001,')],
    ['stale key counts', (text) => text.replaceAll('Rotation 3', 'Rotation 2')],
    [
      'an unknown block and flag',
      (text) => `${text.replace('Material {', 'Material { TwoSided,')}Sound { A { } }`,
    ],
    [
      'extents that are not numbers',
      (text) => text.replace('MaterialID', 'BoundsRadius -1.#IND,\nMaterialID'),
    ],
    ['more pivots than nodes', (text) => text.replace(/(PivotPoints[^]*?)\n\}/, '$1 { 1, 1, 1 }, }')],
    ['no object ids', (text) => text.replace(/ObjectId \d,/g, '')],
    ['padding at the end', (text) => `${text}\x1a\0\0`],
  ])('%s changes nothing', async (_, change) => {
    expect(change(PUPPET)).not.toBe(PUPPET)
    const [changed, clean] = [await open(change(PUPPET)), await open(PUPPET)]
    expect([changed.nodes, changed.clips]).toEqual([clean.nodes, clean.clips])
  })

  test('slashes and braces in a name stay text', async () => {
    const { nodes } = await open(triangle({ nodes: 'Bone "a // {b}, /* c" { ObjectId 0, }' }))
    expect(nodes[0].name).toBe('a // {b}, /* c')
  })

  test('one DontInherit may list several parts', async () => {
    const more = 'Light "Lamp" { ObjectId 1, Parent 0, DontInherit { Rotation, Scaling }, }'
    const { nodes } = await open(triangle({ more, pivots: '{ 0, 0, 0 }, { 0, 0, 0 },' }))
    expect(nodes[1].ignores).toEqual(['rotation', 'scale'])
  })
})

describe.each(FORMS)('damaged %s', (_, save) => {
  test.each([
    ['{ 0, 1, 2 }', '{ 0, 1, 3 }', /"unit".*geoset 0.*vertex 3/],
    ['MaterialID 0', 'MaterialID 4', /geoset 0.*material 4/],
    ['TextureID 1', 'TextureID 2', /layer 1 of material 0.*texture 2/],
    ['Matrices { 0 }', 'Matrices { 40 }', /geoset 0.*node 40/],
    ['GlobalSeqId 0', 'GlobalSeqId 1', /"Global".*global sequence 1/],
    ['GeosetId 0', 'GeosetId 5', /geoset animation 0.*geoset 5/],
    ['Parent 3', 'Parent 30', /"Hand Ref".*node 30/],
    ['2000: 0.25', '2000: 1e999', /alpha of geoset 0.*2000 holds Infinity/],
  ])('%s as %s is refused, with the place', async (good, bad, message) => {
    await expect(open(save(PUPPET.replace(good, bad)))).rejects.toMatchObject(
      refusal('corrupt-file', message),
    )
  })

  test('a file cut anywhere before the end of its pivots is refused', async () => {
    const bytes = save(triangle().trimEnd().concat(' '))
    for (let length = 0; length < bytes.length - 1; length++) {
      await expect(open(bytes.subarray(0, length)), `${length} bytes`).rejects.toMatchObject({
        name: 'SinewError',
      })
    }
  })

  test('sequences that all overlap cannot multiply the keys without limit', async () => {
    const keys = Array.from({ length: 3000 }, (_, frame) => `${frame}: 1,`).join('')
    const sequences = 'Anim "A" { Interval { 0, 3000 }, }'.repeat(400)
    const more = `GeosetAnim { Alpha 3000 { Linear, ${keys} } GeosetId 0, }`
    await expect(open(save(triangle({ sequences, more })))).rejects.toMatchObject({ code: 'limit-exceeded' })
  })

  test("another game's version is named", async () => {
    await expect(open(save(triangle({ version: 1300 })))).rejects.toMatchObject(
      refusal('unsupported', /1300/),
    )
  })
})

test.each([
  ['Vertices 3', 'Vertices 900000000', /line 43.*900000000/],
  ['Vertices 3', 'Vertices 4', /line 43.*counts 4 and lists 3/],
  ['{ 0, 0.5 }', '{ 0, 0,5 }', /line 56.*3 numbers instead of 2/],
  ['Alpha 0.5', 'Alpha 0,5', /line 38.*5 stands where a keyword should/],
  ['{ 0, 1, 2 }', '{ 0, 1, 65538 }', /line 63.*65538/],
  ['\t\tLinear,\n\t\t1000', '\t\tHermite,\n\t\t1000', /line 79/],
])('MDL with %j as %j names the line', async (good, bad, message) => {
  await expect(open(PUPPET.replace(good, bad))).rejects.toMatchObject(refusal('corrupt-file', message))
})

test('a cycle of parents is refused, with one of its nodes', async () => {
  const bytes = encode(PUPPET.replace('ObjectId 0,', 'ObjectId 0, Parent 2,'))
  await expect(parseModel(bytes, { name: 'unit' })).rejects.toMatchObject({
    code: 'invalid-rig',
    message: expect.stringMatching(/Bone "\w+" of "unit" is its own ancestor/),
  })
})

test('MDL that nests without end is refused', async () => {
  await expect(open(encode(`Version ${'{'.repeat(1e5)}`))).rejects.toMatchObject({ code: 'limit-exceeded' })
})

test.each([
  ['a chunk size that points backwards', 'MODL', 4, -8, 'truncated-file', /chunk "MODL"/],
  ['a vertex count past the end', 'VRTX', 4, 0x7fffffff, 'truncated-file', /geoset 0/],
  ['a key count past the end', 'KGTR', 4, 0x7fffffff, 'truncated-file', /node 0 of chunk "BONE"/],
  ['an event count past the end', 'KEVT', 4, 0x7fffffff, 'truncated-file', /chunk "EVTS"/],
  ['a huge matrix group', 'MTGC', 8, 30_000_000, 'corrupt-file', /matrix groups need 30000005/],
  ['a huge node id', 'BONE', 92, 0x7fffffff, 'limit-exceeded', /id of node 0/],
  ['two nodes with one id', 'BONE', 92, 1, 'corrupt-file', /another node has its id, 1/],
])('MDX with %s is refused', async (_, tag, offset, value, code, message) => {
  const bytes = Buffer.from(toMdx(PUPPET))
  bytes.writeInt32LE(value, bytes.indexOf(tag) + offset)
  await expect(open(bytes)).rejects.toMatchObject(refusal(code, message))
})
