// A stage with many animators must pose each of them as a quiet one does.
import fc from 'fast-check'
import { Group, Object3D, PointLight, Scene, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { mannequin } from 'react-three-sinew/mannequin'
import { BlendSpace, Clip, kernelInfo, Layer, LookAt, Reach, Stage } from 'react-three-sinew/three'
import { boneModel, ramp, xOf } from '../support/one-bone'

/** A stage with enough on it to count as busy. */
function busyStage() {
  const stage = new Stage()
  for (let i = 0; i < 70; i++) stage.animatorOf(new Object3D())
  return stage
}

const play = (stage, times) => times.forEach((time) => stage.animate(time))

function walker(stage) {
  const character = stage.spawn(mannequin())
  const controllers = [
    character.play('Walk', { weight: 0.6, offset: 0.2 }),
    character.play('Run', { weight: 0.3, fade: 0.2 }),
  ]
  const { skeleton } = character.object.getObjectByName('Body')
  return { stage, character, controllers, palette: () => [...skeleton.boneMatrices] }
}

test('a character gives the same bits on a busy stage as on a quiet one, whatever is done to it', () => {
  const amount = fc.double({ min: 0, max: 2, noNaN: true })
  const actions = {
    wait: () => {},
    weight: ({ controllers }, value) => (controllers[1].weight = value),
    speed: ({ controllers }, value) => (controllers[0].speed = value - 1),
    position: ({ controllers }, value) => controllers[0].setPosition(value),
    interval: ({ controllers, stage }, value) =>
      controllers[1].setActiveInterval(0, Math.max(0, stage.time) + 3 * value),
    once: ({ controllers }, value) => (controllers[0].loop = value > 1),
    hide: ({ character }, value) => (character.object.visible = value > 1),
    wave: ({ character }, value) => character.play('Wave', { weight: value }),
    back: ({ stage }, value) => stage.seek(stage.time - value),
  }
  const steps = fc.array(fc.tuple(fc.constantFrom(...Object.keys(actions)), amount), {
    minLength: 1,
    maxLength: 6,
  })
  fc.assert(
    fc.property(steps, (list) => {
      const [quiet, busy] = [walker(new Stage()), walker(busyStage())]
      for (const [action, value] of list) {
        for (const each of [quiet, busy]) {
          actions[action](each, value)
          for (let frame = 0; frame < 70; frame++) each.stage.animate(each.stage.time + 1 / 60)
        }
        expect(busy.palette()).toEqual(quiet.palette())
      }
      expect(busy.character.boneMatrix('Head', [])).toEqual(quiet.character.boneMatrix('Head', []))
      for (const { stage } of [quiet, busy]) stage.dispose()
    }),
    { seed: 11, numRuns: 60 },
  )
})

function directed(stage) {
  const { character, controllers, palette } = walker(stage)
  const scene = new Scene().add(character.object)
  const gait = new BlendSpace({
    value: 0.3,
    fade: 0.1,
    points: controllers.map((controller, at) => ({ at, controller })),
  })
  const layer = new Layer({ mask: { from: 'Spine1' }, weight: 0.7, fade: 0.1 })
  const target = new Vector3(0.3, 1, 0.3)
  character.play('Wave', { layer })
  new LookAt(character, { target })
  const reach = new Reach(character, { bone: 'LeftHand', target, fade: 0.1 })
  return { stage, scene, character, controllers, gait, layer, reach, target, palette }
}

test('so does one with a blend space, a masked layer, a look and a reach', () => {
  const actions = {
    value: ({ gait }, value) => (gait.value = value),
    pace: ({ gait }, value) => gait.set({ speed: value + 0.1, weight: value }),
    stride: ({ controllers }, value) => (controllers[1].speed = value + 0.1),
    layer: ({ layer }, value) => (layer.weight = value),
    reach: ({ reach }, value) => (reach.weight = value),
    leave: ({ gait, controllers }) => gait.remove(controllers[0]),
    hide: ({ character }, value) => (character.object.visible = value > 0.3),
    back: ({ stage }, value) => stage.seek(stage.time - 2 * value),
  }
  const step = fc.tuple(fc.constantFrom(...Object.keys(actions)), fc.integer({ min: 0, max: 10 }))
  fc.assert(
    fc.property(fc.array(step, { minLength: 1, maxLength: 5 }), (list) => {
      const [quiet, busy] = [directed(new Stage()), directed(busyStage())]
      for (const [action, tenths] of list) {
        for (const each of [quiet, busy]) actions[action](each, tenths / 10)
        for (let frame = 0; frame < 80; frame++) {
          for (const { stage, scene, target, character } of [quiet, busy]) {
            stage.animate(stage.time + 1 / 60)
            // As a program does in `useFrame`: after the frame, and before drawing.
            target.y = 1 + 0.2 * Math.sin(frame)
            character.object.position.x = 0.1 * Math.cos(frame)
            scene.updateMatrixWorld()
          }
          if (frame % 20 === 2 || frame === 79) expect(busy.palette()).toEqual(quiet.palette())
        }
      }
      for (const { stage } of [quiet, busy]) stage.dispose()
    }),
    { seed: 12, numRuns: 30 },
  )
})

test('so does any stack of masked layers, whichever hide each other', () => {
  const clips = mannequin().clips.filter(({ name }) => ['Walk', 'Wave', 'Jump'].includes(name))
  const partial = new Clip({ channels: clips[0].channels.filter((_, i) => i % 3 === 0), rig: clips[0].rig })
  const layer = fc.record({
    clip: fc.constantFrom(...clips, partial),
    influence: fc.constantFrom(1, 1, 0.6, 2),
    weight: fc.constantFrom(1, 1, 1, 0.5),
    mask: fc.constantFrom(
      undefined,
      { from: 'Spine1' },
      { except: 'LeftArm' },
      { from: 'Spine', feather: 2 },
    ),
  })
  fc.assert(
    fc.property(fc.array(layer, { minLength: 1, maxLength: 2 }), (layers) => {
      const [quiet, busy] = [new Stage(), busyStage()].map((stage) => {
        const { character, palette } = walker(stage)
        for (const { clip, influence, ...shape } of layers)
          character.play(clip, { weight: influence, layer: new Layer(shape) })
        play(stage, [0.1, 0.2, 0.3, 0.4, 0.5, 0.6])
        const result = { palette: palette() }
        stage.dispose()
        return result
      })
      expect(busy).toEqual({ palette: quiet.palette })
    }),
    { seed: 13, numRuns: 150 },
  )
})

test('characters that come and go leave the others their own poses, and free their memory', () => {
  const before = kernelInfo().bytesInUse
  const stage = new Stage()
  const model = boneModel()
  const characters = Array.from({ length: 200 }, () => stage.spawn(model))
  characters.forEach((character, i) => character.play(ramp, { offset: i / 400 }))
  play(stage, [0.1, 0.15, 0.2])
  characters.forEach((character, i) => i % 3 === 0 && character.dispose())
  stage.animate(0.25)
  characters.forEach(({ object }, i) => {
    if (i % 3 === 0) return
    expect(object.children[0].skeleton.boneTexture.image.data[12]).toBeCloseTo(2.5 + i / 40, 5)
  })
  expect(xOf(characters[100])).toBeCloseTo(5, 5)
  stage.dispose()
  expect(kernelInfo().bytesInUse).toBe(before)
})

test('what is added under a character on a busy stage follows it', () => {
  const stage = busyStage()
  const character = stage.spawn(boneModel())
  const scene = new Scene().add(character.object)
  character.play(ramp)
  for (const parent of [character.object, character.object.children[0]]) {
    for (let frame = 0; frame < 70; frame++) stage.animate(stage.time + 0.01)
    const added = new Group()
    parent.add(added)
    character.object.position.x += 3
    scene.updateMatrixWorld()
    expect(added.matrixWorld.elements[12]).toBe(character.object.position.x)
    added.removeFromParent()
  }
})

test('a property on a busy stage follows its keys, and returns to the value that the program last gave it', () => {
  const stage = busyStage()
  const light = new PointLight()
  const sequence = { times: [0, 1, 3], values: [0, 10, 30] }
  const track = stage.animatorOf(light).addTrack({ property: 'intensity', sequence })
  play(stage, [0.1, 0.2])
  for (const time of [0.3, 0.4, 1.5, 2.5, 0.75, 3.5]) {
    stage.animate(time)
    expect(light.intensity).toBeCloseTo(10 * (time % 3), 10)
  }
  track.controller.weight = 0.5
  stage.animate(1)
  expect(light.intensity).toBeCloseTo(0.5 * 10 + 0.5 * 1)

  track.controller.weight = 1
  for (let frame = 0; frame < 70; frame++) stage.animate(frame / 60)
  light.intensity = 7
  play(stage, [1.5, 1.6])
  track.remove()
  expect(light.intensity).toBe(7)
})

test("a target's getter that throws costs other characters nothing", () => {
  const [quiet, busy] = [new Stage(), busyStage()].map((stage) => {
    const [sound, broken] = [directed(stage), directed(stage)]
    let fails = false
    broken.reach.target = () => {
      if (fails) throw new Error('mine')
      return broken.target
    }
    for (let frame = 1; frame <= 80; frame++) {
      stage.animate(frame / 60)
      for (const { scene } of [sound, broken]) scene.updateMatrixWorld()
    }
    stage.animate(1.5)
    fails = true
    sound.scene.updateMatrixWorld()
    const palette = sound.palette()
    expect(() => stage.animate(1.6)).toThrow('mine')
    return { palette }
  })
  expect(busy).toEqual({ palette: quiet.palette })
})
