import { createRef } from 'react'
import { Vector3 } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { AnimationTrack, Attach, Bone, Outfit, Skeleton } from 'react-three-sinew'
import { renderScene } from 'react-three-sinew/testing'
import { boneModel, boneScene, ramp, slideClip, xOf } from '../support/one-bone'

const model = boneModel(['bone', 'other'])
const still = slideClip([1, 1])
const Sliding = ({ children, clip = ramp, ...props }) => (
  <Skeleton model={model} {...props}>
    <AnimationTrack clip={clip} />
    {children}
  </Skeleton>
)
const drawnX = (object) => object.matrixWorld.elements[12]

function expectErrors() {
  const spy = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => spy.mockRestore())
}

test('an offset stays the same on every frame, follows its props, and goes when it unmounts', async () => {
  const offset = (x) => (
    <Sliding clip={still}>{x && <Bone name="bone" mode="add" position={[x, 0, 0]} />}</Sliding>
  )
  const scene = await renderScene(offset(0.1))
  for (let frame = 0; frame < 60; frame++) {
    scene.advance(1 / 60)
    expect(xOf(scene.character())).toBeCloseTo(1.1, 6)
  }
  await scene.rerender(offset(2))
  expect(xOf(scene.character())).toBe(3)
  await scene.rerender(offset(null))
  expect(xOf(scene.character())).toBe(1)
})

test('a weight fades, and what is set through the ref outlives a render', async () => {
  const bone = createRef()
  const held = (weight) => (
    <Sliding clip={still}>
      <Bone ref={bone} name="bone" position={[5, 0, 0]} weight={weight} fade={1} />
    </Sliding>
  )
  const scene = await renderScene(held(0))
  scene.advance(0.1)
  bone.current.position = [9, 0, 0]
  await scene.rerender(held(1))
  scene.advance(0.25)
  expect(xOf(scene.character())).toBeCloseTo(3)
})

test('an unknown bone, or no character, is an error that says so', async () => {
  expectErrors()
  await expect(
    renderScene(
      <Sliding>
        <Bone name="bnoe" />
      </Sliding>,
    ),
  ).rejects.toThrow(/Did you mean "bone"/)
  await expect(renderScene(<Bone name="bone" />)).rejects.toThrow(/<Bone> has no <Skeleton>/)
})

test('an attachment is drawn on its bone in the same frame, changes bones, and leaves', async () => {
  const prop = createRef()
  const carrying = (bone) => (
    <Sliding position-x={100}>
      {bone && (
        <Attach bone={bone} position-x={0.5}>
          <group ref={prop} />
        </Attach>
      )}
    </Sliding>
  )
  const scene = await renderScene(carrying('bone'))
  scene.advance(0.3)
  expect(drawnX(prop.current)).toBeCloseTo(103.5)
  await scene.rerender(carrying('other'))
  scene.advance(0.3)
  expect(drawnX(prop.current)).toBeCloseTo(100.5)
  await scene.rerender(carrying(null))
  expect(scene.character().bone('other').children).toEqual([])
})

test('a live bone is one object, and is current even while the character is hidden', async () => {
  const scene = await renderScene(<Sliding visible={false} scale={2} />)
  const bone = scene.character().bone('bone')
  scene.advance(0.4)
  expect(bone.getWorldPosition(new Vector3()).x).toBeCloseTo(8)
  expect(scene.character().bone('bone')).toBe(bone)
})

test("three's bones are there only on request, and show bones that are set by hand", async () => {
  const posed = (threeBones) => (
    <Sliding threeBones={threeBones}>
      <Bone name="bone" mode="add" position={[1, 0, 0]} />
    </Sliding>
  )
  const scene = await renderScene(posed(false))
  const bones = () => scene.three.scene.getObjectsByProperty('isBone', true)
  expect(bones()).toEqual([])
  await scene.rerender(posed(true))
  scene.advance(0.2)
  expect(drawnX(bones().find(({ name }) => name === 'bone'))).toBeCloseTo(3)
})

test('an outfit follows the bones of the same names, whatever their order, until it is taken off', async () => {
  const outfit = { scene: boneScene(['other', 'bone']) }
  const scene = await renderScene(
    <Sliding>
      <Outfit model={outfit} />
    </Sliding>,
  )
  scene.advance(0.5)
  const rightEdges = () =>
    scene
      .character()
      .vertexPositions()
      .map(([x]) => Math.round(x * 10) / 10)
  expect(rightEdges()).toEqual([5.5, 0.5, 0.5, 5.5])
  await scene.rerender(<Sliding />)
  expect(rightEdges()).toEqual([5.5, 0.5])
})

test('an outfit for another skeleton lists the bones that are missing', async () => {
  expectErrors()
  const outfit = { scene: boneScene(['wing']) }
  await expect(
    renderScene(
      <Sliding>
        <Outfit model={outfit} />
      </Sliding>,
    ),
  ).rejects.toThrow(/lacks: wing/)
})
