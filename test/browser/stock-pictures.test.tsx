import { Group, type SkinnedMesh } from 'three'
import { describe, expect, test } from 'vitest'
import { Block } from '../../src/core/memory/block'
import { AnimationTrack, Controller, Rig, Skeleton } from '../../src/index'
import { heap } from '../../src/kernel/heap'
import { loadModel, toModel } from '../../src/three/index'
import { corpusTest } from '../support/browser/corpus'
import { bentColumn, column } from './scenes/column'
import { expectDifferent, expectSame, Lit, mount } from './scenes/mount'
import { framing, loadStock, Still, stockPose } from './scenes/stock'

function growKernelMemory() {
  const before = heap.f32
  new Block(before.length).free()
  expect(before.length).toBe(0)
}

describe.each([
  ['Soldier.glb', 'Run'],
  ['Fox.glb', 'Run'],
  ['RobotExpressive.glb', 'Dance'],
])('%s', (file, clip) => {
  corpusTest("matches three's picture at two times, and after the kernel's memory has grown", async () => {
    const view = await mount()
    const [stock, model] = await Promise.all([loadStock(file), loadModel(`/corpus/gltf/${file}`)])
    const place = framing(stock)
    const expected = []
    for (const time of [0.15, 0.5]) {
      const posed = <group {...place}>{stockPose(stock, clip, time)}</group>
      expected.push(await view.picture(<Lit>{posed}</Lit>))
    }
    expectDifferent(expected[0], expected[1])

    const ours = (time: number, castShadow = true) =>
      view.picture(
        <Lit>
          <Skeleton model={model} castShadow={castShadow} {...place}>
            <Still clip={clip} time={time} />
          </Skeleton>
        </Lit>,
      )
    await expectSame(await ours(0.15), expected[0], 'first frame')
    await expectSame(await ours(0.5), expected[1], 'later')
    growKernelMemory()
    await expectSame(view.draw(), expected[1], 'grown and still')
    await expectSame(await ours(0.15), expected[0], 'grown and moved')
    expectDifferent(await ours(0.15, false), expected[0])
  })
})

corpusTest("a result of three's own loader draws right, and its first frame is posed", async () => {
  const view = await mount()
  const gltf = await loadStock('Fox.glb')
  const first = await view.picture(
    <Lit>
      <Skeleton model={{ ...gltf }} castShadow {...framing(gltf)}>
        <Controller offset={0.4}>
          <AnimationTrack clip="Run" />
        </Controller>
      </Skeleton>
    </Lit>,
  )
  const posed = <group {...framing(gltf)}>{stockPose(gltf, 'Run', 0.4 + 1 / 60)}</group>
  await expectSame(first, await view.picture(<Lit>{posed}</Lit>))
})

describe.each(['gpu', 'cpu'] as const)('skinned on the %s', (skinning) => {
  corpusTest("<skinnedMesh> children inside a file's own groups draw as three draws them", async () => {
    const view = await mount()
    const gltf = await loadStock('Soldier.glb')
    const expected = await view.picture(<Lit>{stockPose(gltf, 'Run', 0.2)}</Lit>)
    const { rotation, scale } = gltf.scene.getObjectByName('Character')!
    const meshes = gltf.scene.getObjectsByProperty('isSkinnedMesh', true) as SkinnedMesh[]
    const model = toModel(gltf)
    const actual = await view.picture(
      <Lit>
        <Skeleton rig={model.rig} skinning={skinning}>
          <group rotation={rotation} scale={scale}>
            {meshes.map(({ id, geometry, material, skeleton }) => (
              <skinnedMesh key={id} {...{ geometry, material, skeleton }} castShadow />
            ))}
          </group>
          <Controller time={0.2}>
            <AnimationTrack clip={model.clip('Run')} />
          </Controller>
        </Skeleton>
      </Lit>,
    )
    await expectSame(actual, expected)
  })

  test("a <skinnedMesh> with no skeleton counts the rig's bones, and may change its geometry", async () => {
    const view = await mount()
    const rig = new Rig({ bones: column(4).mesh.skeleton.bones.map(({ name }) => ({ name })) })
    const { mesh, animations } = column(4)
    for (const count of [4, 8]) {
      const actual = await view.picture(
        <Lit>
          <Skeleton rig={rig} skinning={skinning}>
            <skinnedMesh geometry={column(count).mesh.geometry} material={mesh.material} castShadow />
            <Controller time={1}>
              <AnimationTrack clip={animations[0]} />
            </Controller>
          </Skeleton>
        </Lit>,
      )
      const other = await mount()
      const plain = <primitive object={bentColumn(count, mesh.material)} />
      await expectSame(actual, await other.picture(<Lit>{plain}</Lit>), `${count} weights`)
    }
  })

  corpusTest('a mirrored model shows its outside, whether the file or the program mirrors it', async () => {
    const view = await mount()
    const gltf = await loadStock('Soldier.glb')
    const mirrored = <group scale-x={-1}>{stockPose(gltf, 'Run', 0.2)}</group>
    const expected = await view.picture(<Lit>{mirrored}</Lit>)
    const ours = (model: typeof gltf, x: number) =>
      view.picture(
        <Lit>
          <Skeleton model={model} scale-x={x} skinning={skinning} castShadow>
            <Still clip="Run" time={0.2} />
          </Skeleton>
        </Lit>,
      )
    await expectSame(await ours(gltf, -1), expected, 'by the program')
    gltf.scene.scale.x = -1
    await expectSame(await ours({ ...gltf, scene: new Group().add(gltf.scene) }, 1), expected, 'by the file')
  })
})
