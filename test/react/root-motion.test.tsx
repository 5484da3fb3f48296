import { act } from '@testing-library/react'
import { createRef, Suspense, use } from 'react'
import { Matrix4 } from 'three'
import { expect, test, vi } from 'vitest'
import {
  AnimationTrack,
  Controller,
  Crowd,
  RootMotion,
  Skeleton,
  Timeline,
  Transition,
} from 'react-three-sinew'
import { renderScene } from 'react-three-sinew/testing'
import { renderOnDemand } from '../motion/on-demand'
import { hold, ramp } from '../motion/one-bone'
import { boneModel, xOf } from '../support/one-bone'

const model = boneModel()
const [stand, walk] = [hold(0), ramp(0, 1.5)]
const Wait = ({ promise }) => (use(promise), null)

const Walker = ({ paused, children, ...props }) => (
  <Skeleton model={model} position={[1, 0, 0]}>
    <Controller paused={paused}>
      <AnimationTrack clip={walk} />
    </Controller>
    <RootMotion {...props} />
    {children}
  </Skeleton>
)

test('it moves the character on from its position prop, through re-renders and changes of mode', async () => {
  const scene = await renderScene(<Walker />)
  const { position } = scene.character().object
  scene.advance(1.5, 3)
  await scene.rerender(<Walker onMove={() => {}} />)
  scene.advance(1)
  expect([position.x, xOf(scene.character())]).toEqual([expect.closeTo(4.75), 0])
  await scene.rerender(<Walker mode="in-place" />)
  scene.advance(3)
  await scene.rerender(<Walker />)
  scene.advance(1)
  expect(position.x).toBeCloseTo(6.25)
})

test('as a delta it leaves the character where it is', async () => {
  let total = 0
  const scene = await renderScene(<Walker mode="delta" onMove={({ x }) => (total += x)} />)
  scene.advance(2.5, 7)
  expect([total, scene.character().object.position.x]).toEqual([expect.closeTo(3.75), 1])
})

test('frame 300 of a video is the same cold as in order, also across Suspense', async () => {
  const schedule = [
    { at: 0, to: 'stand' },
    { at: 1, to: 'walk' },
    { at: 7, to: 'stand' },
  ]
  const video = (frame, promise) => (
    <Suspense>
      <Timeline time={frame / 30}>
        <Skeleton model={model}>
          <RootMotion />
          <Transition schedule={schedule} duration={0.5}>
            {Object.entries({ stand, walk }).map(([name, clip]) => (
              <Controller key={name} name={name}>
                <AnimationTrack clip={clip} />
              </Controller>
            ))}
          </Transition>
          {promise && <Wait promise={promise} />}
        </Skeleton>
      </Timeline>
    </Suspense>
  )
  for (const frames of [[300], [0, 31, 40, 100, 217, 300]]) {
    const scene = await renderScene(null)
    for (const frame of frames) {
      await scene.rerender(video(frame))
      scene.advance(0.016)
    }
    let resolve
    await scene.rerender(video(300, new Promise((done) => (resolve = done))))
    await act(async () => resolve())
    scene.advance(0.016)
    // Six seconds of walking: what the first fade loses, the second gains.
    expect(scene.character().object.position.x).toBeCloseTo(9, 9)
    await scene.unmount()
  }
})

test('a demand canvas does not make up for the time that it slept', async () => {
  const { scene, wait, rerender, frames } = await renderOnDemand(<Walker paused />)
  await wait(10)
  expect(frames.length).toBeLessThan(5)
  await rerender(<Walker />)
  await wait(1)
  await rerender(<Walker paused />)
  await wait(1)
  expect(scene.character().object.position.x).toBeCloseTo(2.5, 1)
})

test('a sampled crowd plays in place, and refuses to be moved', async () => {
  const crowd = createRef()
  const herd = (mode) => (
    <Crowd model={model} count={2} mode="sampled" ref={crowd}>
      <AnimationTrack clip={walk} />
      <RootMotion mode={mode} />
    </Crowd>
  )
  const scene = await renderScene(herd('in-place'))
  scene.advance(0.5)
  expect(crowd.current.boneMatrix(1, 'bone', new Matrix4()).elements[12]).toBe(0)
  vi.spyOn(console, 'error').mockImplementation(() => {})
  await expect(scene.rerender(herd('apply'))).rejects.toThrow(/Use "in-place"/)
})
