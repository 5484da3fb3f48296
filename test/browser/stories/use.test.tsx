// The stories that are there to be clicked and typed into.
import { activeClips, morphWeights } from '../../../src/testing/readers'
import { Vector3 } from 'three'
import { expect, test, vi } from 'vitest'
import { Transition } from 'react-three-sinew/core'
import { page } from 'vitest/browser'
import { CharacterObject } from '../../../src/three/character/character-object'
import { coverage, savePicture } from '../../support/browser/pictures'
import { mount, run } from './mount'

const performerOf = (story) => story.objects((each) => each instanceof CharacterObject)[0].renderer.character
const movesOf = (character) => Object.keys(activeClips(character)).filter((name) => name !== 'blink')
const press = (name: string) => (page.getByRole('button', { name }).element() as HTMLElement).click()

test('Welcome: the hero punches although he is waving, and then waves again', async () => {
  const story = await mount('welcome--welcome', [800, 400])
  const hero = story.scene.getObjectByName('Hero').renderer.character
  await run(0.5)
  expect(activeClips(hero).Wave).toBe(1)
  press('Punch')
  await run(0.4, undefined, 0.05)
  expect(movesOf(hero)).toEqual(['Punch'])
  await run(2)
  expect(movesOf(hero)).toEqual(['Walk', 'Wave'])
})

test('Welcome: the hero jumps when asked, and goes back to walking', async () => {
  const story = await mount('welcome--welcome', [800, 400])
  const hero = story.scene.getObjectByName('Hero').renderer.character
  press('Jump')
  await run(0.7)
  expect(movesOf(hero)).toEqual(['Jump', 'Wave'])
  // The jump lasts 1.5 s.
  await run(1.3)
  expect(movesOf(hero)).toEqual(['Walk', 'Wave'])
})

test('Speaking: half a phoneme gets a hint, and the face goes on', async () => {
  const story = await mount('components-lipsync--speaking')
  const hint = () => story.container.querySelector('[role=note]')?.textContent
  await story.set({ phonemes: 'AA AA AA J' })
  expect(hint()).toMatch(/not ARPAbet: J\./)
  let widest = 0
  await run(2, () => (widest = Math.max(widest, morphWeights(performerOf(story)).viseme_aa)))
  expect(widest).toBeGreaterThan(0.5)
  await story.set({ phonemes: 'AA AA AA JH' })
  expect(hint()).toBeUndefined()
})

test('Click Somebody: who is clicked jumps once', async () => {
  const story = await mount('components-crowd--click-somebody')
  const play = vi.spyOn(Transition.prototype, 'play')
  const jumpers = () =>
    [...Array(24).keys()].filter((each) => play.mock.contexts[0].stateOf(each) === 'jump').length
  await run(0.5)
  const { left, top, width, height } = story.container.querySelector('canvas').getBoundingClientRect()
  // The first instance stands at the origin.
  const { x, y } = new Vector3(0, 1.4, 0).project(story.camera)
  const at = { clientX: left + (width * (1 + x)) / 2, clientY: top + (height * (1 - y)) / 2, bubbles: true }
  for (const type of ['pointerdown', 'pointerup', 'click'])
    story.container.querySelector('canvas').dispatchEvent(new PointerEvent(type, at))
  await run(0.7)
  expect(jumpers()).toBe(1)
  await run(1.5)
  expect(jumpers()).toBe(0)
})

test('An Arm: the hand touches the ball, and is not inside it', async () => {
  const story = await mount('components-reach--an-arm')
  const character = performerOf(story)
  const ball = story.scene.getObjectByName('ball')
  const point = new Vector3()
  const gaps = []
  await run(0.5)
  await run(
    6.5,
    () => {
      const [body] = character.vertexPositions()
      let nearest = Infinity
      for (let at = 0; at < body.length; at += 3)
        nearest = Math.min(nearest, point.fromArray(body, at).distanceTo(ball.position))
      gaps.push(nearest - ball.geometry.parameters.radius)
    },
    0.5,
  )
  await savePicture('An Arm', story.draw())
  expect(Math.min(...gaps)).toBeGreaterThan(-0.01)
  expect(Math.max(...gaps)).toBeLessThan(0.02)
})

test('Name The Bone: the ball that passes at the height of the chest hits it', async () => {
  const story = await mount('components-hitboxes--name-the-bone')
  await vi.waitUntil(() => story.objects((each) => each instanceof CharacterObject).length > 0, 60_000)
  await run(2, undefined, 0.05)
  expect(story.container.querySelector('[role=note]').textContent).toMatch(/Spine/)
})

test('WebGPU: the backdrop is as on WebGL, where the mannequin is still drawn afterwards', async () => {
  const pictures = []
  for (const id of ['components-crowd--web-gpu', 'components-skeleton--play-a-clip']) {
    const story = await mount(id)
    await run(0.2)
    pictures.push(story.draw())
  }
  expect(pictures[0].data.slice(0, 4)).toEqual(pictures[1].data.slice(0, 4))
  expect(coverage(pictures[1])).toBeGreaterThan(0.03)
})
