// Runs in a project that has three and Sinew installed, and nothing else.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { exportGLB, record } from 'react-three-sinew/export'
import { mannequin } from 'react-three-sinew/mannequin'
import { parseModel, SinewError, Stage, toModel } from 'react-three-sinew/three'
import { AnimationClip, Group, Matrix4, VectorKeyframeTrack } from 'three'

await assert.rejects(import('react'), { code: 'ERR_MODULE_NOT_FOUND' })

function assertClose(actual, expected) {
  const isClose = expected.every((value, i) => Math.abs(value - actual[i]) < 1e-3)
  assert.ok(isClose, `${[...actual]} is not ${expected}`)
}

const stage = new Stage()
const half = Math.SQRT1_2

// The sail has corners at the origin, +x and +y, and turns a quarter about z in a second.
for (const name of ['sail.gltf', 'sail.x']) {
  const model = await parseModel(new Uint8Array(readFileSync(name)), { name, resolve: async () => undefined })
  assert.deepEqual([model.clips[0].name, model.clips[0].duration], ['Turn', 1])

  const sail = stage.spawn(model)
  const turn = sail.play('Turn', { weight: 1, speed: 1, loop: true, start: 0, offset: 0 })
  const fleet = stage.spawnCrowd(model, 2)
  fleet.play('Turn', { start: 0, offset: Float32Array.of(0, -0.5) })
  stage.animate(0.5)
  assertClose(sail.vertexPositions()[0], [0, 0, 0, half, half, 0, -half, half, 0])
  assertClose(fleet.boneMatrix(0, 'Sail', new Matrix4()).elements, [half, half, 0])
  assertClose(fleet.boneMatrix(1, 'Sail', new Matrix4()).elements, [1, 0, 0])

  const copy = stage.spawn(await parseModel(await exportGLB(model, { clips: [record(sail)] })))
  copy.play('recording', { start: 0 })
  assertClose(copy.vertexPositions()[0], [0, 0, 0, half, half, 0, -half, half, 0])

  turn.weight = 0
  assertClose(sail.boneMatrix('Sail', new Matrix4()).elements, [1, 0, 0])
  assert.throws(() => sail.play('Trun'), SinewError)
  turn.stop()
  sail.dispose()
}

const scene = new Group().add(Object.assign(new Group(), { name: 'Lift' }))
const rise = new AnimationClip('Rise', 2, [
  new VectorKeyframeTrack('Lift.position', [0, 2], [0, 0, 0, 0, 4, 0]),
])
const lift = stage.spawn(toModel({ scene, animations: [rise] }))
lift.play('Rise', { start: 0 })
assertClose(lift.boneMatrix('Lift', new Matrix4()).elements.slice(12), [0, 1, 0])

const figure = stage.spawn(mannequin())
const heights = figure.vertexPositions().flatMap((mesh) => [...mesh].filter((_, i) => i % 3 === 1))
assert.ok(Math.abs(heights.reduce((a, b) => Math.max(a, b)) - 1.75) < 0.02, 'The mannequin is 1.75 m tall.')
