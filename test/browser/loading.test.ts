import {
  OrthographicCamera,
  Scene,
  WebGLRenderer,
  type Mesh,
  type MeshBasicMaterial,
  type Object3D,
} from 'three'
import { createDefaultContainer, VK_FORMAT_R8G8B8A8_SRGB, write } from 'three/addons/libs/ktx-parse.module.js'
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js'
import { afterAll, expect, onTestFinished, test, vi } from 'vitest'
import { Stage } from '../../src/three/index'
import { parseModel } from '../../src/three/loading/parse-model'
import { expectNumbers, failure, silenceWarnings } from '../loading/outcome'
import { DRACO_TRIANGLE, SAIL_FBX } from '../loading/samples'
import { concat, encode, GltfWriter } from '../loading/write-gltf'
import { readPicture } from '../support/browser/pictures'

silenceWarnings()
const renderer = new WebGLRenderer()
renderer.setSize(16, 16)
afterAll(() => renderer.dispose())

const RED = [255, 0, 0, 255]
const BLUE = [0, 0, 255, 255]
const words = (...values: number[]) => new Uint8Array(Uint32Array.from(values).buffer)

/** Each is one pixel wide: red above, blue below. */
const IMAGES: Record<string, () => Promise<Uint8Array> | Uint8Array> = {
  async PNG() {
    const canvas = new OffscreenCanvas(1, 2)
    canvas
      .getContext('2d')!
      .putImageData(new ImageData(Uint8ClampedArray.from([...RED, ...BLUE]), 1, 2), 0, 0)
    return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())
  },
  // TGA stores blue first and the bottom row first.
  TGA: () => concat([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, 24, 0], [255, 0, 0], [0, 0, 255]),
  DDS: () =>
    concat(
      encode('DDS '),
      words(
        124,
        0x100f,
        2,
        1,
        4,
        ...Array(13).fill(0),
        32,
        0x41,
        0,
        32,
        0xff0000,
        0xff00,
        0xff,
        0xff000000,
        0x1000,
        0,
        0,
        0,
        0,
      ),
      [0, 0, 255, 255, 255, 0, 0, 255],
    ),
}

/** The colour in the triangle's lower left corner. */
function drawnColour(object: Object3D) {
  renderer.render(new Scene().add(object), new OrthographicCamera(0, 1, 1, 0, -1, 1))
  return Array.from(
    readPicture(renderer.domElement)
      .data.subarray((13 * 16 + 2) * 4)
      .subarray(0, 4),
  )
}

/** A triangle that shows the middle of its image's upper half. */
function textured(uri: string) {
  const file = new GltfWriter()
  file.primitive.attributes.TEXCOORD_0 = file.accessor([0.5, 0.25, 0.5, 0.25, 0.5, 0.25], 'VEC2')
  file.primitive.material = 0
  Object.assign(file.json, {
    materials: [
      { pbrMetallicRoughness: { baseColorTexture: { index: 0 } }, extensions: { KHR_materials_unlit: {} } },
    ],
    textures: [{ source: 0, sampler: 0 }],
    samplers: [{ magFilter: 9728, minFilter: 9728 }],
    images: [{ uri }],
    extensionsUsed: ['KHR_materials_unlit', 'KHR_texture_transform'],
  })
  return file
}

test.each(Object.keys(IMAGES))(
  'a %s image is told by its content and drawn the right way up',
  async (kind) => {
    const model = await parseModel(textured('skin.jpg').glb(), { resolve: IMAGES[kind] })
    expect(model.warnings).toEqual([])
    expect(drawnColour(new Stage().spawn(model).object)).toEqual(RED)
  },
)

test.each(['PNG', 'TGA'])('in FBX, v counts from the bottom of a %s image', async (kind) => {
  const uvs = [
    'LayerElementUV: 0 {',
    'MappingInformationType: "ByVertice"',
    'ReferenceInformationType: "Direct"',
    'UV: *6 {',
    'a: 0.5,0.25,0.5,0.25,0.5,0.25',
    '}',
    '}',
  ]
  const text = SAIL_FBX.replace('PolygonVertexIndex', `${uvs.join('\n')}\n$&`).replace(
    'DiffuseColor',
    'EmissiveColor',
  )
  const { scene } = await parseModel(encode(text), { resolve: IMAGES[kind] })
  const sail = scene.getObjectByName('Main_Sail') as Mesh<
    never,
    MeshBasicMaterial & { emissive: MeshBasicMaterial['color'] }
  >
  sail.material.emissive.set('white')
  expect(drawnColour(sail.clone())).toEqual(BLUE)
})

