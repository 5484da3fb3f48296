import {
  RedFormat,
  RGB_S3TC_DXT1_Format,
  RGBA_S3TC_DXT1_Format,
  RGBA_S3TC_DXT3_Format,
  RGBA_S3TC_DXT5_Format,
  RGBAFormat,
  RGFormat,
  type CompressedTexture,
  type Texture,
} from 'three'
import { startsWith } from '../../formats/detect-format'
import { fileOf } from '../../three/loading/image-files'
import { decode } from '../../three/loading/images'
import { decodeBmp } from './bmp'
import { blankPixels, type Pixels } from './pixels'
import { decodeS3tc, type S3tcAlpha } from './s3tc'

const S3TC = /* @__PURE__ */ new Map<number, S3tcAlpha>([
  [RGB_S3TC_DXT1_Format, 'none'],
  [RGBA_S3TC_DXT1_Format, 'cut'],
  [RGBA_S3TC_DXT3_Format, 'explicit'],
  [RGBA_S3TC_DXT5_Format, 'ramp'],
])
const CHANNELS = /* @__PURE__ */ new Map<number, number>([
  [RGBAFormat, 4],
  [RGFormat, 2],
  [RedFormat, 1],
])

interface RawImage {
  width: number
  height: number
  data: ArrayLike<number>
}

/** Whether v = 0 is at the bottom of the image that is written. WebGL ignores `flipY` for these two kinds. */
export function isFlipped(texture: Texture): boolean {
  const isBitmap = typeof ImageBitmap === 'function' && texture.image instanceof ImageBitmap
  return fileOf(texture)?.isFlipped ?? (texture.flipY && !isBitmap && !('isCompressedTexture' in texture))
}

function fromNumbers({ width, height, data }: RawImage, format: number): Pixels {
  const alpha = S3TC.get(format)
  if (alpha) return decodeS3tc(data as Uint8Array, width, height, alpha)
  const channels = CHANNELS.get(format)
  const gain = data instanceof Float32Array ? 255 : Number((data as Uint8Array).BYTES_PER_ELEMENT === 1)
  if (!channels || !gain) throw new Error('its pixel format is not supported')
  const pixels = blankPixels(width, height, data.length / channels)
  for (let i = 0, to = 0; i < width * height; i++)
    for (let c = 0; c < 4; c++)
      pixels.data[to++] = c < channels ? gain * data[i * channels + c] : c < 3 ? 0 : 255
  return pixels
}

function fromDrawable(image: CanvasImageSource): Pixels {
  const sizes = image as Partial<HTMLImageElement & HTMLVideoElement>
  const width = sizes.naturalWidth ?? sizes.videoWidth ?? sizes.width
  const height = sizes.naturalHeight ?? sizes.videoHeight ?? sizes.height
  if (!width || !height) throw new Error('its image has not loaded')
  const canvas =
    typeof OffscreenCanvas === 'function'
      ? new OffscreenCanvas(width, height)
      : Object.assign(document.createElement('canvas'), { width, height })
  const context = canvas.getContext('2d') as CanvasRenderingContext2D
  context.drawImage(image, 0, 0)
  return context.getImageData(0, 0, width, height)
}

function fromImage(texture: Texture): Pixels {
  const image = 'isCompressedTexture' in texture ? (texture as CompressedTexture).mipmaps[0] : texture.image
  if (typeof image !== 'object' || !image) throw new Error('it has no image')
  if (texture.isRenderTargetTexture) throw new Error('its pixels are on the GPU')
  return 'data' in image
    ? fromNumbers(image as RawImage, texture.format)
    : fromDrawable(image as CanvasImageSource)
}

/** A texture's pixels, in the order of its file if it has one. Throws the reason if they can't be had here. */
export async function readPixels(texture: Texture): Promise<Pixels> {
  const bytes = fileOf(texture)?.bytes
  if (!bytes) return fromImage(texture)
  const isBrowser = typeof createImageBitmap === 'function'
  if (!isBrowser && startsWith(bytes, 'BM')) return decodeBmp(bytes)
  try {
    return fromImage(await decode(bytes, texture.name, false))
  } catch (error) {
    const needsBrowser = !isBrowser && String(error).includes('createImageBitmap')
    throw needsBrowser ? new Error('its kind of image can be decoded only in a browser') : error
  }
}
