import { AnimationTrack, Batch, Crowd, Part, Skeleton } from 'react-three-sinew'
import { setLogger, Stage } from 'react-three-sinew/three'
import * as THREE from 'three'
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { create } from '@react-three/test-renderer'
import { createRef, StrictMode } from 'react'
import { puppet, simplePuppet } from './figures'
import { drawCalls, expectNear, shadedRoot } from './readers'

let stage
beforeEach(() => void (stage = new Stage()))
afterEach(() => stage.dispose())

/** Sees x from -10 to 10, from z = 20. */
const camera = new THREE.OrthographicCamera(-10, 10, 10, -10, 0, 200).translateZ(20)

function place(crowd, where) {
  for (let i = 0; i < crowd.count; i++) crowd.setMatrixAt(i, new THREE.Matrix4().setPosition(...where(i)))
  return crowd
}

/** The instances that each mesh draws, by name. A level's names have a prime. */
const drawn = (root, through = camera) =>
  Object.fromEntries(
    drawCalls(root, through).map(({ mesh, instances }) => [
      mesh.submesh.level ? `${mesh.submesh.level.source.name}'` : mesh.name,
      instances.sort((a, b) => a - b),
    ]),
  )

describe.each(['posed', 'sampled'])('in a %s crowd', (mode) => {
  test('an instance has the parts that it chooses, for drawing and for rays', () => {
    const parts = { Collar: Uint8Array.of(1, 0, 1), Top: Float32Array.of(1, 1, 0) }
    const crowd = place(stage.spawnCrowd(puppet(), 3, { mode, parts }), (i) => [i * 3, 0, 0])
    crowd
      .bone('Top')
      .add(Object.assign(new THREE.Mesh(new THREE.BoxGeometry(0.1, 0.1, 0.1)), { name: 'Hat' }))
    stage.animate(0)
    expect(drawn(crowd.object)).toEqual({
      Body: [0, 1, 2],
      Collar: [0, 2],
      Head: [0, 1],
      Flag: [0, 1],
      Hat: [0, 1],
    })
    const hits = (x) =>
      new THREE.Raycaster(new THREE.Vector3(x - 0.3, 1.4, 9), new THREE.Vector3(0, 0, -1))
        .intersectObject(crowd.object)
        .map(({ object }) => object.name)
    expect([0, 3].map(hits)).toEqual([['Collar'], []])

    parts.Collar[1] = 1
    crowd.markChanged(1)
    expect(drawn(crowd.object).Collar).toEqual([0, 1, 2])
    crowd.set({ parts: null })
    expect(drawn(crowd.object).Head).toEqual([0, 1, 2])
  })

  test('an instance is drawn at the level for its distance, and is measured and picked in full', () => {
    const levels = [{ model: simplePuppet(), distance: 30 }]
    const parts = { Head: Uint8Array.of(1, 1, 0) }
    const crowd = place(stage.spawnCrowd(puppet(), 3, { mode, parts }), (i) => [0, 0, i * -15])
    const read = () => [
      new THREE.Box3().setFromObject(crowd.object, true),
      new THREE.Raycaster(new THREE.Vector3(0, 0.5, 9), new THREE.Vector3(0, 0, -1)).intersectObject(
        crowd.object,
      ).length,
      crowd.object.clone().getObjectsByProperty('isMesh', true).length,
    ]
    const before = read()
    crowd.set({ levels })
    const near = { Body: [0], Collar: [0], Head: [0], Flag: [0] }
    expect(drawn(crowd.object)).toEqual({ ...near, "Body'": [1, 2], "Head'": [1], "Pennant'": [1, 2] })
    expect(read()).toEqual(before)
    expect(drawn(crowd.object, camera.clone().translateZ(-10))).toMatchObject({ Body: [0, 1], "Body'": [2] })
    crowd.part('Body').visible = false
    expect(drawn(crowd.object)).not.toHaveProperty("Body'")
    crowd.set({ levels: null })
    expect(drawn(crowd.object).Collar).toEqual([0, 1, 2])
  })
})

