import { ImageUtils, type Texture as GltfImage } from '@gltf-transform/core'
import { EXTTextureAVIF, EXTTextureWebP, KHRTextureBasisu } from '@gltf-transform/extensions'
import type { Texture } from 'three'
import { remember } from '../../core/remember'
import { startsWith } from '../../formats/detect-format'
import { causeOf } from '../../formats/file-errors'
import { fileOf } from '../../three/loading/image-files'
import { pack, type Layer } from '../images/pack'
import type { Pixels } from '../images/pixels'
import { encodePng } from '../images/png'
import { readPixels } from '../images/read-pixels'
import { PAINTS, repaint } from '../images/repaint'
import type { Output } from './output'

/** The kinds of file that glTF holds as they are: where their signature lies, and the extension that they need. */
const KINDS = [
  { type: 'image/png', at: 0, signature: '\x89PNG' },
  { type: 'image/jpeg', at: 0, signature: '\xff\xd8\xff' },
  { type: 'image/webp', at: 8, signature: 'WEBP', extension: EXTTextureWebP },
  { type: 'image/avif', at: 4, signature: 'ftypavif', extension: EXTTextureAVIF },
  { type: 'image/ktx2', at: 1, signature: 'KTX 20', extension: KHRTextureBasisu },
]

/** What an image is made of: one texture's, or channels of several; and what is then done to each pixel. */
export interface Recipe {
  layers: readonly { texture: Texture; channels?: Layer['channels'] }[]
  paints: readonly (keyof typeof PAINTS)[]
}

const WHOLE = [0, 1, 2, 3].map((c) => [c, c] as const)

const PURPOSES: Record<keyof typeof PAINTS, string> = {
  add: 'made clear where they are dark',
  multiply: 'made clear where they are light',
  toSrgb: 'converted to sRGB',
  toLinear: 'converted from sRGB',
  flipGreen: 'given the other sense of green',
}

function hasSize(bytes: Uint8Array, type: string): boolean {
  try {
    return ImageUtils.getSize(bytes, type)!.every((side) => side > 0)
  } catch {
    return false
  }
}

/** Writes each image once: as its own file where glTF takes that, and else as a PNG. */
export class Images {
  readonly #output: Output
  readonly #written = new Map<string, Promise<GltfImage | undefined>>()

  constructor(output: Output) {
    this.#output = output
  }

  write(recipe: Recipe): Promise<GltfImage | undefined> {
    const sources = recipe.layers.map(({ texture, channels }) => `${texture.source.uuid} ${channels}`)
    return remember(this.#written, `${sources} ${recipe.paints}`, () => this.#make(recipe))
  }

  async #make({ layers, paints }: Recipe): Promise<GltfImage | undefined> {
    const [{ texture, channels }] = layers
    const name = texture.name || 'unnamed'
    const isPlain = layers.length === 1 && !channels && paints.length === 0
    const copy = isPlain && this.#copyFile(texture)
    if (copy) return copy
    try {
      const read = await Promise.all(
        layers.map(async ({ texture, channels = WHOLE }) => ({
          pixels: await readPixels(texture),
          channels,
        })),
      )
      const pixels: Pixels = layers.length === 1 && !channels ? read[0].pixels : pack(read)
      const painted = repaint(
        pixels,
        paints.map((paint) => PAINTS[paint]),
      )
      return this.#add(texture, encodePng(painted), 'image/png')
    } catch (error) {
      const cause = causeOf(error)
      const unchanged =
        isPlain || channels ? undefined : await this.write({ layers: [{ texture }], paints: [] })
      const purpose = layers.length > 1 ? 'packed with a second map' : PURPOSES[paints[0]]
      if (unchanged) this.#output.omit(`has textures that could not be ${purpose} (${cause})`, name)
      else if (isPlain || channels)
        this.#output.omit(`leaves out textures that cannot be read (${cause})`, name)
      return unchanged
    }
  }

  #copyFile(texture: Texture): GltfImage | undefined {
    const bytes = fileOf(texture)?.bytes
    const kind = bytes && KINDS.find(({ at, signature }) => startsWith(bytes.subarray(at), signature))
    if (!kind) return undefined
    kind.extension?.register()
    if (!hasSize(bytes, kind.type)) return undefined
    if (kind.extension)
      this.#output.document.createExtension(kind.extension as typeof EXTTextureWebP).setRequired(true)
    return this.#add(texture, bytes, kind.type)
  }

  #add({ name }: Texture, bytes: Uint8Array<ArrayBuffer>, type: string): GltfImage {
    return this.#output.document.createTexture(name).setImage(bytes).setMimeType(type)
  }
}
