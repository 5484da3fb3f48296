import {
  Bone,
  Float32BufferAttribute,
  Matrix4,
  Skeleton,
  SkinnedMesh,
  Uint16BufferAttribute,
  Vector3,
} from 'three'
import { afterEach, expect, test } from 'vitest'
import { selectKernel } from 'react-three-sinew/three'
import { expectClose, expectRefusal, turn } from '../support/close'
import { slide } from '../support/one-bone'
import { clipOf, firstVertex, groupOf, keyed, named, spawn, triangle } from './scenes'

afterEach(() => selectKernel('webassembly'))

/** Snapshot n has the whole triangle at z = n squared. */
function flipBook(pages) {
  const mesh = triangle('book')
  const { geometry } = mesh
  geometry.morphTargetsRelative = false
  geometry.morphAttributes.position = Array.from({ length: pages }, (_, page) =>
    geometry.attributes.position.clone().applyMatrix4(new Matrix4().makeTranslation(0, 0, page ** 2)),
  )
  mesh.updateMorphTargets()
  return groupOf('root', mesh)
}
const pages = (from, to) => clipOf(keyed('book', 'snapshot', [from, to], [0, 1]))

test('hundreds of snapshots are interpolated two at a time, whatever the weight', () => {
  const { stage, character, part } = spawn(flipBook(301))
  character.play(pages(0, 300), { weight: 0.1 })
  stage.animate(200.25 / 300)
  expectClose(firstVertex(character), [0, 0, 0.75 * 200 ** 2 + 0.25 * 201 ** 2], 0.01)
  expect(part('book').morphTargetInfluences.filter(Boolean)).toHaveLength(2)
})

test('the last snapshot track wins, by order and then by creation', () => {
  const { character } = spawn(flipBook(4))
  const first = character.play(pages(2, 2), { weight: 5 })
  const second = character.play(pages(3, 3))
  expect(firstVertex(character)[2]).toBe(9)
  first.order = 1
  expect(firstVertex(character)[2]).toBe(4)
  first.enabled = second.enabled = false
  expect(firstVertex(character)[2]).toBe(0)
})

test('snapshots and poses on one mesh are refused, in either order and in one clip', () => {
  const pose = clipOf(keyed('book', 'morph.1', [1]))
  for (const [playing, added] of [
    [pose, pages(0, 1)],
    [pages(0, 1), pose],
  ]) {
    const { character } = spawn(flipBook(2))
    const controller = character.play(playing)
    expectRefusal(() => character.play(added), 'mixed-vertex-animation', /snapshots/)
    controller.stop()
    character.play(added)
    expect(character.tracks).toHaveLength(1)
  }
  const both = clipOf(...pose.channels, ...pages(0, 1).channels)
  expectRefusal(() => spawn(flipBook(2)).character.play(both), 'mixed-vertex-animation')
})

test('pose tracks are scaled by weight and summed, never normalised, normals too', () => {
  const mesh = triangle('face', { out: [1, 0, 0], up: [0, 1, 0] })
  const bend = (offset) => new Float32BufferAttribute([...offset, 0, 0, 0, 0, 0, 0], 3)
  mesh.geometry.morphAttributes.normal = [bend([1, 0, 0]), bend([0, 0, 0])]
  const { stage, character, part } = spawn(groupOf('root', mesh), { skinning: 'cpu' })
  character.play(clipOf(keyed('face', 'morph.out', [0, 1], [0, 1]), keyed('face', 'morph.up', [1])), {
    weight: 2,
  })
  character.play(clipOf(keyed('face', 'morph.out', [1])))
  stage.animate(0.5)
  const { position, normal } = part('face').geometry.attributes
  expect([...position.array]).toEqual([2, 2, 0, 1, 0, 0, 0, 1, 0])
  expectClose(normal.array.subarray(0, 6), [...new Vector3(2, 0, 1).normalize(), 0, 0, 1])
})

/** A triangle whose vertices hang equally on each of `count` bones. */
function heavilyWeighted(count) {
  const { geometry, material } = triangle('', { out: [1, 0, 0] })
  for (let set = 0; set * 4 < count; set++) {
    const each = (numbers) => [...numbers, ...numbers, ...numbers]
    const joints = each([0, 1, 2, 3].map((i) => set * 4 + i))
    geometry.setAttribute(set ? `joints_${set}` : 'skinIndex', new Uint16BufferAttribute(joints, 4))
    geometry.setAttribute(
      set ? `weights_${set}` : 'skinWeight',
      new Float32BufferAttribute(
        joints.map(() => 1 / count),
        4,
      ),
    )
  }
  const bones = Array.from({ length: count }, (_, i) => named(new Bone(), `b${i}`))
  const mesh = named(new SkinnedMesh(geometry, material), 'skin')
  mesh.bind(new Skeleton(bones), new Matrix4())
  return groupOf('root', ...bones, mesh)
}

test.each([
  [4, 'webassembly'],
  [8, 'webassembly'],
  [16, 'webassembly'],
  [16, 'typescript'],
])('software skinning morphs, then sums %i weights, with normals, in %s', (count, kind) => {
  selectKernel(kind)
  const { stage, character, part } = spawn(heavilyWeighted(count), { skinning: 'cpu' })
  const slides = Array.from({ length: count }, (_, i) => slide(`b${i}`, [i]))
  character.play(clipOf(...slides, keyed(`b${count - 1}`, 'quaternion', turn('y', 90))))
  character.blendPoses({ out: 1 })
  stage.animate(0)
  // The last bone turns x to -z and z to x.
  const [last, others] = [1 / count, 1 - 1 / count]
  const expected = [(count - 1) / 2 + others, 0, -last]
  const { position, normal } = part('skin').geometry.attributes
  expectClose(position.array.subarray(0, 3), expected)
  expectClose(firstVertex(character), expected)
  expectClose(normal.array.subarray(0, 3), new Vector3(last, 0, others).normalize().toArray())
  expect(part('skin').isSkinnedMesh).toBeUndefined()
})

test('characters skinned in software keep their own vertices', () => {
  const { stage, character, part } = spawn(heavilyWeighted(4), { skinning: 'cpu' })
  const other = stage.spawn(character.model, { skinning: 'cpu' })
  character.play(clipOf(slide('b0', [4])))
  other.play(clipOf(slide('b0', [8])))
  stage.animate(0)
  const xs = [part('skin'), other.object.getObjectByName('skin')].map(({ geometry }) =>
    geometry.attributes.position.getX(0),
  )
  expect(xs).toEqual([1, 2])
})
