import { expect, test } from 'vitest'
import { decodeBlp } from '../../../src/formats/mdx/blp'
import { corpusTest, readCorpus } from '../../support/corpus'

/** A 2 x 2 BLP1 whose pixels are all palette entry 0, which is orange. */
function paletted(alphaBits: number, alpha: number[]) {
  const header = Buffer.alloc(156 + 1024)
  header.write('BLP1')
  ;[1, alphaBits, 2, 2].forEach((value, i) => header.writeUInt32LE(value, 4 + 4 * i))
  header.writeUInt32LE(header.length, 28)
  header.writeUInt32LE(4 + alpha.length, 92)
  header.set([0, 128, 255], 156)
  return Buffer.concat([header, Buffer.alloc(4), Buffer.from(alpha)])
}

test.each([
  [0, [], [255, 255, 255, 255]],
  [1, [0b0011], [255, 255, 0, 0]],
  [4, [0xf0, 0x51], [0, 255, 17, 85]],
  [8, [1, 2, 3, 4], [1, 2, 3, 4]],
])('a palette with %i bits of alpha', (bits, packed, alphas) => {
  const { pixels } = decodeBlp(paletted(bits, packed), 'skin.blp')
  expect([...pixels]).toEqual(alphas.flatMap((alpha) => [255, 128, 0, alpha]))
})

test('more pixels than the file could hold are refused', () => {
  const bytes = paletted(0, [])
  bytes.writeUInt32LE(4000, 12)
  expect(() => decodeBlp(bytes, 'skin.blp')).toThrow('4000 x 2')
})

corpusTest("a JPEG is decoded, unless its own header claims a size that it can't have", () => {
  const bytes = Buffer.from(readCorpus('mdx/Textures/Dodo.blp'))
  expect(decodeBlp(bytes, 'Dodo.blp')).toMatchObject({ width: 256, height: 256 })
  expect(() => decodeBlp(bytes.subarray(0, 5000), 'Dodo.blp')).toThrow('cut short')
  // Here the shared header ends with the frame marker, so each level begins with a length, a precision and its size.
  const level = bytes.readUInt32LE(28)
  expect(() => decodeBlp(bytes.fill(255, level + 3, level + 7), 'Dodo.blp')).toThrow('65535 x 65535')
})
