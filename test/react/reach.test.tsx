import { createRef } from 'react'
import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { AnimationTrack, Attach, PlantFeet, Reach, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { bonePosition, renderScene } from 'react-three-sinew/testing'

const drawnAt = (object) => new Vector3().setFromMatrixPosition(object.matrixWorld)

test('a hand stays on a prop that the same character carries', async () => {
  const [grip, hand] = [createRef(), createRef()]
  const scene = await renderScene(
    <Skeleton model={mannequin()} position={[3, 0, 1]} rotation-y={2}>
      <AnimationTrack clip="Run" />
      <Reach bone="LeftHand" target={grip} />
      <Attach bone="Spine2" position={[0, 0, 0.25]}>
        <group ref={grip} />
      </Attach>
      <Attach bone="LeftHand">
        <group ref={hand} />
      </Attach>
    </Skeleton>,
  )
  for (let frame = 0; frame < 5; frame++) {
    scene.advance(0.11)
    expect(drawnAt(hand.current).distanceTo(drawnAt(grip.current))).toBeLessThan(1e-5)
  }
})

test('a hand is free until its target mounts, and again once it has gone', async () => {
  const ball = createRef()
  const reaching = (shown) => (
    <>
      <Skeleton model={mannequin()}>
        <Reach bone="LeftHand" target={ball} />
      </Skeleton>
      {shown && <group ref={ball} position={[0.3, 1, 0.1]} />}
    </>
  )
  const scene = await renderScene(reaching(false))
  for (const [shown, x] of [
    [false, 0.61],
    [true, 0.3],
    [false, 0.61],
  ]) {
    await scene.rerender(reaching(shown))
    scene.advance(0.1)
    expect(bonePosition(scene.character(), 'LeftHand')[0]).toBeCloseTo(x, 4)
  }
})

test('a reach runs after planted feet have moved the hips, whichever is written first', async () => {
  const standing = (level) => (
    <Skeleton model={mannequin()}>
      <Reach bone="LeftHand" target={[0.3, 1, 0.1]} />
      <PlantFeet ground={() => level} />
    </Skeleton>
  )
  const scene = await renderScene(standing(0))
  await scene.rerender(standing(-0.2))
  expect(bonePosition(scene.character(), 'Hips')[1]).toBeCloseTo(0.63, 4)
  expect(bonePosition(scene.character(), 'LeftHand')[1]).toBeCloseTo(1, 4)
})
