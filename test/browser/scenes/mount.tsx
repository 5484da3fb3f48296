import { createRoot, events, extend, flushSync, type RenderProps } from '@react-three/fiber'
import { StrictMode, type ReactNode } from 'react'
import * as THREE from 'three'
import { expect, onTestFinished, vi } from 'vitest'
import { coverage, pictureDifference, readPicture, savePicture } from '../../support/browser/pictures'

extend(THREE as never)

export const SIDE = 128
export const pause = (ms = 0) => new Promise((resolve) => setTimeout(resolve, ms))
export const nextFrame = () => new Promise(requestAnimationFrame)

export type View = Awaited<ReturnType<typeof mount>>

/**
 * A real canvas in StrictMode, which draws only when told to unless `frameloop` says otherwise. The camera frames
 * a figure 2 units tall at the origin. Anything logged as an error, such as a shader's, fails the test.
 */
export async function mount(options: RenderProps<HTMLCanvasElement> = {}) {
  const errors = vi.spyOn(console, 'error')
  errors.mockClear()
  const canvas = document.body.appendChild(document.createElement('canvas'))
  const root = createRoot(canvas)
  const settings: RenderProps<HTMLCanvasElement> = {
    size: { width: SIDE, height: SIDE, top: 0, left: 0 },
    gl: { antialias: false, preserveDrawingBuffer: true },
    camera: { position: [0, 2, 4.5], fov: 35 },
    frameloop: 'never',
    shadows: 'percentage',
    dpr: 1,
    events,
    ...options,
  }
  await root.configure(settings)
  const store = root.render(null)
  const { gl, scene, camera } = store.getState()
  if (!options.camera) camera.lookAt(0, 0.9, 0)
  scene.background = new THREE.Color('white')

  let mounted = true
  async function unmount() {
    if (mounted) root.unmount()
    mounted = false
    canvas.remove()
    await pause()
  }
  onTestFinished(async () => {
    await unmount()
    expect(errors.mock.calls).toEqual([])
  })

  /** Draws a frame `seconds` after the last, and returns it. */
  function draw(seconds = 1 / 60) {
    const { advance, clock } = store.getState()
    advance(clock.elapsedTime + seconds)
    return readPicture(canvas)
  }

  /** Commits new contents, and draws nothing. */
  async function show(children: ReactNode) {
    flushSync(() => root.render(<StrictMode>{children}</StrictMode>))
    await pause()
  }

  return {
    ...{ canvas, store, gl, scene, camera, errors, draw, show, unmount },
    /** The first frame of new contents. */
    picture: (children: ReactNode) => show(children).then(() => draw()),
    configure: (changes: RenderProps<HTMLCanvasElement>) => root.configure(Object.assign(settings, changes)),
  }
}

/** A sun and a floor that shows its shadows. */
export function Lit({ children, sun = [3, 4, 3] }: { children?: ReactNode; sun?: [number, number, number] }) {
  return (
    <>
      <ambientLight intensity={0.6} />
      <directionalLight position={sun} intensity={2.5} castShadow shadow-mapSize={256} />
      <mesh rotation-x={-Math.PI / 2} receiveShadow>
        <planeGeometry args={[30, 30]} />
        <shadowMaterial />
      </mesh>
      {children}
    </>
  )
}

/** Both show something, and they differ in under 2% as many pixels as that covers. */
export async function expectSame(actual: ImageData, expected: ImageData, name = 'picture') {
  const label = `${expect.getState().currentTestName} ${name}`
  await savePicture(`${label} actual`, actual)
  await savePicture(`${label} expected`, expected)
  expect(coverage(expected), `${name} is blank`).toBeGreaterThan(0.01)
  expect(pictureDifference(actual, expected) / coverage(expected), name).toBeLessThan(0.02)
}

/** They differ in five times as many pixels as {@link expectSame} lets pass. */
export function expectDifferent(a: ImageData, b: ImageData) {
  expect(pictureDifference(a, b) / coverage(b)).toBeGreaterThan(0.1)
}
