import type { Material, Mesh, Object3D } from 'three'

/** An object of a file's JSON, of which nothing is taken on trust. */
export type Fields = Readonly<Record<string, unknown>>

/** A VRM's JSON, and the objects that three's loader made of it. */
export interface VrmFile {
  name: string
  json: Fields
  scene: Object3D
  /** By index. Those outside the scene have no entry. */
  nodes: ReadonlyMap<unknown, { object: Object3D; meshes: Mesh[] }>
  /** The meshes that use each material. */
  materialUsers: ReadonlyMap<unknown, Mesh[]>
  /** Names something that the file has, and that is not applied. */
  leaveOut(what: string, why: string): void
}

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** What a path of keys leads to, or else an empty object. */
export function fieldsOf(value: unknown, ...path: string[]): Fields {
  const found = path.reduce((each, key) => (isFields(each) ? each[key] : undefined), value)
  return isFields(found) ? found : {}
}

/** The items of a list, with an empty object for each that is none. */
export const listOf = (value: unknown): Fields[] =>
  Array.isArray(value) ? value.map((item) => fieldsOf(item)) : []

/** Far beyond any real value, and small enough that sums and products of them stay finite as 32-bit floats. */
export const isNumber = (value: unknown): value is number =>
  typeof value === 'number' && Math.abs(value) <= 1e9

/** Whether it is a list of at least so many numbers. */
export const areNumbers = (value: unknown, count: number): value is number[] =>
  Array.isArray(value) && value.length >= count && value.every(isNumber)

export const textOf = (value: unknown): string | undefined =>
  typeof value === 'string' && value ? value : undefined

/** A value as it reads in a message. */
export const quote = (value: unknown): string => String(JSON.stringify(value)).slice(0, 80)

/** The material that shades a mesh. A second one draws its outline. */
export const surfaceOf = (mesh: Mesh): Material => [mesh.material].flat()[0]

/** The two generations of the extension. One that the file lacks is undefined, and 1.0 wins. */
export function extensionsOf(json: unknown): { old?: Fields; modern?: Fields } {
  const { VRM, VRMC_vrm } = fieldsOf(json, 'extensions')
  if (isFields(VRMC_vrm)) return { modern: VRMC_vrm }
  if (isFields(VRM)) return { old: VRM }
  // One that has lost its data is still an avatar.
  const used = [fieldsOf(json).extensionsUsed].flat()
  return used.includes('VRMC_vrm') ? { modern: {} } : used.includes('VRM') ? { old: {} } : {}
}

export const leaveOutOf =
  (name: string, warn: (message: string) => void): VrmFile['leaveOut'] =>
  (what, why) =>
    warn(`In "${name}", ${what} is not applied: ${why}.`)
