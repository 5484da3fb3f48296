import { createRef, StrictMode } from 'react'
import { expect, inject, onTestFinished, test, vi } from 'vitest'
import { commands, userEvent } from 'vitest/browser'
import { LipSync, Skeleton, type Character } from '../../src/index'
import { mannequin } from '../../src/mannequin/index'
import { morphWeights } from '../../src/testing/readers'
import { LipSync as Speaker, Stage } from '../../src/three/index'
import { mount, nextFrame } from './scenes/mount'

const speechTest = test.skipIf(!inject('hasFlite'))
const TEXT = 'Ah, father saw the calm spa. Ee, these three sheep sleep. Oo, who moved the blue pool?'
/** How far the mouth is behind the sound: half of a spectrum's window, and the easing. */
const DELAY = 0.05

async function speak(context: BaseAudioContext, text: string, voice: string) {
  const { wav, phonemes } = await commands.speak(text, voice)
  const buffer = await context.decodeAudioData(Uint8Array.from(atob(wav), (c) => c.charCodeAt(0)).buffer)
  return { source: new AudioBufferSourceNode(context, { buffer }), phonemes }
}

const mouthOf = (character) =>
  Object.entries(morphWeights(character)).filter(([name]) => name.startsWith('viseme'))
const openingOf = (mouth) =>
  mouth.reduce((sum, [name, weight]) => sum + (name === 'viseme_PP' ? 0 : weight), 0)

/** White noise from a seeded generator, as a room and a microphone add. */
function noise(context: BaseAudioContext, amplitude: number) {
  const buffer = context.createBuffer(1, context.sampleRate, context.sampleRate)
  let seed = 1
  buffer.copyToChannel(
    buffer.getChannelData(0).map(() => amplitude * ((seed = (seed * 16_807) % 2_147_483_647) / 2 ** 30 - 1)),
    0,
  )
  return new AudioBufferSourceNode(context, { buffer, loop: true })
}

/** Plays the text through a real audio graph, 60 frames to its second, and gives the mouth in each frame. */
async function hear(voice: string, sampleRate: number, gain: number, hiss: number) {
  const context = new OfflineAudioContext(1, 9 * sampleRate, sampleRate)
  const { source, phonemes } = await speak(context, TEXT, voice)
  const microphone = new GainNode(context, { gain })
  for (const each of [source, noise(context, hiss)]) {
    each.connect(microphone)
    each.start()
  }
  const stage = new Stage()
  const hero = stage.spawn(mannequin())
  const speaker = new Speaker(hero, { listen: microphone })
  onTestFinished(() => (speaker.dispose(), stage.dispose()))
  await vi.dynamicImportSettled()

  const frames = []
  for (let frame = 1; frame < 60 * 9; frame++) {
    void context.suspend(frame / 60).then(() => {
      const steady = stage.animate(frame / 60)
      frames.push({ time: frame / 60, mouth: mouthOf(hero), steady })
      return context.resume()
    })
  }
  await context.startRendering()
  const during = (value, after, before) =>
    frames.filter(({ time }) =>
      phonemes.some((each) => each.value === value && time > each.start + after && time < each.end + before),
    )
  return { during, last: frames.at(-1) }
}

speechTest.each([
  ['slt', 48_000, 1, 0],
  ['rms', 44_100, 1, 0],
  ['awb', 16_000, 1, 0],
  ['kal16', 48_000, 1, 0],
  ['slt', 48_000, 0.05, 0],
  ['rms', 48_000, 0.5, 0.01],
])(
  'the voice %s at %i Hz, gain %f and noise %f opens, spreads, rounds and shuts the mouth',
  async (...setting) => {
    const { during, last } = await hear(...setting)
    for (const [phoneme, shape] of Object.entries({ aa: 'viseme_aa', iy: 'viseme_I', uw: 'viseme_U' })) {
      const frames = during(phoneme, DELAY + 0.02, DELAY - 0.03)
      const means = frames[0].mouth
        .map(([name], i) => [name, frames.reduce((sum, { mouth }) => sum + mouth[i][1], 0) / frames.length])
        .sort((a, b) => b[1] - a[1])
      expect(means[0][0], phoneme).toBe(shape)
      expect(means[0][1], phoneme).toBeGreaterThan(0.4)
    }
    const pauses = during('pau', DELAY + 0.1, -0.02).map(({ mouth }) => openingOf(mouth))
    expect(pauses.length).toBeGreaterThan(0)
    expect(Math.max(...pauses)).toBeLessThan(0.1)
    expect([openingOf(last.mouth), last.steady]).toEqual([0, Infinity])
  },
)

speechTest('a microphone wakes a demand canvas, which sleeps again when its sound is suspended', async () => {
  const view = await mount({ frameloop: 'demand' })
  // Browsers play sound only after a gesture.
  await userEvent.click(view.canvas)
  const context = new AudioContext()
  onTestFinished(() => context.close())
  const { source, phonemes } = await speak(context, 'Ah', 'slt')
  const line = context.createMediaStreamDestination()
  const microphone = context.createMediaStreamSource(line.stream)
  const ref = createRef<Character>()
  const tree = (listen) => (
    <StrictMode>
      <Skeleton model={mannequin()} ref={ref}>
        <LipSync listen={listen} />
      </Skeleton>
    </StrictMode>
  )
  const sleep = () =>
    vi.waitUntil(
      async () => {
        const { frame } = view.gl.info.render
        for (let i = 0; i < 10; i++) await nextFrame()
        return view.gl.info.render.frame === frame
      },
      { timeout: 30_000 },
    )
  await view.show(tree(null))
  await view.show(tree(microphone))
  await sleep()

  Object.assign(source, { loop: true, loopStart: phonemes[1].start + 0.05, loopEnd: phonemes[1].end - 0.1 })
  source.connect(line)
  source.start()
  await expect.poll(() => morphWeights(ref.current!).viseme_aa, { timeout: 30_000 }).toBeGreaterThan(0.5)
  await context.suspend()
  await sleep()
  expect(openingOf(mouthOf(ref.current))).toBe(0)
})
