import type { GLTF, Texture as GltfImage, TextureInfo } from '@gltf-transform/core'
import { KHRTextureTransform } from '@gltf-transform/extensions'
import {
  ClampToEdgeWrapping,
  LinearFilter,
  LinearMipmapNearestFilter,
  MirroredRepeatWrapping,
  NearestFilter,
  NearestMipmapLinearFilter,
  NearestMipmapNearestFilter,
  SRGBColorSpace,
  type Material,
  type Texture,
} from 'three'
import { isFlipped } from '../images/read-pixels'
import type { Images, Recipe } from './images'
import type { Output } from './output'
import { uvTransformOf } from './uv-transform'

/** three's constants, and WebGL's numbers for them. */
const WRAPS = { [ClampToEdgeWrapping]: 33071, [MirroredRepeatWrapping]: 33648 } as Record<
  number,
  GLTF.TextureWrapMode
>
const FILTERS = {
  [NearestFilter]: 9728,
  [LinearFilter]: 9729,
  [NearestMipmapNearestFilter]: 9984,
  [LinearMipmapNearestFilter]: 9985,
  [NearestMipmapLinearFilter]: 9986,
} as Record<number, GLTF.TextureMinFilter>
const [REPEAT, TRILINEAR] = [10497, 9987] as const

/** A place for a texture on a glTF material or one of its extensions. It attaches the image, and gives its settings. */
type Socket = (image: GltfImage) => TextureInfo | null

interface Extras {
  /** Whether glTF reads it as sRGB. */
  isColor?: boolean
  paints?: Recipe['paints']
  /** Whether a clip moves it, so that it needs a transform even if that does nothing at rest. */
  isMoved?: boolean
}

/** Writes the textures of one material. */
export class Textures {
  /** The slots that have been dealt with. */
  readonly taken = new Set<string>()
  /** How many sets of uvs they read. */
  uvSets = 0
  readonly #material: Material
  readonly #output: Output
  readonly #images: Images

  constructor(material: Material, output: Output, images: Images) {
    this.#material = material
    this.#output = output
    this.#images = images
  }

  get(slot: string): Texture | undefined {
    const texture = Reflect.get(this.#material, slot) as Texture | undefined
    return texture?.isTexture ? texture : undefined
  }

  /** Writes the texture in a slot. Given several slots, with the channels that each fills, it packs them into one. */
  async write(
    slots: string | Record<string, Recipe['layers'][number]['channels']>,
    socket: Socket,
    { isColor = false, paints = [], isMoved = false }: Extras = {},
  ): Promise<void> {
    const wanted = Object.entries(typeof slots === 'string' ? { [slots]: undefined } : slots)
    const filled = wanted.flatMap(([slot, channels]) => {
      const texture = this.get(slot)
      return texture ? { slot, texture, channels } : []
    })
    if (filled.length === 0) return
    const { texture } = filled[0]
    const layers = filled.filter((each) => this.#placeOf(each.texture) === this.#placeOf(texture))
    for (const { slot } of layers) this.taken.add(slot)
    if (isColor !== (texture.colorSpace === SRGBColorSpace) && !layers[0].channels)
      paints = [isColor ? 'toSrgb' : 'toLinear', ...paints]
    const image = await this.#images.write({ layers, paints })
    if (image) this.#describe(socket(image)!, texture, isMoved)
  }

  /** Only images that lie alike on the mesh can share one. */
  #placeOf(texture: Texture): string {
    return JSON.stringify([uvTransformOf(texture, this.#material), texture.channel, isFlipped(texture)])
  }

  #describe(info: TextureInfo, texture: Texture, isMoved: boolean): void {
    const { offset, rotation, scale, isSheared } = uvTransformOf(texture, this.#material)
    this.uvSets = Math.max(this.uvSets, texture.channel + 1)
    info
      .setTexCoord(texture.channel)
      .setWrapS(WRAPS[texture.wrapS] ?? REPEAT)
      .setWrapT(WRAPS[texture.wrapT] ?? REPEAT)
      .setMagFilter(texture.magFilter === NearestFilter ? 9728 : 9729)
      .setMinFilter(FILTERS[texture.minFilter] ?? TRILINEAR)
    if (isSheared)
      this.#output.omit(
        'leaves out the shear of textures that are turned and unevenly repeated',
        texture.name,
      )
    if (!isMoved && rotation === 0 && offset.every((n) => n === 0) && scale.every((n) => n === 1)) return
    const transform = this.#output.document.createExtension(KHRTextureTransform).createTransform()
    info.setExtension(
      transform.extensionName,
      transform.setOffset(offset).setRotation(rotation).setScale(scale),
    )
  }
}
