// Mounts a story with its real canvas and frame loop. The test gives it its frames, so no machine is too slow.
import { _roots, type RootState } from '@react-three/fiber'
import { composeStories } from '@storybook/react-vite'
import { StrictMode } from 'react'
import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import { expect, onTestFinished, vi } from 'vitest'
import { dropAntialiasing } from '../../support/browser/antialiasing'
import { readPicture } from '../../support/browser/pictures'

const files = import.meta.glob('../../../stories/**/*.stories.{ts,tsx}', { eager: true })

/** Every story by its id, as a component with `args`, `argTypes` and `parameters`. */
export const stories = Object.fromEntries(
  Object.values(files)
    .flatMap((file) => Object.values(composeStories(file)))
    .map((story) => [story.id, story]),
)

const waiting = new Map()
let requests = 0
let now = 0
window.requestAnimationFrame = (callback) => (waiting.set(++requests, callback), requests)
window.cancelAnimationFrame = (request) => void waiting.delete(request)
performance.now = () => now

dropAntialiasing()

/** Lets React finish what it has queued. A timer would wait 4 ms. */
function nextTask() {
  const { port1, port2 } = new MessageChannel()
  port2.postMessage(0)
  return new Promise((resolve) => (port1.onmessage = resolve))
}

/** Runs frames of a tenth of a second, or of `step`, and calls `after` at the end of each. */
export async function run(seconds: number, after?: () => void, step = 0.1) {
  for (let frame = 0; frame < Math.round(seconds / step); frame++) {
    await nextTask()
    now += 1000 * step
    const callbacks = [...waiting.values()]
    waiting.clear()
    for (const callback of callbacks) callback(now)
    after?.()
  }
}

/** Fails the test on any error in the page. Software drawing is slow, so only `draw` draws. */
export async function mount(id: string, [width, height] = [480, 320]) {
  const container = document.body.appendChild(document.createElement('div'))
  container.style.cssText = `width: ${width}px; height: ${height}px; contain: strict`
  const style = document.head.appendChild(document.createElement('style'))
  style.textContent = `div:has(> div > canvas) { max-height: ${height}px }`
  const errors = vi.spyOn(console, 'error')
  const root = createRoot(container, { onUncaughtError: (error) => console.error(error) })
  onTestFinished(() => {
    root.unmount()
    container.remove()
    style.remove()
    const { calls } = errors.mock
    errors.mockRestore()
    expect(calls).toEqual([])
  })

  const Story = stories[id]
  const show = (args = {}) =>
    flushSync(() =>
      root.render(
        <StrictMode>
          <Story {...args} />
        </StrictMode>,
      ),
    )
  show()
  const store = await vi.waitUntil(
    () => {
      const store = _roots.get(container.querySelector('canvas'))?.store
      return store?.getState().internal.active && store
    },
    { timeout: 60_000, interval: 5 },
  )
  const { gl, scene }: RootState = store.getState()
  const render = gl.render.bind(gl)
  gl.render = () => void [scene, store.getState().camera].forEach((each) => each.updateMatrixWorld())

  return {
    container,
    gl,
    scene,
    get camera() {
      return store.getState().camera
    },
    async set(args: object) {
      show(args)
      await run(0.2)
    },
    draw() {
      render(scene, store.getState().camera)
      return readPicture(gl.domElement)
    },
    objects(matches: (object) => boolean) {
      const found = []
      scene.traverseVisible((object) => matches(object) && found.push(object))
      return found
    },
  }
}
