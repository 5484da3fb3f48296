import { Canvas } from '@react-three/fiber'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { AnimationTrack, Skeleton } from 'react-three-sinew'
import { Inspector } from 'react-three-sinew/inspector'
import { WebGPURenderer } from 'three/webgpu'
import { toModel } from 'react-three-sinew/three'
import {
  Bone,
  BufferAttribute,
  Group,
  MeshBasicMaterial,
  PlaneGeometry,
  Skeleton as Bones,
  SkinnedMesh,
  WebGLRenderer,
} from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { page, userEvent } from 'vitest/browser'
import { pictureDifference, readPicture } from '../support/browser/pictures'

/** A grey strip from y = -1 to 1. Its top edge belongs to the bone "upper", and its bottom edge to "lower". */
function strip() {
  const geometry = new PlaneGeometry(1, 2)
  const perVertex = (...firsts) => firsts.flatMap((first) => [first, 0, 0, 0])
  geometry.setAttribute('skinIndex', new BufferAttribute(new Uint16Array(perVertex(1, 1, 0, 0)), 4))
  geometry.setAttribute('skinWeight', new BufferAttribute(new Float32Array(perVertex(1, 1, 1, 1)), 4))
  const [lower, upper] = ['lower', 'upper'].map((name) => Object.assign(new Bone(), { name }))
  const mesh = new SkinnedMesh(geometry, new MeshBasicMaterial({ color: 'grey' }))
  const scene = new Group().add(lower.translateY(-1).add(upper.translateY(2)), mesh)
  scene.updateMatrixWorld()
  mesh.bind(new Bones([lower, upper]))
  return toModel({ scene })
}

const RENDERERS = {
  WebGL: async ({ canvas }) => new WebGLRenderer({ canvas }),
  WebGPU: ({ canvas }) => new WebGPURenderer({ canvas }).init(),
}

test.for([
  ['WebGL', 'gpu'],
  ['WebGL', 'cpu'],
  ['WebGPU', 'gpu'],
])(
  'on %s with %s skinning, the overlays follow the pose and leave no trace',
  async ([renderer, skinning]) => {
    vi.spyOn(console, 'error')
    const root = createRoot(document.body.appendChild(document.createElement('div')))
    onTestFinished(() => root.unmount())
    let three
    // 50 pixels a unit. The pose moves the strip one unit right, and its group half a unit up.
    root.render(
      <StrictMode>
        <Canvas
          orthographic
          frameloop="demand"
          camera={{ zoom: 50 }}
          gl={RENDERERS[renderer]}
          style={{ width: 200, height: 200 }}
          onCreated={(state) => (three = state)}
        >
          <color attach="background" args={['white']} />
          <Skeleton model={strip()} skinning={skinning} position-y={0.5}>
            <AnimationTrack target="lower" property="position" times={[0]} values={[[1, -1, 0]]} />
          </Skeleton>
        </Canvas>
        <Inspector />
      </StrictMode>,
    )
    const picture = async () => {
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame)
      three.gl.render(three.scene, three.camera)
      return readPicture(three.gl.domElement)
    }
    const colorAt = ({ data }, x, y) => [...data.slice(((100 - y * 50) * 200 + 100 + x * 50) * 4).slice(0, 3)]
    const strongest = (color) => ['red', 'green', 'blue'][color.indexOf(Math.max(...color))]
    await expect.element(page.getByRole('tree'), { timeout: 60_000 }).toBeVisible()
    const before = await picture()
    const memory = { ...three.gl.info.memory }

    await page.getByLabelText('Skin weights').click()
    await page.getByLabelText('Find a bone').fill('upper')
    await userEvent.keyboard('{Tab}{ArrowDown}')
    const painted = await picture()
    expect(strongest(colorAt(painted, 1.4, 1.4))).toBe('red')
    expect(strongest(colorAt(painted, 1.4, -0.4))).toBe('blue')
    expect(colorAt(painted, 0, 0.5)).toEqual(colorAt(before, 0, 0.5))
    // The bone runs up the strip's middle.
    expect(colorAt(painted, 1, -0.1)).not.toEqual(colorAt(painted, 1.4, -0.1))

    // The strip's skin matrices are both a move of 1 along x: the columns are x, y, z and x again.
    await page.getByRole('button', { name: 'Bone texture' }).click()
    const texture = readPicture(page.getByRole('img', { name: 'The bone texture' }).element())
    const texels = [0, 1, 2, 3].map((i) => strongest([...texture.data.slice(i * 4, i * 4 + 3)]))
    expect(texels).toEqual(['red', 'green', 'blue', 'red'])

    await page.getByRole('button', { name: 'Inspector' }).click()
    expect(pictureDifference(await picture(), before, 0)).toBe(0)
    expect(three.gl.info.memory.geometries).toBe(memory.geometries)
    expect(console.error).not.toHaveBeenCalled()
  },
)
