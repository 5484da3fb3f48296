import { CapsuleCollider, CuboidCollider, RigidBody } from '@react-three/rapier'
import { createRef } from 'react'
import { Vector3 } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { AnimationTrack, Controller, Crowd, Skeleton, Transition } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { boneOf, HitBoxes, Ragdoll } from 'react-three-sinew/rapier'
import { renderScene } from 'react-three-sinew/testing'
import { Rig } from 'react-three-sinew/three'
import { FRAME, furthest, PARTS, physicsScene, placeOf, placesOf, turnOf } from './scenes'

const WEIGHTLESS = { gravity: [0, 0, 0] }
const Figure = ({ clip = undefined, at = [0, 0, 0], ...props }) => (
  <Skeleton model={mannequin()} position={at}>
    {clip && <AnimationTrack clip={clip} />}
    <Ragdoll {...props} />
  </Skeleton>
)
const Twin = ({ clip }) => (
  <Skeleton model={mannequin()}>
    <AnimationTrack clip={clip} />
  </Skeleton>
)

/** A chain of bones 0.5 long that sticks out along X. It has no skin, and is no humanoid. */
const chain = new Rig({
  bones: ['a', 'b', 'c', 'tip'].map((name, i) => ({
    name,
    parent: i - 1,
    position: i ? [0.5, 0, 0] : [0, 3, 0],
  })),
})

function momentumOf({ bodies }) {
  return bodies.getAll().reduce((sum, body) => sum.addScaledVector(body.linvel(), body.mass()), new Vector3())
}

function expectErrors() {
  const spy = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => spy.mockRestore())
}

test.each([
  [30, 1 / 60],
  [60, 1 / 60],
  [144, 1 / 60],
  [50, 'vary'],
])('at %d frames a second, with steps of %s, it goes on at the speed that it had', async (rate, timeStep) => {
  let active = false
  const scene = await physicsScene(<Figure at={[0, 3, 0]} active={() => active} />, {
    ...WEIGHTLESS,
    timeStep,
  })
  const character = scene.character()
  const places = []
  for (let frame = 0; frame < 30; frame++) {
    active = frame >= 5
    if (scene.world.bodies.len() === 0) character.object.position.x += 3 / rate
    scene.advance(1 / rate)
    places.push(placeOf(character, 'hips').x)
  }
  expect(momentumOf(scene.world).distanceTo(new Vector3(70 * 3, 0, 0))).toBeLessThan(1)
  const speeds = places.slice(1).map((x, i) => (x - places[i]) * rate)
  // One frame may wait for a step, as the interpolation of `<Physics>` itself does.
  expect(speeds.filter((speed) => Math.abs(speed - 3) > 0.1).length).toBeLessThanOrEqual(2)
  expect(speeds.every((speed) => speed > -0.1 && speed < 3.1)).toBe(true)
})

test('neither a teleport nor a cut, as it goes limp, throws it', async () => {
  const scene = await physicsScene(<Figure at={[0, 3, 0]} />, WEIGHTLESS)
  const pose = () => placesOf(scene.character()).map((place) => place.sub(scene.character().object.position))
  scene.play(3)
  const drawn = pose()
  await scene.show(<Figure at={[0, 3, 0]} clip="GetUpBack" active />)
  scene.play(1)
  expect(furthest(pose(), drawn)).toBeLessThan(0.01)

  await scene.show(<Figure key="other" at={[0, 3, 0]} />)
  scene.play(3)
  await scene.show(<Figure key="other" at={[20, 3, 0]} active />)
  scene.play(2)
  expect(furthest(pose(), drawn)).toBeLessThan(0.02)
})

test('an impulse that is given before React sets `active` is its momentum, and an old one is dropped', async () => {
  const ref = createRef()
  const figure = (active) => <Figure ref={ref} at={[0, 3, 0]} active={active} mass={50} />
  const scene = await physicsScene(figure(false), WEIGHTLESS)
  ref.current.applyImpulse('head', [0, 500, 0])
  scene.play(20)
  ref.current.applyImpulse('leftHand', [0, 0, -10])
  scene.play(2)
  await scene.show(figure(true))
  scene.advance(1.5 * FRAME)
  expect(momentumOf(scene.world).distanceTo(new Vector3(0, 0, -10))).toBeLessThan(0.05)
  expect(ref.current.body('leftHand').linvel().z).toBeLessThan(-1)
  expect(scene.world.bodies.getAll().reduce((sum, body) => sum + body.mass(), 0)).toBeCloseTo(50, 3)
  expect(boneOf(ref.current.body('neck').collider(0))).toMatchObject({ bone: 'Spine1', humanBone: 'chest' })
})

