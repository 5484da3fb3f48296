import { Matrix4 } from 'three'
import { expect } from 'vitest'
import { setLogger } from '../../../src/core/logger'
import { read } from '../../../src/formats/m3g'
import { parseModel, Stage } from '../../../src/three'
import type { M3gWriter } from './m3g-writer'

type Files = Record<string, Uint8Array>

/** The reader's own output, with its warnings. */
export async function readData(file: M3gWriter | Uint8Array, files: Files = {}) {
  const warnings: string[] = []
  const data = await read(file instanceof Uint8Array ? file : file.bytes(), {
    name: 'test.m3g',
    resolve: async (path) => files[path],
    warn: (message) => warnings.push(message),
    options: {},
  })
  return { ...data, warnings, meshes: data.nodes.flatMap((node) => node.mesh ?? []) }
}

/** A character of the file on a stage of its own, with nothing playing yet. */
export async function spawn(file: M3gWriter | Uint8Array, files: Files = {}) {
  setLogger(() => {})
  const bytes = file instanceof Uint8Array ? file : file.bytes()
  const model = await parseModel(bytes, { name: 'test.m3g', resolve: async (path) => files[path] })
  const stage = new Stage()
  const character = stage.spawn(model)
  const matrixAt = (time: number, bone = 'group_1') => {
    stage.animate(time)
    return character.boneMatrix(bone, new Matrix4())
  }
  const xAt = (time: number, bone?: string) => matrixAt(time, bone).elements[12]
  return { model, stage, character, clip: model.clips[0], matrixAt, xAt }
}

export function expectNear(actual: ArrayLike<number> | undefined, expected: ArrayLike<number>, digits = 4) {
  expect(Array.from(actual ?? [])).toEqual(Array.from(expected, (value) => expect.closeTo(value, digits)))
}
