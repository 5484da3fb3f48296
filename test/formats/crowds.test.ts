import { Matrix4 } from 'three'
import { describe, expect } from 'vitest'
import { parseModel, Stage } from '../../src/three/index'
import { silenceWarnings } from '../loading/outcome'
import { corpusResolver, corpusTest, readCorpus } from '../support/corpus'

silenceWarnings()

describe.each(['m3g/pogoroo.m3g', 'mdx/Gatherer.mdx', 'ogre/samples/robot.mesh', 'x/character.x'])(
  '%s',
  (path) => {
    corpusTest.each(['posed', 'sampled'] as const)('is posed in a %s crowd as it is alone', async (mode) => {
      const model = await parseModel(readCorpus(path), { resolve: corpusResolver(path) })
      const stage = new Stage()
      const [alone, crowd] = [stage.spawn(model), stage.spawnCrowd(model, 2, { mode })]
      for (const clip of model.clips.slice(0, 2)) {
        alone.play(clip, { weight: 0.5, offset: 0.25 })
        crowd.play(clip, { weight: 0.5, offset: Float32Array.of(0, 0.25) })
      }
      stage.animate(1.1)
      for (let bone = 0; bone < model.rig.size; bone++) {
        const expected = alone
          .boneMatrix(bone, new Matrix4())
          .elements.map((value) => expect.closeTo(value, 3))
        expect(crowd.boneMatrix(1, bone, new Matrix4()).elements).toEqual(expected)
      }
      stage.dispose()
    })
  },
)