test('an impulse at a point turns a body by its moment', async () => {
  const ref = createRef()
  const scene = await physicsScene(
    <Skeleton rig={chain}>
      <Ragdoll ref={ref} active bones={['a']} mass={2} />
    </Skeleton>,
    WEIGHTLESS,
  )
  ref.current.applyImpulse('a', [0, 0.1, 0], [0.5, 3, 0])
  scene.play(1)
  const body = ref.current.body('a')
  expect(body.linvel().y).toBeCloseTo(0.05, 4)
  expect(body.angvel().z * body.principalInertia().z).toBeCloseTo(0.1 * 0.25, 4)
})

test('another rig takes a list of bones, and sags to the limits that it is given', async () => {
  const ref = createRef()
  const overrides = { b: { limits: { bend: [-0.1, 0.3] }, mass: 4 }, c: { limits: { bend: [0, 0.5] } } }
  const scene = await physicsScene(
    <Skeleton rig={chain} scale={2} rotation-y={1}>
      <Ragdoll ref={ref} active bones={['c', 'a', 'b']} only="b" overrides={overrides} mass={12} />
    </Skeleton>,
  )
  scene.play(120)
  const [b, c, tip] = placesOf(scene.character(), ['b', 'c', 'tip'])
  expect(b.y).toBeCloseTo(6, 5)
  expect(Math.asin(b.y - c.y)).toBeCloseTo(0.3, 2)
  expect(Math.asin(c.y - tip.y)).toBeCloseTo(0.8, 2)
  expect(ref.current.body('b').mass()).toBeCloseTo(4, 4)
})

test.each([
  ['leftUpperLeg', 'leftLowerLeg', [0, 5, 10], 1.8],
  ['rightUpperLeg', 'rightLowerLeg', [0, 0, -10], -0.35],
  ['leftLowerLeg', 'leftFoot', [0, 0, 10], 0],
  ['rightLowerLeg', 'rightFoot', [0, 10, -5], -2.4],
])(
  '%s, down to %s, is pulled by %j to the limit that the manual gives',
  async (bone, end, gravity, angle) => {
    const hinge = { [bone]: { limits: { side: [0, 0], twist: [0, 0] } } }
    const scene = await physicsScene(
      <Figure active bones={['hips', bone]} only={bone} overrides={hinge} collisionGroups={0} />,
      { gravity },
    )
    const forwards = () => {
      const [from, to] = placesOf(scene.character(), [bone, end])
      return Math.atan2(to.z - from.z, from.y - to.y)
    }
    scene.play(120)
    expect(Math.abs(forwards() - angle)).toBeLessThan(0.03)
  },
)

test('a limp arm hangs from a body that walks on, and comes along when that is teleported', async () => {
  const scene = await physicsScene(
    <>
      <Figure clip="Wave" active only="rightUpperArm" />
      <Twin clip="Wave" />
    </>,
  )
  const [limp, twin] = [scene.character(0), scene.character(1)]
  const others = PARTS.filter((part) => !/^right(LowerArm|Hand)/.test(part))
  for (const x of [0, 30]) {
    limp.object.position.x = twin.object.position.x = x
    scene.play(x ? 5 : 70)
    expect(furthest(placesOf(limp, others), placesOf(twin, others))).toBeLessThan(1e-4)
    expect(placeOf(limp, 'rightHand').y).toBeLessThan(placeOf(limp, 'rightUpperArm').y - 0.25)
    expect(placeOf(twin, 'rightHand').y).toBeGreaterThan(placeOf(twin, 'rightUpperArm').y)
  }
})

test.each([{ pin: 0.8 }, { pin: 0.4, only: 'spine' }])(
  'with %j it walks with the animation, gives way to a blow and recovers',
  async (props) => {
    const ref = createRef()
    const scene = await physicsScene(
      <>
        <Figure ref={ref} clip="Walk" active {...props} />
        <Twin clip="Walk" />
      </>,
    )
    const gap = (bones) => furthest(placesOf(scene.character(0), bones), placesOf(scene.character(1), bones))
    scene.play(45)
    expect(gap(['hips', 'head'])).toBeLessThan(0.03)
    ref.current.applyImpulse('head', [0, 0, -150])
    scene.play(4)
    expect(gap(['head'])).toBeGreaterThan(0.05)
    scene.play(45)
    expect(gap(['hips', 'head'])).toBeLessThan(0.03)
  },
)

