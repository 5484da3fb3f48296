import { expect, test } from 'vitest'
import { corpusResolver, corpusTest, readCorpus } from '../../support/corpus'
import { fuzz, FUZZ_TIMEOUT } from '../../support/fuzz'
import { fileOf, mendChecksums, objectsOf, section } from './container'
import { sampler } from './samples'

const name = 'damaged.m3g'
const frame = (objects: Uint8Array) => fileOf(section(objects))

test.each([
  ['a file', sampler().bytes(), undefined],
  ['a packed file, with its checksums mended', sampler().bytes({ packed: true }), mendChecksums],
  ['the objects of a file', objectsOf(sampler().bytes()), frame],
])(
  'damage to %s ends in a model or a SinewError',
  async (_, bytes, prepare) => {
    const { errors, wrapped } = await fuzz(bytes, { name, prepare, cases: 150 })
    expect(errors).toBeGreaterThan(0)
    expect(wrapped).toEqual([])
  },
  FUZZ_TIMEOUT,
)

corpusTest(
  'damage to the objects of a real file gets past the checksums, and ends in a model or a SinewError',
  async () => {
    const resolve = corpusResolver('m3g/robot.m3g')
    const objects = objectsOf(readCorpus('m3g/robot.m3g'))
    const { models, errors, wrapped } = await fuzz(objects, { name, resolve, prepare: frame })
    expect(Math.min(models, errors)).toBeGreaterThan(0)
    expect(wrapped).toEqual([])
  },
  FUZZ_TIMEOUT,
)
