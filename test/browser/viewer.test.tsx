import { expect, test, vi } from 'vitest'
import { page } from 'vitest/browser'
import { corpusTest } from '../support/browser/corpus'
import { coverage, pictureDifference, savePicture } from '../support/browser/pictures'
import { drop, find, fromCorpus, inFolder, PATIENCE, press, redSpan, scrubTo, shows } from './viewer-page'
import { ogreMesh, ogreScript, ogreSkeleton, slidingGlb } from './viewer-samples'

/** After a second, the square's left edge is where its right edge began. That holds from any camera. */
async function expectSlide() {
  const [start, middle, end] = [await scrubTo(0), await scrubTo(0.5), await scrubTo(1)].map(redSpan)
  const { width } = find('canvas')
  expect(Math.abs(end.left - start.right)).toBeLessThanOrEqual(2)
  expect(middle.left).toBeGreaterThan(start.left + 20)
  expect(middle.left).toBeLessThan(end.left - 20)
  expect(start.left).toBeGreaterThan(0)
  expect(end.right).toBeLessThan(width - 1)
  expect(end.right - start.left).toBeGreaterThan(width / 2)
}

test('a dropped GLB is framed whatever its units, and scrubs', async () => {
  for (const [side, scale] of [
    [0.001, 'scale={1800}'],
    [5000, 'scale={0.00036}'],
  ]) {
    await drop(await slidingGlb(side))
    // The square's side is brought to 1.8.
    await shows('[aria-label=JSX]', scale)
    await shows('[aria-label=Timeline]', 'Slide')
    await expectSlide()
  }
})

test('a dropped Ogre mesh finds its skeleton and its material, and scrubs', async () => {
  await drop(ogreSkeleton, ogreScript, ogreMesh)
  await shows('[aria-label=Timeline]', 'Glide')
  await expectSlide()
  expect(find('[aria-label=Warnings]')).toBeNull()

  const writeText = vi.spyOn(navigator.clipboard, 'writeText').mockResolvedValue()
  await page.getByRole('button', { name: 'Copy JSX' }).click()
  expect(writeText.mock.calls[0][0]).toContain('useModel("/square.mesh.xml", {')
  expect(writeText.mock.calls[0][0]).toContain('ogre: { materials: ["any name.material"] }')
  expect(writeText.mock.calls[0][0]).toContain('<AnimationTrack clip="Glide" />')
})

test('a mesh without its skeleton says so, and is completed by the next drop', async () => {
  await drop(ogreMesh)
  await shows('[role=alert]', 'needs the skeleton "square.skeleton", which is missing. Drop it here')
  await drop(ogreSkeleton)
  await shows('[aria-label=Character]', 'square.mesh.xml')
  await shows('[aria-label=Warnings]', 'No script was found for "Paint"')
  expect(find('[role=alert]')).toBeNull()
  await drop(ogreScript)
  await expect.poll(() => find('[aria-label=Warnings]'), PATIENCE).toBeNull()
})

test('a text file gives a message that names the cause, and the model stays', async () => {
  const before = await scrubTo(0.25)
  await drop(new File(['Buy <b>milk</b>'], 'notes.txt'))
  await shows('[role=alert]', '"notes.txt" is not a model but text that begins "Buy <b>milk</b>"')
  expect(coverage(before)).toBeGreaterThan(0.05)
  expect(pictureDifference(before, await scrubTo(0.25))).toBe(0)
})

test("a second file's clips play on the model", async () => {
  await drop(await slidingGlb(50))
  await shows('[aria-label=Timeline]', 'Slide')
  await page.getByLabelText('Try another file’s clips').upload(ogreSkeleton)
  await shows('[aria-label=Timeline]', 'Glide')
  await shows('[aria-label=JSX]', 'clip={moves.clip("Glide")}')
  await expectSlide()
})

