import { useFrame } from '@react-three/fiber'
import { act, render } from '@testing-library/react'
import { StrictMode, type ReactNode } from 'react'
import { findScene, TestCanvas, type TestScene } from 'react-three-sinew/testing'
import { onTestFinished, vi } from 'vitest'

function OnFrame({ call }: { call: () => void }) {
  useFrame(call)
  return null
}

/** A demand canvas on fake timers. `frames` holds the world time of each frame that it draws. */
export async function renderOnDemand(children: ReactNode) {
  vi.useFakeTimers({
    toFake: ['setTimeout', 'clearTimeout', 'requestAnimationFrame', 'cancelAnimationFrame', 'performance'],
  })
  onTestFinished(() => {
    // Fiber's loop must find that it has nothing left to do, or it would not start again in the next test.
    vi.advanceTimersByTime(100)
    vi.useRealTimers()
  })
  const frames: number[] = []
  let scene: TestScene | undefined = undefined
  const wrap = (content: ReactNode) => (
    <TestCanvas frameloop="demand">
      <StrictMode>{content}</StrictMode>
      <OnFrame call={() => frames.push(scene?.time ?? 0)} />
    </TestCanvas>
  )
  const view = await act(async () => render(wrap(children)))
  scene = await findScene()
  return {
    scene,
    frames,
    wait: (seconds: number) => act(async () => void vi.advanceTimersByTime(seconds * 1000)),
    rerender: (content: ReactNode) => act(async () => view.rerender(wrap(content))),
  }
}
