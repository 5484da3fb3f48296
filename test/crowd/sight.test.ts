import { Stage } from 'react-three-sinew/three'
import {
  BatchedMesh,
  Box3,
  BoxGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  PerspectiveCamera,
  Raycaster,
  Vector3,
} from 'three'
import { describe, expect, test } from 'vitest'
import { boneModel, ramp } from '../support/one-bone'
import { puppet } from './figures'
import { draw, drawnRoot, expectNear, rootOf } from './readers'

const model = puppet()
const cameraAt = (x) => new PerspectiveCamera(50, 1, 0.1, 1000).translateX(x).translateZ(10)

function setUp(points, options = {}) {
  const stage = new Stage()
  const crowd = stage.spawnCrowd(model, points.length, options)
  points.forEach(([x, z = 0], i) => crowd.setMatrixAt(i, new Matrix4().makeTranslation(x, 0, z)))
  const frame = (time, ...cameras) => {
    stage.animate(time)
    draw(crowd.object, ...cameras)
  }
  return { stage, crowd, frame, drawn: () => points.map((_, i) => drawnRoot(crowd, i)) }
}

test('an instance out of view is neither posed nor drawn, yet reads are exact and it returns with no lag', () => {
  const { crowd, frame, drawn } = setUp([[0], [100], [200]])
  crowd.play('Slide')
  frame(0.25, cameraAt(0))
  frame(0.5, cameraAt(0))
  expectNear(drawn(), [0.5, 0.25, 0.25])
  expect(crowd.meshes[0].geometry.instanceCount).toBe(1)
  expectNear(rootOf(crowd, 1), [0.5, 0, 0])
  frame(0.75, cameraAt(0), cameraAt(200))
  expectNear(drawn(), [0.75, 0.25, 0.75])
  expect(crowd.meshes[0].geometry.instanceCount).toBe(2)
})

test("culling follows the crowd's own transform, and can be turned off", () => {
  const { crowd, frame, drawn } = setUp([[0], [100]])
  crowd.play('Slide')
  crowd.object.position.x = -100
  frame(0.25, cameraAt(0))
  frame(0.5, cameraAt(0))
  expectNear(drawn(), [0.25, 0.5])
  crowd.meshes[0].frustumCulled = false
  frame(0.75, cameraAt(0))
  expectNear(drawn(), [0.75, 0.75])
})

test('only the rows of instances that changed are uploaded, and nothing when none did', () => {
  const { crowd, frame } = setUp(Array.from({ length: 400 }, () => [0]))
  const time = new Float32Array(400)
  crowd.play('Slide', { time })
  frame(0, cameraAt(0))
  const textures = crowd.instances.textures.map(({ value }) => value)
  const versions = () => textures.map(({ version }) => version)
  const before = versions()
  frame(1, cameraAt(0))
  expect(versions()).toEqual(before)
  textures[0].clearUpdateRanges()
  time[0] = 1
  frame(2, cameraAt(0))
  expect(versions()).toEqual([before[0] + 1, ...before.slice(1)])
  expect(textures[0].updateRanges).toEqual([{ start: 0, count: textures[0].image.width * 4 }])
})

test('a frame of a sampled crowd reads no array and uploads the clocks alone', () => {
  const { crowd, frame } = setUp([[0], [1]], { mode: 'sampled' })
  const offset = new Float32Array(2)
  crowd.play('Slide', { offset })
  frame(0, cameraAt(0))
  const versions = () => crowd.instances.textures.map(({ value }) => value.version)
  const before = versions()
  offset[1] = 1
  frame(0.5, cameraAt(0))
  expect(versions()).toEqual([...before.slice(0, 3), before[3] + 1])
  expectNear(rootOf(crowd, 1), [0.5, 0, 0])
  crowd.markChanged(1)
  expectNear(rootOf(crowd, 1), [1.5, 0, 0])
})

