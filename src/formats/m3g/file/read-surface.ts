import type { ObjectReader } from './object-reader'
import type { Appearance, Compositing, Image, Material, Polygons, Scenery, Texture } from './objects'

const MOST_TEXTURE_UNITS = 8

export function readAppearance(data: ObjectReader): Appearance {
  return {
    ...data.animatable(),
    kind: 'appearance',
    layer: (data.u8() << 24) >> 24,
    compositing: data.optional('compositing mode'),
    fog: data.optional('fog'),
    polygons: data.optional('polygon mode'),
    material: data.optional('material'),
    textures: data.list(4, () => data.optional('texture')).slice(0, MOST_TEXTURE_UNITS),
  }
}

export function readCompositing(data: ObjectReader): Compositing {
  const base = data.animatable()
  const [depthTest, depthWrite, colorWrite] = [data.flag(), data.flag(), data.flag(), data.flag()]
  const blending = data.choice('the blending', 64, ['alpha', 'add', 'multiply', 'multiply2x', 'opaque'])
  const alphaTest = data.u8() / 255
  data.skip(8) // The depth offset.
  return { ...base, kind: 'compositing mode', depthTest, depthWrite, colorWrite, blending, alphaTest }
}

export function readPolygons(data: ObjectReader): Polygons {
  const base = data.animatable()
  const side = data.choice('the culling', 160, ['front', 'back', 'double'])
  data.skip(1) // Flat or smooth shading.
  const clockwise = data.choice('the winding', 168, [false, true])
  data.skip(3) // Hints for lighting and perspective.
  return { ...base, kind: 'polygon mode', side, clockwise }
}

export function readMaterial(data: ObjectReader): Material {
  const base = data.animatable()
  data.skip(3) // The ambient colour.
  return {
    ...base,
    kind: 'material',
    diffuse: data.color(4),
    emissive: data.color(3),
    specular: data.color(3),
    shininess: data.f32(),
    tracksVertexColor: data.flag(),
  }
}

export function readTexture(data: ObjectReader): Texture {
  const base = data.transformable()
  const image = data.required('image', 'missing')
  data.skip(3) // The blend colour.
  const blending = data.choice('the blending', 224, ['add', 'blend', 'decal', 'modulate', 'replace'])
  const readWrap = (): 'clamp' | 'repeat' => data.choice('the wrapping', 240, ['clamp', 'repeat'])
  const wrap: Texture['wrap'] = [readWrap(), readWrap()]
  data.skip(1) // The filter between mipmaps.
  const nearest = data.choice('the filter', 208, [false, false, true])
  return { ...base, kind: 'texture', image, blending, wrap, nearest }
}

/** For each pixel format, which stored byte gives red, green, blue and alpha. -1 stands for 255. */
const PIXEL_FORMATS = [
  [-1, -1, -1, 0],
  [0, 0, 0, -1],
  [0, 0, 0, 1],
  [0, 1, 2, -1],
  [0, 1, 2, 3],
]

export function readImage(data: ObjectReader): Image {
  const base = data.animatable()
  const format = data.choice('the pixel format', 96, PIXEL_FORMATS)
  const mutable = data.flag()
  const width = data.u32()
  const height = data.u32()
  if (mutable) return { ...base, kind: 'image' }

  const palette = data.take(data.u32())
  const stored = data.take(data.u32())
  const size = Math.max(...format) + 1
  const count = width * height
  if (count === 0 || stored.length < count * (palette.length ? 1 : size)) {
    throw data.corrupt(`${stored.length} bytes do not make ${width} by ${height} pixels`)
  }
  data.state.budget.spend(count * 4, data.label)
  const pixels = new Uint8Array(count * 4)
  const source = palette.length ? palette : stored
  for (let pixel = 0; pixel < count; pixel++) {
    const at = size * (palette.length ? stored[pixel] : pixel)
    if (at + size > source.length) throw data.corrupt(`pixel ${pixel} is past the end of the palette`)
    for (let c = 0; c < 4; c++) pixels[pixel * 4 + c] = format[c] < 0 ? 255 : source[at + format[c]]
  }
  const texture = { name: data.place, image: { width, height, pixels } }
  return { ...base, kind: 'image', texture, alphaOnly: format[0] < 0 }
}

export function readBackground(data: ObjectReader): Scenery {
  const base = data.animatable()
  data.skip(4) // The colour.
  const hasImage = data.optional('image', 'missing') !== undefined
  data.skip(20) // Tiling, crop and clearing.
  return { ...base, kind: 'background', hasImage }
}

export function readFog(data: ObjectReader): Scenery {
  const base = data.animatable()
  data.skip(3) // The colour, and below a density or two distances.
  data.skip(data.choice('the fog mode', 80, [4, 8]))
  return { ...base, kind: 'fog', hasImage: false }
}
