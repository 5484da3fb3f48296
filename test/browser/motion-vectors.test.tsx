import { useFrame } from '@react-three/fiber'
import type { ReactNode } from 'react'
import { AnimationMixer } from 'three'
import { clone } from 'three/addons/utils/SkeletonUtils.js'
import { mrt, output, pass, vec4, velocity } from 'three/tsl'
import { NodeMaterial, QuadMesh, WebGPURenderer } from 'three/webgpu'
import { expect, test } from 'vitest'
import { Skeleton } from '../../src/index'
import { coverage } from '../support/browser/pictures'
import { column } from './scenes/column'
import { expectSame, mount, nextFrame } from './scenes/mount'
import { Still } from './scenes/stock'

test('a limb that moves has the motion vectors that three gives it, and none once it has stopped', async () => {
  const view = await mount({
    gl: ({ canvas }) => new WebGPURenderer({ canvas: canvas as HTMLCanvasElement }).init(),
    shadows: false,
  })
  view.scene.background = null
  const renderer = view.gl as unknown as WebGPURenderer
  const motion = pass(view.scene, view.camera).setMRT(mrt({ output, velocity }))
  const material = Object.assign(new NodeMaterial(), {
    fragmentNode: vec4(motion.getTextureNode('velocity').xy.abs().mul(8), 0, 1),
  })
  const quad = new QuadMesh(material)
  // With a priority, it takes the drawing over from fiber.
  const Draw = () => useFrame(() => quad.render(renderer), 1)

  async function play(at: (time: number) => ReactNode) {
    const pictures = []
    for (const time of [0.2, 0.2, 0.3, 0.3]) {
      await view.show([<Draw key="draw" />, at(time)])
      await nextFrame()
      pictures.push(view.draw())
    }
    return pictures.slice(2)
  }

  const model = column(4)
  const stock = clone(model.scene)
  const mixer = new AnimationMixer(stock)
  mixer.clipAction(model.animations[0]).play()
  const [expected] = await play((time) => mixer.setTime(time) && <primitive key="stock" object={stock} />)
  const [moving, stopped] = await play((time) => (
    <Skeleton key="ours" model={model}>
      <Still clip="Bend" time={time} />
    </Skeleton>
  ))
  await expectSame(moving, expected)
  expect(coverage(stopped)).toBe(0)
})
