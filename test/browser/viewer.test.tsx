import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { page } from 'vitest/browser'
import { Viewer } from '../../stories/viewer/viewer'
import { corpusTest, fetchCorpus } from '../support/browser/corpus'
import { coverage, pictureDifference, readPicture, savePicture } from '../support/browser/pictures'
import { ogreMesh, ogreScript, ogreSkeleton, slidingGlb } from './viewer-samples'

const PATIENCE = { timeout: 60_000 }
const find = (selector) => document.querySelector(selector)
const shows = (selector, text) =>
  expect.poll(() => find(selector)?.textContent ?? '', PATIENCE).toContain(text)
let root

beforeEach(async () => {
  const { getContext } = HTMLCanvasElement.prototype
  vi.spyOn(HTMLCanvasElement.prototype, 'getContext').mockImplementation(function (kind, options) {
    return getContext.call(this, kind, { ...options, preserveDrawingBuffer: true })
  })
  vi.spyOn(console, 'error')
  root = createRoot(document.body.appendChild(document.createElement('div')))
  root.render(
    <StrictMode>
      <Viewer />
    </StrictMode>,
  )
  await shows('[aria-label=Character]', 'mannequin')
})

afterEach(() => {
  root.unmount()
  expect(console.error).not.toHaveBeenCalled()
  vi.restoreAllMocks()
})

function drop(...files) {
  const dataTransfer = new DataTransfer()
  for (const file of files) dataTransfer.items.add(file)
  find('canvas').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }))
}

const fromCorpus = (...paths) =>
  Promise.all(paths.map(async (path) => new File([await fetchCorpus(path)], path.split('/').pop())))

async function scrubTo(time) {
  const slider = find('[aria-label="Clip time"]')
  slider.value = time
  slider.dispatchEvent(new Event('input', { bubbles: true }))
  await shows('[title="Time in the clip"]', time.toFixed(2))
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame)
  return readPicture(find('canvas'))
}

/** The first and last columns that have a red pixel. */
function redSpan({ data, width }) {
  const span = { left: Infinity, right: -Infinity }
  for (let at = 0; at < data.length; at += 4) {
    if (data[at] < data[at + 1] + 100) continue
    span.left = Math.min(span.left, (at / 4) % width)
    span.right = Math.max(span.right, (at / 4) % width)
  }
  return span
}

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
    [0.001, 'scale={940}'],
    [5000, 'scale={0.00019}'],
  ]) {
    drop(await slidingGlb(side))
    // The square and its path, up to the last of 12 samples, are 23/12 sides long, and are brought to 1.8.
    await shows('[aria-label=JSX]', scale)
    await shows('[aria-label=Timeline]', 'Slide')
    await expectSlide()
  }
})

test('a dropped Ogre mesh finds its skeleton and its material, and scrubs', async () => {
  drop(ogreSkeleton, ogreScript, ogreMesh)
  await shows('[aria-label=Timeline]', 'Glide')
  await expectSlide()
  expect(find('[aria-label=Warnings]')).toBeNull()

  const writeText = vi.spyOn(navigator.clipboard, 'writeText').mockResolvedValue()
  await page.getByRole('button', { name: 'Copy JSX' }).click()
  expect(writeText.mock.calls[0][0]).toContain(
    'useModel("/square.mesh.xml", { ogre: { materials: ["any name.material"] } })',
  )
  expect(writeText.mock.calls[0][0]).toContain('<AnimationTrack clip="Glide" />')
})

test('a mesh without its skeleton says so, and is completed by the next drop', async () => {
  drop(ogreMesh)
  await shows('[role=alert]', 'needs the skeleton "square.skeleton"')
  drop(ogreSkeleton)
  await shows('[aria-label=Character]', 'square.mesh.xml')
  await shows('[aria-label=Warnings]', 'No script was found for "Paint"')
  expect(find('[role=alert]')).toBeNull()
  drop(ogreScript)
  await expect.poll(() => find('[aria-label=Warnings]'), PATIENCE).toBeNull()
})

test('a text file gives a message that names the cause, and the model stays', async () => {
  const before = await scrubTo(0.25)
  drop(new File(['Buy <b>milk</b>'], 'notes.txt'))
  await shows('[role=alert]', '"notes.txt" is not a model but text that begins "Buy <b>milk</b>"')
  expect(coverage(before)).toBeGreaterThan(0.05)
  expect(pictureDifference(before, await scrubTo(0.25))).toBe(0)
})

test("a second file's clips play on the model", async () => {
  drop(await slidingGlb(50))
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
  drop(...files)
  await shows('[aria-label=Character]', files[0].name)
  const [first, later, again] = [await scrubTo(0.1), await scrubTo(0.9), await scrubTo(0.1)]
  await savePicture(`viewer ${files[0].name}`, first)
  expect(coverage(first)).toBeGreaterThan(0.03)
  expect(pictureDifference(first, later)).toBeGreaterThan(0.005)
  expect(pictureDifference(first, again)).toBeLessThan(0.0001)
})

corpusTest('a capture plays on the mannequin, and a fish shows its own bones', async () => {
  drop(...(await fromCorpus('bvh/cmu_12_01_walk.bvh')))
  await shows('[aria-label=JSX]', 'useModel("/cmu_12_01_walk.bvh")')
  await shows('[aria-label=Character]', 'mannequin')
  drop(...(await fromCorpus('ogre/samples/fish.skeleton')))
  await shows('[aria-label=Timeline]', 'swim')
  expect(coverage(await scrubTo(0.5))).toBeGreaterThan(0.001)
})