describe('beyond fullRateDistance', () => {
  const DEPTHS = [0, -40, -40, -40, -900]
  /** How many of them show the current pose in each of 24 frames, and in how many frames each does. */
  function tally(frame, drawn) {
    frame(0, cameraAt(0))
    const fresh = Array.from({ length: 24 }, (_, i) => {
      frame((i + 1) / 32, cameraAt(0))
      return drawn().map((x) => Number(Math.abs(x - (i + 1) / 32) < 1e-5))
    })
    expect(DEPTHS.map((_, i) => fresh.filter((row) => row[i]).length)).toEqual([24, 8, 8, 8, 3])
    expect(fresh.map((row) => row[1] + row[2] + row[3])).toEqual(Array(24).fill(1))
  }

  test('instances take turns, reads stay exact, and all come to rest', () => {
    const { crowd, frame, drawn } = setUp(
      DEPTHS.map((z) => [0, z]),
      { fullRateDistance: 20 },
    )
    crowd.play('Slide', { loop: false })
    tally(frame, drawn)
    expectNear(
      DEPTHS.map((_, i) => rootOf(crowd, i)[0]),
      Array(5).fill(0.75),
    )
    frame(3, cameraAt(0))
    expectNear(drawn(), Array(5).fill(2))
  })

  test('single characters do the same', () => {
    const stage = new Stage()
    const singles = DEPTHS.map(() => stage.spawn(model, { fullRateDistance: 20 }))
    const scene = new Group().add(...singles.map(({ object }, i) => object.translateZ(DEPTHS[i])))
    for (const single of singles) single.play('Slide', { loop: false })
    const frame = (time, camera) => {
      stage.animate(time)
      draw(scene, camera)
    }
    const drawn = () =>
      singles.map(({ object }) => object.getObjectByName('Body').skeleton.boneTexture.image.data[12])
    tally(frame, drawn)
    expectNear(
      singles.map((single) => single.boneMatrix('Root', [])[12]),
      Array(5).fill(0.75),
    )
    for (const single of singles) expectNear(single.vertexPositions()[2], singles[0].vertexPositions()[2])
    frame(3, cameraAt(0))
    expectNear(drawn(), Array(5).fill(2))
    expect(() => (singles[0].fullRateDistance = 0)).toThrow(/fullRateDistance is 0/)
  })
})

describe.each(['posed', 'sampled'])('picking a %s crowd', (mode) => {
  const hits = (crowd, x, y) =>
    new Raycaster(new Vector3(x, y, 10), new Vector3(0, 0, -1))
      .intersectObject(crowd.object)
      .map((hit) => `${hit.object.name} ${hit.instanceId}`)

  test('hits the posed meshes and props, and names the instance', () => {
    const { stage, crowd } = setUp([[0], [10]], { mode })
    crowd.play('Slide', { time: new Float32Array([0, 1.5]) })
    crowd.bone('Top').add(Object.assign(new Mesh(new BoxGeometry()).translateY(3), { name: 'Hat' }))
    stage.animate(0)
    expect([hits(crowd, 0.02, 0.3), hits(crowd, 10.02, 0.3), hits(crowd, 11.52, 0.3)]).toEqual([
      ['Body 0'],
      [],
      ['Body 1'],
    ])
    expect(hits(crowd, 11.6, 4.2)).toEqual(['Hat 1'])
    expect(new Box3().setFromObject(crowd.object).containsPoint(new Vector3(12, 4.5, 0))).toBe(true)
    crowd.bone('Top').clear()
    stage.animate(0)
    expect(hits(crowd, 11.6, 4.2)).toEqual([])
  })

  test('misses a part that the clip hides on that instance', () => {
    const { stage, crowd } = setUp([[0], [10]], { mode })
    crowd.play('Sway', { time: new Float32Array([0.5, 1.5]) })
    stage.animate(0)
    expect([hits(crowd, 0.5, 1.01), hits(crowd, 10.5, 1.01)]).toEqual([['Flag 0'], []])
  })
})

