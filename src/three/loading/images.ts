import {
  CompressedTexture,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  Texture,
  type CompressedPixelFormat,
} from 'three'
import { checkLimit, MAX_FILE_BYTES } from '../../core/limits'
import { startsWith } from '../../formats/detect-format'
import { warnOfTexture, warnOfUnreadable } from '../../formats/lost-texture'
import type { ReadContext } from '../../formats/model-data'
import { keepFile } from './image-files'

/** False in Node and jsdom, where nothing is drawn, and images are skipped without a word. */
export function canDecodeImages(): boolean {
  return typeof createImageBitmap === 'function' || typeof WebGL2RenderingContext === 'function'
}

/** RGBA pixels from the top row down. */
export function pixelTexture(pixels: Uint8Array | Uint8ClampedArray, width: number, height: number): Texture {
  if (!(width > 0 && height > 0 && pixels.length === width * height * 4)) {
    throw new Error(`${pixels.length} bytes are not ${width} by ${height} pixels`)
  }
  const texture = new DataTexture(pixels, width, height)
  texture.generateMipmaps = true
  texture.magFilter = LinearFilter
  texture.minFilter = LinearMipmapLinearFilter
  return texture
}

/** The decoders written in JavaScript allocate whatever a header claims. */
function checkSize(width: number, height: number): void {
  checkLimit(`The size in bytes of a ${width} by ${height} image`, width * height * 4, MAX_FILE_BYTES)
}

/** TGA has no signature, but no other image starts with a palette flag and one of its six image types. */
function isTga(bytes: Uint8Array): boolean {
  return bytes[1] <= 1 && [1, 2, 3, 9, 10, 11].includes(bytes[2])
}

async function decodeDds(buffer: ArrayBuffer): Promise<Texture> {
  const { DDSLoader } = await import('three/addons/loaders/DDSLoader.js')
  const header = new DataView(buffer)
  checkSize(header.getUint32(16, true), header.getUint32(12, true))
  checkLimit('The number of mipmaps', header.getUint32(28, true), 32)
  const { mipmaps, width, height, format } = new DDSLoader().parse(buffer, true)
  if (mipmaps.length === 0) throw new Error('its kind of DDS is not supported')
  const texture = new CompressedTexture(mipmaps, width, height, format as CompressedPixelFormat)
  if (mipmaps.length === 1) texture.minFilter = LinearFilter
  return texture
}

export async function decode(bytes: Uint8Array, name: string, flip: boolean): Promise<Texture> {
  const { buffer } = bytes.slice()
  const header = new DataView(buffer)
  if (startsWith(bytes, 'DDS ')) return decodeDds(buffer)
  if (startsWith(bytes, 'BLP')) {
    const { decodeBlp } = await import('../../formats/mdx/blp')
    const { pixels, width, height } = decodeBlp(bytes, name)
    return pixelTexture(pixels, width, height)
  }
  if (isTga(bytes)) {
    const { TGALoader } = await import('three/addons/loaders/TGALoader.js')
    checkSize(header.getUint16(12, true), header.getUint16(14, true))
    const { data, width, height } = new TGALoader().parse(buffer)
    return pixelTexture(data as Uint8Array, width ?? 0, height ?? 0)
  }
  if (typeof createImageBitmap !== 'function') throw new Error('this browser has no createImageBitmap')
  const options: ImageBitmapOptions = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' }
  // WebGL ignores a texture's flipY for a bitmap.
  if (flip) options.imageOrientation = 'flipY'
  return keepFile(new Texture(await createImageBitmap(new Blob([buffer]), options)), bytes, flip)
}

/**
 * Decodes an image file by its content, with v = 0 at its top or, with `flip`, at its bottom. Gives a texture
 * with no image where those are skipped, and nothing but a warning for a file that is missing or unreadable.
 */
export async function decodeImage(
  bytes: Uint8Array | undefined,
  image: string,
  context: ReadContext,
  flip = false,
): Promise<Texture | undefined> {
  if (!bytes) warnOfTexture(context, image)
  if (!bytes) return undefined
  if (!canDecodeImages()) return keepFile(Object.assign(new Texture(), { name: image }), bytes, flip)
  try {
    const texture = await decode(bytes, image, flip)
    texture.name = image
    texture.flipY = flip && texture instanceof DataTexture
    texture.needsUpdate = true
    return texture
  } catch (error) {
    warnOfUnreadable(context, image, error)
    return undefined
  }
}
