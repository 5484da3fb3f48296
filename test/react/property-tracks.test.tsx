import { createRef, useRef } from 'react'
import { Color, Euler, Object3D, Quaternion, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { AnimationTrack, Attach, Controller, Layer, Rig, Sequence, Skeleton } from 'react-three-sinew'
import { renderScene } from 'react-three-sinew/testing'
import { localOf } from '../core/bones'
import { expectClose, expectSameTurn } from '../support/close'
import { boneModel, ramp, skinnedBox } from '../support/one-bone'

const model = boneModel()
const Ramp = ({ property, from = 0, to = 1, ...props }) => (
  <AnimationTrack property={property} times={[0, 1]} values={[from, to]} {...props} />
)

test('a light goes from red to green along a path while its controller is active, and is its own otherwise', async () => {
  const light = createRef()
  const path = new Sequence({ times: [0, 4], values: [0, 0, 0, 8, 0, 0] })
  const scene = await renderScene(
    <pointLight ref={light} color="blue" position={[0, 5, 0]}>
      <Controller active={[2, 5]}>
        <AnimationTrack property="color" times={[0, 0.5]} values={['red', 'lime']} duration={1} />
        <AnimationTrack property="position" sequence={path} />
      </Controller>
    </pointLight>,
  )
  const at = (time) => (scene.setTime(time), [...light.current.color, ...light.current.position])
  expect(at(1)).toEqual([0, 0, 1, 0, 5, 0])
  expect(at(2.125)).toEqual([0.75, 0.25, 0, 0.25, 0, 0])
  expect(at(3.875)).toEqual([0.75, 0.25, 0, 3.75, 0, 0])
  expect(at(5)).toEqual([0, 0, 1, 0, 5, 0])
  expect(light.current.children).toEqual([])
})

test.each([['#808080'], [0x808080], ['gray'], [new Color('gray')], [new Color('gray').toArray()]])(
  'a material is the parent, and the colour %j is blended in linear space',
  async (grey) => {
    const material = createRef()
    const black = typeof grey === 'number' ? 0 : 'black'
    const scene = await renderScene(
      <mesh>
        <meshBasicMaterial ref={material}>
          <Ramp property="color" from={black} to={grey} />
        </meshBasicMaterial>
      </mesh>,
    )
    scene.advance(0.5)
    expect(material.current.color.g).toBeCloseTo(((128 / 255 + 0.055) / 1.055) ** 2.4 / 2, 5)
  },
)

test('a target may be an object, or a ref to a parent or a later sibling', async () => {
  const plain = new Object3D()
  function Targets() {
    const [parent, sibling] = [useRef(null), useRef(null)]
    return (
      <group ref={parent} name="parent">
        <Ramp target={plain} property="position.x" />
        <Ramp target={parent} property="scale" from={1} to={3} />
        <Ramp target={sibling} property="position" from={new Vector3()} to={[0, 4, 0]} />
        <group ref={sibling} name="sibling" />
      </group>
    )
  }
  const scene = await renderScene(<Targets />)
  scene.advance(0.5)
  const [parent, sibling] = ['parent', 'sibling'].map((name) => scene.three.scene.getObjectByName(name))
  expect([plain.position.x, ...parent.scale, sibling.position.y]).toEqual([0.5, 2, 2, 2, 2])
  await scene.unmount()
  expect(plain.position.x).toBe(0)
})

test('tracks on one property blend, and it returns to its latest prop when they go', async () => {
  const light = createRef()
  const tree = (intensity, tracks) => (
    <pointLight ref={light} intensity={intensity}>
      {tracks.map((value) => (
        <Controller key={value} weight={0.25}>
          <Ramp property="intensity" from={value} to={value} />
        </Controller>
      ))}
    </pointLight>
  )
  const scene = await renderScene(tree(2, [8, 16]))
  const after = async (...args) => (
    await scene.rerender(tree(...args)),
    scene.advance(0.1),
    light.current.intensity
  )
  expect(await after(2, [8, 16])).toBe(7)
  expect(await after(4, [8, 16])).toBe(8)
  expect(await after(4, [16])).toBe(7)
  expect(await after(4, [])).toBe(4)
})

test('a sum layer adds tracks up as they are', async () => {
  const light = createRef()
  const scene = await renderScene(
    <pointLight ref={light}>
      <Layer blend="sum">
        <Ramp property="intensity" from={10} to={10} />
        <Controller weight={0.5}>
          <Ramp property="intensity" from={20} to={20} />
        </Controller>
      </Layer>
    </pointLight>,
  )
  scene.advance(0.1)
  expect(light.current.intensity).toBe(20)
})

test('a track follows its parent when new args make that anew', async () => {
  const material = createRef()
  const tree = (color) => (
    <mesh>
      <meshBasicMaterial ref={material} args={[{ color }]}>
        <Ramp property="opacity" />
      </meshBasicMaterial>
    </mesh>
  )
  const scene = await renderScene(tree('red'))
  scene.advance(0.25)
  const first = material.current
  await scene.rerender(tree('blue'))
  scene.advance(0.25)
  expect([material.current.color.b, material.current.opacity, first.opacity]).toEqual([1, 0.5, 1])
})

test("a bone's rotation takes Euler angles in their own order", async () => {
  const euler = new Euler(0.3, 0.8, -0.5, 'ZYX')
  const scene = await renderScene(
    <Skeleton model={model}>
      <Ramp target="bone" property="rotation" from={euler} to={euler} />
    </Skeleton>,
  )
  expectSameTurn(localOf(scene.character()).quaternion, new Quaternion().setFromEuler(euler).toArray())
})

test("directly in a skeleton a property is the character's, and in an attachment it is the parent's", async () => {
  const prop = createRef()
  const scene = await renderScene(
    <>
      <Skeleton model={model}>
        <AnimationTrack clip={ramp} />
        <Ramp property="material.opacity" />
        <Ramp property="position.z" to={4} />
        <Attach bone="bone">
          <group ref={prop}>
            <Ramp property="position.y" to={2} />
          </group>
        </Attach>
      </Skeleton>
      <Skeleton model={model} />
    </>,
  )
  scene.advance(0.5)
  const opacities = [0, 1].map((i) => scene.character(i).object.getObjectByName('boneBox').material.opacity)
  expect(opacities).toEqual([0.5, 1])
  expectClose(prop.current.matrixWorld.elements.slice(12, 15), [5, 1, 2])
})

test('a rig poses its skinnedMesh children', async () => {
  const [mesh, rig, geometry] = [createRef(), new Rig({ bones: [{}, { name: 'bone' }] }), skinnedBox(1)]
  const scene = await renderScene(
    <Skeleton rig={rig}>
      <skinnedMesh ref={mesh} geometry={geometry} />
      <AnimationTrack clip={ramp} />
    </Skeleton>,
  )
  scene.advance(0.5)
  expect(mesh.current.getVertexPosition(0, new Vector3()).toArray()).toEqual([5.5, 0.5, 0.5])
})
