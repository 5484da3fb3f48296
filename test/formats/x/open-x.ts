import { expect } from 'vitest'
import { setLogger } from '../../../src/core/logger'
import { read } from '../../../src/formats/x'
import { parseModel } from '../../../src/three/loading/parse-model'
import { Stage } from '../../../src/three/index'
import { writeX, type XObject } from './write-x'

type Input = Uint8Array | XObject[] | string

const toBytes = (input: Input) => {
  if (typeof input === 'string') return new TextEncoder().encode(`xof 0303txt 0032\n${input}`)
  return Array.isArray(input) ? writeX(input) : input
}

/** The reader's plain data for bytes, objects, or the text after a header. */
export async function readX(input: Input, files: Record<string, Uint8Array> = {}) {
  const warnings: string[] = []
  const data = await read(toBytes(input), {
    name: 'test.x',
    resolve: async (path) => files[path],
    warn: (message) => warnings.push(message),
    options: {},
  })
  return { ...data, warnings, meshes: data.nodes.flatMap((node) => node.mesh ?? []) }
}

/** A character of the file, at rest or `time` seconds into its first clip. */
export async function poseX(input: Input, time?: number) {
  setLogger(() => {})
  const model = await parseModel(toBytes(input), { name: 'test.x' })
  const stage = new Stage()
  const character = stage.spawn(model)
  if (time !== undefined) character.play(model.clips[0], { loop: false })
  stage.animate(time ?? 0)
  return character
}

export function expectClose(actual: ArrayLike<number> | undefined, expected: number[]) {
  expect(Array.from(actual ?? [])).toEqual(expected.map((value) => expect.closeTo(value, 4)))
}
