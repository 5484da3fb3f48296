import { VRMLoaderPlugin, type VRM } from '@pixiv/three-vrm'
import { Matrix4, Vector3 } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { WebGPURenderer } from 'three/webgpu'
import { describe, expect, test } from 'vitest'
import { Crowd, LookAt, PoseBlend, Skeleton, Timeline } from '../../src/index'
import { parseModel } from '../../src/three/index'
import { corpusTest, fetchCorpus } from '../support/browser/corpus'
import { coverage, pictureDifference } from '../support/browser/pictures'
import { toonBall } from './scenes/toon-ball'
import { expectSame, mount, nextFrame, pause, type View } from './scenes/mount'

const GODETTE = 'avatars/Godette_vrm_v4.vrm'
const SCROLLING = 'avatars/VRMC_materials_mtoon_UV_Animation_Test.vrm'
const OVERRIDES = 'vrm/VRMC_vrm_expressions_isBinary_Overrides.vrm'

const ours = async (path: string) => parseModel(await fetchCorpus(path))
const theirs = (path: string) =>
  new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser)).loadAsync(`/corpus/${path}`)

const lights = (
  <>
    <ambientLight intensity={0.4} />
    <directionalLight position={[3, 2, -1]} intensity={2.5} />
    <directionalLight position={[0, 1, 5]} intensity={0.7} />
  </>
)
const lit = (children: React.ReactNode) => (
  <>
    {lights}
    {children}
  </>
)

async function mountAt(height: number, z: number, forceWebGL?: boolean) {
  const webGpu = async ({ canvas }: { canvas: unknown }) => {
    const renderer = new WebGPURenderer({ canvas: canvas as HTMLCanvasElement, forceWebGL, antialias: false })
    await renderer.init()
    return renderer
  }
  const view = await mount({
    size: { width: 256, height: 256, top: 0, left: 0 },
    camera: { position: [0, height, z], fov: 35 },
    flat: true,
    ...(forceWebGL !== undefined && { gl: webGpu }),
  })
  view.camera.lookAt(0, height, 0)
  return view
}

const isFetched = (file: string) =>
  performance.getEntriesByType('resource').some(({ name }) => name.includes(file))
performance.setResourceTimingBufferSize(5000)

corpusTest(
  "Godette's picture is three-vrm's, with a mood and a look, and no WebGPU code is fetched",
  async () => {
    const view = await mountAt(1.1, -1.8)
    const [model, gltf] = await Promise.all([ours(GODETTE), theirs(GODETTE)])
    const target = new Vector3(0.2, 1.2, -1)
    const face = (
      <>
        <PoseBlend weights={{ happy: 0.8, blink: 0.3 }} />
        <LookAt target={target} maxAngle={0} />
      </>
    )
    const loaded = await view.picture(lit(<Skeleton model={model}>{face}</Skeleton>))
    const adopted = await view.picture(lit(<Skeleton model={gltf}>{face}</Skeleton>))
    const vrm = gltf.userData.vrm as VRM
    vrm.expressionManager!.setValue('happy', 0.8)
    vrm.expressionManager!.setValue('blink', 0.3)
    vrm.lookAt!.lookAt(target)
    vrm.update(0)
    const expected = await view.picture(lit(<primitive object={vrm.scene} />))
    await expectSame(loaded, expected, 'loaded')
    await expectSame(adopted, expected, 'adopted')
    expect([isFetched('toon-plugin'), isFetched('toon-nodes')]).toEqual([true, false])
  },
)

corpusTest.each([
  [SCROLLING, {}],
  [OVERRIDES, { happy: 0.6, blink: 0.5 }],
])("%s under a timeline is three-vrm's picture at that time", async (path, weights) => {
  const view = await mountAt(1, 4)
  const [model, { userData }] = await Promise.all([ours(path), theirs(path)])
  const vrm = userData.vrm as VRM
  const at = (time: number, shown: object) =>
    view.picture(
      lit(
        <Timeline time={time}>
          <Skeleton model={model}>
            <PoseBlend weights={{ ...shown }} />
          </Skeleton>
        </Timeline>,
      ),
    )
  const other = await at(5.1, { blink: 1 })
  const actual = await at(0.3, weights)
  for (const [name, weight] of Object.entries<number>(weights)) vrm.expressionManager!.setValue(name, weight)
  vrm.update(0.3)
  await expectSame(actual, await view.picture(lit(<primitive object={vrm.scene} />)))
  expect(pictureDifference(other, actual) / coverage(actual)).toBeGreaterThan(0.04)
})

const PLACES = [-0.4, 0.4].map((x) => new Matrix4().makeRotationY(x).setPosition(x, 0, 0))
const matrices = Float32Array.from(PLACES.flatMap(({ elements }) => elements))

describe.each([
  ['WebGLRenderer', undefined],
  ['WebGPURenderer on WebGPU', false],
  ['WebGPURenderer on WebGL', true],
])('%s', (_, forceWebGL) => {
  /** A frame after the shaders that come on demand have arrived. */
  async function settled(view: View, children: React.ReactNode) {
    await view.picture(children)
    if (forceWebGL !== undefined)
      await Promise.all([
        import('../../src/three/loading/gltf/vrm/toon-nodes'),
        import('../../src/three/instancing/nodes'),
      ])
    await pause(20)
    await nextFrame()
    return view.draw()
  }

  corpusTest('draws MToon and its outlines as WebGLRenderer does, alone and in a crowd', async () => {
    const model = await ours(GODETTE)
    const smile = <PoseBlend weights={{ happy: 1 }} />
    const pair = lit(
      PLACES.map((place, i) => (
        <Skeleton key={i} model={model} matrix={place} matrixAutoUpdate={false}>
          {smile}
        </Skeleton>
      )),
    )
    const expected = await (await mountAt(0.8, -3)).picture(pair)
    const view = await mountAt(0.8, -3, forceWebGL)
    if (forceWebGL !== undefined) await expectSame(await settled(view, pair), expected, 'alone')
    await expectSame(
      await settled(
        view,
        lit(
          <Crowd model={model} count={2} matrices={matrices}>
            {smile}
          </Crowd>,
        ),
      ),
      expected,
      'crowd',
    )
  })

  if (forceWebGL !== false) return

  corpusTest('scrolls textures as WebGLRenderer does', async () => {
    const model = await ours(SCROLLING)
    const at = (time: number) =>
      lit(
        <Timeline time={time}>
          <Skeleton model={model} />
        </Timeline>,
      )
    const expected = await (await mountAt(1, 4)).picture(at(0.3))
    const view = await mountAt(1, 4, forceWebGL)
    await settled(view, at(2.1))
    await expectSame(await settled(view, at(0.3)), expected)
  })

  test.each([false, true])(
    'shades by every setting of MToon as WebGLRenderer does (bumpy: %s)',
    async (isBumpy) => {
      const scene = (
        <>
          <ambientLight intensity={0.6} />
          <directionalLight position={[2, 5, 2]} intensity={2.5} castShadow shadow-mapSize={1024} />
          <pointLight position={[-2, 1, 2]} intensity={4} color="orange" />
          <mesh position={[0.6, 2.4, 0.7]} castShadow>
            <boxGeometry args={[0.5, 0.1, 0.5]} />
          </mesh>
          <Skeleton model={toonBall(isBumpy)} position-y={1} scale={0.8} receiveShadow />
        </>
      )
      const expected = await (await mountAt(1, 3.2)).picture(scene)
      await expectSame(await settled(await mountAt(1, 3.2, forceWebGL), scene), expected)
    },
  )
})
