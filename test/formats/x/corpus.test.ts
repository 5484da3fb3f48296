import { Matrix4, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { setLogger } from '../../../src/core/logger'
import { parseModel, Stage } from '../../../src/three/index'
import { corpusResolver, corpusTest, listCorpus, readCorpus } from '../../support/corpus'
import expected from './assimp-poses.json'
import { expectClose, poseX, readX } from './open-x'
import { compressX } from './write-x'

function distanceToNearest([x, y, z]: number[], meshes: Float32Array[]) {
  let nearest = Infinity
  for (const points of meshes) {
    for (let at = 0; at < points.length; at += 3) {
      nearest = Math.min(nearest, Math.hypot(points[at] - x, points[at + 1] - y, points[at + 2] - z))
    }
  }
  return nearest
}

test('every .x file of the corpus has poses from Assimp', () => {
  const files = listCorpus('x').filter((path) => /\.x$/i.test(path))
  expect(expected.map(({ path }) => path)).toEqual(expect.arrayContaining(files))
})

describe.each(expected)('$path', ({ path, triangles, clips, poses }) => {
  corpusTest('has the faces and clips that Assimp finds, and poses as it does', async () => {
    setLogger(() => {})
    const { meshes } = await readX(readCorpus(path))
    expect(meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0)).toBe(triangles)
    const model = await parseModel(readCorpus(path), { name: path, resolve: corpusResolver(path) })
    expect(model.clips.map(({ name }) => name)).toEqual(clips.map(({ name }, i) => name || `animation_${i}`))
    clips.forEach(({ ticks, rate }, i) => {
      // Of the files with no rate, those from the ghost train count 4800 ticks a second and the rest frames.
      expect(model.clips[i].duration).toBeCloseTo(ticks / (rate || (path.includes('ghost') ? 4800 : 30)), 6)
    })

    for (const { clip, fraction, size, frames, vertices } of poses) {
      const stage = new Stage()
      const character = stage.spawn(model)
      if (clip !== null) character.play(model.clips[clip], { loop: false })
      stage.animate(clip === null ? 0 : fraction * model.clips[clip].duration)
      for (const [name, matrix] of Object.entries<number[]>(frames)) {
        character.boneMatrix(name, new Matrix4()).elements.forEach((value, i) => {
          expect(Math.abs(value - matrix[i]), `${name}[${i}]`).toBeLessThan(1e-3 * (i < 12 ? 1 : size))
        })
      }
      const posed = character.vertexPositions()
      for (const vertex of vertices) expect(distanceToNearest(vertex, posed)).toBeLessThan(1e-3 * size)
    }
  })
})

corpusTest('the bat flies with its mirrored wing opposite the other', async () => {
  const bat = await poseX(readCorpus('x/ghost_train/BAT.X'), 0.5)
  const at = (name: string) => new Vector3().setFromMatrixPosition(bat.boneMatrix(name, new Matrix4()))
  const [left, right] = [at('Left_WingTip_03'), at('Left_WingTip_04')]
  expect(right.clone().setX(-right.x).distanceTo(left)).toBeLessThan(0.01 * left.distanceTo(right))
})

corpusTest('the text, binary and compressed cubes are equal', async () => {
  const [text, binary, compressed] = await Promise.all(
    ['text', 'binary', 'compressed'].map((form) => readX(readCorpus(`x/cube/test_cube_${form}.x`))),
  )
  expect(compressed).toEqual(binary)
  const { material, ...geometry } = text.meshes[0]
  expect(binary.meshes[0]).toMatchObject(geometry)
  expectClose(binary.meshes[0].material.color, Array.from(material.color ?? []))
  expect(binary.nodes.map((node) => ({ ...node, mesh: 0 }))).toEqual(
    text.nodes.map((node) => ({ ...node, mesh: 0 })),
  )
})

corpusTest.each(['x/ghost_train/zombie.x', 'x/testentities_lava_flan.x'])(
  '%s is the same compressed',
  async (path) => {
    expect(await readX(compressX(readCorpus(path)))).toEqual(await readX(readCorpus(path)))
  },
)
