import { Box3, Matrix4, Vector3 } from 'three'
import { beforeEach, describe, expect, test } from 'vitest'
import { parseModel, Stage } from 'react-three-sinew/three'
import { setLogger } from '../../../src/core/logger'
import { corpusResolver, corpusTest, listCorpus, readCorpus } from '../../support/corpus'
import { fuzz, FUZZ_TIMEOUT } from '../../support/fuzz'
import reference from './node-matrices.json'
import { FORMS, near, PUPPET } from './open'
import { triangle } from './write-model'

/** From the file's axes to ours. */
const TURN = new Matrix4().makeBasis(new Vector3(0, 0, 1), new Vector3(1, 0, 0), new Vector3(0, 1, 0))

beforeEach(() => setLogger(() => {}))

async function spawn(bytes: Uint8Array) {
  const model = await parseModel(bytes)
  const stage = new Stage()
  const character = stage.spawn(model)
  const pose = (clip: number, time: number) => {
    const controller = character.play(model.clips[clip], { start: 0 })
    stage.animate(time)
    return controller
  }
  const vertices = () => character.vertexPositions().flatMap((mesh) => [...mesh])
  return {
    model,
    character,
    pose,
    vertices,
    size: new Box3().setFromArray(vertices()).getSize(new Vector3()).length(),
  }
}

async function expectPoses(bytes: Uint8Array, poses: string[]) {
  const { character, pose, size } = await spawn(bytes)
  expect(poses.length).toBeGreaterThan(0)
  for (const row of poses) {
    const [clip, time, node, ...numbers] = row.split('|')
    const controller = pose(Number(clip), Number(time) / 1000)
    const { elements } = TURN.clone()
      .invert()
      .multiply(character.boneMatrix(node, new Matrix4()))
      .multiply(TURN)
    const errors = elements
      .filter((_, i) => i % 4 < 3)
      .map((value, i) => Math.abs(value - Number(numbers[i])))
    expect(Math.max(...errors.slice(0, 9)), row).toBeLessThan(1e-3)
    expect(Math.max(...errors.slice(9)), row).toBeLessThan(1e-3 * size)
    controller.stop()
  }
}

describe.each(FORMS)('%s', (_, save) => {
  test("every interpolation on every channel agrees with war3-model's renderer", () =>
    expectPoses(save(PUPPET), reference.puppet))

  test('a node turns and scales about its pivot, and a group takes the mean', async () => {
    const moves = `Translation 1 { Linear, 1000: { 0, 0, 3 }, } Scaling 1 { Linear, 1000: { 2, 2, 2 }, }
      Rotation 1 { Linear, 1000: { 0, 0, 0.7071068, 0.7071068 }, }`
    const nodes = `Bone "Moved" { ObjectId 0, ${moves} } Bone "Still" { ObjectId 1, }`
    for (const [group, [x, y, z]] of [
      ['0', [1, 2, 3]],
      ['0, 1', [1.5, 1, 1.5]],
    ] as const) {
      const skin = `VertexGroup { 0, 0, 0, } Groups 1 ${group.split(',').length} { Matrices { ${group} }, }`
      const { pose, vertices } = await spawn(
        save(triangle({ nodes, skin, pivots: '{ 1, 0, 0 }, { 5, 5, 5 },' })),
      )
      pose(0, 0.5)
      expect(vertices().slice(0, 3)).toEqual(near([y, z, x], 5))
    }
  })

  test(
    'damage ends in a model or a SinewError',
    async () => {
      const { models, errors, wrapped } = await fuzz(save(PUPPET), { name: 'puppet', cases: 200 })
      expect(Math.min(models, errors)).toBeGreaterThan(0)
      expect(wrapped).toEqual([])
    },
    FUZZ_TIMEOUT,
  )
})

for (const [path, poses] of Object.entries(reference).filter(([name]) => name !== 'puppet')) {
  corpusTest(`${path} agrees with war3-model's renderer`, () => expectPoses(readCorpus(path), poses))
}

corpusTest('PackHorse moves alike as MDL and as MDX', async () => {
  const text = await spawn(readCorpus('mdx/PackHorse_magos.mdl'))
  const binary = await spawn(readCorpus('mdx/PackHorse.mdx'))
  const outline = ({ model }: typeof text) =>
    model.clips.map(({ name, duration, markers }) => [name, duration, markers])
  expect(outline(text)).toEqual(outline(binary))
  expect(text.model.rig.names).toEqual(binary.model.rig.names)
  binary.model.clips.forEach(({ duration }, clip) => {
    const controllers = [text, binary].map(({ pose }) => pose(clip, 0.4 * duration))
    const [ours, theirs] = [text.vertices(), binary.vertices()]
    expect(ours).toHaveLength(theirs.length)
    expect(Math.max(...ours.map((value, i) => Math.abs(value - theirs[i])))).toBeLessThan(1e-4 * binary.size)
    for (const controller of controllers) controller.stop()
  })
})

corpusTest('real files find their textures, and name their emitters', async () => {
  const warningsOf = async (path: string) =>
    (await parseModel(readCorpus(path), { resolve: corpusResolver(path) })).warnings
  expect(await warningsOf('mdx/Dodo.mdx')).toEqual([])
  expect((await warningsOf('mdx/PackHorse.mdx')).join()).toMatch(/particle emitter/)
  expect(listCorpus('mdx').filter((path) => path.endsWith('.mdx') && !(path in reference))).toEqual([])
})

corpusTest('a syntax sampler whose indices are out of range is refused, and not read as empty', async () => {
  await expect(parseModel(readCorpus('mdx/war3mdlx_all.mdl'))).rejects.toMatchObject({ code: 'corrupt-file' })
})
