import { MToonMaterial } from '@pixiv/three-vrm-materials-mtoon'
import { inflateSync } from 'node:zlib'
import { exportGLB } from 'react-three-sinew/export'
import { parseModel } from 'react-three-sinew/three'
import {
  AdditiveBlending,
  Color,
  DoubleSide,
  MeshBasicMaterial,
  MeshPhongMaterial,
  MeshPhysicalMaterial,
  MeshStandardMaterial,
  NoColorSpace,
  ShaderMaterial,
  Texture,
} from 'three'
import { createDefaultContainer, write as writeKtx } from 'three/addons/libs/ktx-parse.module.js'
import { expect, test } from 'vitest'
import { encodePng } from '../../src/export/images/png'
import { SAIL_FBX } from '../loading/samples'
import { encode, GltfWriter } from '../loading/write-gltf'
import { expectClose } from '../support/close'
import { triangle } from '../three/scenes'
import { BLUE, bmp, dds, GREEN, RED, squares, SQUARES, tga, WHITE } from './images'
import { collectWarnings, imagesOf, jsonOf, loadStock, validate } from './read-back'

const warnings = collectWarnings()
const png = encodePng({ width: 2, height: 2, data: Uint8Array.from(SQUARES) })

/** The RGBA pixels of a PNG with one data chunk, whose rows are each stored from the left. */
function pixelsOf(file: Uint8Array): number[] {
  const bytes = Buffer.from(file)
  const [width, channels] = [bytes.readUint32BE(16), bytes[25] === 6 ? 4 : 3]
  const rows = inflateSync(bytes.subarray(41, 41 + bytes.readUint32BE(33)))
  const pixels: number[] = []
  for (let at = 0; at < rows.length;) {
    expect(rows[at++]).toBe(1)
    for (let i = 0; i < width * 4; i++)
      pixels.push(i % 4 < channels ? (rows[at++] + (i < 4 ? 0 : pixels.at(-4)!)) & 255 : 255)
  }
  return pixels
}

async function write(material) {
  const mesh = Object.assign(triangle('cloth'), { material })
  if (Array.isArray(material)) material.forEach((_, i) => mesh.geometry.addGroup(0, 3, i))
  const bytes = await exportGLB(mesh)
  expect((await validate(bytes)).errors).toEqual([])
  return {
    bytes,
    json: jsonOf(bytes),
    written: jsonOf(bytes).materials[0],
    images: imagesOf(bytes).map(pixelsOf),
  }
}

async function withImage(image: Uint8Array) {
  const model = await parseModel(encode(SAIL_FBX), { name: 'sail.fbx', resolve: () => image })
  expect(model.scene.getObjectByName('Main_Sail').material.map).toBe(null)
  const bytes = await exportGLB(model)
  expect((await validate(bytes)).errors).toEqual([])
  return imagesOf(bytes)
}

test('Node, which decodes no image, still writes a PNG as it was', async () => {
  expect(await withImage(png)).toEqual([png])
})

test.each([
  ['TGA', tga],
  [
    '24-bit BMP',
    bmp(2, 2, 24, [
      [255, 0, 0, 255, 255, 255],
      [0, 0, 255, 0, 255, 0],
    ]),
  ],
  ['paletted BMP', bmp(2, -2, 4, [[0x32], [0x10]], [0xffffff, 0xff, 0xff00, 0xff0000])],
  [
    '565 BMP',
    bmp(
      2,
      -2,
      16,
      [
        [0, 0xf8, 0xe0, 7],
        [0x1f, 0, 255, 255],
      ],
      [0xf800, 0x7e0, 0x1f],
      3,
    ),
  ],
])('Node writes a %s as a PNG', async (_, image) => {
  expect((await withImage(image)).map(pixelsOf)).toEqual([SQUARES])
})

test('Node writes a DDS as a PNG', async () => {
  // Alpha runs from 255 to 3 in sevenths, and colour from red to blue in thirds.
  const block = [
    255,
    3,
    0b00_001_000,
    0b1_110_000_0,
    0b00_000_001 >> 1,
    0,
    0,
    0,
    0,
    0xf8,
    0x1f,
    0,
    0b0100,
    0b1110,
    0,
    0,
  ]
  const [pixels] = (await withImage(dds('DXT5', 2, 2, block))).map(pixelsOf)
  expect(pixels).toEqual([...RED, 0, 0, 255, 3, 170, 0, 85, 75, 85, 0, 170, 3])
})

test.each([
  ['cut short', png.slice(0, 12)],
  ['huge', bmp(60_000, 60_000, 24, [[0, 0, 0]])],
  ['no image', encode('text')],
])('an image that is %s is left out with a warning', async (_, image) => {
  expect(await withImage(image)).toEqual([])
  expect(warnings).toEqual([
    expect.stringMatching(/"sail.fbx" leaves out textures that cannot be read.*"Weave"/),
  ])
})

