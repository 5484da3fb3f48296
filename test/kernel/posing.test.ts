import fc from 'fast-check'
import { afterEach, expect, test } from 'vitest'
import { kernelInfo, selectKernel } from 'react-three-sinew/core'
import { expectClose } from '../support/close'
import { matricesOf, perform, scenes } from './arbitraries'
import { directPose } from './direct-pose'

afterEach(() => selectKernel('webassembly'))

const sizeOf = (numbers) => Math.max(1, ...numbers.map(Math.abs))

function posesWith(kind, scene) {
  selectKernel(kind)
  expect(kernelInfo().kind).toBe(kind)
  const skeleton = perform(scene)
  const poses = scene.times.map((time) => {
    skeleton.animate(time)
    return { locals: matricesOf(skeleton, 'localMatrix'), models: matricesOf(skeleton) }
  })
  skeleton.dispose()
  return poses
}

test('WebAssembly runs by default', () => {
  expect(kernelInfo().kind).toBe('webassembly')
})

test('both kernels give the pose that the keys and the blending rules do', () => {
  fc.assert(
    fc.property(scenes, (scene) => {
      const [simd, twin] = ['webassembly', 'typescript'].map((kind) => posesWith(kind, scene))
      scene.times.forEach((time, i) => {
        const { locals, models } = directPose(scene, time)
        expectClose(simd[i].models, twin[i].models, 2e-5 * sizeOf(models))
        for (const pose of [simd[i], twin[i]]) {
          expectClose(pose.locals, locals, 3e-4 * sizeOf(locals))
          expectClose(pose.models, models, 5e-4 * sizeOf(models))
        }
      })
    }),
    { seed: 1, numRuns: 100, endOnFailure: true },
  )
  expect(kernelInfo().bytesInUse).toBe(0)
})

test.each(['webassembly', 'typescript'])(
  'a time reached directly, in 1,000 steps or backwards gives the same bits in %s',
  (kind) => {
    selectKernel(kind)
    fc.assert(
      fc.property(scenes, fc.constantFrom(true, false, 'pingpong'), (scene, loop) => {
        const time = scene.times[0] * 3
        const reach = (from, steps) => {
          const skeleton = perform(scene, loop)
          for (let step = 0; step < steps; step++) {
            skeleton.animate(from + ((time - from) * step) / steps)
            skeleton.boneMatrix(0, [])
          }
          skeleton.animate(time)
          const matrices = matricesOf(skeleton)
          skeleton.dispose()
          return matrices
        }
        expect(reach(-1, 1000)).toEqual(reach(0, 0))
        expect(reach(9, 100)).toEqual(reach(0, 0))
      }),
      { seed: 2, numRuns: 8, endOnFailure: true },
    )
  },
)

test('a mix gives the same bits in whatever order its tracks were added', () => {
  fc.assert(
    fc.property(scenes, fc.boolean(), (scene, tied) => {
      const tracks = scene.layers.flatMap((layer) => layer.tracks)
      const pose = (list) => {
        const weighed = list.map((track) => (tied ? { ...track, weight: 0.5 } : track))
        return posesWith('webassembly', { ...scene, layers: [{ tracks: weighed }] })
      }
      expect(pose(tracks.toReversed())).toEqual(pose(tracks))
    }),
    { seed: 3, numRuns: 30, endOnFailure: true },
  )
})