test.each([
  [0, 0.5, Math.PI],
  [1, 0, 0.15],
])(
  'with a drive of %d, an arm is between %d and %d radians from its animation',
  async (drive, least, most) => {
    const scene = await physicsScene(
      <>
        <Figure clip="Wave" active only="rightUpperArm" drive={drive} />
        <Twin clip="Wave" />
      </>,
    )
    scene.play(60)
    const angle = turnOf(scene.character(0), 'rightLowerArm').angleTo(
      turnOf(scene.character(1), 'rightLowerArm'),
    )
    expect(angle).toBeGreaterThan(least)
    expect(angle).toBeLessThan(most)
  },
)

test('it passes between a flinch, a fall and the animation at any moment without a jump', async () => {
  const scene = await physicsScene(<Figure clip="Idle" />)
  const changes = [
    { only: 'spine' },
    {},
    { active: false },
    {},
    { only: 'head' },
    { active: false },
    { only: 'spine' },
  ]
  scene.play(2)
  let before = placesOf(scene.character())
  for (const change of changes) {
    await scene.show(<Figure clip="Idle" active {...change} />)
    for (let frame = 0; frame < 8; frame++) {
      scene.play(1)
      const last = before
      expect(furthest((before = placesOf(scene.character())), last), JSON.stringify(change)).toBeLessThan(
        0.06,
      )
    }
  }
})

test.each([
  [true, 'GetUpBack'],
  [false, 'GetUpFront'],
])('dropped with faceUp %s, it gets up on the ground below, the way that it lies', async (faceUp, clip) => {
  const [ref, onGetUp] = [createRef(), vi.fn()]
  const figure = (active) => (
    <>
      <CuboidCollider args={[5, 0.25, 5]} position={[0, 0.25, 0]} />
      <group position={[1, 1, 0]} rotation-y={2} scale={1.2}>
        <Skeleton model={mannequin()}>
          <Transition to={active ? 'lie' : 'rise'}>
            <Controller name="lie" speed={0}>
              <AnimationTrack clip={clip} />
            </Controller>
            <Controller name="rise" speed={0}>
              <AnimationTrack clip={clip} />
            </Controller>
          </Transition>
          <Ragdoll ref={ref} active={active} onGetUp={onGetUp} />
        </Skeleton>
      </group>
    </>
  )
  const scene = await physicsScene(figure(true))
  const character = scene.character()
  scene.play(1)
  for (const part of ['head', 'chest']) ref.current.applyImpulse(part, [20, 0, 20])
  scene.play(90)
  const along = () => placeOf(character, 'head').sub(placeOf(character, 'hips')).setY(0)
  const lying = along()
  await scene.show(figure(false))
  scene.play(30)
  expect(onGetUp.mock.calls[0][0].faceUp).toBe(faceUp)
  expect(character.object.getWorldPosition(new Vector3()).y).toBeCloseTo(0.5, 3)
  expect(character.object.rotation.y).not.toBeCloseTo(0, 1)
  expect(along().angleTo(lying)).toBeLessThan(0.3)
})

test('it falls through the capsule that carries it, and with move={false} says where that belongs', async () => {
  const [capsule, ref] = [createRef(), createRef()]
  const place = ({ position, quaternion }) => {
    capsule.current.setTranslation(position, true)
    capsule.current.setRotation(quaternion, true)
  }
  const figure = (active) => (
    <RigidBody ref={capsule} type="kinematicPosition" colliders={false}>
      <CapsuleCollider args={[0.5, 0.35]} position={[0, 0.85, 0]} />
      <Figure ref={ref} clip="Idle" active={active} move={false} onGetUp={place} />
    </RigidBody>
  )
  const scene = await physicsScene(figure(true))
  const character = scene.character()
  scene.play(6)
  expect(placeOf(character, 'hips').setY(0).length()).toBeLessThan(0.03)
  ref.current.applyImpulse('chest', [150, 0, 0])
  scene.play(90)
  const lying = placesOf(character)
  await scene.show(figure(false))
  scene.play(2)
  expect(furthest(placesOf(character), lying)).toBeLessThan(0.04)
  scene.play(25)
  expect(character.object.position.length()).toBe(0)
  expect(placeOf(character, 'hips').sub(lying[0]).setY(0).length()).toBeLessThan(0.03)
})

