import { Canvas, useFrame, useStore, type CanvasProps } from '@react-three/fiber'
import { useEffect, useState, type ReactElement } from 'react'
import type { Scene } from 'three'
import { CanvasHandle } from './canvas-handle'

const SIZE = { x: 0, y: 0, left: 0, top: 0, width: 800, height: 600, right: 800, bottom: 600 }

/** The test canvases that are mounted, oldest first. */
export const mounted: CanvasHandle[] = []

/** Fiber draws nothing until its canvas has a size, and jsdom lays nothing out. */
class FixedSize {
  readonly #onResize: () => void

  constructor(onResize: () => void) {
    this.#onResize = onResize
  }

  observe(element: Element): void {
    element.getBoundingClientRect = () => ({ ...SIZE, toJSON: () => SIZE })
    this.#onResize()
  }

  unobserve(): void {}
  disconnect(): void {}
}

const headlessRenderer = ({ canvas }: { canvas: unknown }): object => ({
  domElement: canvas,
  render: (scene: Scene) => scene.updateMatrixWorld(),
  setSize() {},
  setPixelRatio() {},
})

function Announce({ handle }: { handle: CanvasHandle }): null {
  // In render, because no effect runs in a canvas while its first content is loading.
  handle.connect(useStore())
  useFrame((_, delta) => handle.count(delta))
  return null
}

/**
 * Stands in for fiber's `<Canvas>` where there is no WebGL. Time passes only when the test says so. Render it
 * with Testing Library among your other components, then call `findScene`.
 */
export function TestCanvas({ children, ...props }: CanvasProps): ReactElement {
  const resize = { polyfill: FixedSize, scroll: false, debounce: 0 } as unknown as CanvasProps['resize']
  const [handle] = useState(() => new CanvasHandle())
  useEffect(() => {
    mounted.push(handle)
    return () => void mounted.splice(mounted.indexOf(handle), 1)
  }, [handle])
  return (
    <Canvas frameloop="never" {...props} gl={headlessRenderer as CanvasProps['gl']} resize={resize}>
      <Announce handle={handle} />
      {children}
    </Canvas>
  )
}
