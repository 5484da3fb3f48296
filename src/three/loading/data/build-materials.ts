import {
  AdditiveBlending,
  BackSide,
  ClampToEdgeWrapping,
  CustomBlending,
  DoubleSide,
  DstColorFactor,
  FrontSide,
  MeshBasicMaterial,
  MeshPhongMaterial,
  MirroredRepeatWrapping,
  NearestFilter,
  OneFactor,
  RepeatWrapping,
  SrcColorFactor,
  SRGBColorSpace,
  ZeroFactor,
  type Material,
  type Texture,
} from 'three'
import { warnOfUnreadable } from '../../../formats/lost-texture'
import type { MaterialData, MeshData, ReadContext, TextureData } from '../../../formats/model-data'
import { decodeImage, pixelTexture } from '../images'

const SIDES = { front: FrontSide, back: BackSide, double: DoubleSide }
const WRAPS = { repeat: RepeatWrapping, clamp: ClampToEdgeWrapping, mirror: MirroredRepeatWrapping }

async function toImage({ name, image }: TextureData, context: ReadContext): Promise<Texture | undefined> {
  if ('bytes' in image) return decodeImage(image.bytes, name, context)
  try {
    return pixelTexture(image.pixels, image.width, image.height)
  } catch (error) {
    warnOfUnreadable(context, name, error)
    return undefined
  }
}

/** A texture of its own, since a clip may scroll it. Clones share one image on the GPU. */
function toTexture(image: Texture, data: TextureData): Texture {
  const { name, wrap = ['repeat', 'repeat'], nearest, offset = [0, 0], repeat = [1, 1], rotation = 0 } = data
  const texture = image.clone()
  texture.name = name
  texture.colorSpace = SRGBColorSpace
  texture.wrapS = WRAPS[wrap[0]]
  texture.wrapT = WRAPS[wrap[1]]
  texture.offset.fromArray(offset)
  texture.repeat.fromArray(repeat)
  texture.rotation = rotation
  if (nearest) texture.magFilter = NearestFilter
  return texture
}

function setBlending(material: Material, data: MaterialData): void {
  const { opacity = 1, blending = opacity < 1 ? 'alpha' : 'opaque' } = data
  material.opacity = opacity
  material.transparent = blending !== 'opaque'
  material.alphaTest = data.alphaTest ?? 0
  material.depthTest = data.depthTest ?? true
  material.depthWrite = data.depthWrite ?? (blending === 'opaque' || blending === 'alpha')
  if (blending === 'add') material.blending = AdditiveBlending
  if (blending === 'multiply' || blending === 'multiply2x') {
    material.blending = CustomBlending
    material.blendSrc = DstColorFactor
    material.blendDst = blending === 'multiply' ? ZeroFactor : SrcColorFactor
    material.blendSrcAlpha = ZeroFactor
    material.blendDstAlpha = OneFactor
  }
}

function toMaterial(data: MaterialData, image: Texture | undefined): Material {
  // These formats were made for fixed-function lighting, which is Blinn-Phong.
  const material = data.unlit ? new MeshBasicMaterial() : new MeshPhongMaterial()
  material.name = data.name ?? ''
  material.side = SIDES[data.side ?? 'front']
  material.color.fromArray(data.color ?? [1, 1, 1])
  if (image && data.map) material.map = toTexture(image, data.map)
  if (material instanceof MeshPhongMaterial) {
    material.emissive.fromArray(data.emissive ?? [0, 0, 0])
    // There, a texture tints the glow as well; without this a glowing material washes its texture out.
    if (data.emissive) material.emissiveMap = material.map
    material.specular.fromArray(data.specular ?? [0, 0, 0])
    material.shininess = data.shininess ?? material.shininess
  }
  setBlending(material, data)
  return material
}

/** Each mesh's material. Every image is decoded once. */
export async function buildMaterials(
  meshes: MeshData[],
  context: ReadContext,
): Promise<Map<MeshData, Material>> {
  const sourceOf = ({ image }: TextureData): Uint8Array => ('bytes' in image ? image.bytes : image.pixels)
  const maps = new Map(
    meshes.flatMap(({ material: { map } }) => (map ? [[sourceOf(map), map] as const] : [])),
  )
  const images = new Map(
    await Promise.all(
      Array.from(maps, async ([source, map]) => [source, await toImage(map, context)] as const),
    ),
  )
  const plain = new Map<MaterialData, Material>()
  const coloured = new Map<MaterialData, Material>()

  return new Map(
    meshes.map((mesh) => {
      const data = mesh.material
      const made = mesh.colors ? coloured : plain
      const material = made.get(data) ?? toMaterial(data, data.map && images.get(sourceOf(data.map)))
      material.vertexColors = made === coloured
      made.set(data, material)
      return [mesh, material]
    }),
  )
}
