import { createRef } from 'react'
import type { Mesh } from 'three'
import { expect, test } from 'vitest'
import { AnimationTrack, Controller, Skeleton, type Character } from '../../src/index'
import { flipBook, page } from './scenes/flip-book'
import { expectSame, mount } from './scenes/mount'

test.each([
  [600, 'GPU'],
  [3000, 'CPU'],
])('each of %d snapshots shows, by way of the %s', async (count, where) => {
  const [view, reference] = [await mount(), await mount()]
  const model = flipBook(count)
  const ref = createRef<Character>()
  for (const index of [0, 7.5, count / 2, count - 1.25]) {
    const actual = await view.picture(
      <Skeleton model={model} ref={ref}>
        <Controller time={index} weight={0.3}>
          <AnimationTrack property="snapshot" times={[0, count - 1]} values={[0, count - 1]} />
        </Controller>
      </Skeleton>,
    )
    await expectSame(actual, await reference.picture(<primitive object={page(index)} />), `at ${index}`)
  }
  const { geometry } = ref.current!.object.getObjectByProperty('isMesh', true) as Mesh
  expect(geometry === model.geometry ? 'GPU' : 'CPU').toBe(where)
})
