// Clips and the program both change a character's meshes. Neither may undo the other.
import { MeshBasicMaterial, MeshStandardMaterial, Texture } from 'three'
import { describe, expect, test } from 'vitest'
import { Layer, Stage } from 'react-three-sinew/three'
import { clipOf, groupOf, keyed, spawn, triangle } from './scenes'

const figure = () => spawn(groupOf('root', triangle('Hat'), groupOf('Hand'), triangle('Body')))
const fadeOutAndIn = clipOf(keyed(undefined, 'alpha', [1, 0, 0, 1], [0, 1, 2, 3]))

describe('a fade', () => {
  test('leaves hidden what the program hid, and shows the rest again', () => {
    const { stage, character, part } = figure()
    part('Hat').visible = character.bone('Hand').visible = false
    const fade = character.play(fadeOutAndIn)
    const shown = () => [part('Hat'), character.bone('Hand'), part('Body')].map((each) => each.visible)
    for (const time of [0, 0.5, 1.5, 2.5]) {
      stage.animate(time)
      expect(shown()).toEqual([false, false, time !== 1.5])
    }
    fade.stop()
    stage.animate(3)
    expect(shown()).toEqual([false, false, true])
  })

  test('takes props along, and leaves alone the material that they share with others', () => {
    const { stage, character, part } = figure()
    const [sword, badge] = [triangle('sword'), triangle('badge')]
    const steel = (badge.material = Object.assign(sword.material, { opacity: 0.8 }))
    character.bone('Hand').add(groupOf('grip', sword))
    part('Body').add(badge)
    character.play(fadeOutAndIn, { loop: false })
    stage.animate(0.75)
    steel.roughness = 0.3
    for (const prop of [sword, badge])
      expect(prop.material).toMatchObject({ opacity: 0.2, transparent: true, roughness: 0.3 })
    expect(steel).toMatchObject({ opacity: 0.8, transparent: false })

    badge.removeFromParent()
    stage.animate(0.8)
    expect(badge.material).toBe(steel)
    stage.animate(3)
    expect(sword.material).toBe(steel)
    stage.animate(0.5)
    character.dispose()
    expect(sword.material).toBe(steel)
  })

  test('goes on in a new material, and leaves the old one as it was', () => {
    const { stage, character, part } = figure()
    character.play(fadeOutAndIn)
    stage.animate(0.5)
    const old = part('Hat').material
    part('Hat').material = new MeshBasicMaterial()
    stage.animate(0.75)
    expect(part('Hat').material).toMatchObject({ opacity: 0.25, transparent: true })
    expect(old).toMatchObject({ opacity: 1, transparent: false })
  })
})

describe('a track on a material', () => {
  const glow = (target) => clipOf(keyed(target, 'material.emissive', [0, 0, 0, 1, 0, 0], [0, 1]))

  test("follows the mesh's material, through one that lacks the property, and back to the model's", () => {
    const { stage, character, part } = figure()
    const hat = part('Hat')
    const shared = hat.material
    const glowing = character.play(glow('Hat'))
    const [first, second] = [hat.material, new MeshStandardMaterial()]
    const glowWith = (material, time) => {
      hat.material = material
      stage.animate(time)
      return hat.material.emissive?.r
    }
    expect(glowWith(first, 0.25)).toBe(0.25)
    expect([glowWith(second, 0.5), first.emissive.r]).toEqual([0.5, 0])
    expect([glowWith(new MeshBasicMaterial(), 0.6), second.emissive.r]).toEqual([undefined, 0])
    expect([glowWith(shared, 0.75), shared.emissive.r]).toEqual([0.75, 0])
    glowing.stop()
    expect(hat.material.emissive.r).toBe(0)
    expect(glowWith(second, 0.8)).toBe(0)
  })

  test("follows on a plain mesh, to a new texture, and keeps an additive layer's reference", () => {
    const stage = new Stage()
    const mesh = triangle('sign')
    mesh.material.map = new Texture()
    const scroll = clipOf(keyed(undefined, 'material.map.offset', [2, 0, 3, 0], [0, 1]))
    stage.animatorOf(mesh).play(scroll, { layer: new Layer({ blend: 'additive', reference: 'first' }) })
    stage.animate(0.25)
    mesh.material.map = new Texture()
    mesh.material.map.offset.x = 10
    stage.animate(0.5)
    expect(mesh.material.map.offset.x).toBe(10.5)
  })
})
