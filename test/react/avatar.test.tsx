import type { MToonMaterial } from '@pixiv/three-vrm'
import { createRef } from 'react'
import { MeshBasicMaterial, Vector3, type Mesh } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import {
  AnimationTrack,
  Blink,
  Controller,
  LipSync,
  LookAt,
  Outfit,
  PoseBlend,
  Skeleton,
  Timeline,
} from 'react-three-sinew'
import { renderScene } from 'react-three-sinew/testing'
import { setLogger } from '../../src/core/logger'
import { parseModel } from '../../src/three/loading/parse-model'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { doll, morph, shade } from '../loading/vrm/doll'
import { boneModel, boneScene } from '../support/one-bone'

const FACE = { expressions: { preset: { happy: morph(0), blink: morph(1) } } }
const model = await parseModel(doll(1, FACE).glb())

type Scene = Awaited<ReturnType<typeof renderScene>>
const meshOf = (scene: Scene, name = 'Body') => scene.character().part(name) as Mesh
const weightsOf = (scene: Scene) => meshOf(scene).morphTargetInfluences!.slice(0, 3)

test('a getter of all the weights is read once a frame, may name others each time, and warns of a wrong name', async () => {
  const said: string[] = []
  setLogger((message) => said.push(message))
  onTestFinished(() => setLogger())
  let weights: Record<string, number> | null = { happy: 0.5 }
  const read = vi.fn(() => weights)
  const faced = (isOn: boolean) => (
    <Skeleton model={model}>
      <Controller weight={0.5}>{isOn && <PoseBlend weights={read} />}</Controller>
    </Skeleton>
  )
  const scene = await renderScene(faced(true))
  scene.advance(1 / 60)
  expect(weightsOf(scene)).toEqual([0.25, 0, 0])
  weights = { blink: 1, m2: 0.5, _neutral: 1 }
  scene.advance(1 / 60)
  expect(weightsOf(scene)).toEqual([0, 0.5, 0.25])
  read.mockClear()
  scene.advance(1 / 60)
  expect(read).toHaveBeenCalledTimes(1)
  expect(said).toEqual([expect.stringContaining('no pose "_neutral"')])
  await scene.rerender(faced(false))
  scene.advance(1 / 60)
  expect(weightsOf(scene)).toEqual([0, 0, 0])
  expect(scene.character().tracks).toEqual([])
})

test('a ref of all the weights may be empty, and may give way to plain ones', async () => {
  const ref = createRef<Record<string, number>>()
  const faced = (weights: typeof ref | { blink: number }) => (
    <Skeleton model={model}>
      <PoseBlend weights={weights} />
    </Skeleton>
  )
  const scene = await renderScene(faced(ref))
  scene.advance(1 / 60)
  ref.current = { happy: 1 }
  scene.advance(1 / 60)
  expect(weightsOf(scene)).toEqual([1, 0, 0])
  await scene.rerender(faced({ blink: 0.5 }))
  scene.advance(1 / 60)
  expect(weightsOf(scene)).toEqual([0, 0.5, 0])
})

test('moods, blinks and speech do nothing on a VRM that has no expressions', async () => {
  const scene = await renderScene(
    <Skeleton model={await parseModel(doll(0).glb())}>
      <PoseBlend weights={{ happy: 1 }} />
      <Blink />
      <LipSync cues={[{ start: 0, end: 1, value: 'aa' }]} />
    </Skeleton>,
  )
  scene.advance(0.5)
  expect(weightsOf(scene)).toEqual([0, 0, 0])
})

test("a VRM that three's loader read suspends until its code is there, and then has its expressions", async () => {
  const gltf = await new GLTFLoader().parseAsync(doll(1, FACE).glb().buffer, '')
  const faced = (
    <Skeleton model={gltf}>
      <PoseBlend weights={{ happy: 3 }} />
    </Skeleton>
  )
  const scene = await renderScene(faced)
  await vi.dynamicImportSettled()
  await scene.rerender(faced)
  scene.advance(1 / 60)
  expect(weightsOf(scene)).toEqual([1, 0, 0])
  expect(scene.character().model.meta!.name).toBe('Doll')
})

test('textures scroll by the timeline that each character stands in', async () => {
  const scrolling = await parseModel(shade(doll(1), { uvAnimationScrollXSpeedFactor: 2 }).glb())
  const [first, second] = [createRef<never>(), createRef<never>()]
  const scene = await renderScene(
    <>
      <Skeleton model={scrolling} ref={first} />
      <Timeline time={7}>
        <Skeleton model={scrolling} ref={second} />
      </Timeline>
    </>,
  )
  scene.advance(0.5)
  const offsetOf = (character: ReturnType<Scene['character']>) =>
    ((character.part('Body') as Mesh).material as MToonMaterial).uvAnimationScrollXOffset
  expect([first, second].map(({ current }) => offsetOf(current!))).toEqual([expect.closeTo(1, 6), 14])
})

test('a smooth look eases to a new target, and an inline one that is the same changes nothing', async () => {
  const looking = (x: number) => (
    <Skeleton model={model}>
      <LookAt target={[x, 1.5, 1000]} smooth />
    </Skeleton>
  )
  const scene = await renderScene(looking(0))
  const yaw = () => {
    const [left, right] = ['leftEye', 'rightEye'].map((eye) =>
      new Vector3().fromArray(scene.character().boneMatrix(eye, []), 12),
    )
    return Math.atan2(right.z - left.z, left.x - right.x)
  }
  scene.advance(1)
  await scene.rerender(looking(1000))
  scene.advance(0.2)
  await scene.rerender(looking(1000))
  scene.advance(0.2)
  expect(yaw()).toBeCloseTo((0.95 * Math.PI) / 4, 2)
})

test("a track finds an outfit's mesh though the outfit is written after it", async () => {
  const outfit = { scene: boneScene(['bone']) }
  Object.assign(outfit.scene.getObjectByProperty('isMesh', true)!, {
    name: 'Shirt',
    material: new MeshBasicMaterial(),
  })
  const scene = await renderScene(
    <Skeleton model={boneModel(['bone'])}>
      <AnimationTrack target="Shirt" property="material.opacity" times={[0, 1]} values={[0, 1]} />
      <Outfit model={outfit} />
    </Skeleton>,
  )
  scene.advance(0.25)
  expect((meshOf(scene, 'Shirt').material as MeshBasicMaterial).opacity).toBeCloseTo(0.25, 6)
})
