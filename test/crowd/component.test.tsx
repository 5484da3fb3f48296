import { createRef } from 'react'
import { AnimationTrack, Attach, Controller, Crowd, Layer, PoseBlend } from 'react-three-sinew'
import { renderScene } from 'react-three-sinew/testing'
import { kernelInfo } from 'react-three-sinew/three'
import { expect, test } from 'vitest'
import { puppet } from './figures'
import { expectNear, rootOf } from './readers'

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
