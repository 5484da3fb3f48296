// Features that are tested one by one elsewhere, used together as an app would.
import { createRef, Suspense, use } from 'react'
import {
  AnimationTrack,
  Attach,
  BlendSpace,
  Blink,
  Bone,
  Controller,
  Crowd,
  Layer,
  LookAt,
  PlantFeet,
  RootMotion,
  Skeleton,
  Timeline,
  Transition,
} from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { activeClips, assertPose, bonePosition, renderScene } from 'react-three-sinew/testing'
import { Matrix4, Vector2, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { Model } from '../../src/three/model/model'
import { travelling } from '../../stories/parts/travelling'
import { puppet } from '../crowd/figures'
import { expectNear, rootOf } from '../crowd/readers'

const model = puppet()
const never = new Promise(() => {})
const Waiting = () => use(never)

const Play = ({ clip, ...props }) => (
  <Controller {...props}>
    <AnimationTrack clip={clip} />
  </Controller>
)

/** Renders content under Suspense, beside a character that keeps the time running. */
async function renderSuspensible(content) {
  const tree = (waiting) => (
    <>
      <Suspense>
        {content}
        {waiting && <Waiting />}
      </Suspense>
      <Skeleton model={model} />
    </>
  )
  const scene = await renderScene(tree(false))
  return Object.assign(scene, {
    async suspendFor(seconds) {
      await scene.rerender(tree(true))
      scene.advance(seconds)
      await scene.rerender(tree(false))
    },
  })
}

describe('through Suspense', () => {
  test('a fade under a timeline goes on at the pace of the timeline', async () => {
    const moves = createRef()
    const scene = await renderSuspensible(
      <Timeline speed={0.5}>
        <Skeleton model={model}>
          <Transition ref={moves} to="slide" duration={1}>
            <Play name="slide" clip="Slide" />
            <Play name="rise" clip="Rise" />
          </Transition>
        </Skeleton>
      </Timeline>,
    )
    scene.advance(0.5)
    moves.current.play('rise')
    scene.advance(0.5)
    await scene.suspendFor(0.5)
    scene.advance(0.5)
    expectNear(bonePosition(scene.character(), 'Root'), [0.25, 0.75, 0])
  })

  test('a timeline and a blend space keep what their refs were told', async () => {
    const [timeline, space] = [createRef(), createRef()]
    const scene = await renderSuspensible(
      <Timeline ref={timeline}>
        <Skeleton model={model}>
          <BlendSpace ref={space}>
            <Play at={0} clip="Slide" />
            <Play at={1} clip="Rise" />
          </BlendSpace>
        </Skeleton>
      </Timeline>,
    )
    scene.advance(0.5)
    timeline.current.paused = true
    space.current.value = 1
    await scene.suspendFor(0.25)
    scene.advance(0.25)
    expectNear(bonePosition(scene.character(), 'Root'), [0, 0.5, 0])
  })

  test('a crowd and a rule keep what their refs were told', async () => {
    const [crowd, bone] = [createRef(), createRef()]
    const scene = await renderSuspensible(
      <Crowd ref={crowd} model={model} count={1}>
        <Bone ref={bone} name="Root" position={[4, 0, 0]} />
      </Crowd>,
    )
    crowd.current.count = 2
    bone.current.weight = 0.25
    await scene.suspendFor(0.25)
    expectNear(rootOf(crowd.current, 1), [1, 0, 0])
  })

  test.each(['posed', 'sampled'])('the instances of a %s crowd keep their clips and times', async (mode) => {
    const crowd = createRef()
    const speed = Float32Array.of(1, 1)
    const scene = await renderSuspensible(
      <Crowd ref={crowd} model={model} count={2} mode={mode}>
        <Play clip="Slide" speed={speed} />
      </Crowd>,
    )
    scene.advance(0.5)
    crowd.current.fadeTo(0, 'Rise', { duration: 0 })
    speed[1] = 0
    crowd.current.markChanged()
    scene.advance(0.25)
    await scene.suspendFor(0.25)
    scene.advance(0.25)
    expectNear([...rootOf(crowd.current, 0), ...rootOf(crowd.current, 1)], [0, 0.75, 0, 0.5, 0, 0])
  })
})

test('a new speed leaves a timeline paused that was paused through its ref', async () => {
  const timeline = createRef()
  const tree = (speed) => (
    <Timeline ref={timeline} speed={speed}>
      <Skeleton model={model}>
        <AnimationTrack clip="Slide" />
      </Skeleton>
    </Timeline>
  )
  const scene = await renderScene(tree(1))
  scene.advance(0.5)
  timeline.current.paused = true
  await scene.rerender(tree(2))
  scene.advance(0.5)
  expectNear(bonePosition(scene.character(), 'Root'), [0.5, 0, 0])
})

test('a blend space follows a new vector that starts out equal to the old one', async () => {
  const tree = (value) => (
    <Skeleton model={model}>
      <BlendSpace value={value}>
        <Play at={[0, 0]} clip="Slide" />
        <Play at={[1, 0]} clip="Rise" />
      </BlendSpace>
    </Skeleton>
  )
  const stick = new Vector2()
  const scene = await renderScene(tree(new Vector2()))
  await scene.rerender(tree(stick))
  stick.x = 1
  scene.advance(0.5)
  expect(activeClips(scene.character())).toEqual({ Rise: 1 })
})

test.each([
  ['around it', (crowd, track) => <Timeline speed={0.5}>{crowd(track)}</Timeline>],
  ['around it, with no track', (crowd) => <Timeline speed={0.5}>{crowd(null)}</Timeline>],
  ['inside it', (crowd, track) => crowd(<Timeline speed={0.5}>{track}</Timeline>)],
])("a crowd's fadeTo runs on a timeline %s", async (_, arrange) => {
  const ref = createRef()
  const crowd = (children) => <Crowd ref={ref} model={model} count={1} children={children} />
  const scene = await renderScene(arrange(crowd, <AnimationTrack clip="Slide" />))
  scene.advance(1)
  ref.current.fadeTo(0, 'Rise', { duration: 1 })
  scene.advance(1)
  // Half way through the fade, and 0.5 into the clip.
  expect(rootOf(ref.current, 0)[1]).toBeCloseTo(0.25)
})

describe('a hero who travels, looks and stands on a slope', () => {
  const walk = travelling('Walk', 2)
  const twin = new Model({ scene: mannequin().scene, clips: () => [...mannequin().clips] })
  const ground = (x) => 0.2 * x
  const rules = (
    <>
      <PlantFeet ground={ground} />
      <LookAt target={[1, 2, 5]} />
    </>
  )
  const hero = (name, source, to, motion = <RootMotion />, ref = null) => (
    <Skeleton name={name} model={source}>
      <Attach bone="RightHand">
        <group ref={ref} />
      </Attach>
      <Transition to={to} duration={0.5} mode="inertial">
        <BlendSpace name="move" value={0.25}>
          <Play at={0} clip={walk} />
          <Play at={1} clip="Run" />
        </BlendSpace>
        <Play name="jump" clip="Jump" loop={false} />
      </Transition>
      <Layer mask={{ from: 'RightShoulder' }} weight={0.5}>
        <AnimationTrack clip="Wave" />
      </Layer>
      {motion}
      {rules}
      <Blink />
    </Skeleton>
  )

  test('is posed for where this frame has taken him', async () => {
    const scene = await renderScene(
      <>
        {hero('moved', mannequin(), 'move')}
        {hero('placed', mannequin(), 'move', <RootMotion mode="in-place" />)}
      </>,
    )
    const [moved, placed] = ['moved', 'placed'].map(scene.character)
    scene.advance(1.3, 2)
    placed.object.position.copy(moved.object.position)
    placed.object.quaternion.copy(moved.object.quaternion)
    expect(moved.object.position.length()).toBeGreaterThan(0.5)
    assertPose(moved, placed)
  })

  test('goes on as if nothing had happened when his model is swapped in mid-transition', async () => {
    const prop = createRef()
    const tree = (source, to) => (
      <>
        {hero('kept', mannequin(), to)}
        {hero('swapped', source, to, undefined, prop)}
      </>
    )
    const scene = await renderScene(tree(mannequin(), 'move'))
    scene.advance(0.7, 3)
    await scene.rerender(tree(mannequin(), 'jump'))
    scene.advance(0.2)
    await scene.rerender(tree(twin, 'jump'))
    for (const seconds of [0.1, 2]) {
      scene.advance(seconds)
      const [kept, swapped] = ['kept', 'swapped'].map(scene.character)
      assertPose(swapped, kept)
      expectNear(swapped.object.position, kept.object.position)
      const hand = kept.boneMatrix('RightHand', new Matrix4()).premultiply(kept.object.matrixWorld)
      expectNear(prop.current.getWorldPosition(new Vector3()), hand.elements.slice(12, 15))
    }
  })

  test('stands in a crowd as he does alone, and a new model keeps the props', async () => {
    const ref = createRef()
    const matrices = new Float32Array([0, 1].flatMap((x) => new Matrix4().makeTranslation(x, 0, 0).elements))
    const children = (
      <>
        <AnimationTrack clip="Walk" />
        {rules}
        <Attach bone="Head">
          <mesh name="Hat">
            <coneGeometry />
          </mesh>
        </Attach>
      </>
    )
    const tree = (source) => (
      <>
        <Crowd ref={ref} model={source} count={2} matrices={matrices} children={children} />
        <Skeleton model={mannequin()} position-x={1} children={children} />
      </>
    )
    const scene = await renderScene(tree(mannequin()))
    scene.advance(0.3)
    await scene.rerender(tree(twin))
    scene.advance(0.3)
    for (const bone of ['Head', 'LeftFoot'])
      expectNear(ref.current.boneMatrix(1, bone, []), scene.character().boneMatrix(bone, []))
    expect(ref.current.object.getObjectsByProperty('name', 'Hat')).toHaveLength(1)
  })
})
