import type { Material, Object3D, ShaderMaterial, Texture } from 'three'
import { remember } from '../../core/remember'
import { materialsOf } from '../properties/private-copies'

/** The file that a texture's image came from. An export writes it as it is, and needs no decoder or encoder. */
export interface ImageFile {
  bytes: Uint8Array<ArrayBuffer>
  /** Whether v = 0 is at its bottom. */
  isFlipped: boolean
  /** What it was decoded to, which the program may replace; null where images are skipped. */
  image: unknown
}

/** By source, which a texture's clones share. */
const files = /* @__PURE__ */ new WeakMap<object, ImageFile>()
const setAside = /* @__PURE__ */ new WeakMap<Material, Record<string, Texture>>()

export function keepFile(texture: Texture, bytes: Uint8Array, isFlipped: boolean): Texture {
  files.set(texture.source, { bytes: new Uint8Array(bytes), isFlipped, image: texture.image })
  return texture
}

export function fileOf(texture: Texture): ImageFile | undefined {
  const file = files.get(texture.source)
  return file?.image === texture.image ? file : undefined
}

/** Takes the textures whose images were skipped off a scene's materials, and keeps them for an export. */
export function setImagesAside(scene: Object3D): void {
  scene.traverse((object) => {
    for (const material of materialsOf(object)) {
      // MToon keeps its textures in uniforms, behind accessors of the same names.
      for (const slot of Object.keys({ ...material, ...(material as ShaderMaterial).uniforms })) {
        const texture = Reflect.get(material, slot) as Texture | undefined
        if (!texture?.isTexture || texture.image || !fileOf(texture)) continue
        remember(setAside, material, (): Record<string, Texture> => ({}))[slot] = texture
        Reflect.set(material, slot, null)
      }
    }
  })
}

/** The textures that were set aside from a material, by slot. */
export const texturesAside = (material: Material): Record<string, Texture> | undefined =>
  setAside.get(material)
