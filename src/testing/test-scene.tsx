import type { RootState, RootStore } from '@react-three/fiber'
import { act, render } from '@testing-library/react'
import { StrictMode, type ReactElement, type ReactNode } from 'react'
import { checkNumber, SinewError } from '../core/errors'
import { CanvasStage } from '../react/binding/canvas-stage'
import { store, tellWatchers } from '../react/store'
import type { Character } from '../three/character/character'
import type { CanvasHandle } from './canvas-handle'
import { mounted, TestCanvas } from './test-canvas'

/** A mounted test canvas. */
export interface TestScene {
  /** Fiber's state: the `scene`, the `camera` and the rest. */
  readonly three: RootState
  /** World time, in seconds. */
  readonly time: number
  /** A mounted character: the first, or by its place in mounting order, or by its `<Skeleton name>`. */
  character(which?: number | string): Character
  /** Plays on, or back, in `frames` equal frames. Events fire and `useFrame` callbacks run. */
  advance(seconds: number, frames?: number): void
  /** Jumps to a world time. No events fire. */
  setTime(time: number): void
}

/** A {@link TestScene} that `renderScene` owns. */
export interface RenderedScene extends TestScene {
  /** Replaces the content. The canvas and its time stay. */
  rerender(children: ReactNode): Promise<void>
  /** Takes the content and the canvas away. */
  unmount(): Promise<void>
}

function sceneOf(canvas: RootStore, handle: CanvasHandle): TestScene {
  const stage = CanvasStage.of(canvas)
  return {
    get three() {
      return canvas.getState()
    },
    get time() {
      return stage.time
    },
    character(which = 0) {
      const characters = store
        .getState()
        .characters.filter((each) => each.director === stage && !each.disposed)
      const found =
        typeof which === 'number' ? characters[which] : characters.find(({ object }) => object.name === which)
      if (found) return found
      const cause = `There is no character ${JSON.stringify(which)} among the ${characters.length} that are mounted`
      throw new SinewError('unknown-id', `${cause}. If its model is still loading, wait for it with waitFor.`)
    },
    advance(seconds, frames = 1) {
      checkNumber('The time to advance', seconds)
      for (let frame = 0; frame < frames; frame++) act(() => handle.step(seconds / frames))
    },
    setTime(time) {
      act(() => {
        stage.seek(time)
        tellWatchers()
      })
      canvas.getState().scene.updateMatrixWorld()
    },
  }
}

/** The scene of the `<TestCanvas>` that was mounted last, once it is ready. */
export async function findScene(): Promise<TestScene> {
  // Fiber sets its renderer up asynchronously.
  await act(async () => {})
  const handle = mounted.at(-1)
  if (!handle?.store) throw new SinewError('missing-parent', 'No <TestCanvas> is mounted. Render one first.')
  return sceneOf(handle.store, handle)
}

/**
 * Renders scene content on a test canvas, in StrictMode. An error in it rejects the promise.
 *
 * @example
 * const scene = await renderScene(<Hero walking />)
 * scene.advance(0.5)
 * expect(activeClips(scene.character())).toEqual({ Walk: 1 })
 */
export async function renderScene(children: ReactNode): Promise<RenderedScene> {
  const wrap = (content: ReactNode): ReactElement => (
    <TestCanvas>
      <StrictMode>{content}</StrictMode>
    </TestCanvas>
  )
  // An empty canvas first, so that content that suspends can't keep the scene from being found.
  const view = await act(async () => render(wrap(null)))
  const scene = await findScene()
  const rerender = (content: ReactNode): Promise<void> => act(async () => view.rerender(wrap(content)))
  await rerender(children)
  return Object.assign(scene, {
    rerender,
    async unmount() {
      await rerender(null)
      await act(async () => view.unmount())
    },
  })
}
