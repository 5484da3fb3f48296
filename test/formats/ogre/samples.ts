import { readdirSync, readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { Clip, type ClipOptions } from '../../../src/core/clip'
import type { Sequence } from '../../../src/core/curves/sequence'
import type { FormatOptions } from '../../../src/formats/model-data'
import { read } from '../../../src/formats/ogre'
import type { GeometrySpec } from './write-binary'

export type Files = Record<string, Uint8Array | string>

const folder = new URL('fixtures/', import.meta.url)

/** The files in fixtures/, by name. Ogre's own tools wrote the binary ones. */
export const FIXTURES = Object.fromEntries(
  readdirSync(folder).map((name) => [name, new Uint8Array(readFileSync(new URL(name, folder)))]),
)

export const TRIANGLE: GeometrySpec = { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] }

export const toText = (bytes: Uint8Array) => new TextDecoder().decode(bytes)
export const toBytes = (file: Files[string]) =>
  typeof file === 'string' ? new TextEncoder().encode(file) : file

export const resolveFrom = (files: Files) => async (path: string) =>
  Object.hasOwn(files, path) ? toBytes(files[path]) : undefined

/** Runs the reader alone on one of `files`. */
export async function readData(name: string, files: Files, ogre?: FormatOptions['ogre']) {
  const warnings: string[] = []
  const warn = (message: string) => warnings.push(message)
  const data = await read(toBytes(files[name]), {
    name,
    resolve: resolveFrom(files),
    warn,
    options: { ogre },
  })
  const clips = data.clips.map((clip) => new Clip(clip as ClipOptions))
  /** The value of the first channel with this property. */
  const sample = (clip: string, property: string, time: number) => {
    const { channels } = clips.find(({ name }) => name === clip)!
    return (channels.find((channel) => channel.property === property)!.sequence as Sequence).sample(time)
  }
  return { ...data, clips, warnings, sample, meshes: data.nodes.flatMap((node) => node.mesh ?? []) }
}

export function expectNear(
  actual: ArrayLike<number> | undefined,
  expected: ArrayLike<number>,
  tolerance = 1e-5,
) {
  expect(actual?.length).toBe(expected.length)
  const gaps = Array.from(expected, (value, i) => Math.abs(actual![i] - value))
  const worst = gaps.reduce((a, b) => Math.max(a, b), 0)
  const label = expected.length > 24 ? '' : `${Array.from(actual!)} against ${Array.from(expected)}`
  expect(worst, label).toBeLessThanOrEqual(tolerance)
}
