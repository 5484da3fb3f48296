import {
  ClampToEdgeWrapping,
  CompressedTexture,
  EquirectangularReflectionMapping,
  RepeatWrapping,
  SRGBColorSpace,
  type Material,
  type Texture,
} from 'three'
import { remember } from '../../../core/remember'
import type { FbxDocument } from '../../../formats/fbx/file/document'
import type { FbxObject } from '../../../formats/fbx/file/fbx-object'
import { childOf, textOf, toNumber, type Value } from '../../../formats/fbx/file/record'
import { joinBytes } from '../../../formats/join-bytes'
import { resolveTexture, warnOfTexture, warnOfUnreadable } from '../../../formats/lost-texture'
import type { ReadContext } from '../../../formats/model-data'
import { readDataUri } from '../data-uri'
import { canDecodeImages, decodeImage } from '../images'

export type Slot = 'map' | `${string}Map`

const COLOR_SLOTS: Slot[] = ['map', 'emissiveMap', 'envMap', 'specularMap']

function pathOf({ record }: FbxObject): string {
  return textOf(record, 'RelativeFilename') || textOf(record, 'Filename') || textOf(record, 'FileName')
}

/** An embedded image is bytes in a binary file and base64 in a text one, in pieces that may each be padded. */
function toBytes(content: Value[]): Uint8Array {
  const pieces = content.every((piece) => piece instanceof Uint8Array)
    ? content
    : Array.from(content.join('').matchAll(/[^=]+/g), ([text]) => readDataUri(`data:,${text}`))
  return joinBytes(pieces)
}

function configure(texture: Texture, object: FbxObject, slot: Slot): Texture {
  const pair = (property: string, fallback: number): number[] =>
    [0, 1].map((i) => toNumber(object.values(property)?.[i])).map((n) => (Number.isFinite(n) ? n : fallback))
  const [wrapS, wrapT] = ['WrapModeU', 'WrapModeV'].map((property) =>
    object.values(property)?.[0] ? ClampToEdgeWrapping : RepeatWrapping,
  )
  const { repeat, offset } = texture
  repeat.fromArray(pair('Scaling', 1))
  offset.fromArray(pair('Translation', 0))
  // FBX counts v from the bottom, and compressed rows cannot be turned over, so the coordinates are.
  if (texture instanceof CompressedTexture) [repeat.y, offset.y] = [-repeat.y, 1 - offset.y]
  if (COLOR_SLOTS.includes(slot)) texture.colorSpace = SRGBColorSpace
  if (slot === 'envMap') texture.mapping = EquirectangularReflectionMapping
  return Object.assign(texture, { name: object.name, wrapS, wrapT })
}

/** Collects the maps that materials ask for, and then reads each image once. */
export class FbxTextures {
  readonly #context: ReadContext
  /** By path. Of several videos of one image, only one holds its bytes. */
  readonly #embedded = new Map<string, Value[]>()
  readonly #requests: { material: Material; slot: Slot; object: FbxObject }[] = []

  constructor(document: FbxDocument, context: ReadContext) {
    this.#context = context
    for (const video of document.objects('Video')) {
      const content = childOf(video.record, 'Content')?.values ?? []
      const isFilled = content.some((piece) => (piece instanceof Uint8Array ? piece.length : piece))
      if (isFilled) this.#embedded.set(pathOf(video), content)
    }
  }

  request(material: Material, slot: Slot, object: FbxObject): void {
    this.#requests.push({ material, slot, object })
  }

  /** Gives the materials their maps. One whose image is missing goes without. */
  async fill(): Promise<void> {
    const images = new Map<string, Promise<Texture | undefined>>()
    const textures = await Promise.all(
      this.#requests.map(({ object }) => {
        const path = [...object.inputsOf('Video'), object].map(pathOf).find(Boolean) ?? ''
        if (path || this.#embedded.has(path)) return remember(images, path, () => this.#read(path))
        return void warnOfTexture(this.#context, object.name, 'names no image')
      }),
    )
    this.#requests.forEach(({ material, slot, object }, i) => {
      const texture = textures[i]
      if (texture) Object.assign(material, { [slot]: configure(texture.clone(), object, slot) })
    })
  }

  async #read(path: string): Promise<Texture | undefined> {
    const context = this.#context
    const name = path.slice(path.lastIndexOf('\\') + 1)
    const content = this.#embedded.get(path)
    if (!content) {
      const bytes = await resolveTexture(context, name, [path])
      return bytes && decodeImage(bytes, name, context, true)
    }
    try {
      return await decodeImage(toBytes(content), name, context, true)
    } catch (error) {
      return canDecodeImages() ? void warnOfUnreadable(context, name, error) : undefined
    }
  }
}
