import { _roots } from '@react-three/fiber'
import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { page, userEvent } from 'vitest/browser'
import { store } from '../../src/react/store'
import { corpusTest } from '../support/browser/corpus'
import { coverage, pictureDifference, savePicture } from '../support/browser/pictures'
import { drop, find, fromCorpus, PATIENCE, press, redSpan, scrubTo, shows } from './viewer-page'
import { fieldGlb, slidingGlb, wagBvh } from './viewer-samples'

const character = () => store.getState().characters.at(-1)
const camera = () => _roots.get(find('canvas')).store.getState().camera

function worldPosition(bone) {
  const { object } = character()
  object.updateWorldMatrix(true, false)
  return new Vector3(...character().boneMatrix(bone, []).slice(12, 15)).applyMatrix4(object.matrixWorld)
}

async function redWidth() {
  const { left, right } = redSpan(await scrubTo(0))
  return right - left
}

test('a model that is opened after a pause plays, and a closed inspector stays closed', async () => {
  await scrubTo(0.25)
  await drop(await slidingGlb(1))
  const { director } = character()
  const opened = director.time
  await expect.poll(() => director.time, PATIENCE).toBeGreaterThan(opened + 0.1)
  await press('Inspector')
  await drop(await fieldGlb())
  expect(find('.docked > button').ariaExpanded).toBe('false')
})

test('a file with no mesh is drawn, and moves, with Skeleton unticked', async () => {
  await drop(wagBvh)
  await shows('.sidebar', 'no mesh')
  await press('Skeleton')
  expect(find('[aria-label=Overlays] input').checked).toBe(false)
  const [start, end] = [await scrubTo(0), await scrubTo(0.9)]
  // A line of one pixel, at least a third of the picture's height.
  expect(coverage(start)).toBeGreaterThan(1 / 3 / start.width)
  expect(pictureDifference(start, end)).toBeGreaterThan(coverage(start))
})

test('the camera frames what moves and not its ground, unless it is asked to', async () => {
  await drop(await fieldGlb())
  expect(await redWidth()).toBeGreaterThan(find('canvas').width / 2)
  await press('Frame the whole scene')
  expect(await redWidth()).toBeLessThan(find('canvas').width / 50)
})

test('plus and minus zoom by a fifth of the distance, and 0 resets', async () => {
  await drop(await fieldGlb())
  const framed = await redWidth()
  // Halfway up the hop's 11 samples of 12, from a cube whose middle starts half a side above the floor.
  const distance = () => camera().position.distanceTo(new Vector3(0, 0.5 + (0.2 * 11) / 24, 0))
  const start = distance()
  find('canvas').focus()
  await userEvent.keyboard('+')
  expect(distance()).toBeCloseTo(start * 0.8, 3)
  await userEvent.keyboard('---')
  expect(distance()).toBeCloseTo(start / 0.8 ** 2, 3)
  expect(await redWidth()).toBeLessThan(framed * 0.7)
  await userEvent.keyboard('0')
  expect(await redWidth()).toBe(framed)
})

test('at 390 px the picture fits its place, and no line of the JSX is cut off', async ({
  onTestFinished,
}) => {
  onTestFinished(() => page.viewport(800, 600))
  await drop(new File([await slidingGlb(1)], `${'long'.repeat(20)}.glb`))
  await page.viewport(390, 700)
  await expect.poll(() => find('canvas').clientHeight, PATIENCE).toBe(find('main').clientHeight)
  for (const box of [find('[aria-label=JSX]'), document.documentElement])
    expect(box.scrollWidth).toBeLessThanOrEqual(box.clientWidth)
  // These are real clicks, which fail if the picture covers the button.
  await page.getByRole('button', { name: 'Inspector' }).click()
  await page.getByRole('button', { name: 'Inspector' }).click(PATIENCE)
  expect(find('.docked > button').ariaExpanded).toBe('true')
})

corpusTest('the subjects of M3G scenes fill the picture', async () => {
  for (const file of await fromCorpus('m3g/pogoroo.m3g', 'm3g/otokka_jump2.m3g')) {
    await drop(file)
    const picture = await scrubTo(0.1)
    await savePicture(`viewer ${file.name}`, picture)
    // Both are orange, and their grounds green and white.
    const { left, right } = redSpan(picture, 40)
    expect(right - left).toBeGreaterThan(picture.width / 6)
  }
})

corpusTest('models that were made facing away, or sideways, face the camera', async () => {
  for (const paths of [
    ['gltf/Soldier.glb'],
    ['vrm/cryptovoxels.vrm'],
    ['ogre/samples/ninja.mesh', 'ogre/samples/ninja.skeleton'],
    ['gltf/CesiumMan.glb'],
  ]) {
    await drop(...(await fromCorpus(...paths)))
    // Whoever faces +Z has their left at +X.
    const left = worldPosition('leftUpperLeg').sub(worldPosition('rightUpperLeg')).normalize()
    expect(left.x, paths[0]).toBeGreaterThan(0.5)
    expect(camera().position.z).toBeGreaterThan(1)
  }
})

corpusTest('the sidebar and the inspector count the 49 joints of the soldier', async () => {
  await drop(...(await fromCorpus('gltf/Soldier.glb')))
  await shows('.sidebar', '49 bones')
  await shows('.docked', '49 bones')
})

corpusTest('a long walk is followed', async () => {
  await drop(...(await fromCorpus('bvh/cmu_12_01_walk.bvh')))
  const stride = async () => {
    await scrubTo(0.2)
    const start = worldPosition('hips')
    await scrubTo(4)
    return worldPosition('hips').distanceTo(start)
  }
  expect(await stride()).toBeLessThan(0.3)
  await press('Frame the whole scene')
  expect(await stride()).toBeGreaterThan(1.5)
})
