import { act } from '@testing-library/react'
import { Suspense, use } from 'react'
import { Vector2 } from 'three'
import { expect, test, vi } from 'vitest'
import { AnimationTrack, BlendSpace, Controller, Skeleton, Timeline } from 'react-three-sinew'
import { renderScene } from 'react-three-sinew/testing'
import { hold, ramp } from '../motion/one-bone'
import { boneModel, xOf } from '../support/one-bone'

const model = boneModel()
const gaits = [ramp(0, 10, 2), ramp(0, 10, 0.5)]

const Space = ({ places = [0, 1], clips = gaits, children, ...props }) => (
  <Skeleton model={model}>
    <BlendSpace {...props}>
      {places.map((at, i) => (
        <Controller key={i} at={at}>
          <AnimationTrack clip={clips[i]} />
        </Controller>
      ))}
    </BlendSpace>
    {children}
  </Skeleton>
)

test('a new value, or new places, keep the phase', async () => {
  const scene = await renderScene(<Space value={0} />)
  scene.advance(0.4)
  await scene.rerender(<Space value={1} />)
  expect(xOf(scene.character())).toBeCloseTo(2)
  scene.advance(0.1)
  await scene.rerender(<Space value={1} places={[1, 0]} />)
  scene.advance(0.4)
  expect(xOf(scene.character())).toBeCloseTo(6)
})

test('in 2D it follows a vector in a ref', async () => {
  const value = { current: new Vector2(0.25, 0.5) }
  const places = [
    [0, 0],
    [1, 0],
    [0, 1],
  ]
  const scene = await renderScene(
    <Space value={value} places={places} clips={[0, 4, 40].map((x) => hold(x))} />,
  )
  expect(xOf(scene.character())).toBeCloseTo(21)
  value.current.set(5, 0)
  scene.advance(0.1)
  expect(xOf(scene.character())).toBe(4)
})

test('under a timeline its first frame is already at the right phase', async () => {
  const scene = await renderScene(
    <Timeline time={1.25 * 8.3}>
      <Space value={0.5} />
    </Timeline>,
  )
  expect(xOf(scene.character())).toBeCloseTo(3)
})

test('Suspense does not restart it', async () => {
  const Wait = ({ promise }) => (use(promise), null)
  const tree = (value, promise) => (
    <Suspense>
      <Space value={value}>{promise && <Wait promise={promise} />}</Space>
    </Suspense>
  )
  const scene = await renderScene(tree(1))
  scene.advance(0.1)
  await scene.rerender(tree(0))
  scene.advance(0.2)
  let resolve
  await scene.rerender(tree(0, new Promise((done) => (resolve = done))))
  scene.advance(0.2)
  await act(async () => resolve())
  expect(xOf(scene.character())).toBeCloseTo(4)
})

test('a child with no place, two at one place and a value of the wrong shape are errors', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {})
  await expect(renderScene(<Space places={[0, undefined]} />)).rejects.toThrow(/at=/)
  await expect(renderScene(<Space places={[2, 2]} />)).rejects.toThrow(/two clips at 2/)
  await expect(renderScene(<Space value={[1, 1]} />)).rejects.toThrow(/Give a number/)
})
