import { CompressedTexture, Loader, Texture, type Material, type Object3D } from 'three'
import { remember } from '../../../core/remember'
import { resolveTexture, warnOfUnreadable } from '../../../formats/lost-texture'
import type { ReadContext } from '../../../formats/model-data'
import { materialsOf } from '../../properties/private-copies'
import { readDataUri } from '../data-uri'
import { canDecodeImages, decodeImage } from '../images'

/** Stands in for every image loader while the file is parsed, and fetches the images afterwards. */
export class FbxTextures extends Loader<Texture> {
  readonly #sources = new Map<unknown, string>()

  override load(source: string): Texture {
    const placeholder = new Texture()
    this.#sources.set(placeholder, source)
    return placeholder
  }

  /** Swaps each placeholder in the scene's materials for its image, or for nothing. */
  async fill(scene: Object3D, paths: Map<string, string>, context: ReadContext): Promise<void> {
    const read = async (source: string, name: string): Promise<Texture | undefined> => {
      // The loader turns an embedded image into a URL of one of these two kinds.
      const embedded = /^(blob|data):/.test(source)
      if (!embedded) {
        const bytes = await resolveTexture(context, source, [paths.get(source) ?? source])
        return bytes && decodeImage(bytes, source, context, true)
      }
      if (!canDecodeImages()) return undefined
      try {
        const bytes = source.startsWith('data:')
          ? readDataUri(source)
          : new Uint8Array(await (await fetch(source)).arrayBuffer())
        return await decodeImage(bytes, name, context, true)
      } catch (error) {
        return void warnOfUnreadable(context, name, error)
      }
    }

    const images = new Map<string, Promise<Texture | undefined>>()
    const replace = async (placeholder: Texture): Promise<Texture | null> => {
      const source = this.#sources.get(placeholder)
      if (source === undefined) return null
      const texture = (await remember(images, source, () => read(source, placeholder.name)))?.clone()
      if (!texture) return null
      const { name, wrapS, wrapT, colorSpace, mapping, repeat, offset } = placeholder
      // FBX counts v from the bottom, and compressed rows cannot be turned over, so the coordinates are.
      const upsideDown = texture instanceof CompressedTexture
      texture.repeat.set(repeat.x, upsideDown ? -repeat.y : repeat.y)
      texture.offset.set(offset.x, upsideDown ? 1 - offset.y : offset.y)
      return Object.assign(texture, { name, wrapS, wrapT, colorSpace, mapping })
    }

    const materials = new Set<Material>()
    scene.traverse((node) => materialsOf(node).forEach((each) => materials.add(each)))
    const swaps = [...materials].flatMap((material) =>
      Object.entries(material)
        .filter(([, value]) => value instanceof Texture)
        .map(async ([slot, placeholder]) =>
          Object.assign(material, { [slot]: await replace(placeholder as Texture) }),
        ),
    )
    await Promise.all(swaps)
  }

  /** Frees the embedded images. */
  release(): void {
    for (const source of this.#sources.values()) if (source.startsWith('blob:')) URL.revokeObjectURL(source)
  }
}
