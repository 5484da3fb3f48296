import { Matrix4 } from 'three'
import { expect, test } from 'vitest'
import { expectClose, poseX, readX } from './open-x'
import { CORNERS, frame, mesh, skinWeights, translation, triangle } from './samples'
import { object, reference } from './write-x'

const MIRROR_X = [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
const moved = (x: number, y: number) =>
  CORNERS.flatMap((corner) => [corner[0] + x, corner[1] + y, -corner[2]])

test.each(
  Object.entries({
    mirrored: [0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4, 0, 1, 2, 3, 1],
    flat: [0, 0, 2, 0, 0, 0, 0, 0, -1, 0, 0, 0, 1, 2, 3, 1],
    collapsed: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 1],
    sheared: [1, 0.5, 0.2, 0, -0.3, 2, 0.7, 0, 0.9, 0.1, 3, 0, 1, 2, 3, 1],
    'sheared and mirrored': [1, 1, 0, 0, 0, 1, 1, 0, -1, 0, -1, 0, 1, 2, 3, 1],
  }),
)('a %s frame keeps its matrix', async (_, matrix) => {
  const flip = new Matrix4().makeScale(1, 1, -1)
  const expected = flip.clone().multiply(new Matrix4().fromArray(matrix)).multiply(flip)
  const character = await poseX([frame('a', matrix, triangle(''))])
  expectClose(character.boneMatrix('a', new Matrix4()).elements, expected.elements)
})

test('a mesh or frame that is referred to shows wherever it is, and only there', async () => {
  const character = await poseX([
    triangle('shape'),
    frame('left', translation(-5), reference('part')),
    frame('right', translation(5), reference('part')),
    frame('part', translation(0, 1), reference('shape')),
  ])
  expectClose(
    character.vertexPositions().flatMap((points) => [...points]),
    [...moved(-5, 1), ...moved(5, 1)],
  )
})

test('of frames with one name the first is the bone, and frames need no name', async () => {
  const skinned = triangle('', skinWeights('twin', [0, 1, 2], [1, 1, 1]))
  const character = await poseX([
    frame('', translation(1), frame('twin', translation(2))),
    frame('twin', translation(7), skinned),
  ])
  expectClose(character.vertexPositions()[0], moved(3, 0))
})

test('weights are scaled to 1, missing bones drop out, and a vertex with none follows its frame', async () => {
  const skinned = triangle(
    '',
    skinWeights('a', [0, 1], [0.2, 0.5], translation(0, 0, 1)),
    skinWeights('b', [0, 2], [0.6, 0]),
    skinWeights('gone', [1], [0.5]),
  )
  const file = [
    frame('a', translation(4)),
    frame('b', translation(8)),
    frame('body', translation(0, 10), skinned),
  ]
  expectClose((await poseX(file)).vertexPositions()[0], [7, 0, -1.25, 4, 1, -2, 1, 10, -1])
  expect((await readX(file)).warnings).toEqual([expect.stringContaining('"gone"')])
})

test('a vertex whose bones are all missing follows the vertex that shares most with them', async () => {
  const skin = [
    skinWeights('a', [0], [0.9]),
    skinWeights('b', [1], [0.2]),
    skinWeights('gone', [0, 1, 2], [0.1, 0.8, 1]),
  ]
  const character = await poseX([
    frame('a', translation(4)),
    frame('b', translation(8)),
    triangle('', ...skin),
  ])
  expectClose(character.vertexPositions()[0], [4, 0, -1, 8, 1, -1, 9, 0, -1])
})

test('a vertex with no weight and no frame stays where it is', async () => {
  const character = await poseX([frame('a', translation(4)), triangle('', skinWeights('a', [0], [1]))])
  expectClose(character.vertexPositions()[0], [4, 0, -1, 0, 1, -1, 1, 0, -1])
})

const manyBones = (length: number) => {
  const bones = Array.from({ length }, (_, i) => i + 1)
  const skin = bones.map((i) => skinWeights(`b${i}`, [0], [i]))
  return [...bones.map((i) => frame(`b${i}`, translation(i))), triangle('', ...skin)]
}

test('a vertex follows more than four bones', async () => {
  const [points] = (await poseX(manyBones(6))).vertexPositions()
  expect(points[0]).toBeCloseTo((1 + 4 + 9 + 16 + 25 + 36) / 21, 4)
})

test('past 32 bones a vertex keeps the heaviest, with a warning', async () => {
  const { meshes, warnings } = await readX(manyBones(40))
  expect([...(meshes[0].skin?.indices.subarray(0, 32) ?? [])]).toEqual(
    Array.from({ length: 32 }, (_, i) => 39 - i),
  )
  expect(warnings).toEqual([expect.stringContaining('40 bones')])
})

test('under a mirror, a rigid mesh is turned over so that three.js turns it back', async () => {
  const { meshes } = await readX([
    triangle(''),
    frame('a', MIRROR_X, triangle(''), frame('b', MIRROR_X, triangle(''))),
  ])
  expect(meshes.map(({ indices }) => indices.join(''))).toEqual(['021', '012', '021'])
})

test('a mirroring skin with no normals has the mirror moved into its vertices', async () => {
  const skinned = mesh('', CORNERS, [[0, 2, 1]], skinWeights('a', [0, 1, 2], [1, 1, 1]))
  const file = [frame('a', MIRROR_X, skinned)]
  const posed = [0, 0, -1, 0, 1, -1, -1, 0, -1]
  expectClose((await poseX(file)).vertexPositions()[0], posed)
  const { nodes } = await readX(file)
  expectClose(nodes[1].mesh?.positions, posed)
  expect(nodes[1].parent).toBe(-1)
})

test('what cannot be shown is named in a warning', async () => {
  const { warnings } = await readX([object('Frame', reference('nothing'), object('PatchMesh'))])
  expect(warnings).toEqual(
    ['"nothing"', 'patch mesh', 'no faces'].map((text) => expect.stringContaining(text)),
  )
})
