import { createRef } from 'react'
import { Box3, Vector3, type Mesh, type Object3D } from 'three'
import { clone } from 'three/addons/utils/SkeletonUtils.js'
import { expect, onTestFinished, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { Controller, LipSync, Skeleton, type Character } from '../../src/index'
import { mannequin } from '../../src/mannequin/index'
import { corpusTest } from '../support/browser/corpus'
import { pictureDifference, savePicture } from '../support/browser/pictures'
import { expectSame, Lit, mount, nextFrame } from './scenes/mount'
import { loadStock } from './scenes/stock'

const cues = [
  { value: 'M', start: 0.5, end: 1.5 },
  { value: 'AA', start: 1.5, end: 2.5 },
  { value: 'UW', start: 2.5, end: 3.5 },
]

const faces = (object: Object3D) =>
  (object.getObjectsByProperty('isMesh', true) as Mesh[]).filter((mesh) => mesh.morphTargetDictionary)
const weightOf = (mesh: Mesh, shape: string) =>
  mesh.morphTargetInfluences![mesh.morphTargetDictionary![shape]]

corpusTest.each([
  ['brunette-t.glb', 'Wolf3D_Teeth', 0.6, 'viseme_aa', 'viseme_U'],
  ['facecap.glb', 'mesh_3', 6, 'jawOpen', 'mouthPucker'],
])('%s speaks', async (file, teeth, distance, open, round) => {
  const view = await mount()
  const model = await loadStock(file)
  const mouth = new Box3().setFromObject(model.scene.getObjectByName(teeth)!, true).getCenter(new Vector3())
  view.camera.position.set(mouth.x, mouth.y, mouth.z + distance / 2)
  view.camera.lookAt(mouth)
  const ref = createRef<Character>()
  async function speak(time: number) {
    const picture = await view.picture(
      <Lit>
        <Skeleton model={model} ref={ref}>
          <Controller time={time}>
            <LipSync cues={cues} />
          </Controller>
        </Skeleton>
      </Lit>,
    )
    await savePicture(`${file} at ${time}`, picture)
    const meshes = faces(ref.current!.object).filter((mesh) => open in mesh.morphTargetDictionary!)
    const weights = meshes.map((mesh) => [weightOf(mesh, open), weightOf(mesh, round)])
    return { picture, weights }
  }

  const [rest, ah, oo, after] = [await speak(0), await speak(2), await speak(3), await speak(5)]
  expect(ah.weights.length).toBeGreaterThan(0)
  for (const [opened, rounded] of ah.weights) expect(opened).toBeGreaterThan(rounded + 0.3)
  for (const [opened, rounded] of oo.weights) expect(rounded).toBeGreaterThan(opened + 0.3)
  expect(pictureDifference(ah.picture, rest.picture)).toBeGreaterThan(0.02)
  expect(pictureDifference(ah.picture, oo.picture)).toBeGreaterThan(0.02)
  expect(pictureDifference(after.picture, rest.picture)).toBe(0)
  const stock = <primitive object={clone(model.scene)} />
  await expectSame(rest.picture, await view.picture(<Lit>{stock}</Lit>))
})

/** A WAV file of silence: 8 bits, one channel, 8,000 samples a second. */
function silence(seconds: number) {
  const size = seconds * 8000
  const words = (...values: number[]) => Uint32Array.from(values)
  const format = words(16, 0x0001_0001, 8000, 8000, 0x0008_0001)
  const parts = ['RIFF', words(36 + size), 'WAVEfmt ', format, 'data', words(size)]
  return URL.createObjectURL(new Blob([...parts, new Uint8Array(size).fill(128)], { type: 'audio/wav' }))
}

test('the mouth follows a real audio element through seek, play and pause, on a demand canvas', async () => {
  const view = await mount({ frameloop: 'demand' })
  const audio = new Audio(silence(60))
  onTestFinished(() => audio.pause())
  const ref = createRef<Character>()
  const held = [
    { value: 'AA', start: 1, end: 3 },
    { value: 'UW', start: 3, end: 50 },
  ]
  await view.show(
    <Skeleton model={mannequin()} ref={ref}>
      <LipSync cues={held} audio={audio} />
    </Skeleton>,
  )
  const [face] = faces(ref.current!.object)
  const shows = (aa: number, u: number) =>
    expect
      .poll(() => [weightOf(face, 'viseme_aa'), weightOf(face, 'viseme_U')], { timeout: 30_000 })
      .toEqual([aa, u])

  audio.currentTime = 2.7
  await shows(1, 0)
  // Browsers play sound only after a gesture.
  await userEvent.click(view.canvas)
  await audio.play()
  await shows(0, 1)

  audio.pause()
  await vi.waitUntil(
    async () => {
      const { frame } = view.gl.info.render
      for (let i = 0; i < 10; i++) await nextFrame()
      return view.gl.info.render.frame === frame
    },
    { timeout: 30_000 },
  )
  await shows(0, 1)
  audio.currentTime = 0.2
  await shows(0, 0)
})