test('wrong settings are named, and change nothing', () => {
  const warnings = []
  setLogger((message) => warnings.push(message))
  onTestFinished(() => setLogger())
  const crowd = stage.spawnCrowd(puppet(), 3, { parts: { Colar: new Uint8Array(3) } })
  stage.animate(0)
  expect(warnings).toEqual([expect.stringMatching(/"Colar".*Did you mean "Collar"/)])
  expect(() => crowd.set({ count: 4 })).toThrow(/"Colar" in a crowd's "parts" has 3 numbers/)
  expect(() => crowd.set({ parts: { Head: [1, 0, 1] } })).toThrow(/not a typed array/)
  expect(() => crowd.set({ emissives: new Float32Array(3) })).toThrow(/"emissives" has 3 numbers/)
  expect(() => crowd.set({ count: 2, levels: [{ model: puppet() }] })).toThrow(/distance is undefined/)
  expect(crowd.count).toBe(3)
})

test('a sampled crowd draws all that is in view and little else, wherever its instances go', () => {
  // Neighbours in the list stand far apart.
  const xOf = (i) => ((i * 617) % 1000) - 500
  const crowd = place(stage.spawnCrowd(puppet(), 1000, { mode: 'sampled' }), (i) => [xOf(i), 0, -(i % 7)])
  const inView = (x) =>
    Array.from({ length: 1000 }, (_, i) => i).filter((i) => Math.abs(crowd.matrices[i * 16 + 12] - x) <= 10)
  for (const x of [0, 300, 0]) {
    stage.animate(x)
    const { Body } = drawn(crowd.object, camera.clone().translateX(x))
    expect(Body).toEqual(expect.arrayContaining(inView(x)))
    // Two of the eight columns of cells, at most.
    expect(Body.length).toBeLessThanOrEqual(250)
  }
  // Turned about, the crowd has its instances of x = -150 at 300.
  crowd.object.applyMatrix4(new THREE.Matrix4().makeRotationY(Math.PI).setPosition(150, 0, 0))
  stage.animate(0.5)
  expect(drawn(crowd.object, camera.clone().translateX(300)).Body).toEqual(
    expect.arrayContaining(inView(-150)),
  )
  crowd.object.copy(new THREE.Group())
  crowd.setMatrixAt(0, new THREE.Matrix4())
  expect(drawn(crowd.object).Body).toContain(0)
  place(crowd, (i) => [xOf(i * 3 + 1), 0, 0])
  expect(drawn(crowd.object).Body).toEqual(expect.arrayContaining(inView(0)))
  stage.animate(1)
  expect(drawn(crowd.object, camera.clone().translateX(9000))).toEqual({})
})

test('a sampled crowd bakes only the clip that is new, and keeps the others right', () => {
  const crowd = stage.spawnCrowd(puppet(), 1, { mode: 'sampled' })
  const slide = crowd.play('Slide')
  crowd.play('Rise')
  stage.animate(0.5)
  const poses = vi.spyOn(crowd.instances.layout, 'writePose')
  crowd.play('Bend', { weight: 0 })
  stage.animate(0.5)
  // The rest pose, and a second at 60 frames a second with both of its ends.
  expect(poses).toHaveBeenCalledTimes(1 + 61)
  expectNear(shadedRoot(crowd, 0), [0.5, 0.5, 0])
  slide.tracks[0].remove()
  stage.animate(0.7)
  expect(poses).toHaveBeenCalledTimes(1 + 61 + 1)
  expectNear(shadedRoot(crowd, 0), [0, 0.7, 0])
})

test('<Batch> is a group that batches its <Skeleton>s, with their <Part>s', async () => {
  const [model, simple, ref] = [puppet(), simplePuppet(), createRef()]
  const app = (count, distance) => (
    <StrictMode>
      <Batch ref={ref} position-y={1} levels={[{ model: simple, distance }]}>
        {Array.from({ length: count }, (_, i) => (
          <Skeleton key={i} model={model}>
            <AnimationTrack clip="Bend" />
            <Part name="Body" material-color={`hsl(${i * 50}, 100%, 50%)`} material-emissive="red" />
            <Part name="Collar" visible={i > 0} />
          </Skeleton>
        ))}
      </Batch>
    </StrictMode>
  )
  const counts = () =>
    drawCalls(ref.current, camera)
      .map(({ count }) => count)
      .sort()
  const view = await create(app(3, 100))
  expect(ref.current.position.y).toBe(1)
  expect(counts()).toEqual([2, 3, 3, 3])
  await view.update(app(5, 100))
  expect(counts()).toEqual([4, 5, 5, 5])
  await view.update(app(5, 1))
  expect(counts()).toEqual([5, 5, 5])
  await view.unmount()
})

test('<Crowd> takes parts, emissives and levels written inline', async () => {
  const [model, simple, ref] = [puppet(), simplePuppet(), createRef()]
  const [flags, emissives] = [Uint8Array.of(0, 1), new Float32Array(6)]
  const app = (distance) => (
    <Crowd
      ref={ref}
      model={model}
      count={2}
      emissives={emissives}
      parts={{ Head: flags }}
      levels={[{ model: simple, distance }]}
    />
  )
  const view = await create(app(100))
  expect(ref.current.emissives).toBe(emissives)
  expect(drawn(ref.current.object).Head).toEqual([1])
  const { version } = ref.current.instances.layout
  await view.update(app(100))
  expect(ref.current.instances.layout.version).toBe(version)
  await view.update(app(1))
  expect(drawn(ref.current.object)["Head'"]).toEqual([1])
  await view.unmount()
})
