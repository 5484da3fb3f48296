import { Material, ObjectSpaceNormalMap, type MeshPhysicalMaterial } from 'three'

/** What each instance has for itself, and what no picture shows. */
const FREE_TO_DIFFER = new Set([
  ...['color', 'emissive', 'emissiveIntensity', 'transparent'],
  ...['uuid', 'name', 'version', 'userData', '_listeners'],
])

const STOCK = new Set(
  ['Basic', 'Lambert', 'Phong', 'Standard', 'Physical', 'Toon', 'Matcap'].flatMap((kind) => [
    `Mesh${kind}Material`,
    `Mesh${kind}NodeMaterial`,
  ]),
)

type Fields = Record<string, unknown>

/** Colours, vectors, planes, and lists and plain objects of such, by value. Textures and nodes are only themselves. */
function isEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b || a.constructor !== b.constructor)
    return false
  if ('equals' in a) return (a as { equals(other: object): boolean }).equals(b)
  if (a.constructor !== Object && !Array.isArray(a)) return false
  for (const key in a) if (!isEqual((a as Fields)[key], (b as Fields)[key])) return false
  for (const key in b) if (!(key in a)) return false
  return true
}

/** Whether a material draws as another does, apart from its colour, emissive colour and opacity. */
function isTintOf(material: Material, original: Material): boolean {
  if (material.constructor !== original.constructor) return false
  // These, and the opacity, are often fractions, for which V8 allocates when they are read by a key.
  const { roughness, metalness } = original as MeshPhysicalMaterial
  if ((material as MeshPhysicalMaterial).roughness !== roughness) return false
  if ((material as MeshPhysicalMaterial).metalness !== metalness) return false
  for (const key in material) {
    if (key === 'roughness' || key === 'metalness' || key === 'opacity') continue
    const own = (material as object as Fields)[key]
    const theirs = (original as object as Fields)[key]
    if (own !== theirs && !FREE_TO_DIFFER.has(key) && !isEqual(own, theirs)) return false
  }
  return true
}

/** Whether a material never reads its object's matrix or space, which instances don't have. Code of your own might. */
function isInstanceable(material: Material): boolean {
  const { onBeforeCompile, onBeforeRender, displacementMap, transmission, normalMapType } =
    material as MeshPhysicalMaterial
  if (
    onBeforeCompile !== Material.prototype.onBeforeCompile ||
    onBeforeRender !== Material.prototype.onBeforeRender
  )
    return false
  if (
    !STOCK.has(material.type) ||
    displacementMap ||
    transmission > 0 ||
    normalMapType === ObjectSpaceNormalMap
  )
    return false
  if ('isNodeMaterial' in material)
    for (const key in material) if (key.endsWith('Node') && Reflect.get(material, key)) return false
  return true
}

/** Which material's draw call another can join, as of one update of a batch. Every user of the two shares the answer. */
export class MaterialMatch {
  readonly material: Material
  /** The model's. */
  readonly original: Material
  /** The model's if the material is a tint of it, and otherwise the material itself; nothing if it can't be instanced. */
  base: Material | undefined = undefined
  #update = -1
  /** How the model's own stands. */
  readonly #ofOriginal: MaterialMatch | undefined

  constructor(material: Material, ofOriginal?: MaterialMatch) {
    this.material = material
    this.original = ofOriginal?.material ?? material
    this.#ofOriginal = ofOriginal
  }

  /** A program may change any field at any time, and three tells nobody. */
  baseIn(update: number): Material | undefined {
    if (this.#update === update) return this.base
    const { material, original } = this
    this.#update = update
    if (this.#ofOriginal?.baseIn(update) && isTintOf(material, original)) return (this.base = original)
    return (this.base = isInstanceable(material) ? material : undefined)
  }
}
