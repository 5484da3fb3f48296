import { SinewError } from '../../../core/errors'

/** A name or a string. */
export interface Word {
  text: string
  /** For look-ups. Names in a legacy code page can read the same as UTF-8; their keys still differ. */
  key: string
}

/** The file that objects came from, for messages. */
export interface Source {
  name: string
  /** Puts an offset into words: "line 12" or "byte 340". */
  locate(offset: number): string
}

/** An instance of a template: `Type name { values children }`. A `{ name }` has the type `reference`. */
export interface DataObject {
  type: ObjectType
  name: Word
  numbers: Float64Array
  strings: Word[]
  children: DataObject[]
  source: Source
  offset: number
}

/** The templates that are read. All else is passed over, template definitions included. */
export const TEMPLATES = [
  'Animation',
  'AnimationKey',
  'AnimationSet',
  'AnimTicksPerSecond',
  'CompressedAnimationSet',
  'DeclData',
  'Frame',
  'FrameTransformMatrix',
  'FVFData',
  'Material',
  'Mesh',
  'MeshMaterialList',
  'MeshNormals',
  'MeshTextureCoords',
  'MeshVertexColors',
  'PatchMesh',
  'PatchMesh9',
  'SkinWeights',
  'TextureFilename',
] as const

export type ObjectType = (typeof TEMPLATES)[number] | 'reference' | 'file'

export function childrenOf(object: DataObject, type: ObjectType): DataObject[] {
  return object.children.filter((child) => child.type === type)
}

export function childOf(object: DataObject, type: ObjectType): DataObject | undefined {
  return object.children.find((child) => child.type === type)
}

export function describe({ type, name }: DataObject): string {
  if (type === 'file') return 'the top level'
  return name.text ? `${type} "${name.text}"` : type
}

/** The error for something that makes no sense in `object`. */
export function corrupt(object: DataObject, cause: string, offset = object.offset): SinewError {
  const where = `"${object.source.name}" is damaged at ${object.source.locate(offset)}, in ${describe(object)}`
  return new SinewError('corrupt-file', `${where}: ${cause}. Copy or export it again.`)
}