test('among many plain characters, a crowd keeps moving and a distant character keeps its pace', () => {
  const stage = new Stage()
  const plain = boneModel()
  const singles = Array.from({ length: 100 }, () => stage.spawn(plain))
  const crowd = stage.spawnCrowd(plain, 2)
  for (const each of [...singles, crowd]) each.play(ramp)
  const far = singles[0].object.translateZ(-500)
  const poses = new Set()
  for (let frame = 1; frame <= 60; frame++) {
    if (frame === 20) singles[0].fullRateDistance = 20
    stage.animate(frame / 64)
    draw(far, cameraAt(0))
    if (frame > 28) poses.add(far.children[0].skeleton.boneTexture.image.data[12])
  }
  expect(crowd.instances.records.value.image.data[9]).toBeCloseTo(600 / 64)
  expect(poses.size).toBeLessThanOrEqual(5)
  expect(poses.size).toBeGreaterThanOrEqual(4)
})

test('a prop is hidden, and missed by rays, on the instances whose clip hides its bone', () => {
  const stage = new Stage()
  const matrices = new Float32Array([0, 5].flatMap((x) => new Matrix4().makeTranslation(x, 0, 0).elements))
  const crowd = stage.spawnCrowd(model, 2, { matrices })
  crowd.bone('Flag').add(new Mesh(new BoxGeometry()))
  crowd.play('Sway', { time: Float32Array.of(0.5, 1.5) })
  stage.animate(0)
  crowd.object.updateMatrixWorld()
  const prop = crowd.meshes.at(-1)
  const { records, layout } = crowd.instances
  const alphas = [0, 1].map((i) => records.value.image.data[i * layout.texels * 4 + prop.submesh.valuesAt])
  expect(alphas).toEqual([1, 0])
  const hits = [0.5, 5.5].map((x) => {
    const ray = new Raycaster(new Vector3(x, 1.1, 9), new Vector3(0, 0, -1))
    return ray.intersectObject(prop).length > 0
  })
  expect(hits).toEqual([true, false])
})

test('of the props on a bone, only plain meshes are drawn', () => {
  const { stage, crowd } = setUp([[0]])
  stage.animate(0)
  const sources = () => crowd.meshes.map(({ submesh }) => submesh.source)
  const own = sources()
  const box = new BoxGeometry()
  const [plain, batched] = [new Mesh(box), new BatchedMesh(1, 24, 36)]
  batched.addInstance(batched.addGeometry(box))
  crowd.bone('Top').add(batched, new InstancedMesh(box, undefined, 2), plain)
  stage.animate(0)
  expect(sources()).toEqual([...own, plain])
})

test('keys on the whole of a sampled crowd can hide it, and say that they cannot fade it', () => {
  const stage = new Stage()
  const crowd = stage.spawnCrowd(model, 1, { mode: 'sampled' })
  const sequence = { times: [0, 1, 2], values: [1, 0, 0] }
  crowd.addTrack({ property: 'visible', sequence })
  const shown = [0.5, 1.5, 2.5].map((time) => (stage.animate(time), crowd.object.visible))
  expect(shown).toEqual([true, false, true])
  expect(() => crowd.addTrack({ property: 'alpha', sequence })).toThrow(/alpha.*"sampled"/)
})

test('each instance has its own morph weights', () => {
  const { stage, crowd } = setUp([[0], [10]])
  crowd.blendPoses({ wide: new Float32Array([0, 1]) })
  stage.animate(0)
  const widthAt = (x) =>
    2 *
    (5 -
      new Raycaster(new Vector3(x - 5, 1.8001, 0.0001), new Vector3(1, 0, 0)).intersectObject(crowd.object)[0]
        .distance)
  expect([widthAt(0), widthAt(10)]).toEqual([expect.closeTo(0.5, 2), expect.closeTo(1, 2)])
})

test("it leaves the model's materials alone, and follows later changes to them", () => {
  const own = puppet()
  const source = own.scene.getObjectByName('Body').material
  const before = { ...source }
  const crowd = new Stage().spawnCrowd(own, 1)
  const { material } = crowd.object.getObjectByName('Body')
  material.metalness = 1
  material.needsUpdate = true
  expect({ ...source }).toEqual(before)
  const { version } = material
  Object.assign(source, { roughness: 0.125, needsUpdate: true })
  expect([material.roughness, material.version]).toEqual([0.125, version + 1])
})
