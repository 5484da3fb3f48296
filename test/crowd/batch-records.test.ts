import { Batch, Stage } from 'react-three-sinew/three'
import * as THREE from 'three'
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest'
import { MOST_TEXELS, Records } from '../../src/three/batch/records'
import { rope } from './figures'
import { drawCalls, shadedVertex } from './readers'

let stage
beforeEach(() => void (stage = new Stage()))
afterEach(() => stage.dispose())

/** Looks at a point on the x axis from 20 away. */
const cameraAt = (x) => new THREE.PerspectiveCamera(50, 1, 1, 1e7).translateX(x).translateZ(20)

function cast(xs, links = 2) {
  const [batch, model] = [new Batch(), rope(links)]
  const characters = xs.map((x) => {
    const character = stage.spawn(model)
    batch.add(character.object.translateX(x))
    return character
  })
  return { batch, characters, draw: (camera = cameraAt(0)) => drawCalls(batch, camera)[0] }
}

/** A rope's first vertex is straight in front of its origin. */
const drawnX = (call, instance) => shadedVertex(call, instance, 0).x
const textureOf = ({ mesh }) => mesh.shading.uniforms.crowdRecords.value

test('characters near the camera keep their precision, wherever the first one stands', () => {
  const { characters, draw } = cast([1e6, 0.03])
  characters[0].object.position.z = -5e6
  const camera = cameraAt(0)
  expect(draw(camera).count).toBe(2)
  expect(drawnX(draw(camera), 1)).toBeCloseTo(0.03, 5)
  // The very frame of a cut is right.
  characters[1].object.position.x = 3e6 + 0.03
  camera.position.x = 3e6
  expect(drawnX(draw(camera), 1)).toBeCloseTo(3e6 + 0.03, 5)
})

test('a canvas that draws on demand gets one more frame if the first was measured from afar', () => {
  const { characters, draw } = cast([1e6, 0])
  const { clock } = characters[0].director
  const camera = cameraAt(0)
  const wakes = [0, 1].map((time) => (stage.animate(time), draw(camera), clock.wasEdited))
  expect(wakes).toEqual([true, false])
})

test('of two cameras that take turns the first stays precise, and the second is once it is alone', () => {
  const { draw } = cast([0.03, 1e6 + 0.03])
  const [first, second] = [cameraAt(0), cameraAt(1e6)]
  for (let frame = 0; frame < 3; frame++) {
    expect(drawnX(draw(first), 0)).toBeCloseTo(0.03, 5)
    draw(second)
  }
  draw(second)
  expect(drawnX(draw(second), 0)).toBeCloseTo(1e6 + 0.03, 5)
})

/** Enough that one character's rows are few of the texture's. All but the last play. */
function mostlyMoving() {
  const { characters, draw } = cast(Array(200).fill(0), 20)
  const controllers = characters.slice(0, -1).map((character) => character.play('Sway'))
  let time = 0
  const frame = () => (stage.animate((time += 0.01)), draw())
  for (let i = 0; i < 3; i++) frame()
  return { characters, controllers, frame }
}

test('while most characters move, a change of place or colour is uploaded for moving and still ones', () => {
  const { characters, frame } = mostlyMoving()
  for (const i of [70, 199]) {
    characters[i].object.position.x = i / 100
    const [mesh] = characters[i].object.children
    mesh.material = mesh.material.clone()
    mesh.material.color.setRGB(0.25, 0.5, 0.75)
  }
  const call = frame()
  const { data } = textureOf(call).image
  for (const i of [70, 199]) {
    const at = call.instances[i] * 4
    expect([...data.subarray(at + 9, at + 15)]).toEqual([Math.fround(i / 100), 0, 0, 0.25, 0.5, 0.75])
  }
})

test('the rows of the one character that goes on moving are uploaded, with its place', () => {
  const { characters, controllers, frame } = mostlyMoving()
  for (const [i, controller] of controllers.entries()) if (i !== 70) controller.speed = 0
  frame()
  const texture = textureOf(frame())
  texture.clearUpdateRanges()
  characters[70].object.position.x = 1
  const at = frame().instances[70] * 4
  expect(texture.updateRanges.some(({ start, count }) => start <= at + 9 && at + 9 < start + count)).toBe(
    true,
  )
  // Its palette and its place each lie in one row, or across two.
  expect(texture.updateRanges.length).toBeLessThanOrEqual(4)
})

test('nothing is uploaded once characters that were moving stand still', () => {
  const { controllers, frame } = mostlyMoving()
  for (const controller of controllers) controller.speed = 0
  const texture = textureOf(frame())
  const { version } = texture
  frame()
  frame()
  expect(texture.version).toBe(version)
})

test('a nearly full texture gives out what room it has, and then refuses', () => {
  const records = new Records(() => {})
  onTestFinished(() => records.texture.dispose())
  // The identity matrix takes the first 3 texels.
  expect(records.claim(MOST_TEXELS - 3 - 12)).toBe(3)
  expect([1, 2, 3].map(() => records.claim(6, 64))).toEqual([MOST_TEXELS - 12, MOST_TEXELS - 6, -1])
  // A character with no skin needs no room.
  expect([records.claim(0), records.claim(1)]).toEqual([MOST_TEXELS, -1])
  records.release(MOST_TEXELS - 12, 6)
  expect(records.claim(6, 64)).toBe(MOST_TEXELS - 12)
  const { width, height } = records.texture.value.image
  expect(Math.max(width, height)).toBeLessThanOrEqual(2048)
})
