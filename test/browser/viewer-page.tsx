// Mounts the viewer around each test of the file that imports this, and uses it as a person would.
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { afterEach, beforeEach, expect, vi } from 'vitest'
import { Viewer } from '../../stories/viewer/viewer'
import { dropAntialiasing } from '../support/browser/antialiasing'
import { fetchCorpus } from '../support/browser/corpus'
import { readPicture } from '../support/browser/pictures'

export const PATIENCE = { timeout: 60_000 }
export const find = (selector) => document.querySelector(selector)
export const shows = (selector, text) =>
  expect.poll(() => find(selector)?.textContent ?? '', PATIENCE).toContain(text)
let container, root

dropAntialiasing({ preserveDrawingBuffer: true })

beforeEach(async () => {
  vi.spyOn(console, 'error')
  container = document.body.appendChild(document.createElement('div'))
  root = createRoot(container)
  root.render(
    <StrictMode>
      <Viewer />
    </StrictMode>,
  )
  await shows('[aria-label=Character]', 'mannequin')
})

afterEach(() => {
  root.unmount()
  container.remove()
  expect(console.error).not.toHaveBeenCalled()
  vi.restoreAllMocks()
})

export async function nextFrames() {
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame)
}

/** Ends when the viewer has dealt with them. */
export async function drop(...files) {
  const dataTransfer = new DataTransfer()
  for (const file of files) dataTransfer.items.add(file)
  find('main').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }))
  await nextFrames()
  await expect.poll(() => find('main').ariaBusy, PATIENCE).toBe('false')
  await nextFrames()
}

/** A file as a folder gives it, with its path. */
export const inFolder = (folder, file) =>
  Object.defineProperty(new File([file], file.name), 'webkitRelativePath', {
    value: `${folder}/${file.name}`,
  })

export async function press(text) {
  const pressable = [...document.querySelectorAll('button, label, summary')]
  pressable.find((each) => each.ariaLabel === text || each.textContent.trim() === text).click()
  await nextFrames()
}

export async function pick(label, text) {
  const select = find(`select[aria-label="${label}"]`)
  select.value = [...select.options].find((option) => option.text.includes(text)).value
  select.dispatchEvent(new Event('change', { bubbles: true }))
  await nextFrames()
}

export const fromCorpus = (...paths) =>
  Promise.all(paths.map(async (path) => new File([await fetchCorpus(path)], path.split('/').pop())))

export async function scrubTo(time) {
  const slider = find('[aria-label="Clip time"]')
  slider.value = time
  slider.dispatchEvent(new Event('input', { bubbles: true }))
  await shows('[title="Time in the clip"]', time.toFixed(2))
  await nextFrames()
  return readPicture(find('canvas'))
}

/** The first and last columns that have a red pixel. */
export function redSpan({ data, width }, overGreen = 100) {
  const span = { left: Infinity, right: -Infinity }
  for (let at = 0; at < data.length; at += 4) {
    if (data[at] < data[at + 1] + overGreen) continue
    span.left = Math.min(span.left, (at / 4) % width)
    span.right = Math.max(span.right, (at / 4) % width)
  }
  return span
}
