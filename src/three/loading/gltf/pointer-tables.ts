/** One three.js property that follows a glTF value. */
export interface Route {
  property: string
  /** The run of the value's numbers that it takes. Default: all of them. */
  part?: [first: number, count: number]
  /** It becomes `bias + factor x value`. */
  factor?: number
  bias?: number
}

type Table<T> = Map<string, T>

const table = <T>(entries: Record<string, T>): Table<T> => new Map(Object.entries(entries))

/** A material's values by the end of their pointer, which no two extensions have in common. */
export const MATERIAL_VALUES = /* @__PURE__ */ table<string | Route[]>({
  baseColorFactor: [
    { property: 'color', part: [0, 3] },
    { property: 'opacity', part: [3, 1] },
  ],
  metallicFactor: 'metalness',
  roughnessFactor: 'roughness',
  emissiveFactor: 'emissive',
  emissiveStrength: 'emissiveIntensity',
  alphaCutoff: 'alphaTest',
  'normalTexture/scale': [{ property: 'normalScale.x' }, { property: 'normalScale.y' }],
  'occlusionTexture/strength': 'aoMapIntensity',
  anisotropyStrength: 'anisotropy',
  anisotropyRotation: 'anisotropyRotation',
  attenuationColor: 'attenuationColor',
  attenuationDistance: 'attenuationDistance',
  clearcoatFactor: 'clearcoat',
  clearcoatRoughnessFactor: 'clearcoatRoughness',
  'clearcoatNormalTexture/scale': [
    { property: 'clearcoatNormalScale.x' },
    { property: 'clearcoatNormalScale.y' },
  ],
  dispersion: 'dispersion',
  ior: 'ior',
  iridescenceFactor: 'iridescence',
  iridescenceIor: 'iridescenceIOR',
  iridescenceThicknessMinimum: 'iridescenceThicknessRange.0',
  iridescenceThicknessMaximum: 'iridescenceThicknessRange.1',
  sheenColorFactor: 'sheenColor',
  sheenRoughnessFactor: 'sheenRoughness',
  specularFactor: 'specularIntensity',
  specularColorFactor: 'specularColor',
  thicknessFactor: 'thickness',
  transmissionFactor: 'transmission',
})

/** Textures whose three.js name is not their own with "Map" for "Texture". */
export const TEXTURE_SLOTS = /* @__PURE__ */ table({
  baseColor: ['map'],
  metallicRoughness: ['metalnessMap', 'roughnessMap'],
  occlusion: ['aoMap'],
  specular: ['specularIntensityMap'],
})

export const CAMERA_VALUES = /* @__PURE__ */ table<string | Route[]>({
  yfov: [{ property: 'fov', factor: 180 / Math.PI }],
  aspectRatio: 'aspect',
  znear: 'near',
  zfar: 'far',
  xmag: [{ property: 'right' }, { property: 'left', factor: -1 }],
  ymag: [{ property: 'top' }, { property: 'bottom', factor: -1 }],
})

export const LIGHT_VALUES = /* @__PURE__ */ table<string | Route[]>({
  color: 'color',
  intensity: 'intensity',
  range: 'distance',
  'spot/outerConeAngle': 'angle',
})

export const NODE_VALUES = /* @__PURE__ */ table({
  translation: 'position',
  rotation: 'quaternion',
  scale: 'scale',
  'extensions/KHR_node_visibility/visible': 'visible',
})
