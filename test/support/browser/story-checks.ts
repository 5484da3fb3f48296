// A canvas mounts its children late, so Storybook alone would pass a story that throws or draws nothing.
import { afterEach, beforeEach, expect, vi } from 'vitest'
import { coverage, readPicture, savePicture } from './pictures'

const getContext = HTMLCanvasElement.prototype.getContext
const nextFrame = () => new Promise(requestAnimationFrame)
const pictures = () =>
  [...document.querySelectorAll('canvas')]
    .filter(({ width, height }) => width * height > 0)
    .map(readPicture)
    .filter((picture) => coverage(picture) > 0)

addEventListener('error', ({ error, message }) => console.error(error ?? message))

beforeEach(() => {
  vi.restoreAllMocks()
  vi.spyOn(console, 'error')
  // Keeps the last picture readable on a canvas that draws only on demand.
  vi.spyOn(HTMLCanvasElement.prototype, 'getContext').mockImplementation(function (kind, options) {
    return getContext.call(this, kind, { ...options, preserveDrawingBuffer: true })
  })
})

afterEach(async ({ task }) => {
  const errors = vi.mocked(console.error).mock.calls
  await expect
    .poll(() => errors.length + pictures().length, { timeout: 60_000, message: 'Nothing was drawn' })
    .toBeGreaterThan(0)
  for (let frame = 0; frame < 3; frame++) await nextFrame()
  expect(errors).toEqual([])
  await savePicture(`${task.file.name} ${task.name}`, pictures()[0])
})
