import { Box3, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { mannequin } from '../../src/mannequin'
import { meshNamed, playing } from './posed'

test('every call gives the same model, which has no warnings', () => {
  expect(mannequin()).toBe(mannequin())
  expect(mannequin().warnings).toEqual([])
})

test('it is 1.75 m tall and stands on the ground', () => {
  const box = new Box3().setFromArray(playing().body())
  expect(box.min.y).toBeCloseTo(0, 5)
  expect(box.max.y).toBeCloseTo(1.75, 1)
  expect(box.min.x).toBeCloseTo(-box.max.x, 5)
})

test('it rests in a T-pose, facing +Z with its left at +X', () => {
  const { bone } = playing()
  for (const [side, x] of [
    ['Left', 1],
    ['Right', -1],
  ] as const) {
    expect(
      bone(`${side}Hand`)
        .sub(bone(`${side}Arm`))
        .normalize().x,
    ).toBeCloseTo(x)
    expect(
      bone(`${side}Foot`)
        .sub(bone(`${side}UpLeg`))
        .normalize().y,
    ).toBeCloseTo(-1)
    expect(
      bone(`${side}Toe_End`)
        .sub(bone(`${side}ToeBase`))
        .normalize().z,
    ).toBeCloseTo(1)
  }
})

test("its bones hang together as Mixamo's do", () => {
  const { rig } = mannequin()
  const chains = ['Left', 'Right'].flatMap((side) => [
    `Hips Spine Spine1 Spine2 Neck Head ${side}Eye`,
    `Spine2 ${side}Shoulder ${side}Arm ${side}ForeArm ${side}Hand`,
    `Hips ${side}UpLeg ${side}Leg ${side}Foot ${side}ToeBase ${side}Toe_End`,
  ])
  for (const chain of [...chains, 'Head HeadTop_End']) {
    const bones = chain.split(' ').map((name) => rig.indexOf(name))
    expect(
      bones.slice(1).map((bone) => rig.parents[bone]),
      chain,
    ).toEqual(bones.slice(0, -1))
  }
})

test('what swings comes after the body and the meshes, and no clip moves it', () => {
  const { rig, clips } = mannequin()
  const loose = rig.names.filter((name) => /Bobble|Cord/.test(name))
  expect(rig.names.slice(-10)).toEqual(['Body', 'Face', ...loose])
  expect(clips.flatMap(({ channels }) => channels).filter(({ target }) => loose.includes(target))).toEqual([])
})

test('it is light enough for a crowd: under 6,000 vertices, one material, and morph targets on the face alone', () => {
  const [body, face] = [meshNamed('Body'), meshNamed('Face')]
  expect(body.geometry.attributes.position.count + face.geometry.attributes.position.count).toBeLessThan(6000)
  expect(face.material).toBe(body.material)
  expect(body.geometry.morphAttributes).toEqual({})
})

test.each(['Body', 'Face'])('each vertex of %s has a unit normal, and weights that add up to 1', (name) => {
  const { normal, skinWeight: weights } = meshNamed(name).geometry.attributes
  for (let i = 0; i < normal.count; i++) {
    expect(new Vector3().fromBufferAttribute(normal, i).length()).toBeCloseTo(1, 5)
    expect(weights.getX(i) + weights.getY(i) + weights.getZ(i) + weights.getW(i)).toBeCloseTo(1, 5)
  }
})

test.each([
  ['Spine', 'Spine1'],
  ['Neck', 'Head'],
  ['LeftShoulder', 'LeftArm'],
  ['RightArm', 'RightForeArm'],
  ['Hips', 'LeftUpLeg'],
  ['RightUpLeg', 'RightLeg'],
])('the skin blends from %s to %s', (...pair) => {
  const { geometry, skeleton } = meshNamed('Body')
  const { skinIndex, skinWeight } = geometry.attributes
  const weightOf = (vertex: number, bone: string) =>
    [0, 1, 2, 3]
      .filter((slot) => skeleton.bones[skinIndex.getComponent(vertex, slot)].name === bone)
      .reduce((sum, slot) => sum + skinWeight.getComponent(vertex, slot), 0)
  const vertices = Array.from({ length: skinIndex.count }, (_, i) => i)
  expect(vertices.filter((i) => pair.every((bone) => weightOf(i, bone) > 0.1)).length).toBeGreaterThan(10)
})
