import { exportGLB } from 'react-three-sinew/export'
import { mannequin } from 'react-three-sinew/mannequin'
import { loadModel, parseModel, setLogger, Stage, toModel, type Model } from 'react-three-sinew/three'
import {
  AmbientLight,
  AnimationMixer,
  BackSide,
  Box3,
  CanvasTexture,
  Color,
  DirectionalLight,
  DoubleSide,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  NearestFilter,
  NoColorSpace,
  OrthographicCamera,
  PlaneGeometry,
  RepeatWrapping,
  Scene,
  SphereGeometry,
  SRGBColorSpace,
  Vector2,
  Vector3,
  WebGLRenderer,
  type Object3D,
} from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { bmp, dds, squares, tga } from '../export/images'
import { SAIL_FBX } from '../loading/samples'
import { encode } from '../loading/write-gltf'
import { corpusTest } from '../support/browser/corpus'
import { coverage, pictureDifference, readPicture, savePicture } from '../support/browser/pictures'

const SIDE = 128
const renderer = new WebGLRenderer()
renderer.setSize(SIDE, SIDE)
beforeAll(() => setLogger(() => {}))
afterAll(() => [renderer.dispose(), setLogger()])

/** Expects three's own loader and mixer to draw the export as Sinew draws the model. */
async function expectSamePicture(name: string, model: Model, clip?: string) {
  const stage = new Stage()
  const character = stage.spawn(model)
  const stock = await new GLTFLoader().parseAsync(
    (await exportGLB(model, { clips: clip ? [clip] : [] })).buffer,
    '',
  )
  if (clip) {
    character.play(clip)
    stage.animate(0.3)
    new AnimationMixer(stock.scene).clipAction(stock.animations[0]).play().getMixer().setTime(0.3)
  }
  const box = new Box3().setFromArray(character.vertexPositions().flatMap((mesh) => [...mesh]))
  const half = 0.55 * Math.max(...box.getSize(new Vector3()))
  const camera = new OrthographicCamera(-half, half, half, -half, -4 * half, 4 * half)
  box.getCenter(camera.position)
  const [ours, theirs] = [character.object, stock.scene].map((object: Object3D) => {
    const sun = new DirectionalLight(0xffffff, 2).translateX(1).translateZ(1)
    const scene = new Scene().add(object, sun, new AmbientLight(0xffffff, 1))
    scene.background = new Color(0x445566)
    renderer.render(scene, camera)
    return readPicture(renderer.domElement)
  })
  character.dispose()
  await savePicture(`export ${name}, original`, ours)
  await savePicture(`export ${name}`, theirs)
  expect(coverage(ours)).toBeGreaterThan(0.05)
  expect(pictureDifference(ours, theirs, 12)).toBeLessThan(0.003)
}

/** Four colours, the last half clear. */
function painted(colors = ['#f00', '#0c0', '#48f', '#fff8']) {
  const context = new OffscreenCanvas(2, 2).getContext('2d')!
  colors.forEach((fillStyle, i) => Object.assign(context, { fillStyle }).fillRect(i % 2, i >> 1, 1, 1))
  return Object.assign(new CanvasTexture(context.canvas), {
    colorSpace: SRGBColorSpace,
    magFilter: NearestFilter,
  })
}

const slopes = (flipY: boolean) =>
  Object.assign(painted(['#80e0d0', '#8020d0', '#e080d0', '#8080ff']), { colorSpace: NoColorSpace, flipY })

const moved = () =>
  Object.assign(painted(), {
    ...{
      offset: new Vector2(0.1, 0.3),
      repeat: new Vector2(2, 2),
      center: new Vector2(0.5, 0.2),
      rotation: 0.4,
    },
    ...{ wrapS: RepeatWrapping, wrapT: RepeatWrapping },
  })

test.each([
  ['a see-through canvas', () => new MeshBasicMaterial({ map: painted(), transparent: true })],
  ['a cut-out', () => new MeshBasicMaterial({ map: painted(), alphaTest: 0.7, side: DoubleSide })],
  ['a texture that is turned and repeated', () => new MeshBasicMaterial({ map: moved() })],
  [
    'a linear colour map',
    () => new MeshBasicMaterial({ map: Object.assign(painted(), { colorSpace: NoColorSpace }) }),
  ],
  [
    'maps that count v opposite ways',
    () => new MeshStandardMaterial({ map: painted(), emissiveMap: squares(), emissive: 0x888888 }),
  ],
  ['a normal map', () => new MeshStandardMaterial({ normalMap: slopes(true) })],
  ['a normal map that is not flipped', () => new MeshStandardMaterial({ normalMap: slopes(false) })],
])('%s looks the same', (name, material) =>
  expectSamePicture(name, toModel(new Mesh(new PlaneGeometry(), material()))),
)

test('the inside of a ball looks the same', () =>
  expectSamePicture(
    'inside',
    toModel(new Mesh(new SphereGeometry(), new MeshStandardMaterial({ side: BackSide }))),
  ))

const noise = (length: number) => Array.from({ length }, (_, i) => (i * i * 37 + i * 101 + 13) & 255)
const MAPPED_SAIL = SAIL_FBX.replace(
  'PolygonVertexIndex',
  `LayerElementUV: 0 {
    MappingInformationType: "ByPolygonVertex"
    ReferenceInformationType: "Direct"
    UV: *6 {
      a: 0,0,1,0,0,1
    }
  }
  $&`,
)

test.each([
  ['PNG', async () => (await painted().image.convertToBlob()).arrayBuffer()],
  ['TGA', () => tga],
  ['BMP', () => bmp(2, 2, 24, [noise(6), noise(12).slice(6)])],
  ...['DXT1', 'DXT3', 'DXT5'].map((kind) => [kind, () => dds(kind, 8, 8, noise(kind === 'DXT1' ? 32 : 64))]),
])("an FBX file's %s looks the same", async (name, resolve) => {
  const model = await parseModel(encode(MAPPED_SAIL), { resolve })
  const { material } = model.scene.getObjectByName('Main_Sail')
  expect(material.map).not.toBe(null)
  material.transparent = true
  await expectSamePicture(name, model)
})

test('the mannequin walks the same', () => expectSamePicture('mannequin', mannequin(), 'Walk'))

for (const [path, clip] of [
  ['gltf/Soldier.glb', 'Run'],
  ['mdx/Dodo.mdx', 'Walk'],
  ['authored/maya_slime_7500_binary.fbx', undefined],
])
  corpusTest(`${path} looks the same`, async () =>
    expectSamePicture(path.split('/')[1], await loadModel(`/corpus/${path}`), clip),
  )
