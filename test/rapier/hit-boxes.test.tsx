import { useFrame } from '@react-three/fiber'
import { BallCollider, CapsuleCollider, RigidBody } from '@react-three/rapier'
import { createRef } from 'react'
import { Vector3 } from 'three'
import { expect, test, vi } from 'vitest'
import { AnimationTrack, Bone, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { boneOf, HitBoxes, Ragdoll } from 'react-three-sinew/rapier'
import { parseModel } from 'react-three-sinew/three'
import { corpusTest, readCorpus } from '../support/corpus'
import { physicsScene, placeOf } from './scenes'

const WEIGHTLESS = { gravity: [0, 0, 0] }
const boxesOf = ({ world }) => world.colliders.getAll().filter((each) => boneOf(each) && each.isSensor())
const shoot = ({ world, rapier }, from, way) => world.castRay(new rapier.Ray(from, way), 100, true)
const Ball = (props) => (
  <RigidBody name="ball" colliders={false} {...props}>
    <BallCollider args={[0.05]} />
  </RigidBody>
)

test.each([30, 60, 144])(
  'at %d frames a second they are where the bones are drawn, limp or not',
  async (rate) => {
    const carrier = createRef()
    const Mover = () => useFrame((_, delta) => (carrier.current.position.x += 5 * delta))
    let active = false
    const scene = await physicsScene(
      <group ref={carrier} rotation-y={1} scale={1.5}>
        <Skeleton model={mannequin()}>
          <AnimationTrack clip="Run" />
          <HitBoxes />
          <Ragdoll active={() => active} />
        </Skeleton>
        <Mover />
      </group>,
    )
    for (let frame = 0; frame < 16; frame++) {
      active = frame > 8
      scene.advance(1 / rate)
      expect(boxesOf(scene)).toHaveLength(16)
      for (const box of boxesOf(scene))
        expect(placeOf(scene.character(), boneOf(box).bone).distanceTo(box.translation())).toBeLessThan(1e-4)
    }
  },
)

corpusTest.each(['gltf/Soldier.glb', 'gltf/KayKit_Knight.glb', 'avatars/Godette_vrm_v4.vrm'])(
  'a ray names the bone of %s that it meets, at its skin',
  async (file) => {
    const model = await parseModel(readCorpus(file))
    const scene = await physicsScene(<Skeleton model={model} children={<HitBoxes />} />)
    const character = scene.character()
    scene.play(2)
    for (const [from, to] of [
      ['leftLowerLeg', 'leftFoot'],
      ['rightUpperArm', 'rightLowerArm'],
    ]) {
      const middle = placeOf(character, from).lerp(placeOf(character, to), 0.6)
      const hit = shoot(scene, middle.clone().setZ(middle.z + 5), new Vector3(0, 0, -1))
      expect(boneOf(hit.collider)).toEqual({
        character,
        bone: character.rig.names[character.rig.indexOf(from)],
        humanBone: from,
      })
      expect(5 - hit.timeOfImpact).toBeGreaterThan(0.015)
      expect(5 - hit.timeOfImpact).toBeLessThan(0.2)
    }
    expect(boneOf(shoot(scene, new Vector3(9, 1, 0), new Vector3(0, -1, 0)).collider)).toBeUndefined()
  },
)

test("a ball names the bone that it hits, and the floor, the carrier and the character's own bodies don't", async () => {
  const onHit = vi.fn()
  const scene = await physicsScene(
    <>
      <RigidBody type="kinematicPosition" colliders={false}>
        <CapsuleCollider args={[0.5, 0.3]} position={[0, 0.8, 0]} sensor />
        <Skeleton model={mannequin()}>
          <HitBoxes onHit={onHit} />
          <Ragdoll active only="leftHand" collisionGroups={0x00010001} />
        </Skeleton>
      </RigidBody>
      <Ball position={[0, 1.5, 1]} linearVelocity={[0, 0, -3]} collisionGroups={0x00020002} />
    </>,
    WEIGHTLESS,
  )
  scene.play(40)
  expect(onHit).toHaveBeenCalledTimes(1)
  const [[{ bone, humanBone, character, other }]] = onHit.mock.calls
  expect([bone, humanBone, other.rigidBodyObject.name]).toEqual(['Head', 'head', 'ball'])
  expect(character).toBe(scene.character())
})

test('a blade hits as it arrives, and again each time that it is enabled', async () => {
  const [cuts, hand] = [[], new Vector3(3, 1.5, 0)]
  let isLive = true
  const scene = await physicsScene(
    <>
      <Skeleton model={mannequin()} children={<HitBoxes />} />
      <Skeleton model={mannequin()} position-x={3}>
        <Bone name="rightHand" space="world" position={() => hand} rotation={[0, 0, 0]} />
        <HitBoxes
          bones={['rightHand']}
          overrides={{ rightHand: { shape: { radius: 0.02, to: [-1, 0, 0] } } }}
          enabled={() => isLive}
          onHit={({ other }) => cuts.push(boneOf(other.collider).humanBone)}
        />
      </Skeleton>
    </>,
    { timeStep: 'vary' },
  )
  scene.play(3)
  expect(cuts).toEqual([])
  hand.x = 1
  // Rapier finds a new pair in one step, and tests it in the next.
  scene.play(2)
  expect(cuts).toEqual(['head'])
  for (isLive of [true, false, false, true, true, true]) scene.play(1)
  expect(cuts).toEqual(['head', 'head'])
})

test('they grow with their bones, and one that is scaled to nothing is gone', async () => {
  let scale = 1
  const scene = await physicsScene(
    <Skeleton model={mannequin()}>
      <Bone name="head" scale={() => scale} />
      <HitBoxes bones={['head']} />
    </Skeleton>,
  )
  const volumes = [1, 2, 0, 1].map((each) => {
    scale = each
    scene.play(1)
    return boxesOf(scene)[0]?.volume() ?? 0
  })
  volumes.forEach((volume, i) => expect(volume / volumes[0]).toBeCloseTo([1, 8, 0, 1][i], 2))
})

test('solid ones push a ball away', async () => {
  const [ball, onHit] = [createRef(), vi.fn()]
  const scene = await physicsScene(
    <>
      <Skeleton model={mannequin()} children={<HitBoxes sensor={false} onHit={onHit} />} />
      <Ball ref={ball} position={[0, 1.1, 0.5]} />
    </>,
    { ...WEIGHTLESS, timeStep: 'vary' },
  )
  for (let frame = 0; frame < 30; frame++) {
    scene.character().object.position.z += 2 / 60
    scene.play(1)
  }
  expect(ball.current.linvel().z).toBeGreaterThan(1.5)
  expect(onHit).toHaveBeenCalled()
})

test("solid ones push neither the character's ragdoll nor the body that carries it", async () => {
  const carrier = createRef()
  let active = false
  const scene = await physicsScene(
    <RigidBody ref={carrier} colliders={false} position={[0, 2, 0]}>
      <CapsuleCollider args={[0.5, 0.3]} position={[0, 0.8, 0]} />
      <Skeleton model={mannequin()}>
        <HitBoxes sensor={false} />
        <Ragdoll active={() => active} />
      </Skeleton>
    </RigidBody>,
    WEIGHTLESS,
  )
  const head = placeOf(scene.character(), 'head')
  for (active of [false, true, false]) {
    scene.play(10)
    expect(placeOf(scene.character(), 'head').distanceTo(head)).toBeLessThan(0.01)
    expect(boxesOf(scene)).toHaveLength(active ? 16 : 0)
  }
})
