import { WebGPURenderer } from 'three/webgpu'
import { describe, test } from 'vitest'
import { Block } from '../../src/core/memory/block'
import { AnimationTrack, Controller, Skeleton } from '../../src/index'
import { heap } from '../../src/kernel/heap'
import { corpusTest } from '../support/browser/corpus'
import { bentColumn, column } from './scenes/column'
import { flipBook, page } from './scenes/flip-book'
import { expectSame, Lit, mount, nextFrame } from './scenes/mount'
import { framing, loadStock, Still, stockPose } from './scenes/stock'

describe.each([
  ['WebGPU', false],
  ['WebGL', true],
])('WebGPURenderer on %s', (_, forceWebGL) => {
  async function mountWebGpu() {
    const view = await mount({
      async gl({ canvas }) {
        const renderer = new WebGPURenderer({ canvas: canvas as HTMLCanvasElement, forceWebGL })
        await renderer.init()
        return renderer
      },
    })
    // This renderer updates skeletons and shadow maps once in each of the browser's frames.
    const picture: typeof view.picture = async (children) => {
      await view.show(children)
      await nextFrame()
      return view.draw()
    }
    return picture
  }

  corpusTest("matches three's picture, also after the kernel's memory has grown", async () => {
    const picture = await mountWebGpu()
    const fox = await loadStock('Fox.glb')
    const place = framing(fox)
    const stock = (time: number) => <group {...place}>{stockPose(fox, 'Run', time)}</group>
    const expected = [await picture(<Lit>{stock(0.15)}</Lit>), await picture(<Lit>{stock(0.5)}</Lit>)]
    const ours = (time: number) => (
      <Lit>
        <Skeleton model={fox} castShadow {...place}>
          <Still clip="Run" time={time} />
        </Skeleton>
      </Lit>
    )
    await expectSame(await picture(ours(0.15)), expected[0], 'first')
    new Block(heap.f32.length).free()
    await expectSame(await picture(ours(0.5)), expected[1], 'grown')
  })

  test('draws 8 weights from the first frame on, and still when another copy has gone', async () => {
    const picture = await mountWebGpu()
    const model = column(8)
    const plain = <primitive object={bentColumn(8, model.mesh.material)} />
    const expected = await picture(<Lit>{plain}</Lit>)
    const copies = (count: number, time: number) => (
      <Lit>
        {Array.from({ length: count }, (_, i) => (
          <Skeleton key={i} model={model} castShadow>
            <Still clip="Bend" time={time} />
          </Skeleton>
        ))}
      </Lit>
    )
    await expectSame(await picture(copies(1, 1)), expected, 'first')
    await picture(copies(2, 0.3))
    await picture(copies(2, 1))
    await expectSame(await picture(copies(1, 1)), expected, 'alone again')
  })

  corpusTest('keeps drawing a textured model when a copy that was skinned on the CPU has gone', async () => {
    const picture = await mountWebGpu()
    const fox = await loadStock('Fox.glb')
    const copies = (count: number) => (
      <Lit>
        {Array.from({ length: count }, (_, i) => (
          <Skeleton key={i} model={fox} skinning="cpu" {...framing(fox)} />
        ))}
      </Lit>
    )
    const expected = await picture(copies(1))
    await picture(copies(2))
    await expectSame(await picture(copies(1)), expected)
  })

  test('shows more snapshots than its textures have layers', async () => {
    const picture = await mountWebGpu()
    const model = flipBook(400)
    const expected = await picture(<primitive object={page(333.5)} />)
    const actual = await picture(
      <Skeleton model={model}>
        <Controller time={333.5}>
          <AnimationTrack property="snapshot" times={[0, 399]} values={[0, 399]} />
        </Controller>
      </Skeleton>,
    )
    await expectSame(actual, expected)
  })
})
