import { existsSync, readFileSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { parseMDL, parseMDX } from 'war3-model'
import { corpusFolder, listCorpus } from '../scripts/corpus.js'
import { ribbons } from '../test/formats/m3g/samples'
import { enlarge, toMdl, toMdx } from '../test/formats/mdx/write-model'
import { writeRibbon } from '../test/formats/ogre/write-binary'
import { strip } from '../test/formats/x/samples'
import { writeX } from '../test/formats/x/write-x'

/** A model's file, and those that it refers to. */
export interface ModelFile {
  name: string
  bytes: Uint8Array
  resolve?: (path: string) => Uint8Array | undefined
}

export const readCorpus = (path: string): Uint8Array => new Uint8Array(readFileSync(join(corpusFolder, path)))

/** Reads each neighbour once, so that the disk is not timed. */
function corpusFile(path: string): ModelFile {
  const read = new Map<string, Uint8Array | undefined>()
  const resolve = (name: string): Uint8Array | undefined => {
    const beside = join(dirname(path), name)
    if (!read.has(name))
      read.set(name, existsSync(join(corpusFolder, beside)) ? readCorpus(beside) : undefined)
    return read.get(name)
  }
  return { name: basename(path), bytes: readCorpus(path), resolve }
}

/** The corpus's largest file of each format, counting text and binary forms apart where their endings differ. */
export function largestFiles(): ModelFile[] {
  const sizeOf = (path: string): number => statSync(join(corpusFolder, path)).size
  const paths = (listCorpus() as string[]).sort((a, b) => sizeOf(b) - sizeOf(a))
  return ['.m3g', '.mesh', '.mesh.xml', '.mdx', '.mdl', '.x']
    .flatMap((ending) => paths.find((path) => path.toLowerCase().endsWith(ending)) ?? [])
    .map(corpusFile)
}

const puppets = (count: number): ReturnType<typeof enlarge> =>
  enlarge(parseMDL(readFileSync('test/formats/mdx/puppet.mdl', 'utf8')), count)

const stripOf = (size: number): ReturnType<typeof strip> =>
  strip({ bones: 20, rowsPerBone: 40 * size, keysPerBone: 50 * size })

/** For each format, what writes a skinned, animated model whose bytes grow in step with `size`. */
export const WRITERS: Record<string, (size: number) => ModelFile> = {
  M3G: (size) => ({ name: 'ribbons.m3g', bytes: ribbons(4 * size).bytes() }),
  Ogre(size) {
    const { mesh, skeleton } = writeRibbon(size / 2)
    return {
      name: 'ribbon.mesh',
      bytes: mesh,
      resolve: (path) => (path === 'ribbon.skeleton' ? skeleton : undefined),
    }
  },
  MDX: (size) => ({ name: 'puppets.mdx', bytes: toMdx(puppets(20 * size)) }),
  // By way of MDX, which fills in the extents that the text writer needs.
  MDL: (size) => ({ name: 'puppets.mdl', bytes: toMdl(parseMDX(toMdx(puppets(20 * size)).buffer)) }),
  'Text .x': (size) => ({ name: 'strip.x', bytes: writeX(stripOf(size), 'txt') }),
  'Binary .x': (size) => ({ name: 'strip.x', bytes: writeX(stripOf(size), 'bin') }),
}
