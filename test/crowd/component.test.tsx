import { createRef } from 'react'
import {
  AnimationTrack,
  Attach,
  Controller,
  Crowd,
  Layer,
  LookAt,
  PoseBlend,
  RootMotion,
  Skeleton,
  Transition,
} from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { renderScene } from 'react-three-sinew/testing'
import { kernelInfo } from 'react-three-sinew/three'
import { Matrix4 } from 'three'
import { expect, test } from 'vitest'
import { puppet } from './figures'
import { drawnRoot, expectNear, rootOf } from './readers'

const model = puppet()
const each = (...numbers) => new Float32Array(numbers)

test('its children take an array wherever they take a number', async () => {
  const ref = createRef()
  const scene = await renderScene(
    <Crowd ref={ref} model={model} count={2}>
      <Controller offset={each(0, 1)} speed={each(1, 0.5)}>
        <AnimationTrack clip="Slide" />
      </Controller>
      <Layer blend="additive" weight={each(0, 0.5)}>
        <AnimationTrack clip="Rise" />
      </Layer>
      <PoseBlend
        poses={{ out: { bones: { Root: { position: [0, 0, 4] } } } }}
        weights={{ out: each(1, 0.25) }}
      />
    </Crowd>,
  )
  scene.advance(0.5)
  expectNear([...rootOf(ref.current, 0), ...rootOf(ref.current, 1)], [0.5, 0, 4, 1.25, 0.25, 1])
})

test('a new count keeps the crowd and its clock, and a new mode replaces its meshes', async () => {
  const ref = createRef()
  const crowd = (count, mode?) => (
    <Crowd
      ref={ref}
      model={model}
      count={count}
      mode={mode}
      matrices={new Float32Array(count * 16)}
      castShadow
    >
      <Controller offset={new Float32Array(count).fill(0.25)}>
        <AnimationTrack clip="Slide" />
      </Controller>
    </Crowd>
  )
  const before = kernelInfo().bytesInUse
  const scene = await renderScene(crowd(2))
  const first = ref.current
  scene.advance(0.5)
  await scene.rerender(crowd(50))
  expect(ref.current).toBe(first)
  expectNear(rootOf(first, 49), [0.75, 0, 0])
  await scene.rerender(crowd(10, 'sampled'))
  expect([ref.current.mode, ref.current.count]).toEqual(['sampled', 10])
  expect(ref.current.object.children.map((mesh) => mesh.castShadow)).toEqual([true, true, true, true])
  await scene.unmount()
  expect(kernelInfo().bytesInUse).toBe(before)
})

test('what is attached becomes one more instanced mesh, and keys on position move the whole crowd', async () => {
  const ref = createRef()
  const crowd = (hat) => (
    <Crowd ref={ref} model={model} count={20}>
      <AnimationTrack
        property="position"
        times={[0, 1]}
        values={[
          [0, 0, 0],
          [8, 0, 0],
        ]}
      />
      {hat && (
        <Attach bone="Top">
          <mesh name="Hat">
            <coneGeometry />
          </mesh>
        </Attach>
      )}
    </Crowd>
  )
  const scene = await renderScene(crowd(true))
  scene.advance(0.25)
  expect(scene.three.scene.getObjectsByProperty('name', 'Hat')).toEqual([ref.current.meshes[4]])
  expect(ref.current.object.position.x).toBeCloseTo(2)
  await scene.rerender(crowd(false))
  scene.advance(0.25)
  expect(scene.three.scene.getObjectByName('Hat')).toBeUndefined()
})

test.each(['posed', 'sampled'])(
  'a transition moves a whole %s crowd, and each instance keeps its offset',
  async (mode) => {
    const ref = createRef()
    const offset = each(0, 1)
    const crowd = (to) => (
      <Crowd ref={ref} model={model} count={2} mode={mode}>
        <Transition to={to} duration={1} easing="linear">
          {['Slide', 'Rise'].map((name) => (
            <Controller key={name} name={name} offset={offset}>
              <AnimationTrack clip={name} />
            </Controller>
          ))}
        </Transition>
      </Crowd>
    )
    const scene = await renderScene(crowd('Slide'))
    scene.advance(0.25)
    await scene.rerender(crowd('Rise'))
    scene.advance(0.5)
    // Looping states run on from the mount, so both clips are at 0.75 plus the offset, at half weight.
    expectNear([...rootOf(ref.current, 0), ...rootOf(ref.current, 1)], [0.375, 0.375, 0, 0.875, 0.875, 0])
  },
)

test('root motion in place keeps every instance where its matrix puts it', async () => {
  const ref = createRef()
  const crowd = (inPlace) => (
    <Crowd ref={ref} model={model} count={1}>
      <Controller time={1}>
        <AnimationTrack clip="Slide" />
      </Controller>
      {inPlace && <RootMotion mode="in-place" bone="Root" />}
    </Crowd>
  )
  const scene = await renderScene(crowd(false))
  scene.advance(0.1)
  expect(drawnRoot(ref.current, 0)).toBeCloseTo(1)
  await scene.rerender(crowd(true))
  scene.advance(0.1)
  expect(drawnRoot(ref.current, 0)).toBeCloseTo(0)
})

test('each instance looks at a target from its own place', async () => {
  const ref = createRef()
  const places = [-2, 3]
  const matrices = new Float32Array(places.flatMap((x) => new Matrix4().makeTranslation(x, 0, 0).elements))
  const look = <LookAt target={[0, 2, 4]} />
  const scene = await renderScene(
    <group position-z={1}>
      <Crowd ref={ref} model={mannequin()} count={2} matrices={matrices}>
        {look}
      </Crowd>
      {places.map((x) => (
        <Skeleton key={x} model={mannequin()} position-x={x}>
          {look}
        </Skeleton>
      ))}
    </group>,
  )
  scene.advance(1)
  const heads = places.map((_, i) => ref.current.boneMatrix(i, 'Head', []))
  heads.forEach((head, i) => expectNear(head, scene.character(i).boneMatrix('Head', [])))
  expect(heads.map((head) => Math.sign(head[8]))).toEqual([1, -1])
})
