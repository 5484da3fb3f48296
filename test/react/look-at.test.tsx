import { useFrame } from '@react-three/fiber'
import { createRef, Profiler } from 'react'
import { expect, test, vi } from 'vitest'
import { LookAt, Skeleton, Timeline } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { renderScene } from 'react-three-sinew/testing'

const atYaw = (yaw) => [1000 * Math.sin(yaw), 1.33, 1000 * Math.cos(yaw)]
const drawnYaw = (scene, bone) => {
  const { elements } = scene.character().bone(bone).matrixWorld
  return Math.atan2(elements[8], elements[10])
}

test('a target that useFrame moves is watched in the same frame, with no render', async () => {
  const ball = createRef()
  let yaw = 0
  const Ball = () => {
    useFrame(() => ball.current.position.fromArray(atYaw((yaw += 0.2))))
    return <group ref={ball} />
  }
  const onRender = vi.fn()
  const scene = await renderScene(
    <Profiler id="scene" onRender={onRender}>
      <Skeleton model={mannequin()}>
        <LookAt target={ball} />
      </Skeleton>
      <Ball />
    </Profiler>,
  )
  scene.character().bone('Head')
  onRender.mockClear()
  for (let frame = 0; frame < 3; frame++) {
    scene.advance(0.1)
    expect(drawnYaw(scene, 'Head')).toBeCloseTo(yaw, 3)
  }
  expect(onRender).not.toHaveBeenCalled()
})

test('settings change in place, and other bones make a new rule', async () => {
  const look = createRef()
  const looking = (props) => (
    <Skeleton model={mannequin()}>
      <LookAt ref={look} target={atYaw(1)} spread={{ Neck: 0.5 }} {...props} />
    </Skeleton>
  )
  const scene = await renderScene(looking({ maxAngle: 0.4 }))
  const first = look.current
  const neckAfter = async (props) => {
    await scene.rerender(looking(props))
    scene.character().bone('Neck')
    scene.advance(0.1)
    return drawnYaw(scene, 'Neck')
  }
  expect(await neckAfter({ maxAngle: 0.6 })).toBeCloseTo(0.3, 3)
  expect(await neckAfter({})).toBeCloseTo(0.5, 3)
  expect(await neckAfter({ target: undefined })).toBeCloseTo(0, 3)
  expect(look.current).toBe(first)
  expect(await neckAfter({ spread: { Neck: 0.2 } })).toBeCloseTo(0.2, 3)
  expect(look.current).not.toBe(first)
})

test('a fade runs on the enclosing timeline', async () => {
  const looking = (weight) => (
    <Timeline speed={0.5}>
      <Skeleton model={mannequin()}>
        <LookAt target={atYaw(1)} weight={weight} fade={1} />
      </Skeleton>
    </Timeline>
  )
  const scene = await renderScene(looking(0))
  scene.character().bone('Head')
  scene.advance(0.1)
  await scene.rerender(looking(1))
  scene.advance(0.8)
  expect(drawnYaw(scene, 'Head')).toBeCloseTo(0.4, 3)
})
