import { Canvas, useStore, type CanvasProps, type RootStore } from '@react-three/fiber'
import { useLayoutEffect, type ReactElement } from 'react'
import type { Scene } from 'three'

const SIZE = { x: 0, y: 0, left: 0, top: 0, width: 800, height: 600, right: 800, bottom: 600 }

/** The test canvases that are mounted, oldest first. */
export const mounted: RootStore[] = []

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

function Announce(): null {
  const store = useStore()
  useLayoutEffect(() => {
    mounted.push(store)
    return () => void mounted.splice(mounted.indexOf(store), 1)
  }, [store])
  return null
}

/**
 * Stands in for fiber's `<Canvas>` where there is no WebGL. Time passes only when the test says so. Render it
 * with Testing Library among your other components, then call `findScene`.
 */
export function TestCanvas({ children, ...props }: CanvasProps): ReactElement {
  const resize = { polyfill: FixedSize, scroll: false, debounce: 0 } as unknown as CanvasProps['resize']
  return (
    <Canvas frameloop="never" {...props} gl={headlessRenderer as CanvasProps['gl']} resize={resize}>
      <Announce />
      {children}
    </Canvas>
  )
}
