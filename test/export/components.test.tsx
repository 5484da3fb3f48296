import { StrictMode, useEffect, useRef } from 'react'
import { AnimationTrack, Modifier, Skeleton, Timeline, type Character } from 'react-three-sinew'
import { record, Recorder } from 'react-three-sinew/export'
import { renderScene } from 'react-three-sinew/testing'
import { expect, test } from 'vitest'
import { boneModel, ramp, xOf } from '../support/one-bone'

const model = boneModel()

test('a character under a scrubbed timeline is recorded in an effect, and stays where it is scrubbed to', async () => {
  let clip
  function Hero() {
    const hero = useRef<Character>(null)
    useEffect(() => void (clip = record(hero.current!)), [])
    return (
      <Timeline time={0.25}>
        <Skeleton model={model} ref={hero}>
          <AnimationTrack clip={ramp} />
        </Skeleton>
      </Timeline>
    )
  }
  const scene = await renderScene(
    <StrictMode>
      <Hero />
    </StrictMode>,
  )
  scene.advance(0.1)
  expect([clip.duration, xOf(scene.character())]).toEqual([1, 2.5])
  expect(clip.channels[0].sequence.sample(0.8)[0]).toBeCloseTo(8, 3)
})

test('a recorder that an effect starts and stops takes the frames between', async () => {
  const takes = []
  function Hero() {
    const hero = useRef<Character>(null)
    useEffect(() => {
      const recorder = new Recorder(hero.current!)
      return () => void takes.push(recorder.stop())
    }, [])
    return (
      <Skeleton model={model} ref={hero}>
        <Modifier apply={(pose) => pose.setPosition('bone', { x: 4 * pose.time, y: 0, z: 0 })} />
      </Skeleton>
    )
  }
  const scene = await renderScene(
    <StrictMode>
      <Hero />
    </StrictMode>,
  )
  scene.advance(1, 20)
  await scene.unmount()
  const { duration, channels } = takes.at(-1)
  expect(duration).toBeGreaterThan(0.94)
  expect(channels[0].sequence.sample(duration)[0] - channels[0].sequence.sample(0)[0]).toBeCloseTo(
    4 * duration,
    4,
  )
})
