import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { mannequin } from 'react-three-sinew/mannequin'
import { parseModel, PlantFeet } from 'react-three-sinew/three'
import { corpusTest, readCorpus } from '../support/corpus'
import { allMatrices, carried, greatestGap, spawn, spawnColumn, worldPosition } from './figures'

/** How far the lowest vertex is above the ground, measured straight down. */
function clearance(character, ground) {
  character.object.updateWorldMatrix(true, false)
  const point = new Vector3()
  let least = Infinity
  for (const positions of character.vertexPositions()) {
    for (let i = 0; i < positions.length; i += 3) {
      const { x, y, z } = point.fromArray(positions, i).applyMatrix4(character.object.matrixWorld)
      least = Math.min(least, y - ground(x, z))
    }
  }
  return least
}

function expectSameClearance(character) {
  const ground = (x, z) => 0.35 * x - 0.2 * z
  character.object.position.set(4, ground(4, 2), 2)
  character.object.rotation.y = 0.8
  character.object.scale.setScalar(1.5)
  character.play('Walk')
  const feet = new PlantFeet(character, { ground })
  for (let time = 0; time < 1; time += 0.13) {
    character.animate(time)
    feet.weight = 0
    const onTheFlat = clearance(character, () => ground(4, 2))
    feet.weight = 1
    expect(Math.abs(clearance(character, ground) - onTheFlat)).toBeLessThan(0.005)
  }
}

test('the soles of a walk meet a slope as they meet the floor', () => expectSameClearance(spawn(mannequin())))

corpusTest("so do a soldier's", async () =>
  expectSameClearance(spawn(await parseModel(readCorpus('gltf/Soldier.glb')))),
)

test('at the edge of a step the hips drop to the lower foot, and both feet stay level', () => {
  const hero = spawn(mannequin())
  const feet = new PlantFeet(hero, { ground: (x) => (x > 0.05 ? 0.1 : -0.15) })
  const heights = () => ['LeftFoot', 'RightFoot', 'Hips'].map((bone) => worldPosition(hero, bone).y)
  expect(greatestGap(heights(), [0.2, -0.05, 0.68])).toBeLessThan(1e-4)
  expect(carried(hero, 'LeftFoot', [0, 1, 0]).y).toBeCloseTo(1, 5)
  feet.weight = 0.5
  expect(greatestGap(heights(), [0.15, 0.025, 0.755])).toBeLessThan(1e-4)
})

test('the feet follow ground that moves under a still pose', () => {
  const hero = spawn(mannequin())
  let level = 0
  new PlantFeet(hero, { ground: (x) => (x > 0 ? level : 0) })
  for (level of [0.1, 0.2]) {
    hero.animate(level)
    expect(worldPosition(hero, 'LeftFoot').y).toBeCloseTo(0.1 + level, 4)
  }
})

test.each([0, null, undefined, NaN, -50, 50])('ground at %s leaves the animation alone', (height) => {
  const hero = spawn(mannequin())
  hero.play('Walk', { offset: 0.3 })
  const animated = allMatrices(hero)
  new PlantFeet(hero, { ground: () => height })
  expect(greatestGap(allMatrices(hero), animated)).toBeLessThan(1e-4)
})

test('the callback may pose characters, as a ray cast at the whole scene does', () => {
  const [hero, calm, other] = [spawn(mannequin()), spawn(mannequin()), spawn(mannequin())]
  other.play('Run')
  new PlantFeet(calm, { ground: (x) => x })
  new PlantFeet(hero, {
    ground: (x) => {
      for (const each of [hero, other]) each.boneMatrix('Head', [])
      return x
    },
  })
  hero.animate(0)
  expect(allMatrices(hero)).toEqual(allMatrices(calm))
})

test('a rig with no feet, and ground that is no function, are refused', () => {
  expect(() => new PlantFeet(spawnColumn(2), { ground: () => 0 })).toThrow(/Name them in `feet`/)
  expect(() => new PlantFeet(spawn(mannequin()), { ground: 0 })).toThrow(/Give a function/)
})
