import type { VrmExtensions } from './vrm-json'

/** The parts of a glTF document that are read here. three's loader reads the rest. */
export interface GltfJson {
  asset?: { version?: string }
  scene?: number
  scenes?: { nodes?: number[] }[]
  nodes?: GltfNode[]
  meshes?: { primitives: GltfPrimitive[] }[]
  skins?: { joints: number[]; inverseBindMatrices?: number }[]
  accessors?: GltfAccessor[]
  bufferViews?: GltfBufferView[]
  buffers?: { uri?: string; byteLength: number }[]
  materials?: { name?: string }[]
  textures?: { source?: number; extensions?: { KHR_texture_basisu?: { source?: number } } }[]
  images?: { uri?: string; name?: string; bufferView?: number }[]
  cameras?: object[]
  animations?: GltfAnimation[]
  extensionsUsed?: string[]
  extensionsRequired?: string[]
  extensions?: VrmExtensions
}

interface GltfNode {
  name?: string
  children?: number[]
  mesh?: number
  skin?: number
  camera?: number
  extras?: { pivot?: unknown }
  extensions?: { KHR_lights_punctual?: { light: number }; KHR_node_visibility?: { visible?: boolean } }
}

interface GltfPrimitive {
  attributes: Record<string, number>
  targets?: Record<string, number>[]
  indices?: number
  material?: number
}

interface GltfAccessor {
  bufferView?: number
  byteOffset?: number
  componentType: number
  type: string
  count: number
  sparse?: { count: number; indices: { bufferView: number }; values: { bufferView: number } }
}

interface GltfRange {
  buffer: number
  byteOffset?: number
  byteLength: number
  byteStride?: number
}

interface GltfBufferView extends GltfRange {
  extensions?: Partial<Record<`${'EXT' | 'KHR'}_meshopt_compression`, GltfRange & { count: number }>>
}

export interface GltfAnimation {
  name?: string
  samplers: { input: number; output: number; interpolation?: string }[]
  channels: {
    sampler: number
    target: { node?: number; path: string; extensions?: { KHR_animation_pointer?: { pointer: string } } }
  }[]
}

/** Where a view's packed bytes lie, if meshopt compressed it. */
export function meshoptRange({ extensions }: GltfBufferView): (GltfRange & { count: number }) | undefined {
  return extensions?.EXT_meshopt_compression ?? extensions?.KHR_meshopt_compression
}
