import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { AnimationTrack, PlantFeet, Skeleton, type PlantFeetProps } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { renderScene } from 'react-three-sinew/testing'

const hero = (x: number, props: PlantFeetProps) => (
  <Skeleton model={mannequin()} position-x={x}>
    <AnimationTrack clip="Idle" />
    <PlantFeet {...props} />
  </Skeleton>
)

test('`lock` holds a foot as the props move the character, and `ground` and `lock` can come and go', async () => {
  const scene = await renderScene(hero(0, { ground: () => 0.05 }))
  const ankleAfter = async (x: number, props: PlantFeetProps) => {
    await scene.rerender(hero(x, props))
    scene.advance(0.1, 6)
    const place = scene.character().bone('LeftFoot').getWorldPosition(new Vector3())
    return [place.x, place.y].map((value) => Math.round(value * 1000))
  }
  // Standing, the ankle is 113 mm to the side and 100 mm up.
  expect(await ankleAfter(0, { lock: true })).toEqual([113, 100])
  expect(await ankleAfter(0.1, { lock: true })).toEqual([113, 100])
  expect(await ankleAfter(0.1, { lock: true, ground: () => 0.05 })).toEqual([113, 150])
  expect(await ankleAfter(0.1, { ground: () => 0.05 })).toEqual([213, 150])
})
