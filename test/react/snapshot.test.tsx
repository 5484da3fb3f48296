import { createRef } from 'react'
import { expect, test } from 'vitest'
import {
  AnimationTrack,
  BlendSpace,
  Controller,
  Layer,
  RootMotion,
  Skeleton,
  Transition,
} from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { renderScene } from 'react-three-sinew/testing'
import { hold, ramp } from '../motion/one-bone'
import { renderOnDemand } from '../motion/on-demand'
import { distance, poseOf, sent } from '../motion/twins'
import { boneModel, xOf } from '../support/one-bone'

const Hero = ({ speed = 0, to = 'move', isWaving = false, moves = undefined }) => (
  <Skeleton model={mannequin()}>
    <Transition ref={moves} to={to} mode="inertial" duration={0.3}>
      <BlendSpace name="move" value={speed} fade={0.15}>
        <Controller at={0} sync={false}>
          <AnimationTrack clip="Idle" />
        </Controller>
        <Controller at={1.1}>
          <AnimationTrack clip="Walk" />
        </Controller>
        <Controller at={3}>
          <AnimationTrack clip="Run" />
        </Controller>
      </BlendSpace>
      <Controller name="jump" loop={false}>
        <AnimationTrack clip="Jump" />
      </Controller>
    </Transition>
    <Layer mask={{ from: 'spine' }} weight={isWaving ? 1 : 0} fade={0.2}>
      <AnimationTrack clip="Wave" />
    </Layer>
    <RootMotion />
  </Skeleton>
)

test('a character that mounts late takes up a snapshot, which lasts through renders until a prop changes', async () => {
  const moves = createRef()
  const pair = (props, twinProps) => (
    <>
      <Hero {...props} moves={moves} />
      {twinProps && <Hero {...twinProps} />}
    </>
  )
  const scene = await renderScene(pair({ speed: 1 }))
  const off = () =>
    distance(poseOf({ character: scene.character(0) }), poseOf({ character: scene.character(1) }))
  scene.advance(0.7, 42)
  moves.current.play('jump')
  await scene.rerender(pair({ speed: 2.5, isWaving: true }))
  scene.advance(0.1, 6)
  await scene.rerender(pair({ speed: 2.5, isWaving: true }, {}))
  expect(off()).toBeGreaterThan(0.1)

  scene.character(1).restore(sent(scene.character(0).snapshot()))
  for (let frame = 0; frame < 30; frame++) {
    expect(off()).toBeLessThan(1e-4)
    if (frame === 2) await scene.rerender(pair({ speed: 2.5, isWaving: true }, {}))
    if (frame === 20)
      await scene.rerender(pair({ speed: 1.5, to: 'jump', isWaving: true }, { speed: 1.5, to: 'jump' }))
    scene.advance(0.1)
  }
})

test('a snapshot of a sleeping canvas is of the time that it is now, and a restore wakes it', async () => {
  const { scene, frames, wait } = await renderOnDemand(
    <Skeleton model={boneModel()}>
      <Controller name="late" start={10} loop={false}>
        <AnimationTrack clip={ramp()} />
      </Controller>
    </Skeleton>,
  )
  await wait(4)
  const drawn = frames.length
  const snapshot = scene.character().snapshot()
  await wait(1)
  expect([snapshot.playback.late.startsIn, frames.length]).toEqual([expect.closeTo(6, 1), drawn])
  scene.character().restore(snapshot, { age: 7 })
  await wait(0.1)
  expect([frames.length > drawn, xOf(scene.character())]).toEqual([true, 10])
})

test('a window in JSX pairs in StrictMode, through new listeners and unmounting', async () => {
  const [model, clip, heard] = [boneModel(), hold(1), []]
  const swing = (round) => (
    <Skeleton model={model}>
      <Controller onEvent={({ type, name }) => name === 'blade' && heard.push(`${type} ${round}`)}>
        <AnimationTrack clip={clip} markers={[{ name: 'blade', time: 0, duration: 0.5 }]} />
      </Controller>
    </Skeleton>
  )
  const { wait, rerender } = await renderOnDemand(swing(1))
  await wait(0.3)
  await rerender(swing(2))
  await wait(0.3)
  expect(heard).toEqual(['enter 1', 'exit 2'])
  await wait(0.5)
  await rerender(null)
  expect(heard).toEqual(['enter 1', 'exit 2', 'enter 2', 'exit 2'])
})
