import { advance, useFrame } from '@react-three/fiber'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { Vector3 } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { activeClips } from '../../src/testing/readers'
import { ground, Meadow } from '../../stories/parts/meadow'
import { Studio } from '../../stories/parts/studio'
import { coverage, readPicture, savePicture } from '../support/browser/pictures'

/** Software drawing is slow, so only the frames that are looked at are drawn. */
function DrawOnRequest() {
  useFrame(({ scene }) => scene.updateMatrixWorld(), 1)
  return null
}

/** The story's scene on a real canvas, with real keys. The test steps the frames, so no machine is too slow. */
async function startGame() {
  const container = document.body.appendChild(document.createElement('div'))
  const root = createRoot(container)
  onTestFinished(() => {
    root.unmount()
    container.remove()
  })
  const state = await new Promise((resolve) =>
    root.render(
      <StrictMode>
        <Studio
          frameloop="never"
          from={[0.8, 2.2, 6.5]}
          fov={22}
          reach={7}
          floor={false}
          style={{ width: 400, height: 400 }}
          onCreated={resolve}
        >
          <Meadow />
          <DrawOnRequest />
        </Studio>
      </StrictMode>,
    ),
  )
  const { scene, camera, gl } = state
  camera.lookAt(0, 0.8, 0)
  const hero = await vi.waitFor(() => scene.getObjectByName('hero').renderer.character)
  await userEvent.click(container)
  let time = 0
  return {
    hero,
    scene,
    at: (bone) => hero.bone(bone).getWorldPosition(new Vector3()),
    play(seconds, onFrame = () => {}) {
      for (let frame = 0; frame < Math.round(seconds * 60); frame++) {
        advance((time += 1 / 60), false, state.get())
        onFrame()
      }
    },
    async look(name) {
      gl.render(scene, camera)
      const picture = readPicture(gl.domElement)
      expect(coverage(picture)).toBeGreaterThan(0.05)
      await savePicture(`hero-${name}`, picture)
    },
  }
}

test('the hero idles, walks, runs, punches on the run, jumps and stops', async () => {
  const { hero, at, play, look } = await startGame()
  const { position } = hero.object
  const speedOver = (seconds) => {
    const { z } = position
    play(seconds)
    return (position.z - z) / seconds
  }
  play(0.5)
  expect(activeClips(hero)).toEqual({ Idle: 1 })
  await look('idle')

  await userEvent.keyboard('{s>}')
  play(1)
  expect(speedOver(0.5)).toBeCloseTo(1.1, 2)
  expect(activeClips(hero).Walk).toBeCloseTo(1, 2)

  await userEvent.keyboard('{Shift>}')
  play(1)
  expect(speedOver(0.2)).toBeCloseTo(3, 2)
  await look('run')

  await userEvent.keyboard('f')
  expect(speedOver(0.3)).toBeCloseTo(3, 2)
  expect(activeClips(hero).Run).toBeCloseTo(1, 2)
  expect(activeClips(hero).Punch).toBe(1)
  // The arm is 0.445 m long.
  expect(at('RightHand').z - at('RightArm').z).toBeGreaterThan(0.35)
  await look('punch')

  await userEvent.keyboard('{/s}{/Shift}')
  play(1)
  await userEvent.keyboard(' ')
  let highest = 0
  const measure = () =>
    (highest = Math.max(highest, Math.min(at('LeftFoot').y, at('RightFoot').y) - position.y))
  play(0.4, measure)
  await look('jump')
  play(1.5, measure)
  expect(highest).toBeGreaterThan(0.4)
  expect(Object.keys(activeClips(hero))).not.toContain('Jump')
  expect(activeClips(hero).Idle).toBeCloseTo(1, 3)
})

test('the hero watches the firefly, picks up the apple when it is near, and stands on the hill', async () => {
  const { hero, scene, at, play, look } = await startGame()
  const find = (name) => scene.getObjectByName(name).getWorldPosition(new Vector3())
  play(1)
  const facing = hero.bone('Head').getWorldDirection(new Vector3())
  expect(facing.angleTo(find('ball').sub(at('Head')))).toBeLessThan(0.01)
  expect(find('sword').distanceTo(at('LeftHand'))).toBeLessThan(0.1)

  await userEvent.keyboard('e')
  play(0.3)
  expect(activeClips(hero)).toEqual({ Idle: 1 })
  await userEvent.keyboard('{s>}')
  play(0.7)
  await userEvent.keyboard('{/s}e')
  const lying = find('apple')
  play(0.63)
  expect(at('RightHand').distanceTo(lying)).toBeLessThan(0.12)
  await look('reach')
  play(0.1)
  await vi.waitFor(() => expect(hero.bone('RightHand').getObjectByName('apple')).toBeDefined())
  await look('grab')
  play(1.5)
  expect(find('apple').y - lying.y).toBeGreaterThan(0.4)

  await userEvent.keyboard('{w>}')
  play(1)
  await userEvent.keyboard('{/w}{d>}')
  play(1.5)
  await userEvent.keyboard('{/d}{s>}')
  play(0.3)
  await userEvent.keyboard('{/s}')
  play(1.5)
  const [left, right] = [at('LeftFoot'), at('RightFoot')]
  expect(Math.abs(left.y - right.y)).toBeGreaterThan(0.05)
  // An ankle is 0.1 m above its sole, which is 0.11 m straight down on this slope.
  for (const { x, y, z } of [left, right]) expect(Math.abs(y - ground(x, z) - 0.11)).toBeLessThan(0.01)
  expect(find('sword').distanceTo(at('LeftHand'))).toBeLessThan(0.1)
  await look('slope')
})
