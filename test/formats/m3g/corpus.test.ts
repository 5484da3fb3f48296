import { Box3, Vector3, type Mesh, type Object3D } from 'three'
import { expect } from 'vitest'
import type { Controller } from '../../../src/three'
import { corpusTest, readCorpus } from '../../support/corpus'
import { expectNear, spawn } from './open'

const open = (name: string) =>
  spawn(readCorpus(`m3g/${name}.m3g`), { 'robot_texture.png': readCorpus('m3g/robot_texture.png') })

for (const name of ['pogoroo', 'otokka_jump2', 'robot', 'maya_skinned']) {
  corpusTest(`${name} loads with a camera, and its clip moves it`, async () => {
    const { character, clip, stage, model } = await open(name)
    character.play(clip)
    const [early, later] = [0.1, 0.4].map((time) => {
      stage.animate(time)
      return character.vertexPositions().flatMap((positions) => [...positions])
    })
    expect(later.every(Number.isFinite)).toBe(true)
    expect(later.some((value, i) => Math.abs(value - early[i]) > 1e-3)).toBe(true)
    expect(character.camera).toMatchObject({ isPerspectiveCamera: true })
    expect(model.warnings.join()).not.toContain('texture')
  })
}

corpusTest('the mirrored limbs of otokka_jump2 are right side out', async () => {
  const { character } = await open('otokka_jump2')
  const meshes: Mesh[] = []
  character.object.traverse((object) => 'isMesh' in object && meshes.push(object as Mesh))
  const positions = character.vertexPositions()
  character.object.updateMatrixWorld()
  const sides = meshes.flatMap((mesh, m) => {
    if (!('isSkinnedMesh' in mesh)) return []
    const centre = new Box3().setFromArray(positions[m]).getCenter(new Vector3())
    const corner = (i: number) =>
      new Vector3().fromArray(positions[m], 3 * mesh.geometry.index!.getX(i)).sub(centre)
    let volume = 0
    for (let i = 0; i < mesh.geometry.index!.count; i += 3)
      volume += corner(i).dot(corner(i + 1).cross(corner(i + 2)))
    // three.js swaps front and back where the object's matrix mirrors.
    return Math.sign(volume * mesh.matrixWorld.determinant())
  })
  expect(sides).toEqual(Array(15).fill(1))
})

corpusTest("pogoroo's hop can be measured and restarted by user id", async () => {
  const { character, clip, stage } = await open('pogoroo')
  const kangaroo = character.find<Object3D>(347178853)
  const hop = character.tracksOf(kangaroo)[0].sequence.duration
  expect(hop).toBe(0.834)
  const placeAt = (time: number) => {
    stage.animate(time)
    return kangaroo.getWorldPosition(new Vector3()).toArray()
  }
  const rest = placeAt(0)
  character.play(clip, { start: 1 })
  const firstHop = [0.1, 0.4, 0.7].map((time) => placeAt(1 + time))
  expect(firstHop[1][2]).toBeGreaterThan(firstHop[0][2])

  const controller = character.find<Controller>(418071423)
  controller.setActiveInterval(20, 20 + hop)
  controller.setPosition(0, 20)
  expectNear(
    [0.1, 0.4, 0.7].flatMap((time) => placeAt(20 + time)),
    firstHop.flat(),
  )
  expectNear(placeAt(21.2), rest)

  const camera = character.camera!
  camera.updateWorldMatrix(true, false)
  const onScreen = new Vector3(...rest).project(camera).toArray()
  expect(Math.max(...onScreen.map(Math.abs))).toBeLessThan(1)
})