test("a glTF file's textures keep their samplers, transforms and kinds of file through Node", async () => {
  const file = new GltfWriter()
  const level = { levelData: new Uint8Array(4), uncompressedByteLength: 4 }
  const ktx2 = writeKtx({
    ...createDefaultContainer(),
    pixelWidth: 1,
    pixelHeight: 1,
    levelCount: 1,
    levels: [level],
  })
  const KHR_texture_transform = { offset: [0.5, 0.25], rotation: 0.5, scale: [2, 3] }
  const sampler = { magFilter: 9728, minFilter: 9985, wrapS: 33648, wrapT: 33071 }
  Object.assign(file.json, {
    materials: [
      {
        emissiveTexture: { index: 0, texCoord: 1, extensions: { KHR_texture_transform } },
        normalTexture: { index: 1, scale: 2 },
      },
    ],
    textures: [{ source: 0, sampler: 0 }, { extensions: { KHR_texture_basisu: { source: 1 } } }],
    images: [png, ktx2].map((image) => ({ bufferView: file.view(image) })),
    samplers: [sampler],
    extensionsUsed: ['KHR_texture_transform', 'KHR_texture_basisu'],
    extensionsRequired: ['KHR_texture_basisu'],
  })
  file.primitive.material = 0
  const bytes = await exportGLB(await parseModel(file.glb()))
  const { materials, textures, samplers, extensionsRequired, meshes } = jsonOf(bytes)
  const { emissiveTexture, normalTexture } = materials[0]
  const { offset, rotation, scale } = emissiveTexture.extensions.KHR_texture_transform
  expectClose(
    [...offset, rotation, ...scale, emissiveTexture.texCoord, normalTexture.scale],
    [0.5, 0.25, 0.5, 2, 3, 1, 2],
  )
  expect(samplers[textures[emissiveTexture.index].sampler]).toEqual(sampler)
  expect([imagesOf(bytes), extensionsRequired, warnings]).toEqual([[png, ktx2], ['KHR_texture_basisu'], []])
  expect(meshes[0].primitives[0].attributes).toHaveProperty('TEXCOORD_1')
})

test("a physical material comes back from three's loader with the same numbers", async () => {
  const numbers = {
    ...{
      roughness: 0.3,
      metalness: 0.6,
      ior: 1.8,
      specularIntensity: 0.5,
      opacity: 0.5,
      emissiveIntensity: 3,
    },
    ...{
      clearcoat: 0.4,
      clearcoatRoughness: 0.2,
      sheen: 1,
      sheenRoughness: 0.7,
      iridescence: 0.9,
      anisotropy: 0.1,
    },
    ...{ transmission: 0.8, thickness: 2, attenuationDistance: 5, dispersion: 0.25, side: DoubleSide },
  }
  const colors = {
    color: new Color(0.25, 0.5, 0.75),
    emissive: new Color(1, 0.5, 0),
    sheenColor: new Color(0, 1, 0),
  }
  const { bytes } = await write(new MeshPhysicalMaterial({ ...numbers, ...colors, transparent: true }))
  expect((await loadStock(bytes)).scene.children[0].material).toMatchObject({
    ...numbers,
    ...colors,
    transparent: true,
  })
  expect(warnings).toEqual([])
})

test('Phong becomes a rough dielectric, and a basic material an unlit one', async () => {
  const { written } = await write(new MeshPhongMaterial({ shininess: 30, specular: 0, alphaTest: 0.75 }))
  expect(written).toMatchObject({
    pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0.5 },
    extensions: { KHR_materials_specular: { specularFactor: 0 } },
    alphaMode: 'MASK',
    alphaCutoff: 0.75,
  })
  expect((await write(new MeshBasicMaterial())).written.extensions).toEqual({ KHR_materials_unlit: {} })
})

test('maps that glTF keeps in one image are packed', async () => {
  const linear = () => squares(SQUARES, NoColorSpace)
  const maps = { map: squares(), alphaMap: linear(), roughnessMap: linear(), metalnessMap: linear() }
  const { images } = await write(new MeshStandardMaterial(maps))
  expect(images).toEqual([
    [255, 0, 0, 0, ...GREEN, 0, 0, 255, 0, ...WHITE],
    [...RED, 255, 255, 0, 255, 255, 0, 255, 255, ...WHITE],
  ])
})

test('added light gets its brightness for alpha', async () => {
  const map = squares([0, 0, 0, 255, 51, 17, 0, 255, ...BLUE, ...WHITE])
  const { images, written } = await write(
    new MeshBasicMaterial({ map, blending: AdditiveBlending, name: 'glow' }),
  )
  expect([written.alphaMode, images]).toEqual(['BLEND', [[0, 0, 0, 0, 255, 85, 0, 51, ...BLUE, ...WHITE]]])
  expect(warnings).toEqual([expect.stringMatching(/alpha blending in place of other kinds: "glow"/)])
})

test('MToon becomes a lit material with its colours and maps, and loses its outline', async () => {
  const toon = new MToonMaterial({
    color: new Color(1, 0.5, 0),
    emissive: new Color(0, 0, 0.25),
    map: squares(),
  })
  toon.normalMap = squares(SQUARES, NoColorSpace)
  const { json, written } = await write([toon, Object.assign(toon.clone(), { isOutline: true })])
  expect([json.materials.length, json.meshes[0].primitives.length]).toEqual([1, 1])
  expect(written).toMatchObject({
    pbrMetallicRoughness: { baseColorFactor: [1, 0.5, 0, 1], metallicFactor: 0, baseColorTexture: {} },
    emissiveFactor: [0, 0, 0.25],
    normalTexture: {},
  })
  expect(warnings).toEqual([expect.stringMatching(/in place of toon/)])
})

test('shaders, maps that glTF lacks and images that have not loaded are named', async () => {
  const map = Object.assign(new Texture(), { name: 'late.png' })
  await write([
    new ShaderMaterial({ name: 'lava' }),
    new MeshStandardMaterial({ name: 'wall', bumpMap: squares(), map }),
  ])
  expect(warnings).toEqual([
    expect.stringMatching(/in place of shaders: "lava"/),
    expect.stringMatching(/cannot be read \(it has no image\): "late.png"/),
    expect.stringMatching(/leaves out the bumpMap of materials: "wall"/),
  ])
})
