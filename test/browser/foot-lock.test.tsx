import { Canvas, useFrame, type RootState } from '@react-three/fiber'
import { createRef, StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { Vector3 } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { PlantFeet, Skeleton, type Character } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'

test('a demand canvas stays awake for a step that a move in `useFrame` starts, and then sleeps', async () => {
  const hero = createRef<Character>()
  let [z, frames] = [0, 0]
  function Mover() {
    // Nothing is drawn, which in software is slow.
    useFrame(({ scene }) => {
      frames++
      hero.current?.object.position.setZ(z)
      scene.updateMatrixWorld()
    }, 1)
    return null
  }
  const untilAsleep = () =>
    vi.waitFor(async () => {
      const before = frames
      for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame)
      expect([frames > 0, frames]).toEqual([true, before])
    }, 20_000)
  const container = document.body.appendChild(document.createElement('div'))
  const root = createRoot(container)
  onTestFinished(() => {
    root.unmount()
    container.remove()
  })
  const { invalidate } = await new Promise<RootState>((resolve) =>
    root.render(
      <StrictMode>
        <Canvas frameloop="demand" style={{ width: 32, height: 32 }} onCreated={resolve}>
          <Skeleton ref={hero} model={mannequin()}>
            <PlantFeet lock />
          </Skeleton>
          <Mover />
        </Canvas>
      </StrictMode>,
    ),
  )
  await untilAsleep()
  z = 0.35
  invalidate()
  await untilAsleep()
  for (const foot of ['LeftFoot', 'RightFoot']) {
    const { y, z } = hero.current!.bone(foot).getWorldPosition(new Vector3())
    expect(y).toBeCloseTo(0.1, 3)
    // A step ends as the foot touches down, which may be just short of the animation's place.
    expect(Math.abs(z - 0.35)).toBeLessThan(0.01)
  }
})
