import * as fiber from '@react-three/fiber'
import { createRoot } from 'react-dom/client'
import * as sinew from 'react-three-sinew'
import * as runtime from 'react/jsx-runtime'
import { AnimationMixer, Vector3 } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import * as ktx2 from 'three/addons/loaders/KTX2Loader.js'
import ts from 'typescript'
import { expect, onTestFinished, test, vi } from 'vitest'
import { store } from '../../src/react/store'
import { Studio } from '../../stories/parts/studio'
import { corpusTest } from '../support/browser/corpus'
import { coverage, pictureDifference, readPicture, savePicture } from '../support/browser/pictures'
import { drop, find, fromCorpus, inFolder, nextFrames, pick, press, scrubTo, shows } from './viewer-page'
import { ogreMesh, ogreScript, ogreSkeleton, slidingGlb } from './viewer-samples'

const MODULES = {
  '@react-three/fiber': fiber,
  'react-three-sinew': sinew,
  'react/jsx-runtime': runtime,
  'three/addons/loaders/KTX2Loader.js': ktx2,
}

function compile(code) {
  const compilerOptions = { jsx: 'react-jsx', module: 'commonjs', target: 'esnext' }
  const exports = {}
  const { outputText } = ts.transpileModule(code, { compilerOptions })
  new Function('exports', 'require', outputText)(exports, (name) => MODULES[name])
  return exports.Hero
}

/** Serves the files from the site's root, by their exact paths, as a static server on Linux does. */
function serve(files) {
  const { fetch } = window
  const byPath = new Map(files.map((file) => [`/${file.webkitRelativePath || file.name}`, file]))
  vi.spyOn(window, 'fetch').mockImplementation(async (request, options) => {
    const url = new URL(request.url ?? request, location.href)
    if (url.protocol !== location.protocol || url.pathname.includes('/node_modules/'))
      return fetch(request, options)
    const file = byPath.get(decodeURI(url.pathname))
    return new Response(file, { status: file ? 200 : 404 })
  })
}

/** Draws the copied component in a canvas of its own, through the viewer's camera, and compares the two. */
async function expectSamePicture(files, time) {
  const expected = await scrubTo(time)
  const Hero = compile(find('[aria-label=JSX]').textContent)
  const { camera, size } = fiber._roots.get(find('canvas')).store.getState()
  serve(files)
  const container = document.body.appendChild(document.createElement('div'))
  const root = createRoot(container)
  onTestFinished(() => {
    root.unmount()
    container.remove()
    sinew.useModel.clear()
  })
  await new Promise((mounted) =>
    root.render(
      <Studio
        frameloop="demand"
        aspect={0}
        style={{ width: size.width, height: size.height }}
        onCreated={(state) => state.camera.copy(camera)}
      >
        <color attach="background" args={['#e9edf5']} />
        <sinew.Timeline time={time}>
          <Hero />
        </sinew.Timeline>
        <group ref={mounted} />
      </Studio>,
    ),
  )
  await nextFrames()
  const copied = () => readPicture(container.querySelector('canvas'))
  await savePicture(`viewer copied ${files[0].name}`, copied())
  expect(coverage(expected)).toBeGreaterThan(0.03)
  await expect.poll(() => pictureDifference(copied(), expected), { timeout: 10_000 }).toBeLessThan(0.001)
}

test('the copied JSX finds a script and a skeleton in other folders', async () => {
  const files = [
    inFolder('a, b/models', ogreMesh),
    inFolder('a, b/rigs', ogreSkeleton),
    inFolder('a, b/materials', ogreScript),
  ]
  await drop(...files)
  await expectSamePicture(files, 0.5)
})

corpusTest('the copied JSX gives a ninja whose materials are in subfolders his texture', async () => {
  const names = ['ninja.mesh', 'ninja.skeleton', 'Examples.material', 'nskingr.jpg']
  const folders = ['ninja', 'ninja', 'ninja/materials/scripts', 'ninja/materials/textures']
  const files = (await fromCorpus(...names.map((name) => `ogre/samples/${name}`))).map((file, i) =>
    inFolder(folders[i], file),
  )
  await drop(...files)
  expect(find('[aria-label=Warnings]')).toBeNull()
  await expectSamePicture(files, 0.5)
})

corpusTest('the copied JSX sets up the decoder of KTX2 textures', async () => {
  const files = await fromCorpus('gltf/facecap.glb')
  await drop(...files)
  await expectSamePicture(files, 0.5)
})

/** What three's own loader makes of the file that the button saves. */
async function download() {
  const saved = new Promise((resolve) =>
    vi.spyOn(HTMLAnchorElement.prototype, 'click').mockImplementation(function () {
      resolve(this)
    }),
  )
  await press('Download GLB')
  const { href, download: name } = await saved
  return { name, ...(await new GLTFLoader().loadAsync(href)) }
}

function positionAt({ scene, animations }, clip, node, time) {
  const mixer = new AnimationMixer(scene)
  mixer.clipAction(animations.find(({ name }) => name === clip)).play()
  mixer.setTime(time)
  return scene.getObjectByName(node).getWorldPosition(new Vector3())
}

corpusTest('a map of bones made by hand plays, and goes into the JSX and the GLB', async () => {
  const files = await fromCorpus('gltf/Fox.glb', 'bvh/walk01.bvh')
  await drop(files[0])
  await drop(files[1])
  await shows('[aria-label="Bone map"]', '4 to pick')
  // Crossed on purpose, so that no guess would give the same picture.
  await pick('leftUpperArm', 'b_RightUpperArm_06')
  await pick('leftLowerArm', 'b_RightForeArm_07')
  await pick('rightUpperArm', 'b_LeftUpperArm_09')
  await pick('rightLowerArm', 'b_LeftForeArm_010')
  await shows('[aria-label=Timeline]', 'animation_0')
  await shows('[aria-label=JSX]', 'leftUpperArm: "b_RightUpperArm_06"')
  expect(find('[role=alert]')).toBeNull()

  await scrubTo(1)
  const glb = await download()
  expect(glb.animations.map(({ name }) => name)).toEqual(['Survey', 'Walk', 'Run', 'walk01'])
  const [shown] = store.getState().characters
  const paw = new Vector3(...shown.boneMatrix('b_RightHand_08', []).slice(12, 15))
  // The export keeps within 2e-3 of the model's size, and the fox is 155 long.
  expect(positionAt(glb, 'walk01', 'b_RightHand_08', 1).distanceTo(paw)).toBeLessThan(0.31)
  await expectSamePicture(files, 1)
})

test('Download GLB saves the clips that were tried, and lists what the export leaves out', async () => {
  await drop(await slidingGlb(50))
  await drop(ogreSkeleton)
  const glb = await download()
  expect([glb.name, ...glb.animations.map(({ name }) => name)]).toEqual(['square.glb', 'Slide', 'Glide'])
  expect(positionAt(glb, 'Glide', 'square', 0.5).x).toBeCloseTo(25, 3)
  await shows('.sidebar', 'Saved square.glb, with 2 clips.')
  expect(find('[aria-label="Export warnings"]')).toBeNull()

  await press('Back to mannequin')
  await press('Pause')
  await download()
  await shows('[aria-label="Export warnings"]', 'The export of "mannequin" leaves out the markers of clips')
})
