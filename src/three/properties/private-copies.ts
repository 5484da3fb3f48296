import type { Material, Mesh, Object3D, ShaderMaterial, Texture } from 'three'

/** Materials and textures that belong to a model, and so to all of its characters at once. */
const shared = /* @__PURE__ */ new WeakSet<object>()
const copies = /* @__PURE__ */ new WeakSet<object>()

export const materialsOf = (object: Object3D): Material[] => [(object as Mesh).material ?? []].flat()
/** A shader, such as MToon, keeps its textures in its uniforms. */
export const texturesOf = (material: Material): Texture[] =>
  Object.values({ ...(material as object), ...(material as ShaderMaterial).uniforms })
    .map((field) => field?.value ?? field)
    .filter((value) => value?.isTexture)

export function markShared(object: Object3D): void {
  for (const material of materialsOf(object))
    for (const each of [material, ...texturesOf(material)]) shared.add(each)
}

/** `holder[key]`, first replaced by a copy if it is shared, so that it is safe to change. */
export function own<T>(holder: object, key: string): T {
  const fields = holder as Record<string, Material | Texture>
  const original = fields[key]
  if (!shared.has(original)) return original as T
  const copy = original.clone()
  if ('isMaterial' in original) {
    // Cloning leaves out what users add to a material to extend its shader.
    const { onBeforeCompile, customProgramCacheKey, onBeforeRender } = original
    Object.assign(copy, { onBeforeCompile, customProgramCacheKey, onBeforeRender })
  }
  copies.add(copy)
  return (fields[key] = copy) as T
}

/** All of an object's materials, safe to change. */
export function ownMaterials(object: Object3D): Material[] {
  const { material } = object as Mesh
  if (Array.isArray(material)) return material.map((_, i) => own(material, String(i)))
  return material ? [own(object, 'material')] : []
}

export function disposeCopies(object: Object3D): void {
  for (const material of materialsOf(object)) {
    if (shared.has(material)) continue
    if (copies.has(material)) material.dispose()
    // three's shadow material goes on naming the last map that it drew with, and would upload it again, for good.
    for (const texture of texturesOf(material))
      if (copies.has(texture)) Object.assign(texture, { version: 0 }).dispose()
  }
}
