import { createRef, type ReactNode } from 'react'
import {
  MeshLambertMaterial,
  MeshNormalMaterial,
  ShaderMaterial,
  type Material,
  type Mesh,
  type Object3D,
} from 'three'
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { afterEach, expect, test, vi } from 'vitest'
import { setLogger, Skeleton, type Character, type SkeletonProps } from '../../src/index'
import { parseModel } from '../../src/three/index'
import { bentColumn, column } from './scenes/column'
import { expectDifferent, expectSame, Lit, mount } from './scenes/mount'
import { Still } from './scenes/stock'

afterEach(() => setLogger())

const lit = (object: Object3D) => (
  <Lit>
    <primitive object={object} />
  </Lit>
)

const bent = (props: SkeletonProps, more?: ReactNode) => (
  <Lit>
    <Skeleton castShadow {...props}>
      <Still clip="Bend" time={1} />
    </Skeleton>
    {more}
  </Lit>
)

test('8 weights are drawn right on the GPU, shadows too, and the model is not changed', async () => {
  const view = await mount()
  const source = column(8)
  const { material, geometry } = source.mesh
  const expected = await view.picture(lit(bentColumn(8, material)))
  expectDifferent(await view.picture(lit(bentColumn(8, material, 4))), expected)

  const state = () => [JSON.stringify([geometry, material]), Object.keys(material), material.version]
  const before = state()
  const ref = createRef<Character>()
  await expectSame(await view.picture(bent({ model: source, ref })), expected)
  expect(ref.current!.object.getObjectByName('column')).toMatchObject({ isSkinnedMesh: true, material })
  expect(state()).toEqual(before)
})

test('one material serves meshes of 4 and of 8 weights, under a point light', async () => {
  const view = await mount()
  const material = new MeshLambertMaterial({ color: 'tomato' })
  const lamp = <pointLight position={[-2, 3, 2]} intensity={20} castShadow shadow-mapSize={128} />
  const pair = (four: ReactNode, eight: ReactNode) => (
    <Lit>
      {lamp}
      <group position-z={-1}>{four}</group>
      {eight}
    </Lit>
  )
  const [four, eight] = [4, 8].map((count) => (
    <Skeleton model={column(count, material)} castShadow>
      <Still clip="Bend" time={1} />
    </Skeleton>
  ))
  const actual = await view.picture(pair(four, eight))
  const plain = [4, 8].map((count) => <primitive object={bentColumn(count, material)} />)
  await expectSame(actual, await view.picture(pair(plain[0], plain[1])))
})

function extended() {
  const material = new MeshLambertMaterial({ color: 'tomato' })
  material.onBeforeCompile = (shader) => {
    const skinning = '#include <skinning_vertex>'
    shader.vertexShader = shader.vertexShader.replace(skinning, `${skinning}\ntransformed.x *= 1.5;`)
  }
  return material
}

const written = () =>
  new ShaderMaterial({
    uniforms: { blue: { value: 0.5 } },
    vertexShader: `#include <skinning_pars_vertex>
      void main() {
        #include <skinbase_vertex>
        #include <begin_vertex>
        #include <skinning_vertex>
        #include <project_vertex>
      }`,
    fragmentShader: 'uniform float blue; void main() { gl_FragColor = vec4(0.0, 0.0, blue, 1.0); }',
  })

test('8 weights are drawn right with materials that the program extends, swaps in or overrides', async () => {
  const [view, reference] = [await mount(), await mount()]
  const ref = createRef<Character>()
  await view.picture(bent({ model: column(8), ref }))
  const mesh = ref.current!.object.getObjectByName('column') as Mesh
  const hook = vi.fn()
  mesh.onBeforeRender = hook
  const check = async (material: Material, name: string) =>
    expectSame(view.draw(), await reference.picture(lit(bentColumn(8, material))), name)

  await check((mesh.material = written()), 'written')
  const material = (mesh.material = extended())
  await check(material, 'extended')
  await check(Object.assign(material, { flatShading: true, needsUpdate: true }), 'changed later')
  view.scene.overrideMaterial = reference.scene.overrideMaterial = new MeshNormalMaterial()
  await check(material, 'overridden')
  expect(hook).toHaveBeenCalledTimes(4)
})

test('beyond 8 weights the GPU keeps the heaviest and warns, and the CPU uses them all', async () => {
  const view = await mount()
  const logger = vi.fn()
  setLogger(logger)
  const source = column(12)
  const [eight, all] = [8, 12].map((kept) => bentColumn(12, source.mesh.material, kept))
  const expected = [await view.picture(lit(eight)), await view.picture(lit(all))]
  expectDifferent(expected[0], expected[1])

  await expectSame(await view.picture(bent({ model: source, skinning: 'cpu' })), expected[1], 'cpu')
  expect(logger).not.toHaveBeenCalled()
  const ref = createRef<Character>()
  await expectSame(await view.picture(bent({ model: source, ref })), expected[0], 'gpu')
  expect(logger.mock.calls).toEqual([[expect.stringMatching(/"column".* 12 weights.*skinning="cpu"/)]])
  const exact = all.geometry.attributes.position.array
  ref.current!.vertexPositions()[0].forEach((value, i) => expect(value).toBeCloseTo(exact[i], 4))
})

test("a glTF's second joint set is right from both loaders, though three's rescales the first", async () => {
  const view = await mount()
  const { scene, animations } = column(8)
  const expected = await view.picture(lit(bentColumn(8, new MeshNormalMaterial())))
  const bytes = (await new GLTFExporter().parseAsync(scene, { animations, binary: true })) as ArrayBuffer
  const models = [await parseModel(new Uint8Array(bytes)), await new GLTFLoader().parseAsync(bytes, '')]
  for (const [i, model] of models.entries()) {
    Object.assign(model.scene.getObjectByName('column')!, { material: new MeshNormalMaterial() })
    for (const skinning of ['gpu', 'cpu'] as const)
      await expectSame(await view.picture(bent({ model, skinning })), expected, `${i} ${skinning}`)
  }
})
