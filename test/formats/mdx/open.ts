import { readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { Clip } from '../../../src/core/clip'
import type { Sequence } from '../../../src/core/curves/sequence'
import { read } from '../../../src/formats/mdx/index'
import type { FormatOptions } from '../../../src/formats/model-data'
import { encode, toMdx } from './write-model'

/** Every interpolation on every channel, a global sequence, two layers, an attachment and events. */
export const PUPPET = readFileSync(new URL('puppet.mdl', import.meta.url), 'utf8')

/** For `describe.each`: the two ways to save MDL text. */
export const FORMS = [
  ['MDL', encode],
  ['MDX', (text: string) => toMdx(text)],
] as const

/** Runs the reader alone. */
export async function open(
  file: Uint8Array | string,
  files: Record<string, Uint8Array> = {},
  options: FormatOptions = {},
) {
  const warnings: string[] = []
  const data = await read(typeof file === 'string' ? encode(file) : file, {
    name: 'unit',
    options,
    resolve: async (path) => files[path],
    warn: (message) => warnings.push(message),
  })
  const clips = data.clips.flatMap((clip) => (typeof clip === 'function' ? [] : new Clip(clip)))
  const sample = (clip: number, node: string, property: string, time: number) => {
    const found = clips[clip].channels.find(
      (channel) => data.nodes[channel.target as number].name === node && channel.property === property,
    )
    return found && Array.from((found.sequence as Sequence).sample(time))
  }
  return { nodes: data.nodes, meshes: data.nodes.flatMap(({ mesh }) => mesh ?? []), clips, warnings, sample }
}

/** Matches a list of numbers to `digits` decimal places. */
export const near = (numbers: ArrayLike<number>, digits = 4) =>
  Array.from(numbers, (value) => expect.closeTo(value, digits))
