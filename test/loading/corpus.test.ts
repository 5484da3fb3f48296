import { Group } from 'three'
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js'
import { afterAll, beforeAll, expect, vi } from 'vitest'
import { parseModel } from '../../src/three/loading/parse-model'
import { corpusResolver, corpusTest, listCorpus, readCorpus } from '../support/corpus'
import { silenceWarnings } from './outcome'
import { expectSamePoses, stockGltf, type Stock } from './stock-three'

silenceWarnings()
beforeAll(() => void vi.spyOn(console, 'warn').mockImplementation(() => {}))
afterAll(() => void vi.restoreAllMocks())

const open = (path: string) => parseModel(readCorpus(path), { name: path, resolve: corpusResolver(path) })
const timing = (clips: readonly { name: string; duration: number }[]) =>
  clips.map(({ name, duration }) => `${name} ${duration.toFixed(4)}`)

async function expectSameModel(path: string, stock: Stock) {
  const model = await open(path)
  expect(timing(model.clips)).toEqual(timing(stock.animations))
  expectSamePoses(model, stock)
}

for (const path of [...listCorpus('gltf'), ...listCorpus('vrm')].filter((each) =>
  /\.(glb|gltf|vrm)$/.test(each),
)) {
  corpusTest(
    `${path} moves as it does under three's loader and mixer`,
    async () => {
      await expectSameModel(path, await stockGltf(path))
    },
    60_000,
  )
}

for (const path of [...listCorpus('bvh'), ...listCorpus('mocap')]) {
  corpusTest(
    `${path} moves as it does under three's loader and mixer`,
    async () => {
      // three's mixer cannot bind a name with a colon in it.
      const text = new TextDecoder().decode(readCorpus(path)).replaceAll('mixamorig:', 'mixamorig')
      const { skeleton, clip } = new BVHLoader().parse(text)
      clip.name = 'animation_0'
      // The loader adds the root's OFFSET to its position channels, which already hold it.
      const offset = skeleton.bones[0].position.toArray()
      clip.tracks[0].values = clip.tracks[0].values.map((value, i) => value - offset[i % 3])
      await expectSameModel(path, { scene: new Group().add(skeleton.bones[0]), animations: [clip] })
    },
    60_000,
  )
}

corpusTest("a .vrma's humanoid moves as it does under three's loader and mixer", async () => {
  const stock = await stockGltf('vrm/test.vrma')
  // It has no skin, so the loader makes no bones. Its other roots only carry expressions and gaze.
  stock.scene.children[0].traverse((node) => Object.assign(node, { isBone: true }))
  await expectSameModel('vrm/test.vrma', stock)
})
