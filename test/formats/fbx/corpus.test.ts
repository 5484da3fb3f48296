import { Vector3, type Material, type Mesh, type Object3D } from 'three'
import { afterAll, beforeAll, expect, vi } from 'vitest'
import { silenceWarnings } from '../../loading/outcome'
import { expectSamePoses, stockFbx } from '../../loading/stock-three'
import { corpusTest, hasCorpus, listCorpus, readCorpus } from '../../support/corpus'
import { open, pose } from './fbx-file'

silenceWarnings()
beforeAll(() => void vi.spyOn(console, 'warn').mockImplementation(() => {}))
afterAll(() => void vi.restoreAllMocks())

const readLines = (path: string) => new TextDecoder().decode(readCorpus(path)).trim().split('\n')

/** What ufbx gives: the least and the greatest of all posed vertices along each of 13 directions. */
interface Expected {
  file: string
  take: string
  duration: number
  time: number
  extents: number[]
}

const DIRECTIONS = Array.from({ length: 13 }, (_, i) => {
  const k = 14 + i
  return new Vector3((k % 3) - 1, (Math.floor(k / 3) % 3) - 1, Math.floor(k / 9) - 1).normalize()
})

function extentsOf(meshes: ArrayLike<number>[]): number[] {
  const point = new Vector3()
  return DIRECTIONS.flatMap((direction) => {
    let [least, most] = [Infinity, -Infinity]
    for (const positions of meshes) {
      for (let at = 0; at < positions.length; at += 3) {
        const along = point.fromArray(positions, at).dot(direction)
        least = Math.min(least, along)
        most = Math.max(most, along)
      }
    }
    return [least, most]
  })
}

function expectExtents(meshes: ArrayLike<number>[], expected: number[], where: string) {
  // Along x, y and z.
  const size = Math.max(...[0, 2, 8].map((i) => expected[2 * i + 1] - expected[2 * i]))
  const errors = extentsOf(meshes).map((value, i) => Math.abs(value - expected[i]))
  expect(Math.max(...errors) / size, where).toBeLessThan(5e-3)
}

const expected = hasCorpus
  ? readLines('authored/expected.jsonl').map((line) => JSON.parse(line) as Expected)
  : []

for (const path of new Set(expected.map(({ file }) => file))) {
  corpusTest(`${path} poses as it does in ufbx`, async () => {
    const model = await open(readCorpus(path))
    for (const { take, time, duration, extents } of expected.filter(({ file }) => file === path)) {
      expect(model.clip(take).duration).toBeLessThan(duration + 1e-4)
      expectExtents(pose(model, time, take).character.vertexPositions(), extents, `"${take}" at ${time} s`)
    }
  })
}

// Each take's first frame, and meshes that Maya wrote at the frames in their names.
corpusTest.each([
  ['kenney/maya_kenney_character', '7700_binary', 'Take 001', 0, [4, 9]],
  ['blend_inbetween/maya_blend_inbetween', '7500_binary', 'Take 001', 1, [1, 30, 60, 65, 71, 80, 89, 120]],
])('%s poses as it does in Maya', async (stem, kind, take, first, frames) => {
  const model = await open(readCorpus(`fbx/${stem}_${kind}.fbx`))
  for (const frame of frames) {
    const rows = readLines(`fbx/${stem}_${frame}.obj`).filter((row) => row.startsWith('v '))
    const points = rows.flatMap((row) => row.trim().split(/\s+/).slice(1).map(Number))
    const { character } = pose(model, (frame - first) / 24, take)
    expectExtents(character.vertexPositions(), extentsOf([points]), `frame ${frame}`)
  }
})

corpusTest('takes cut from one timeline each last their own 20 frames', async () => {
  const model = await open(readCorpus('fbx/game_sausage/maya_game_sausage_7500_ascii_combined.fbx'))
  expect(['spin', 'deform'].map((take) => model.clip(take).duration)).toEqual([20 / 24, 20 / 24])
})

corpusTest('a HumanIK skeleton stands on the floor', async () => {
  const model = await open(readCorpus('authored/maya_human_ik_7400_binary.fbx'))
  const [foot, head] = ['LeftFoot', 'Head'].map((bone) => pose(model).point(`Character1_${bone}`)[1])
  expect(foot / head).toBeCloseTo(0.08 / 1.65, 2)
})

function looksOf(scene: Object3D) {
  return (scene.getObjectsByProperty('isMesh', true) as Mesh[]).map(({ name, geometry, material }) => ({
    name,
    groups: geometry.groups,
    uv: geometry.attributes.uv?.array.join(),
    materials: [material].flat().map((each: Material) => ({ ...each.toJSON(), uuid: '' })),
  }))
}

const BAKED = ['Samba_Dancing', 'huesitos', 'kenney_character', 'arnaud']

for (const path of listCorpus('fbx').filter((each) =>
  BAKED.some((name) => each.includes(name) && each.endsWith('.fbx')),
)) {
  corpusTest(
    `${path}, baked to a key a frame, looks and moves as it does under three's loader and mixer`,
    async () => {
      const [model, stock] = [await open(readCorpus(path)), stockFbx(path)]
      const timing = ({ name, duration }: { name: string; duration: number }) =>
        `${name} ${duration.toFixed(4)}`
      expect(model.clips.map(timing)).toEqual(stock.animations.map(timing))
      // three's mixer goes straight from frame to frame, where the file's curves bend a little.
      expectSamePoses(model, stock, 9, 5e-3)
      expect(looksOf(model.scene)).toEqual(looksOf(stock.scene))
    },
    60_000,
  )
}
