import { f32, fileOf, join, packedSection, section, u16, u32, type Bytes } from './container'

export const INTERPOLATION = { linear: 176, slerp: 177, spline: 178, squad: 179, step: 180 }
// prettier-ignore
export const PROPERTY = {
  alpha: 256, ambient: 257, color: 258, diffuse: 261, emissive: 262, far: 263, fov: 264, intensity: 265,
  morphWeights: 266, near: 267, orientation: 268, pickability: 269, scale: 270, shininess: 271, specular: 272,
  spotAngle: 273, spotExponent: 274, translation: 275, visibility: 276,
}

export interface ObjectFields {
  id?: number
  tracks?: number[]
}

export interface NodeFields extends ObjectFields {
  at?: number[]
  scale?: number[]
  /** Degrees, then the axis. */
  turn?: number[]
  /** Row-major. */
  matrix?: number[]
  visible?: boolean
  alpha?: number
}

export interface KeyFields {
  interpolation?: keyof typeof INTERPOLATION
  loop?: boolean
  duration?: number
  range?: number[]
  /** With these, values are the stored integers. */
  quantised?: { bits: 8 | 16; bias: number[]; scale: number[] }
}

export interface MeshFields extends NodeFields {
  buffer?: number
  /** Strips and an appearance for each. */
  submeshes?: number[][]
  /** A vertex buffer and a weight for each. */
  targets?: number[][]
  skeleton?: number
  /** A bone, its first vertex, a count and a weight for each. */
  bones?: number[][]
}

/** A time in milliseconds, then the value's numbers. */
export type Key = number[]

const counted = (list: number[]) => [u32(list.length), u32(list)]
const object3d = ({ id = 0, tracks = [] }: ObjectFields) => [u32(id), counted(tracks), u32(0)]

function transformable({ at, scale, turn, matrix, ...rest }: NodeFields) {
  const parts = [at ?? [0, 0, 0], scale ?? [1, 1, 1], turn ?? [0, 0, 0, 0]].map(f32)
  return [object3d(rest), at || scale || turn ? [1, parts] : 0, matrix ? [1, f32(matrix)] : 0]
}

function node(fields: NodeFields) {
  return [transformable(fields), Number(fields.visible ?? true), 1, fields.alpha ?? 255, u32(-1), 0]
}

/** Writes .m3g files. Each method adds an object and returns its number. */
export class M3gWriter {
  #objects: Uint8Array[] = []

  add(type: number, ...fields: Bytes[]) {
    const data = join(fields)
    return this.#objects.push(join(type, u32(data.length), data)) + 1
  }

