import { advance, Canvas, useFrame, type RootState } from '@react-three/fiber'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { Vector3, type DirectionalLight } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import type { Character } from 'react-three-sinew'
import { activeClips } from '../../../src/testing/readers'
import { Meadow } from '../../../stories/game/meadow'
import { coverage, readPicture, savePicture } from '../../support/browser/pictures'
import { Footprints } from '../../support/footprints'

/** Software drawing is slow, so only the frames that are looked at are drawn. */
function DrawOnRequest() {
  useFrame(({ scene }) => scene.updateMatrixWorld(), 1)
  return null
}

const at = (character: Character, bone: string) => character.bone(bone).getWorldPosition(new Vector3())
const placeOf = (character: Character) => character.object.getWorldPosition(new Vector3())
const leadingClip = (character: Character) =>
  Object.entries(activeClips(character)).sort((a, b) => b[1] - a[1])[0][0]

/** The story's scene on a real canvas, with real keys. The test steps the frames, so no machine is too slow. */
async function startGame(rate = 60) {
  const container = document.body.appendChild(document.createElement('div'))
  const root = createRoot(container)
  const errors = vi.spyOn(console, 'error')
  onTestFinished(() => {
    root.unmount()
    container.remove()
    expect(errors.mock.calls).toEqual([])
    errors.mockRestore()
  })
  const state = await new Promise<RootState>((resolve) =>
    root.render(
      <StrictMode>
        <Canvas
          frameloop="never"
          shadows="percentage"
          camera={{ fov: 35 }}
          style={{ width: 560, height: 400 }}
          onCreated={resolve}
        >
          <Meadow />
          <DrawOnRequest />
        </Canvas>
      </StrictMode>,
    ),
  )
  const { scene, camera, gl } = state
  const find = (name: string): Character => scene.getObjectByName(name).renderer.character
  const hero = await vi.waitFor(() => find('hero'), 30_000)
  await userEvent.click(container)
  let time = 0
  const game = {
    hero,
    scene,
    find,
    onFrame: () => {},
    /** The hero's clips in turn, as each took the lead. */
    clips: [] as string[],
    /** Sends keys, and plays on. */
    async play(keys: string, seconds: number) {
      if (keys) await userEvent.keyboard(keys)
      for (let frame = 0; frame < Math.round(seconds * rate); frame++) {
        advance((time += 1 / rate), false, state.get())
        if (game.clips.at(-1) !== leadingClip(hero)) game.clips.push(leadingClip(hero))
        game.onFrame()
        // React renders between frames.
        if (frame % 10 === 0) await new Promise((resolve) => setTimeout(resolve))
      }
    },
    async look(name: string) {
      gl.render(scene, camera)
      const picture = readPicture(gl.domElement)
      expect(coverage(picture)).toBeGreaterThan(0.05)
      await savePicture(`hero-${name}`, picture)
    },
  }
  await game.play('', 0.3)
  return game
}

test.each([60, 144])(
  'at %d frames a second, no planted foot slides or sinks in a start, a running jump, a half turn or a stop',
  async (rate) => {
    const game = await startGame(rate)
    const { hero, play, look } = game
    // The toes' joints and tips are 2 cm above the sole, and the floor is at 0. Within 1 cm of it, they are planted.
    const toes = ['LeftToeBase', 'RightToeBase', 'LeftToe_End', 'RightToe_End']
    const prints = toes.map(() => new Footprints(0.01))
    let [highest, frames] = [0, 0]
    game.onFrame = () => {
      frames++
      highest = Math.max(highest, placeOf(hero).y)
      toes.forEach((toe, i) => {
        prints[i].note(at(hero, toe), at(hero, toe).y - 0.02)
      })
    }
    await play('{Shift>}{s>}', 1)
    await play(' ', 0.4)
    if (rate === 60) await look('jump')
    await play('', 1.2)
    expect(game.clips).toEqual([
      'Idle',
      'Walk',
      'Run',
      'TakeOff',
      'Fall',
      'Land',
      ...game.clips.slice(6, -1),
      'Run',
    ])
    // 5 m/s against a gravity of 14 m/s², to within a step's travel.
    expect(highest).toBeCloseTo(5 ** 2 / (2 * 14), 1)

    await play('{/s}{w>}', 1)
    expect(hero.object.getWorldDirection(new Vector3()).z).toBeCloseTo(-1, 3)
    await play('{/w}{/Shift}', 1)
    await play('{ArrowUp>}', 1.2)
    await play('{/ArrowUp}{ArrowDown>}', 1.2)
    await play('{/ArrowDown}', 1)
    await play('{ArrowUp>}', 0.35)
    await play('{/ArrowUp}', 1)
    await play(' ', 1.6)
    expect(activeClips(hero).Idle).toBeCloseTo(1, 3)

    for (const { slide, sink, count, framesDown } of prints) {
      expect(slide).toBeLessThan(0.03)
      expect(sink).toBeLessThan(0.01)
      expect(count).toBeGreaterThan(8)
      expect(framesDown / frames).toBeGreaterThan(0.4)
    }
  },
)

