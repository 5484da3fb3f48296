// An edit or a read between frames reaches one animator, and must leave all the others as they are.
import fc from 'fast-check'
import { Object3D } from 'three'
import { expect, test } from 'vitest'
import { kernelInfo, Layer, Stage } from 'react-three-sinew/three'
import { between } from '../kernel/arbitraries'
import { boneModel, ramp, slideClip, xOf } from '../support/one-bone'
import { clipOf, keyed } from './scenes'

const model = boneModel()
const sway = slideClip([3, -4, 9])
const drift = clipOf(keyed(undefined, 'position', [0, 0, 0, 1, 2, 3, 5, 5, 5], [0, 0.4, 1]))

/** A character and an object that play on a stage, with what a renderer would see of them. */
function cast(stage, i) {
  const character = stage.spawn(model)
  const object = new Object3D()
  const { skeleton } = character.object.children[0]
  const controllers = [
    character.play(ramp, { weight: 0.5, offset: i / 7, fade: 0.25 }),
    character.play(sway, { weight: 0.25, speed: 1.5 }),
    stage.animatorOf(object).play(drift, { offset: i / 7 }),
  ]
  function seen() {
    character.object.updateMatrixWorld()
    if (character.object.visible) skeleton.update()
    return [character.object.visible && skeleton.boneTexture.image.data[12], ...object.position]
  }
  return { stage, character, object, controllers, seen }
}

const actions = {
  weight: (_, controller, value) => void (controller.weight = value),
  speed: (_, controller, value) => void (controller.speed = 4 * value - 2),
  time: (_, controller, value) => void (controller.time = value),
  loop: (_, controller, value) => void (controller.loop = value < 0.5 || 'pingpong'),
  pause: (_, controller) => void (controller.paused = !controller.paused),
  until: ({ stage }, controller, value) => controller.setActiveInterval(-9, stage.time + 9 * value - 1),
  stop: (_, controller) => controller.stop(),
  layer: ({ character }, _, weight) => void character.play(sway, { layer: new Layer({ weight }) }),
  hide: ({ character }) => void (character.object.visible = !character.object.visible),
  move: ({ object }, _, value) => void (object.position.y = value),
  pose: ({ character }) => character.pose(),
  read: ({ character }, controller) => [xOf(character), controller.time, controller.influence],
  vertices: ({ character }) => character.vertexPositions()[0][0],
  handle: ({ character }) => character.bone('bone').matrix.elements[12],
  bounds: ({ character }) => character.object.children[0].boundingBox.min.x,
}

test('on a busy stage, everything looks and reads as it does on a stage of its own', () => {
  const bytes = kernelInfo().bytesInUse
  const action = fc.tuple(fc.constantFrom(...Object.keys(actions)), fc.nat(39), fc.nat(2), between(0, 1))
  const step = fc.oneof(fc.constant(0), between(-0.1, 0.3), between(0, 0.1))
  const frames = fc.array(fc.tuple(step, fc.array(action, { maxLength: 3 })), {
    minLength: 70,
    maxLength: 90,
  })
  fc.assert(
    fc.property(fc.noBias(frames), (frames) => {
      const busy = new Stage()
      const pairs = Array.from({ length: 40 }, (_, i) => [cast(busy, i), cast(new Stage(), i)])
      const stages = [busy, ...pairs.map(([, alone]) => alone.stage)]
      const history = pairs.map(() => [])
      let time = 0
      for (const [step, list] of frames) {
        time += step
        for (const stage of stages) stage.animate(time)
        pairs.forEach((pair, who) => {
          const [together, alone] = pair.map((each) => each.seen().join())
          if (together !== alone) expect(together, `at ${time}, after ${history[who]}`).toBe(alone)
        })
        for (const [name, who, which, value] of list) {
          history[who].push(`${name} ${which} at ${time}`)
          const [a, b] = pairs[who].map((each) => actions[name](each, each.controllers[which], value))
          expect(a, history[who].join()).toEqual(b)
        }
      }
      for (const stage of stages) stage.dispose()
    }),
    { seed: 13, numRuns: 8, endOnFailure: true },
  )
  expect(kernelInfo().bytesInUse).toBe(bytes)
})
