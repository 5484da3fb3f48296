import { createRef, type ReactNode } from 'react'
import { DataTexture, MeshLambertMaterial } from 'three'
import { expect, test, vi } from 'vitest'
import { AnimationTrack, Controller, Skeleton } from '../../src/index'
import { heap } from '../../src/kernel/heap'
import { mannequin } from '../../src/mannequin/index'
import { column } from './scenes/column'
import { expectDifferent, expectSame, Lit, mount } from './scenes/mount'
import { Still } from './scenes/stock'

const privateCopies = (
  <Controller time={0.5}>
    <AnimationTrack property="material.color" times={[0, 1]} values={['red', 'blue']} />
    <AnimationTrack property="material.map.offset" times={[0, 1]} values={[0, 0, 1, 1]} />
    <AnimationTrack property="alpha" times={[0]} values={[0.5]} />
  </Controller>
)

test.each([
  ['skinned on the GPU', 4, 'gpu', null],
  ['skinned on the CPU', 4, 'cpu', null],
  ['with 8 weights and private materials', 8, 'gpu', privateCopies],
] as const)('100 mounts of a character %s leave nothing behind', async (_, weights, skinning, tracks) => {
  const view = await mount()
  const map = Object.assign(new DataTexture(Uint8Array.of(255, 99, 0, 255), 1, 1), { needsUpdate: true })
  const model = column(weights, new MeshLambertMaterial({ map }))
  const picture = (visitor?: ReactNode) =>
    view.picture(
      <Lit>
        <Skeleton model={model} castShadow>
          <Still clip="Bend" time={1} />
          {tracks}
        </Skeleton>
        {visitor}
      </Lit>,
    )
  const visitor = (key: number) => (
    <Skeleton key={key} model={model} skinning={skinning} position-x={0.8} castShadow>
      <AnimationTrack clip="Bend" />
      {tracks}
    </Skeleton>
  )
  const context = view.gl.getContext()
  const [made, freed] = [vi.spyOn(context, 'createBuffer'), vi.spyOn(context, 'deleteBuffer')]
  const counts = () => ({
    ...view.gl.info.memory,
    buffers: made.mock.calls.length - freed.mock.calls.length,
  })

  const alone = await picture()
  const before = counts()
  expectDifferent(await picture(visitor(0)), alone)
  await picture()
  // The first visitor leaves kernel tables and shaders that all of the model's characters share.
  const shared = () => [heap.wordsInUse, view.gl.info.programs!.map((program) => program.usedTimes)]
  const afterOne = shared()
  for (let key = 1; key < 100; key++) await picture(visitor(key))
  await expectSame(await picture(), alone)
  expect(counts()).toEqual(before)
  expect(shared()).toEqual(afterOne)
})

test.each(['gpu', 'cpu'] as const)('an unchanged pose is not uploaded again (%s)', async (skinning) => {
  const view = await mount()
  const controller = createRef<Controller>()
  await view.picture(
    <Lit>
      <Skeleton model={mannequin()} skinning={skinning} castShadow>
        <Controller ref={controller}>
          <AnimationTrack clip="Walk" />
        </Controller>
      </Skeleton>
    </Lit>,
  )
  const upload = vi.spyOn(view.gl.getContext(), skinning === 'gpu' ? 'texSubImage2D' : 'bufferSubData')
  const uploadsInAFrame = () => {
    upload.mockClear()
    view.draw()
    return upload.mock.calls.length
  }
  // One bone texture; or the positions and normals of the body and the face.
  expect(uploadsInAFrame()).toBe(skinning === 'gpu' ? 1 : 4)
  controller.current!.paused = true
  view.draw()
  expect([uploadsInAFrame(), uploadsInAFrame()]).toEqual([0, 0])
})

test('two canvases share a model, keep their own time, and outlive each other', async () => {
  const [one, two] = [await mount(), await mount()]
  const runner = (
    <Lit>
      <Skeleton model={mannequin()} castShadow>
        <AnimationTrack clip="Run" />
      </Skeleton>
    </Lit>
  )
  await one.show(runner)
  await two.show(runner)
  const later = one.draw(0.4)
  expectDifferent(two.draw(0.1), later)
  await expectSame(one.draw(0), later, 'undisturbed')
  await one.unmount()
  await expectSame(two.draw(0.3), later, 'caught up')
})

test.each(['gpu', 'cpu'] as const)('a still pose survives the loss of the context (%s)', async (skinning) => {
  const view = await mount()
  const model = column(8)
  const picture = (time: number) =>
    view.picture(
      <Lit>
        <Skeleton model={model} skinning={skinning} castShadow>
          <Still clip="Bend" time={time} />
        </Skeleton>
      </Lit>,
    )
  const expected = [await picture(0.3), await picture(1)]
  const heard = (type: string) => new Promise((resolve) => view.canvas.addEventListener(type, resolve))
  view.gl.forceContextLoss()
  await heard('webglcontextlost')
  await picture(1)
  view.gl.forceContextRestore()
  await heard('webglcontextrestored')
  await expectSame(view.draw(), expected[1], 'restored')
  await expectSame(await picture(0.3), expected[0], 'moved on')
})