corpusTest.for([
  ['gltf/Fox.glb'],
  [
    'ogre/samples/ninja.mesh',
    'ogre/samples/ninja.skeleton',
    'ogre/samples/Examples.material',
    'ogre/samples/nskingr.jpg',
  ],
])('%s is drawn, and scrubbing back gives the same picture', async (paths) => {
  const files = await fromCorpus(...paths)
  await drop(...files)
  await shows('[aria-label=Character]', files[0].name)
  const [first, later, again] = [await scrubTo(0.1), await scrubTo(0.9), await scrubTo(0.1)]
  await savePicture(`viewer ${files[0].name}`, first)
  expect(coverage(first)).toBeGreaterThan(0.03)
  expect(pictureDifference(first, later)).toBeGreaterThan(0.005)
  expect(pictureDifference(first, again)).toBeLessThan(0.0001)
})

corpusTest('a capture plays on the mannequin, and a fish shows its own bones', async () => {
  await drop(...(await fromCorpus('bvh/cmu_12_01_walk.bvh')))
  await shows('[aria-label=JSX]', 'useModel("/cmu_12_01_walk.bvh")')
  await shows('[aria-label=Character]', 'mannequin')
  await drop(...(await fromCorpus('ogre/samples/fish.skeleton')))
  await shows('[aria-label=Timeline]', 'swim')
  expect(coverage(await scrubTo(0.5))).toBeGreaterThan(0.001)
})

test('a message is on one line, and is closed by its button or by Escape', async () => {
  await drop(new File(['Buy\r\n\t"milk"'], 'notes.txt'))
  await shows('[role=alert]', 'text that begins "Buy "milk"". Give')
  await press('Close the message')
  expect(find('[role=alert]')).toBeNull()
  await drop(new File([''], 'stray.png'))
  await shows('[role=alert]', 'Nothing that is open asks for "stray.png"')
  dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape' }))
  await expect.poll(() => find('[role=alert]'), PATIENCE).toBeNull()
})

corpusTest('files that a warning asks for complete the model, whichever of them is largest', async () => {
  const textures = await fromCorpus('mdx/Textures/Dodo.blp', 'mdx/Textures/SmileyGW.blp')
  await drop(...(await fromCorpus('mdx/Dodo.mdx')))
  await shows('[aria-label=Warnings]', 'Dodo.blp" of "Dodo.mdx" is missing. Drop it here')
  const plain = await scrubTo(0.5)
  await drop(...textures.map((file) => inFolder('Textures', file)))
  expect([find('[role=alert]'), find('[aria-label=Warnings]')]).toEqual([null, null])
  expect(find('[aria-label="Unused files"]').textContent).toBe('Textures/SmileyGW.blp')
  expect(pictureDifference(plain, await scrubTo(0.5))).toBeGreaterThan(0.05)

  const names = ['ninja.mesh', 'ninja.skeleton', 'Examples.material', 'nskingr.jpg']
  const [mesh, skeleton, ...looks] = await fromCorpus(...names.map((name) => `ogre/samples/${name}`))
  await drop(mesh)
  await drop(skeleton)
  await shows('[aria-label=Warnings]', 'Drop the .material file here')
  await drop(...looks)
  expect([find('[role=alert]'), find('[aria-label=Warnings]')]).toEqual([null, null])
  const inPieces = await scrubTo(0.5)
  await drop(mesh, skeleton, ...looks)
  expect(pictureDifference(inPieces, await scrubTo(0.5))).toBeLessThan(0.0001)
})

corpusTest('a capture that does not fit leaves the fox, and each way on has a way back', async () => {
  await drop(...(await fromCorpus('gltf/Fox.glb')))
  const fox = await scrubTo(0.5)
  await drop(...(await fromCorpus('bvh/walk01.bvh')))
  await shows('[role=alert]', 'rightLowerArm. Pick those bones under “Map bones”')
  expect(pictureDifference(fox, await scrubTo(0.5))).toBeLessThan(0.0001)
  for (const [way, name] of [
    ['Show that file by itself', 'walk01.bvh'],
    ['Play it on the mannequin', 'mannequin'],
  ]) {
    await press(way)
    await shows('[aria-label=Character]', name)
    await shows('[aria-label=Timeline]', 'animation_0')
    await press('Back to Fox.glb')
    await shows('[aria-label=Character]', 'Fox.glb')
  }
  expect(pictureDifference(fox, await scrubTo(0.5))).toBeLessThan(0.0001)
})
