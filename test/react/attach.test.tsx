import { createRef } from 'react'
import { Group, Matrix4, Quaternion, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { AnimationTrack, Attach, Bone, Crowd, Skeleton } from 'react-three-sinew'
import { renderScene } from 'react-three-sinew/testing'
import { toModel } from 'react-three-sinew/three'
import { boneScene } from '../support/one-bone'

const QUARTER = new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), Math.PI / 2)

/** In centimetres under a node that makes metres of them: a bone 1.5 m up, turned a quarter about z. */
function centimetreModel() {
  const armature = Object.assign(boneScene(), { name: 'armature' })
  const bone = armature.getObjectByName('bone')
  armature.scale.setScalar(0.01)
  bone.position.y = 150
  bone.quaternion.copy(QUARTER)
  return toModel({ scene: new Group().add(armature) })
}
const model = centimetreModel()

function expectMatrix(actual, position, scale) {
  const expected = new Matrix4().compose(new Vector3(...position), QUARTER, new Vector3().setScalar(scale))
  expect(actual.elements).toEqual(expected.elements.map((each) => expect.closeTo(each, 4)))
}

test("a prop can leave out its bone's scale, however that moves, and keeps the character's", async () => {
  const prop = createRef()
  const hero = (inheritScale) => (
    <Skeleton model={model} position-x={5} scale={2}>
      <AnimationTrack
        target="bone"
        property="scale"
        times={[0, 1]}
        values={[
          [1, 1, 1],
          [3, 5, 7],
        ]}
      />
      <Attach bone="bone" inheritScale={inheritScale} position-x={0.1}>
        <group ref={prop} />
      </Attach>
    </Skeleton>
  )
  const scene = await renderScene(hero(true))
  scene.advance(0)
  expectMatrix(prop.current.matrixWorld, [5, 3.002, 0], 0.02)
  await scene.rerender(hero(false))
  for (const seconds of [0, 0.5]) {
    scene.advance(seconds)
    expectMatrix(prop.current.matrixWorld, [5, 3.2, 0], 2)
  }
  await scene.rerender(hero(true))
  expect(scene.character().bone('bone').children).toEqual([prop.current.parent])
  scene.setTime(0)
  expectMatrix(prop.current.matrixWorld, [5, 3.002, 0], 0.02)
})

test('a bone that is scaled to nothing takes its prop with it', async () => {
  const prop = createRef()
  const scene = await renderScene(
    <Skeleton model={model}>
      <Bone name="bone" scale={[0, 0, 0]} />
      <Attach bone="bone" inheritScale={false} ref={prop} />
    </Skeleton>,
  )
  scene.advance(0)
  expectMatrix(prop.current.matrixWorld, [0, 1.5, 0], 0)
})

test.each(['posed', 'sampled'])("a %s crowd's prop leaves out the bone's scale", async (mode) => {
  const scene = await renderScene(
    <Crowd model={model} count={1} mode={mode} name="herd">
      <Attach bone="bone" inheritScale={false} position-x={2}>
        <mesh>
          <boxGeometry args={[0.5, 0.5, 0.5]} />
        </mesh>
      </Attach>
    </Crowd>,
  )
  scene.advance(0)
  // The bone's x is the world's y, so the half-metre box is centred 3.5 m up.
  const { raycaster } = scene.three
  raycaster.set(new Vector3(0.2, 3.7, 10), new Vector3(0, 0, -1))
  const [hit] = raycaster.intersectObject(scene.three.scene.getObjectByName('herd'))
  expect(hit.point.z).toBeCloseTo(0.25, 3)
})