test('a body that is spun lies another way, and a fade of 0 is a cut to there', async () => {
  const ref = createRef()
  const figure = (active) => <Figure ref={ref} at={[0, 5, 0]} active={active} fade={0} />
  const scene = await physicsScene(figure(true), WEIGHTLESS)
  const character = scene.character()
  scene.advance(1.5 * FRAME)
  for (const body of scene.world.bodies.getAll()) {
    body.setAngvel({ x: 0, y: 1, z: 0 }, true)
    body.setLinvel(new Vector3(0, 1, 0).cross(body.worldCom()).setY(0.5), true)
  }
  scene.play(60)
  await scene.show(figure(false))
  scene.play(1)
  expect(Math.abs(character.object.rotation.y - 1)).toBeLessThan(0.15)
  // With no ground in reach, it stays at the height that it has come to.
  expect(Math.abs(character.object.position.y - 5.5)).toBeLessThan(0.03)
})

test.each([{}, { only: 'leftUpperArm' }, { only: 'spine', pin: 0.5 }])(
  'with %j every body sleeps once nothing moves, and wakes when the animation or a blow moves it',
  async (props) => {
    const ref = createRef()
    const figure = (speed) => (
      <Skeleton model={mannequin()}>
        <Controller speed={speed}>
          <AnimationTrack clip="Walk" />
        </Controller>
        <Ragdoll ref={ref} active {...props} />
        <HitBoxes />
      </Skeleton>
    )
    const scene = await physicsScene(figure(0))
    const hand = () => placeOf(scene.character(), 'leftHand')
    const awake = () => scene.world.bodies.getAll().filter((body) => !body.isSleeping()).length
    scene.play(10)
    for (let frames = 0; frames < 420 && awake() > 0; frames += 10) scene.play(10)
    expect(awake()).toBe(0)
    const before = hand()
    if (props.only) await scene.show(figure(1))
    else ref.current.applyImpulse('leftHand', [0, 30, 0])
    scene.play(12)
    expect(hand().distanceTo(before)).toBeGreaterThan(0.02)
    expect(ref.current.isAtRest).toBe(false)
  },
)

test('100 mounts leave no body, collider or joint behind', async () => {
  const scene = await physicsScene(null)
  const { world } = scene
  const counts = () => [world.bodies.len(), world.colliders.len(), world.impulseJoints.len()]
  for (let mount = 0; mount < 100; mount++) {
    await scene.show(
      <Skeleton key={mount} model={mannequin()}>
        <Ragdoll active />
        <HitBoxes />
      </Skeleton>,
    )
    scene.advance(1.5 * FRAME)
    expect(world.bodies.len()).toBe(32)
  }
  await scene.show(null)
  expect(counts()).toEqual([0, 1, 0])
})

test.each([
  [{ only: 'lftHand' }, /no bone "lftHand"/],
  [{ only: 'leftToes' }, /no body at or below "leftToes"/],
  [{ bones: [] }, /List at least one bone/],
  [{ mass: 0 }, /mass is 0/],
  [{ drive: NaN }, /drive is NaN/],
  [{ overrides: { neck: { mass: 1 } } }, /"neck" has an override but no body/],
  [{ overrides: { head: { limits: { bend: [30, 90] } } } }, /bend of "Head" is \[30,90\].*radians/],
  [{ overrides: { head: { shape: { radius: -1 } } } }, /radius of "Head" is -1/],
])('%j is an error that says why', async (props, message) => {
  expectErrors()
  await expect(physicsScene(<Figure {...props} />)).rejects.toThrow(message)
})

test('it says what it needs: a <Physics>, a <Skeleton>, and a humanoid or a list', async () => {
  expectErrors()
  await expect(renderScene(<Figure />)).rejects.toThrow(/no <Physics> above/)
  const inCrowd = <Crowd model={mannequin()} count={2} mode="posed" children={<Ragdoll />} />
  await expect(physicsScene(inCrowd)).rejects.toThrow(/<Batch>/)
  await expect(physicsScene(<Skeleton rig={chain} children={<Ragdoll />} />)).rejects.toThrow(
    /not a humanoid/,
  )
})

test('a bad impulse is refused, and the ragdoll goes on', async () => {
  const ref = createRef()
  const scene = await physicsScene(<Figure ref={ref} active />)
  expect(() => ref.current.applyImpulse('head', [0, NaN, 0])).toThrow(/3 finite numbers/)
  expect(() => ref.current.applyImpulse('hed', [0, 1, 0])).toThrow(/no bone "hed"/)
  scene.play(5)
  expect(placeOf(scene.character(), 'head').y).toBeGreaterThan(1)
})