test('a browser with no createImageBitmap warns of each texture that it loses, and decodes the rest', async () => {
  vi.stubGlobal('createImageBitmap', undefined)
  onTestFinished(() => void vi.unstubAllGlobals())
  const lost = await parseModel(textured('skin.png').glb(), { resolve: IMAGES.PNG })
  expect(lost.warnings).toEqual([expect.stringMatching(/"skin.png".*no createImageBitmap/)])
  const kept = await parseModel(textured('skin.tga').glb(), { resolve: IMAGES.TGA })
  expect(drawnColour(new Stage().spawn(kept).object)).toEqual(RED)
})

test('an unreadable image gives a plain material and a warning', async () => {
  const model = await parseModel(textured('skin.png').glb(), { resolve: () => encode('not an image') })
  expect(model.warnings).toEqual([expect.stringMatching(/"skin.png".*cannot be read/)])
  expect(drawnColour(new Stage().spawn(model).object)).toEqual([255, 255, 255, 255])
})

test("a pointer scrolls one character's embedded texture and not another's", async () => {
  const file = textured('')
  file.json.images = [{ bufferView: file.view(await IMAGES.PNG()), mimeType: 'image/png' }]
  const pointer = '/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset'
  const model = await parseModel(file.animate(pointer, file.accessor([0, 0, 0, 1], 'VEC2')).glb())
  const stage = new Stage()
  const [moving, still] = [stage.spawn(model), stage.spawn(model)]
  moving.play(model.clips[0])
  stage.animate(0.5)
  expect([drawnColour(moving.object), drawnColour(still.object)]).toEqual([BLUE, RED])
})

test('a KTX2 texture needs a loader, and says so', async () => {
  const file = textured('skin.ktx2')
  file.json.textures = [{ sampler: 0, extensions: { KHR_texture_basisu: { source: 0 } } }]
  file.json.extensionsRequired = ['KHR_texture_basisu']
  const levels = [{ levelData: concat(RED, BLUE), uncompressedByteLength: 8 }]
  const image = write({
    ...createDefaultContainer(),
    vkFormat: VK_FORMAT_R8G8B8A8_SRGB,
    pixelWidth: 1,
    pixelHeight: 2,
    levels,
    levelCount: 1,
  })
  expect(await failure(parseModel(file.glb()))).toMatch(/^unsupported: .*KTX2.*decoders/)
  const model = await parseModel(file.glb(), {
    resolve: () => image,
    decoders: { ktx2: new KTX2Loader().detectSupport(renderer) },
  })
  expect(drawnColour(new Stage().spawn(model).object)).toEqual(RED)
})

function dracoTriangle() {
  const file = new GltfWriter()
  delete file.json.accessors[0].bufferView
  file.primitive.extensions = {
    KHR_draco_mesh_compression: { bufferView: file.view(DRACO_TRIANGLE), attributes: { POSITION: 0 } },
  }
  file.json.extensionsUsed = file.json.extensionsRequired = ['KHR_draco_mesh_compression']
  return file.glb()
}

test.each([undefined, '/node_modules/three/examples/jsm/libs/draco/gltf'])(
  'Draco decodes with the decoder folder %s',
  async (draco) => {
    const model = await parseModel(dracoTriangle(), { decoders: { draco } })
    expectNumbers(new Stage().spawn(model).vertexPositions()[0], [0, 0, 0, 1, 0, 0, 0, 1, 0])
  },
)

test('a Draco folder with no decoder in it fails at once', async () => {
  expect(await failure(parseModel(dracoTriangle(), { decoders: { draco: '/nowhere/' } }))).toMatch(
    /^unsupported: .*"\/nowhere\/draco_decoder.wasm"/,
  )
})

test('an image embedded in FBX is decoded, and nothing is asked for', async () => {
  const content = btoa(String.fromCharCode(...(await IMAGES.PNG())))
  const pieces = `Content: ,\n"${content.slice(0, 40)}",\n"${content.slice(40)}"\n`
  const model = await parseModel(encode(SAIL_FBX.replace('RelativeFilename', `${pieces}$&`)))
  expect(model.warnings).toEqual([])
  const { map } = (model.scene.getObjectByName('Main_Sail') as Mesh<never, MeshBasicMaterial>).material
  expect([map?.width, map?.height]).toEqual([1, 2])
})
