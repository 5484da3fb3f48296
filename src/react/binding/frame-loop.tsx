import { context, reconciler, useFrame, type RootStore } from '@react-three/fiber'

const CONCURRENT_ROOT = 1
/** Fiber 10 runs high priorities first, and has phases. */
const BEFORE_UPDATE = { before: 'update' } as never

const isFiber10 = (canvas: RootStore): boolean => 'renderer' in canvas.getState()

/** Asks for one more frame from inside a frame. Fiber 10 counts the one that is running among those asked for. */
export function askForNextFrame(canvas: RootStore): void {
  canvas.getState().invalidate(isFiber10(canvas) ? 2 : 1)
}

/**
 * Calls `useFrame` for a whole canvas, in a React root of its own. In the program's tree each character would need
 * a callback in case the others unmount, and time would stop while Suspense hides them all. All that Sinew assumes
 * of the order of fiber's callbacks is here.
 *
 * `onFrame` runs before the program's own callbacks, so that they read this frame's pose, and `lateSteps` after.
 * Returns a switch. Switching it on again moves `lateSteps` behind the callbacks that have been mounted since.
 */
export function frameLoop(
  canvas: RootStore,
  onFrame: (delta: number) => void,
  lateSteps: readonly (() => void)[],
): (isOn: boolean) => void {
  function Subscription(): null {
    useFrame((_, delta) => onFrame(delta), isFiber10(canvas) ? BEFORE_UPDATE : -1)
    useFrame(() => {
      for (let i = 0; i < lateSteps.length; i++) lateSteps[i]()
    })
    return null
  }
  // It has nothing to recover from and no transitions, so whatever is reported to it is an error.
  const log = console.error
  const root = reconciler.createContainer(canvas, CONCURRENT_ROOT, null, false, null, '', log, log, log, log)
  let key = 0
  return (isOn) =>
    reconciler.updateContainer(
      <context.Provider value={canvas}>{isOn && <Subscription key={key++} />}</context.Provider>,
      root,
    )
}
