// An app with only the base components has a character before all of its code has arrived.
import { BoxGeometry, Group, LOD, Mesh, Raycaster, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { Director } from '../../src/core/director'
import { Character } from '../../src/three/character/character'
import { deferredThree } from '../../src/three/deferred'
import { sharedModel } from '../../src/three/model/to-model'

const box = (name) => Object.assign(new Mesh(new BoxGeometry()), { name })

test('parts and rays work at once, and what was asked for takes full effect when the rest arrives', async () => {
  const arm = Object.assign(new Group(), { name: 'Arm' }).add(box('Sword').translateX(5))
  const model = sharedModel(new Group().add(arm, new LOD().addLevel(box('Near')).addLevel(box('Far'), 10)))
  const [hero, gone] = [0, 1].map(() => new Character(model, new Director()))
  const distances = () => {
    hero.object.updateMatrixWorld()
    const ray = new Raycaster(new Vector3(5.1, 0.2, 3), new Vector3(0, 0, -1))
    return ray.intersectObject(hero.object).map((hit) => hit.distance)
  }
  expect(deferredThree).toEqual({})
  expect(distances()).toEqual([2.5])
  for (const each of [hero, gone]) each.part('Arm').visible = false
  gone.dispose()

  const { completeThree } = await import('../../src/three/complete')
  completeThree()
  const shown = []
  hero.object.traverseVisible((each) => each.isMesh && shown.push(each.name))
  expect(shown).toEqual(['Near'])
  expect(distances()).toEqual([2.5])
  expect(gone.object.children).toEqual([])
})
