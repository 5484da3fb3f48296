import { activeClips, bonePosition, morphWeights, renderScene } from 'react-three-sinew/testing'
import { expect, test } from 'vitest'
import { Hero } from './hero'

test('the hero walks and smiles', async () => {
  const scene = await renderScene(<Hero pace={0.75} />)
  const hero = scene.character()
  const before = bonePosition(hero, 'LeftFoot')
  scene.advance(0.25)

  expect(activeClips(hero)).toEqual({ Idle: 0.25, Walk: 0.75 })
  expect(morphWeights(hero).smile).toBe(0.5)
  expect(Math.abs(bonePosition(hero, 'LeftFoot')[2] - before[2])).toBeGreaterThan(0.01)
})
