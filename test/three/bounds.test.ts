import { Box3, Raycaster, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { Layer, parseModel } from 'react-three-sinew/three'
import { looseRadius } from '../../src/three/character/loose-radius'
import { expectClose } from '../support/close'
import { corpusTest, readCorpus } from '../support/corpus'
import { boneModel, boneScene, ramp, slideClip } from '../support/one-bone'
import { clipOf, frustumBetween, groupOf, keyed, spawn, triangle } from './scenes'

corpusTest.each(['Fox.glb', 'Soldier.glb', 'RobotExpressive.glb', 'CesiumMan.glb'])(
  'the bounds of %s hold every vertex in every pose, and so does the radius that needs no pose',
  async (file) => {
    const { stage, character } = spawn(await parseModel(readCorpus(`gltf/${file}`), { name: file }))
    const { parts } = character.renderer
    const meshes = parts.map(({ object }) => object)
    const point = new Vector3()
    for (const clip of character.model.clips) {
      const controller = character.play(clip, { start: 0 })
      const bounded = parts.map(({ extents, node, palette }) => ({ extents, node, skin: palette?.skin }))
      const { radius } = looseRadius(character, bounded)
      for (const share of [0, 0.23, 0.51, 0.87]) {
        stage.animate(share * clip.duration)
        const whole = new Box3()
        const loose = new Box3()
        let farthest = 0
        character.vertexPositions().forEach((positions, i) => {
          const tight = new Box3().setFromArray(positions)
          meshes[i].updateWorldMatrix(false, false)
          const box = parts[i].box.clone().applyMatrix4(meshes[i].matrixWorld)
          loose.union(box)
          const slack = 1e-5 * box.getSize(point).length()
          expect(box.expandByScalar(slack).containsBox(tight), `${clip.name}, ${meshes[i].name}`).toBe(true)
          whole.union(tight)
          for (let at = 0; at < positions.length; at += 3)
            farthest = Math.max(farthest, point.fromArray(positions, at).length())
        })
        expect(farthest).toBeLessThan(radius)
        const size = (box) => box.getSize(point).length()
        expect(size(loose)).toBeLessThan(1.5 * size(whole))
        const measured = new Box3().setFromObject(character.object)
        expect(size(measured)).toBeLessThan(size(loose) * 1.0001)
        expect(measured.expandByScalar(1e-5 * size(whole)).containsBox(whole)).toBe(true)
      }
      controller.stop()
    }
  },
)

test.each(['gpu', 'cpu'])('bounds and raycasts follow bones and morphs with %s skinning', (skinning) => {
  const { stage, character, part } = spawn(
    boneScene().add(triangle('sail', { out: [-4, -4, 0] }).translateY(20)),
    { skinning },
  )
  const hits = (x, y) => {
    character.object.updateMatrixWorld()
    return new Raycaster(new Vector3(x, y, 9), new Vector3(0, 0, -1)).intersectObject(character.object)
  }
  character.object.position.x = 100
  character.play(ramp)
  const blend = character.blendPoses({ out: 0 })
  stage.animate(0.5)
  const { min, max } = part('boneBox').boundingBox
  expectClose([...min, ...max], [4.5, -0.5, -0.5, 5.5, 0.5, 0.5], 1e-3)
  expect(hits(100.1, 0.2)).toEqual([])
  expectClose(hits(105.1, 0.2)[0].point.toArray(), [105.1, 0.2, 0.5])
  expect(hits(98, 18)).toEqual([])
  blend.set({ out: 1 })
  expect(hits(98, 18)[0].object.name).toBe('sail')
})

test('a mirrored skinned mesh is bounded and hit where it is drawn', () => {
  const scene = groupOf('mirror', boneScene())
  scene.scale.x = -1
  const { stage, character } = spawn(scene)
  character.play(ramp)
  stage.animate(0.5)
  character.object.updateMatrixWorld()
  expectClose(new Box3().setFromObject(character.object).getCenter(new Vector3()).toArray(), [-5, 0, 0])
  const [hit] = new Raycaster(new Vector3(-5.1, 0.2, 9), new Vector3(0, 0, -1)).intersectObject(
    character.object,
  )
  expectClose(hit.point.toArray(), [-5.1, 0.2, 0.5])
})

/** Animates and culls as a renderer does, and says whether the box would be drawn. */
function draws({ stage, character, part }, time, frustum) {
  stage.animate(time)
  character.object.updateMatrixWorld()
  return part('boneBox').intersectsFrustum(frustum)
}

test('a character far off screen is not posed, until it is read or looked at', () => {
  const scene = spawn(boneModel())
  const { data } = scene.part('boneBox').skeleton.boneTexture.image
  scene.character.play(ramp)
  for (const time of [0.25, 0.5]) expect(draws(scene, time, frustumBetween(100, 101))).toBe(false)
  expect(data[12]).toBe(2.5)
  expect(scene.character.vertexPositions()[0][0]).toBe(5.5)
  expect(draws(scene, 0.75, frustumBetween(7, 8))).toBe(true)
  expect(data[12]).toBe(7.5)
})

const additive = (reference) => ({ layer: new Layer({ blend: 'additive', reference }) })
const growing = (from, to) => clipOf(keyed('bone', 'scale', [from, from, from, to, to, to], [0, 1]))

test.each([
  ['a clip', slideClip([0, 50]), {}],
  ['a scale', growing(1, 100), {}],
  ['a sum', slideClip([0, 5]), { weight: 10, layer: new Layer({ blend: 'sum' }) }],
  ['a heavy additive clip', slideClip([0, 5]), { weight: 10, ...additive('first') }],
  ['an additive clip that starts far away', slideClip([-25, 25]), additive('first')],
  ['an additive clip that starts small', growing(0.01, 1), additive('first')],
  [
    "an additive clip's far reference",
    slideClip([0]),
    { active: [1, 2], ...additive({ clip: slideClip([-50]) }) },
  ],
])('a character that %s carries into view is drawn at once', (_, clip, options) => {
  const scene = spawn(boneModel())
  scene.character.play(clip, { loop: false, ...options })
  const view = frustumBetween(49, 51)
  expect([0, 0.01, 1].map((time) => draws(scene, time, view))).toEqual([false, false, true])
})
