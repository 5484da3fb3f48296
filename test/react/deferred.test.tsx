// An app that imports only the base components fetches the rest of the core in the background. Each test starts from
// fresh modules, and says when that code arrives.
import { act } from '@testing-library/react'
import { AnimationClip, Group, Matrix4, Object3D, QuaternionKeyframeTrack, Vector3 } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { expect, onTestFinished, test, vi } from 'vitest'
import { doll } from '../loading/vrm/doll'

const COMPLETE = '../../src/core/complete'

async function baseApp() {
  vi.doUnmock(COMPLETE)
  vi.resetModules()
  const modules = {
    ...(await import('../../src/react/components/animation-track')),
    ...(await import('../../src/react/components/controller')),
    ...(await import('../../src/react/components/skeleton')),
    ...(await import('../../src/testing/test-scene')),
    ...(await import('../../src/kernel/kernel')),
  }
  const { deferred } = await import('../../src/core/deferred')
  // Unbundled, `toModel`'s imports are loaded too. A bundler drops them, and the names that they fill in.
  deferred.humanoidOf = deferred.addModifier = deferred.windows = deferred.snapshots = undefined
  let open
  const gate = new Promise((resolve) => (open = resolve))
  vi.doMock(COMPLETE, async (original) => ((await gate) ? original() : Promise.reject(new Error('offline'))))

  const { setLogger } = await import('../../src/core/logger')
  const warnings = []
  setLogger((message) => warnings.push(message))
  async function settle(arrives) {
    await act(async () => {
      const { arrival } = deferred
      open(arrives)
      await arrival
    })
  }
  return { ...modules, warnings, arrive: () => settle(true), fail: () => settle(false) }
}

// A T-pose that faces +z: name, parent and offset, with the left side mirrored for the right.
const TRUNK = [
  ['Hips', '', 0, 1],
  ['Spine', 'Hips', 0, 0.2],
  ['Head', 'Spine', 0, 0.4],
]
const SIDE = [
  ['UpperArm', 'Spine', 0.2, 0.3],
  ['LowerArm', 'UpperArm', 0.3, 0],
  ['Hand', 'LowerArm', 0.3, 0],
  ['UpperLeg', 'Hips', 0.1, 0],
  ['LowerLeg', 'UpperLeg', 0, -0.5],
  ['Foot', 'LowerLeg', 0, -0.45],
]

/** What `useGLTF` would give. Its one clip raises the left arm a quarter turn in a second. */
function humanoid(prefix, size) {
  const scene = new Group()
  const add = (name, parent, x, y) => {
    const node = Object.assign(new Object3D(), { name: prefix + name })
    node.position.set(x * size, y * size, 0)
    ;(scene.getObjectByName(prefix + parent) ?? scene).add(node)
  }
  for (const joint of TRUNK) add(...joint)
  for (const [side, sign] of Object.entries({ Left: 1, Right: -1 }))
    for (const [name, parent, x, y] of SIDE)
      add(side + name, /Arm|Leg/.test(parent) ? side + parent : parent, sign * x, y)
  const keys = [0, 0, 0, 1, 0, 0, Math.SQRT1_2, Math.SQRT1_2]
  const raise = new QuaternionKeyframeTrack(`${prefix}LeftUpperArm.quaternion`, [0, 1], keys)
  return { scene, animations: [new AnimationClip('Raise', 1, [raise])] }
}

/** How far the left arm is raised, in degrees. */
function armAngle(character, prefix) {
  const [shoulder, hand] = ['LeftUpperArm', 'LeftHand'].map((bone) =>
    new Vector3().setFromMatrixPosition(character.boneMatrix(prefix + bone, new Matrix4())),
  )
  return (Math.atan2(hand.y - shoulder.y, hand.x - shoulder.x) * 180) / Math.PI
}

/** Mounts a dancer for its clip, and then a giant, whose bones have other names, with the tracks made of that. */
async function lendClip({ Skeleton, renderScene }, tracks, giant = humanoid('giant_', 2)) {
  const dancer = <Skeleton key="dancer" model={humanoid('dancer_', 1)} />
  const scene = await renderScene([dancer])
  const clip = scene.character().model.clip('Raise')
  await scene.rerender([
    dancer,
    <Skeleton key="giant" model={giant}>
      {tracks(clip)}
    </Skeleton>,
  ])
  return { scene, clip, giant: scene.character(1) }
}

test("a VRM from three's loader waits for the code, and then has its expressions", async () => {
  const { Skeleton, renderScene, arrive } = await baseApp()
  const gltf = await new GLTFLoader().parseAsync(doll(1).glb().buffer, '')
  const scene = await renderScene(<Skeleton model={gltf} />)
  expect(scene.three.scene.children).toEqual([])
  await arrive()
  await act(() => vi.dynamicImportSettled())
  expect(scene.character().model.poseNames).toContain('happy')
})

test('a character plays on the twin, and goes on in WebAssembly with no jump', async () => {
  const { AnimationTrack, Skeleton, renderScene, kernelInfo, arrive, warnings } = await baseApp()
  const scene = await renderScene(
    <Skeleton model={humanoid('a_', 1)}>
      <AnimationTrack clip="Raise" />
    </Skeleton>,
  )
  const state = () => [kernelInfo().kind, armAngle(scene.character(), 'a_')]
  scene.advance(0.2)
  expect(state()).toEqual(['typescript', expect.closeTo(18, 1)])
  await arrive()
  expect(state()).toEqual(['webassembly', expect.closeTo(18, 1)])
  scene.advance(0.3)
  expect(state()).toEqual(['webassembly', expect.closeTo(45, 1)])
  expect(warnings).toEqual([])
})

