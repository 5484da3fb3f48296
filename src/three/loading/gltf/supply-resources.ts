import type { Loader, Texture } from 'three'
import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js'
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js'
import { remember } from '../../../core/remember'
import { warnOfTexture, warnOfUnreadable } from '../../../formats/lost-texture'
import type { ReadContext } from '../../../formats/model-data'
import { keepFile } from '../image-files'
import { canDecodeImages, decodeImage } from '../images'
import type { GltfJson } from './gltf-json'
import { readUri } from './read-document'

/** Makes three's parser take its buffers and images from us, so that it never fetches anything itself. */
export function supplyResources(
  parser: GLTFParser,
  buffers: Map<number, ArrayBuffer>,
  context: ReadContext,
): void {
  const json = parser.json as GltfJson
  parser.loadBuffer = async (index) => buffers.get(index)!

  async function readImage(index: number, loader: Loader): Promise<Texture | undefined> {
    const { uri, name, bufferView } = json.images?.[index] ?? {}
    const embedded = uri === undefined || /^data:/i.test(uri)
    const label = embedded ? (name ?? `image ${index}`) : uri
    try {
      const bytes =
        uri === undefined
          ? new Uint8Array((await parser.getDependency('bufferView', bufferView ?? -1)) as ArrayBuffer)
          : await readUri(uri, context)
      if (!bytes || loader !== parser.options.ktx2Loader) return await decodeImage(bytes, label, context)
      const ktx2 = loader as KTX2Loader
      const texture = new Promise<Texture>((done, fail) => ktx2.parse(bytes.slice().buffer, done, fail))
      return keepFile(await texture, bytes, false)
    } catch (error) {
      if (!embedded || canDecodeImages()) warnOfUnreadable(context, label, error)
      return undefined
    }
  }

  const images = new Map<number, Promise<Texture | undefined>>()
  parser.loadImageSource = async (index, loader) => {
    const image = await remember(images, index, () => readImage(index, loader))
    // The parser answers a rejection by leaving the texture out.
    if (!image) throw new Error('no image')
    return image.clone()
  }

  const loadTexture = parser.loadTexture.bind(parser)
  parser.loadTexture = async (index) => {
    if (json.images?.[json.textures?.[index]?.source ?? -1]) return loadTexture(index)
    const ktx2 = json.textures?.[index]?.extensions?.KHR_texture_basisu?.source ?? -1
    if (canDecodeImages()) warnOfTexture(context, `texture ${index}`)
    else if (json.images?.[ktx2]) return parser.loadTextureImage(index, ktx2, parser.textureLoader)
    return null as unknown as Texture
  }
}