test('a crate stops the hero and bears him, the hedge holds him in, and the shadow follows', async () => {
  const { hero, scene, play, look } = await startGame()
  await play('{Shift>}{ArrowLeft>}', 1.8)
  // The crate's side is at -2.5, and his capsule's radius is 0.35.
  expect(placeOf(hero).x).toBeCloseTo(-2.15, 1)
  expect(leadingClip(hero)).toBe('Idle')
  await play(' ', 0.7)
  await play('{/ArrowLeft}', 0.8)
  expect(placeOf(hero).y).toBeCloseTo(0.6, 2)
  await play('{a>}', 3.2)
  await play(' ', 1.3)
  await play('{/a}{/Shift}', 0.5)
  expect(placeOf(hero).distanceTo(new Vector3(-9.65, 0, 0))).toBeLessThan(0.15)
  const sun = scene.getObjectByProperty('isDirectionalLight', true) as DirectionalLight
  await look('edge')
  expect(sun.shadow.getFrustum().containsPoint(at(hero, 'Head'))).toBe(true)
  expect(sun.target.position.distanceTo(placeOf(hero))).toBeLessThan(0.1)
})

test('a swing ends by itself, and can be cut short only in its cancel window', async () => {
  const { hero, clips, play } = await startGame()
  await play('f', 1)
  await play('f{s>}', 0.25)
  expect(leadingClip(hero)).toBe('Jab')
  expect(placeOf(hero).z).toBeLessThan(0.03)
  // The clip is 0.55 s long, and its window opens at 0.28 s.
  await play('', 0.25)
  expect(placeOf(hero).z).toBeGreaterThan(0.08)
  await play('{/s}', 0)
  expect(clips.filter((clip) => clip !== 'Idle')).toEqual(['Jab', 'Jab', 'Walk'])
})

test('a combo makes an enemy flinch twice and fall, and he gets up where he lies', async () => {
  const game = await startGame()
  const { clips, play, look } = game
  const enemy = game.find('enemy 0')
  await play('{d>}', 2.2)
  await play('{/d}', 0.3)
  clips.length = 0
  let [head, longestMove] = [at(enemy, 'Head'), 0]
  game.onFrame = () => {
    longestMove = Math.max(longestMove, at(enemy, 'Head').distanceTo(head))
    head = at(enemy, 'Head')
  }
  await play('f', 0.23)
  expect(leadingClip(enemy)).toBe('Flinch')
  await play('f', 0.4)
  expect(head.y).toBeGreaterThan(1.1)
  await play('f', 0.45)
  await look('kick')
  await play('', 1.2)
  expect(clips).toEqual(['Idle', 'Jab', 'Hook', 'Kick', 'Idle'])
  expect(head.y).toBeLessThan(0.4)
  for (let i = 0; i < 30 && !leadingClip(enemy).startsWith('GetUp'); i++) await play('', 0.2)
  const lying = at(enemy, 'Hips').setY(0)
  expect(lying.x).toBeGreaterThan(3)
  await play('', 0.6)
  await look('rising')
  await play('', 1.6)
  expect(leadingClip(enemy)).toBe('Idle')
  expect(head.y).toBeGreaterThan(1.25)
  expect(placeOf(enemy).distanceTo(lying)).toBeLessThan(0.1)
  expect(longestMove).toBeLessThan(0.2)

  // He is solid, and can be hurt, in his new place.
  const way = () => placeOf(enemy).sub(placeOf(game.hero))
  for (let i = 0; i < 12 && way().length() > 0.75; i++) {
    const { x, z } = way().normalize()
    const keys = [x > 0.4 && 'd', x < -0.4 && 'a', z > 0.4 && 's', z < -0.4 && 'w'].filter(Boolean)
    await play(keys.map((key) => `{${key}>}`).join(''), 0.3)
    await play(keys.map((key) => `{/${key}}`).join(''), 0)
  }
  await play('f', 0.25)
  // Each capsule's radius is 0.35.
  expect(way().length()).toBeCloseTo(0.71, 1)
  expect(leadingClip(enemy)).toBe('Flinch')
})