  bytes({ packed = false } = {}) {
    return fileOf((packed ? packedSection : section)(join(this.#objects)))
  }

  external(uri: string) {
    return this.add(255, new TextEncoder().encode(uri), 0)
  }

  controller({ id = 0, speed = 1, weight = 1, active = [0, 0], position = 0, worldTime = 0 } = {}) {
    return this.add(1, object3d({ id }), f32([speed, weight]), u32(active), f32(position), u32(worldTime))
  }

  keyframes(keys: Key[], { interpolation = 'linear', loop, duration, range, quantised }: KeyFields = {}) {
    const encoding = quantised ? quantised.bits / 8 : 0
    const store = [f32, join, u16][encoding]
    return this.add(
      19,
      [object3d({}), INTERPOLATION[interpolation], loop ? 193 : 192, encoding],
      u32([duration ?? keys.at(-1)![0], ...(range ?? [0, keys.length - 1]), keys[0].length - 1, keys.length]),
      quantised ? f32([...quantised.bias, ...quantised.scale]) : [],
      keys.map(([time, ...value]) => [u32(time), store(value)]),
    )
  }

  track(property: keyof typeof PROPERTY, keys: Key[], fields: KeyFields & { controller?: number } = {}) {
    const references = [this.keyframes(keys, fields), fields.controller ?? this.controller()]
    return this.add(2, object3d({}), u32([...references, PROPERTY[property]]))
  }

  group(fields: NodeFields = {}, children: number[] = []) {
    return this.add(9, node(fields), counted(children))
  }

  world(children: number[], camera = 0) {
    return this.add(22, node({}), counted(children), u32([camera, 0]))
  }

  /** A lens is a field of view, aspect, near and far, or a row-major matrix. */
  camera(fields: NodeFields, lens = [60, 1.5, 1, 100], parallel = false) {
    return this.add(5, node(fields), lens.length === 16 ? 48 : parallel ? 49 : 50, f32(lens))
  }

  light(fields: NodeFields, { mode = 129, color = [255, 255, 255], attenuation = [1, 0, 0] } = {}) {
    return this.add(12, node(fields), f32(attenuation), color, mode, f32([1, 45, 0]))
  }

  array(values: number[], { size = 3, bits = 16, deltas = false } = {}) {
    const stored = deltas ? values.map((value, i) => value - (values[i - size] ?? 0)) : values
    const data = bits === 8 ? Uint8Array.from(stored) : u16(stored)
    return this.add(20, object3d({}), bits / 8, size, Number(deltas), u16(values.length / size), data)
  }

  buffer({
    positions = this.array([0, 0, 0, 1, 0, 0, 0, 1, 0]),
    bias = [0, 0, 0],
    scale = 1,
    normals = 0,
    colors = 0,
    uvs = 0,
    color = [255, 255, 255, 255],
    tracks = [] as number[],
  } = {}) {
    const coordinates = uvs ? [u32([1, uvs]), f32([0, 0, 0, 1])] : u32(0)
    const arrays = [u32(positions), f32([...bias, scale]), u32([normals, colors]), coordinates]
    return this.add(21, object3d({ tracks }), color, arrays)
  }

  /** `indices` is a list, or the first of a run. */
  strips(indices: number | number[] = 0, lengths = [3], bits = 16) {
    const encoding = [32, 8, 16].indexOf(bits)
    const stored = [u32, join, u16][encoding](indices)
    const listed = Array.isArray(indices) ? [encoding + 128, u32(indices.length)] : encoding
    return this.add(11, object3d({}), listed, stored, counted(lengths))
  }

  appearance({ layer = 0, compositing = 0, polygons = 0, material = 0, textures = [] as number[] } = {}) {
    return this.add(3, object3d({}), layer, u32([compositing, 0, polygons, material]), counted(textures))
  }

  compositing(blending: number, threshold = 0) {
    return this.add(6, object3d({}), [1, 1, 1, 1], blending, threshold, f32([0, 0]))
  }

  polygons(culling: number, winding: number) {
    return this.add(8, object3d({}), culling, 165, winding, [0, 0, 0])
  }

  material({ diffuse = [204, 204, 204, 255], tracking = false, tracks = [] as number[] } = {}) {
    const black = [0, 0, 0]
    return this.add(13, object3d({ tracks }), black, diffuse, black, black, f32(0), Number(tracking))
  }

  image(format: number, width: number, height: number, pixels: number[], palette: number[] = []) {
    const lists = [palette, pixels].map((list) => [u32(list.length), list])
    return this.add(10, object3d({}), format, 0, u32([width, height]), lists)
  }

  texture(image: number, fields: NodeFields = {}, blending = 227) {
    return this.add(17, transformable(fields), u32(image), [0, 0, 0], blending, [241, 240, 208, 210])
  }

  /** With no fields, one triangle: the origin, then 1 along X, then 1 along Y. */
  mesh({ buffer, submeshes, targets, skeleton, bones = [], ...fields }: MeshFields = {}) {
    submeshes ??= [[this.strips(), this.appearance()]]
    const mesh = [node(fields), u32([buffer ?? this.buffer(), submeshes.length]), submeshes.map(u32)]
    if (skeleton) return this.add(16, mesh, u32([skeleton, bones.length]), bones.map(u32))
    if (!targets) return this.add(14, mesh)
    const list = targets.map(([target, weight]) => [u32(target), f32(weight)])
    return this.add(15, mesh, u32(targets.length), list)
  }
}