test("another humanoid's clip is retargeted on arrival, with its clock and no warning", async () => {
  const app = await baseApp()
  const { AnimationTrack, Controller } = app
  const heard = []
  const { scene, giant } = await lendClip(app, (clip) => (
    <Controller onEvent={({ name }) => heard.push(name)}>
      <AnimationTrack clip={clip} markers={[{ name: 'half', time: 0.4 }]} />
    </Controller>
  ))
  scene.advance(0.2)
  expect(armAngle(giant, 'giant_')).toBe(0)
  await app.arrive()
  expect(armAngle(giant, 'giant_')).toBeCloseTo(18, 1)
  scene.advance(0.3)
  expect(armAngle(giant, 'giant_')).toBeCloseTo(45, 1)
  expect([heard, app.warnings]).toEqual([['start', 'half'], []])
  await scene.unmount()
})

test('tracks that were played through a ref keep their order and handles, and a stopped one stays away', async () => {
  const app = await baseApp()
  const { scene, giant, clip } = await lendClip(app, () => null)
  const [lent, own] = [giant.play(clip), giant.play('Raise', { weight: 0 })]
  giant.play(clip).stop()
  await app.arrive()
  scene.advance(0.5)
  expect(giant.tracks.map(({ controller }) => [lent, own].indexOf(controller))).toEqual([0, 1])
  expect(armAngle(giant, 'giant_')).toBeCloseTo(45, 1)
  lent.stop()
  expect(armAngle(giant, 'giant_')).toBe(0)
})

test('a track that names a bone by its part in a humanoid waits for the names', async () => {
  const { AnimationTrack, Skeleton, renderScene, arrive } = await baseApp()
  const scene = await renderScene(
    <Skeleton model={humanoid('a_', 1)}>
      <AnimationTrack
        target="leftUpperArm"
        property="rotation"
        times={[0, 1]}
        values={[
          [0, 0, 0],
          [0, 0, Math.PI / 2],
        ]}
      />
    </Skeleton>,
  )
  scene.advance(0.2)
  await arrive()
  scene.advance(0.3)
  expect(armAngle(scene.character(), 'a_')).toBeCloseTo(45, 1)
})

test.each(['arrive', 'fail'])('a bone that it lacks is refused once the names %s', async (outcome) => {
  const app = await baseApp()
  const { AnimationTrack, Skeleton } = app
  const quiet = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => quiet.mockRestore())
  await app.renderScene(
    <Skeleton model={humanoid('a_', 1)}>
      <AnimationTrack target="tail" property="scale" times={[0]} values={[[1, 1, 1]]} />
    </Skeleton>,
  )
  await expect(app[outcome]()).rejects.toThrow(/no bone "tail"/)
})

test('a clip that turns out not to fit gives a warning, and no unhandled rejection', async () => {
  const app = await baseApp()
  const box = { scene: new Group().add(Object.assign(new Object3D(), { name: 'lid' })) }
  await lendClip(app, (clip) => <app.AnimationTrack clip={clip} retarget />, box)
  await app.arrive()
  expect(app.warnings).toEqual([
    expect.stringMatching(/no target/),
    expect.stringMatching(/can't be retargeted/),
  ])
})

test('channels that have no target even then are warned of on arrival', async () => {
  const app = await baseApp()
  await lendClip(app, (clip) => <app.AnimationTrack clip={clip} retarget={false} />)
  await app.arrive()
  expect(app.warnings).toEqual([expect.stringMatching(/no target.*dancer_LeftUpperArm/)])
})

test('if the code never arrives, it says so and the twin plays on', async () => {
  const { AnimationTrack, Skeleton, renderScene, kernelInfo, fail, warnings } = await baseApp()
  const scene = await renderScene(
    <Skeleton model={humanoid('a_', 1)}>
      <AnimationTrack clip="Raise" />
    </Skeleton>,
  )
  await fail()
  scene.advance(0.5)
  expect([kernelInfo().kind, armAngle(scene.character(), 'a_')]).toEqual([
    'typescript',
    expect.closeTo(45, 1),
  ])
  expect(warnings).toEqual([expect.stringMatching(/Some code did not load/)])
})

test('a modifier that is added before the code arrives runs from then on, unless it has been removed', async () => {
  const { Skeleton, renderScene, arrive } = await baseApp()
  const scene = await renderScene(<Skeleton model={humanoid('a_', 1)} />)
  const character = scene.character()
  const raise = (y) => ({ apply: (pose) => pose.setPosition('hips', { x: 0, y, z: 0 }) })
  const remove = character.addModifier(raise(2))
  character.addModifier(raise(3))()
  await arrive()
  expect(character.boneMatrix('a_Hips', [])[13]).toBe(2)
  remove()
  expect(character.boneMatrix('a_Hips', [])[13]).toBe(1)
})

test('a window opens once its code is there, and a snapshot before then says what it lacks', async () => {
  const { Skeleton, Controller, AnimationTrack, renderScene, arrive } = await baseApp()
  const types = []
  const scene = await renderScene(
    <Skeleton model={humanoid('', 1)}>
      <Controller onEvent={({ type }) => types.push(type)}>
        <AnimationTrack clip="Raise" markers={[{ name: 'blade', time: 0, duration: 0.5 }]} />
      </Controller>
    </Skeleton>,
  )
  scene.advance(0.1, 2)
  expect(() => scene.character().snapshot()).toThrow(/not loaded yet/)
  await arrive()
  scene.advance(0.6, 6)
  expect([types, scene.character().snapshot().version]).toEqual([['start', 'enter', 'exit'], 1])
})
