import { BufferAttribute, DataTexture, MeshStandardMaterial, type BufferGeometry } from 'three'
import { test } from 'vitest'
import { PoseBlend, Skeleton } from '../../src/index'
import { mannequin } from '../../src/mannequin/index'
import { corpusTest } from '../support/browser/corpus'
import { column } from './scenes/column'
import { expectDifferent, expectSame, Lit, mount } from './scenes/mount'
import { framing, loadStock, Still } from './scenes/stock'

corpusTest.each([
  ['Soldier.glb', 'Run', {}],
  ['RobotExpressive.glb', 'Dance', { Surprised: 1 }],
])('%s looks the same skinned on the CPU and on the GPU', async (file, clip, weights) => {
  const view = await mount()
  const model = await loadStock(file)
  const picture = (skinning: 'gpu' | 'cpu', time: number) =>
    view.picture(
      <Lit>
        <Skeleton model={model} skinning={skinning} castShadow {...framing(model)}>
          <Still clip={clip} time={time} />
          <PoseBlend weights={weights} />
        </Skeleton>
      </Lit>,
    )
  const expected = [await picture('gpu', 0.1), await picture('gpu', 0.45)]
  await expectSame(await picture('cpu', 0.1), expected[0], 'first')
  await expectSame(await picture('cpu', 0.45), expected[1], 'later')
})

test("the mannequin's face looks the same morphed on the CPU and on the GPU", async () => {
  const view = await mount({ camera: { position: [0, 1.41, 0.8], rotation: [0, 0, 0], fov: 14 } })
  const picture = (skinning: 'gpu' | 'cpu', surprised: number) =>
    view.picture(
      <Lit>
        <Skeleton model={mannequin()} skinning={skinning}>
          <PoseBlend weights={{ surprised, viseme_aa: surprised, blink: surprised }} />
        </Skeleton>
      </Lit>,
    )
  const expected = [await picture('gpu', 0), await picture('gpu', 1)]
  expectDifferent(expected[0], expected[1])
  await expectSame(await picture('cpu', 0), expected[0], 'calm')
  await expectSame(await picture('cpu', 1), expected[1], 'surprised')
})

/** A target that swells the tube and tilts its normals. */
function addBulge(geometry: BufferGeometry, relative: boolean) {
  geometry.morphTargetsRelative = relative
  for (const name of ['position', 'normal'] as const) {
    const { array } = geometry.attributes[name]
    const change = (value: number, i: number) =>
      name === 'position' ? (i % 3 === 1 ? 0 : value) : Number(i % 3 === 1) * 0.8
    const target = array.map((value, i) => change(value, i) + (relative ? 0 : value))
    geometry.morphAttributes[name] = [Object.assign(new BufferAttribute(target, 3), { name: 'bulge' })]
  }
}

test.each([
  ['relative', 1],
  ['absolute', -1],
])('a normal map with tangents and %s morph normals shade alike, at a scale of %d', async (kind, x) => {
  const view = await mount()
  const normalMap = new DataTexture(Uint8Array.of(200, 60, 210, 255), 1, 1)
  normalMap.needsUpdate = true
  const model = column(4, new MeshStandardMaterial({ color: 'tomato', normalMap }))
  model.mesh.geometry.computeTangents()
  addBulge(model.mesh.geometry, kind === 'relative')
  model.mesh.updateMorphTargets()
  model.scene.scale.x = x
  const picture = (skinning: 'gpu' | 'cpu', bulge: number) =>
    view.picture(
      <Lit>
        <Skeleton model={model} skinning={skinning} castShadow>
          <Still clip="Bend" time={0.6} />
          <PoseBlend weights={{ bulge }} />
        </Skeleton>
      </Lit>,
    )
  const expected = await picture('gpu', 0.7)
  expectDifferent(await picture('gpu', 0), expected)
  await expectSame(await picture('cpu', 0.7), expected)
})
