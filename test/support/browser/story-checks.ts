// A canvas mounts its children late, so Storybook alone would pass a story that throws or draws nothing.
import { afterEach, beforeEach, expect, vi } from 'vitest'
import { coverage, readPicture, savePicture } from './pictures'

const getContext = HTMLCanvasElement.prototype.getContext
// Asked for from a timer, it comes after the callback that fiber asked for during the frame before.
const nextFrame = () => new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve)))
const pictures = () =>
  [...document.querySelectorAll('canvas')]
    .filter(({ width, height }) => width * height > 0)
    .map(readPicture)
    .filter((picture) => coverage(picture) > 0)

addEventListener('error', ({ error, message }) => console.error(error ?? message))

// Drawing in software is slow, so canvases are small, and a story that has passed draws no more.
const SMALL = 'div:has(> div > canvas) { max-width: 560px; max-height: 420px }'
document.head.append(Object.assign(document.createElement('style'), { textContent: SMALL }))
const requestFrame = requestAnimationFrame.bind(window)
const held = []
let isBetweenStories = false
window.requestAnimationFrame = (callback) =>
  requestFrame((time) => (isBetweenStories ? held.push(callback) : callback(time)))

beforeEach(() => {
  isBetweenStories = false
  for (const callback of held.splice(0)) requestAnimationFrame(callback)
  vi.restoreAllMocks()
  vi.spyOn(console, 'error')
  // Keeps the last picture readable on a canvas that draws only on demand.
  vi.spyOn(HTMLCanvasElement.prototype, 'getContext').mockImplementation(function (kind, options) {
    return getContext.call(this, kind, { ...options, preserveDrawingBuffer: true })
  })
})

afterEach(async ({ task }) => {
  const errors = vi.mocked(console.error).mock.calls
  const deadline = performance.now() + 45_000
  let drawn = []
  // A WebGPU canvas can be read only in the frame that drew it. Reading also keeps frames from queueing up.
  for (let frames = 0; frames < 2 && errors.length === 0 && performance.now() < deadline;) {
    await nextFrame()
    drawn = pictures()
    if (drawn.length > 0) frames++
  }
  isBetweenStories = true
  expect(errors).toEqual([])
  expect(drawn.length, 'Nothing was drawn').toBeGreaterThan(0)
  await savePicture(`${task.file.name} ${task.name}`, drawn[0])
})
