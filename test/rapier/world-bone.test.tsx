import { createRef } from 'react'
import { Euler, Matrix4, Quaternion, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { AnimationTrack, Bone, Crowd, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { renderScene } from 'react-three-sinew/testing'
import { ManualBone, Stage } from 'react-three-sinew/three'
import { placeOf, turnOf } from './scenes'

const turn = (x, y, z) => new Quaternion().setFromEuler(new Euler(x, y, z))
const GOALS = {
  leftHand: [new Vector3(1, 2, 3), turn(1, 2, 0.5)],
  leftUpperArm: [new Vector3(1, 1, 3), turn(-1, 0, 2)],
  hips: [new Vector3(0, 1, 2), turn(0.3, 3, 0)],
}

test.each([[[1, 1, 1]], [[0.01, 0.01, 0.01]], [[-2, 2, 2]]])(
  'world bones are where they are told, children first or not, under a moving parent scaled by %j',
  async (scale) => {
    const parent = createRef()
    const scene = await renderScene(
      <group ref={parent} rotation={[0.4, 1, 0]} scale={scale}>
        <Skeleton model={mannequin()} position-x={2}>
          <AnimationTrack clip="Run" />
          {Object.entries(GOALS).map(([name, [position, rotation]]) => (
            <Bone key={name} name={name} space="world" position={position} rotation={rotation} />
          ))}
        </Skeleton>
      </group>,
    )
    for (let frame = 0; frame < 3; frame++) {
      scene.advance(0.1)
      parent.current.position.z += 1
      for (const [name, [position, rotation]] of Object.entries(GOALS)) {
        const node = scene.character().bone(name)
        expect(node.getWorldPosition(new Vector3()).distanceTo(position)).toBeLessThan(1e-4)
        expect(node.getWorldQuaternion(new Quaternion()).normalize().angleTo(rotation)).toBeLessThan(1e-3)
      }
    }
  },
)

test("a weight goes part of the way, and 'add' moves and turns along the world's axes", () => {
  const character = new Stage().spawn(mannequin())
  character.object.rotation.y = 1
  character.object.scale.setScalar(3)
  const [place, rotation] = [placeOf(character, 'head'), turnOf(character, 'head')]
  const options = { name: 'head', space: 'world', weight: 0.5, position: [2, 0, 0], rotation: [1, 0, 0] }
  const added = new ManualBone(character, { ...options, mode: 'add' })
  expect(placeOf(character, 'head').distanceTo(new Vector3(1, 0, 0).add(place))).toBeLessThan(1e-5)
  expect(turnOf(character, 'head').angleTo(turn(0.5, 0, 0).multiply(rotation))).toBeLessThan(1e-3)
  added.dispose()
  new ManualBone(character, options)
  expect(placeOf(character, 'head').distanceTo(place.lerp(new Vector3(2, 0, 0), 0.5))).toBeLessThan(1e-5)
  expect(turnOf(character, 'head').angleTo(rotation.slerp(turn(1, 0, 0), 0.5))).toBeLessThan(1e-3)
  expect(() => new ManualBone(character, { name: 'head', space: 'global' })).toThrow(/local, world/)
})

test('in a crowd, each instance reaches the same place in the world', async () => {
  const crowd = createRef()
  const places = [new Matrix4().makeTranslation(2, 0, 0), new Matrix4().makeRotationY(1)]
  const scene = await renderScene(
    <Crowd
      ref={crowd}
      model={mannequin()}
      count={2}
      matrices={Float32Array.from(places.flatMap((m) => m.elements))}
    >
      <Bone name="head" space="world" position={[1, 2, 3]} />
    </Crowd>,
  )
  scene.advance(0.1)
  places.forEach((place, i) => {
    const matrix = crowd.current.boneMatrix(i, 'head', new Matrix4()).premultiply(place)
    expect(new Vector3().setFromMatrixPosition(matrix).distanceTo(new Vector3(1, 2, 3))).toBeLessThan(1e-5)
  })
})
