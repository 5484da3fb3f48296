import { createRef } from 'react'
import { AnimationTrack, Controller, Crowd, Outfit, Part } from 'react-three-sinew'
import { renderScene } from 'react-three-sinew/testing'
import { toModel } from 'react-three-sinew/three'
import { Box3, Matrix4, PointLight, Raycaster, Vector3 } from 'three'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { puppet, puppetSource } from './figures'
import { expectNear } from './readers'

const model = puppet()
const shared = model.scene.getObjectByName('Body').material
const matrices = Float32Array.from([10, 20].flatMap((x) => new Matrix4().setPosition(x, 0, 0).elements))

function shown(crowd) {
  const names = []
  crowd.object.traverseVisible((each) => each.isMesh && names.push(each.name))
  return names.sort()
}

async function expectRefusal(element, message) {
  const spy = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => spy.mockRestore())
  await expect(renderScene(element)).rejects.toThrow(message)
}

describe.each(['posed', 'sampled'])('in a %s crowd', (mode) => {
  const ref = createRef()
  const herd = (children?, props = {}) => (
    <Crowd ref={ref} model={model} mode={mode} count={2} matrices={matrices} {...props}>
      {children}
    </Crowd>
  )

  test("a part's props change this crowd alone, until it unmounts", async () => {
    const [other, part] = [createRef(), createRef()]
    const pair = (children?) => (
      <>
        {herd(children, { castShadow: true })}
        <Crowd ref={other} model={model} count={1} />
      </>
    )
    const scene = await renderScene(
      pair(<Part ref={part} name="Body" material-color="red" castShadow={false} layers={2} />),
    )
    const body = ref.current.part('Body')
    const state = () => [body.material.color.getHex(), body.castShadow, body.layers.mask]
    expect(part.current).toBe(body)
    expect(ref.current.meshes).toContain(body)
    expect(state()).toEqual([0xff0000, false, 4])
    expect(ref.current.part('Head').castShadow).toBe(true)
    expect([other.current.part('Body').material, shared].map(({ color }) => color.getHex())).toEqual([
      0xffa500, 0xffa500,
    ])
    await scene.rerender(pair())
    expect(state()).toEqual([0xffa500, true, 1])
  })

  test("a child material replaces the part's", async () => {
    const scene = await renderScene(
      herd(
        <Part name="Body">
          <meshToonMaterial />
        </Part>,
      ),
    )
    expect(ref.current.part('Body').material.type).toBe('MeshToonMaterial')
    await scene.rerender(herd())
    expect(ref.current.part('Body').material.type).toBe('MeshStandardMaterial')
  })

  test('hiding a mesh hides it, and hiding a node hides the meshes below', async () => {
    const scene = await renderScene(herd(<Part name="Collar" visible={false} />))
    expect(shown(ref.current)).toEqual(['Body', 'Flag', 'Head'])
    await scene.rerender(herd(<Part key="top" name="Top" visible={false} />))
    expect(shown(ref.current)).toEqual(['Body', 'Collar'])
    await scene.rerender(herd())
    expect(shown(ref.current)).toEqual(['Body', 'Collar', 'Flag', 'Head'])
  })

  test('every instance carries what hangs on a part, mirrored or not', async () => {
    const scene = await renderScene(
      herd(
        <>
          <Controller time={Float32Array.of(0, 1)}>
            <AnimationTrack clip="Rise" />
          </Controller>
          <Part name="Flag">
            <mesh name="Tip" position-x={-3}>
              <boxGeometry />
            </mesh>
          </Part>
        </>,
      ),
    )
    await scene.advance(0)
    ref.current.object.updateMatrixWorld()
    // The flag is at (0.5, 1), scaled by (-1, 1.5).
    const { min, max } = new Box3().setFromObject(ref.current.object.getObjectByName('Tip'), true)
    expectNear([...min, ...max], [13, 0.25, -0.5, 24, 2.75, 0.5])
    const ray = new Raycaster(new Vector3(23.6, 2.2, 9), new Vector3(0, 0, -1))
    const hits = ray.intersectObject(ref.current.part('Flag'))
    expect(hits.map(({ object, instanceId }) => [object.name, instanceId])).toEqual([['Tip', 1]])
  })

  test("an outfit's mesh is a part", async () => {
    const outfit = puppetSource()
    outfit.scene.getObjectByName('Collar').name = 'Scarf'
    outfit.scene.getObjectByName('Body').removeFromParent()
    await renderScene(
      herd(
        <>
          <Part name="Scarf" material-color="red" />
          <Outfit model={toModel(outfit)} />
        </>,
      ),
    )
    expect(ref.current.meshes.find(({ name }) => name === 'Scarf').material.color.getHex()).toBe(0xff0000)
  })

  test('a transform moves the node on every instance, if the crowd is posed', async () => {
    const element = herd(<Part name="Head" position-y={5} />)
    if (mode === 'sampled') return expectRefusal(element, /bones set by hand don't work.*Use "posed"/)
    await renderScene(element)
    expectNear(ref.current.boneMatrix(1, 'Head', []).slice(12, 15), [0, 6, 0])
  })
})

const lit = puppetSource()
lit.scene.add(Object.assign(new PointLight(), { name: 'Lamp' }))

test.each([
  [<Part name="Bdy" />, /Did you mean "Body"/],
  [<Part name="Lamp" />, /"Lamp" is a PointLight, and a crowd draws only/],
  [<Part name="Body" onBeforeRender={() => {}} />, /can't set "onBeforeRender" in a crowd/],
  [
    <Part name="Head" morphTargetInfluences={[1]} />,
    /"morphTargetInfluences" in a crowd whose mode is "sampled"/,
  ],
  [
    <Part name="Head">
      <boxGeometry />
    </Part>,
    /<Part name="Head"> can't set "geometry"/,
  ],
])('what a crowd cannot do is refused by name: %#', (part, message) =>
  expectRefusal(
    <Crowd model={lit} count={1} mode="sampled">
      {part}
    </Crowd>,
    message,
  ),
)
