import { Scene, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { Layer, wear } from 'react-three-sinew/three'
import { boneModel, boneScene, ramp, slide, xOf } from '../support/one-bone'
import { clipOf, firstVertex, groupOf, keyed, spawn, triangle } from './scenes'

const armed = () => boneScene(['body', 'sword'])
const figure = () => groupOf('root', groupOf('arm', groupOf('hand', triangle('glove'))), triangle('body'))

test('visibility is stepped, reaches all below its node, and returns when the track goes', () => {
  const { stage, character, part } = spawn(figure())
  const controller = character.play(clipOf(keyed('arm', 'visible', [1, 0, 0], [0, 1, 2])))
  const shown = (time) => (stage.animate(time), [part('glove').visible, part('body').visible])
  expect([shown(0.99), shown(1)]).toEqual([
    [true, true],
    [false, true],
  ])
  controller.stop()
  expect(shown(1)).toEqual([true, true])
})

test('alpha multiplies down the hierarchy and with an animated opacity, and hides at 0', () => {
  const { stage, character, part } = spawn(figure())
  const fade = character.play(clipOf(keyed('arm', 'alpha', [1, 0], [0, 1]), keyed('hand', 'alpha', [0.5])), {
    loop: false,
  })
  character.play(clipOf(keyed('glove', 'material.opacity', [0.5])))
  for (const time of [0.25, 0.5, 0.5]) stage.animate(time)
  expect(part('glove').material).toMatchObject({ opacity: 0.125, transparent: true })
  expect(part('body').material).toMatchObject({ opacity: 1, transparent: false })
  stage.animate(1)
  expect(part('glove').visible).toBe(false)
  fade.stop()
  stage.animate(1)
  expect(part('glove')).toMatchObject({ visible: true, material: { opacity: 0.5, transparent: false } })
})

describe.each(['visible', 'alpha'])('%s', (property) => {
  const sheathed = clipOf(slide('body', [0]), slide('sword', [-1000]), keyed('swordBox', property, [0]))
  const drawn = clipOf(slide('body', [10]), slide('sword', [2]), keyed('swordBox', property, [1]))

  const mixes = {
    'two controllers': (character, share) => {
      character.play(sheathed, { weight: 1 - share })
      character.play(drawn, { weight: share })
    },
    'a layer that shows it': (character, share) => {
      character.play(sheathed)
      character.play(drawn, { layer: new Layer({ weight: share }) })
    },
    'a layer that hides it': (character, share) => {
      character.play(drawn)
      character.play(sheathed, { layer: new Layer({ weight: 1 - share }) })
    },
  }

  test.each(Object.entries(mixes))('blended by %s never half draws a part, or sweeps it in', (_, mix) => {
    for (const share of [0, 0.1, 0.4, 0.6, 0.9, 1]) {
      const { stage, character, part } = spawn(armed())
      mix(character, share)
      stage.animate(0)
      expect(part('swordBox')).toMatchObject({ visible: share > 0.5, material: { opacity: 1 } })
      expect(xOf(character, 'body')).toBeCloseTo(10 * share)
      if (share > 0.5) expect(xOf(character, 'sword')).toBe(2)
    }
  })

  test('never sweeps in a part that is hidden at rest, as the clip that shows it fades in', () => {
    const scene = armed()
    const sword = scene.getObjectByName('swordBox')
    if (property === 'visible') sword.visible = false
    else sword.userData.alpha = 0
    const { character, part } = spawn(scene)
    character.play(clipOf(slide('body', [0]), slide('sword', [-1000])), { weight: 2 })
    const layer = new Layer({ weight: 0.75 })
    character.play(drawn, { layer })
    expect([xOf(character, 'body'), xOf(character, 'sword'), part('swordBox').visible]).toEqual([
      7.5,
      2,
      true,
    ])
    layer.weight = 1
    character.play(clipOf(slide('sword', [4]), keyed('swordBox', property, [1])), { layer })
    expect(xOf(character, 'sword')).toBe(3)
  })

  test('hides what hangs on the bone handles at and below its node', () => {
    const { stage, character } = spawn(figure())
    const early = character.bone('hand')
    const controller = character.play(clipOf(keyed('arm', property, [0])))
    stage.animate(0)
    const handles = [early, character.bone('arm'), character.bone('body')]
    expect(handles.map(({ visible }) => visible)).toEqual([false, false, true])
    controller.stop()
    stage.animate(0)
    expect(handles.map(({ visible }) => visible)).toEqual([true, true, true])
  })

  test('on the whole character hides its outfit too, whenever that was put on', () => {
    const { stage, character } = spawn(boneModel())
    character.play(clipOf(keyed(undefined, property, [0])))
    stage.animate(0)
    const takeOff = wear(character, boneModel())
    stage.animate(0)
    expect(character.object.children.map(({ visible }) => visible)).toEqual([false, false])
    takeOff()
    stage.animate(0)
    expect(character.object.children).toHaveLength(1)
  })
})

test('a part or handle that the program hides stays hidden while keys say shown', () => {
  const { stage, character, part } = spawn(figure())
  character.play(clipOf(keyed('arm', 'alpha', [1, 0.5], [0, 1])))
  stage.animate(0)
  part('glove').visible = character.bone('hand').visible = false
  character.bone('arm')
  stage.animate(0.5)
  expect([part('glove').visible, character.bone('hand').visible]).toEqual([false, false])
})

/** A curve that counts how often it is read, and moves x at 10 a second. */
function counted(size) {
  const curve = {
    size,
    duration: 1,
    loop: false,
    reads: 0,
    steadyFor: () => 0,
    read(at, out) {
      curve.reads++
      out.fill(0)[0] = 10 * at.clipTime
    },
  }
  return curve
}

test('a hidden character is not computed until something asks, and its events still fire', () => {
  const { stage, character } = spawn(boneScene().add(triangle('face', { smile: [1, 0, 0] })))
  const [position, smile] = [counted(3), counted(1)]
  const scene = new Scene().add(Object.assign(groupOf('above', character.object), { visible: false }))
  let laps = 0
  const channels = [
    { target: 'bone', property: 'position', sequence: position },
    { property: 'pose.smile', sequence: smile },
  ]
  character.play(clipOf(...channels), { onEvent: ({ type }) => (laps += type === 'loop') })
  for (const time of [0.5, 1.25]) {
    stage.animate(time)
    scene.updateMatrixWorld()
  }
  expect([position.reads, smile.reads, laps]).toEqual([0, 0, 1])
  expect([xOf(character), firstVertex(character, 1)[0]]).toEqual([2.5, 2.5])
})

test('a character that is shown after the frame was animated is drawn in its pose', () => {
  const { stage, character, part } = spawn(boneModel())
  character.play(ramp)
  character.object.visible = false
  stage.animate(0.5)
  character.object.visible = true
  character.object.updateMatrixWorld()
  expect(part('boneBox').skeleton.boneTexture.image.data[12]).toBe(5)
})

test('bones that only hidden parts use are not placed until something asks', () => {
  const { stage, character, part } = spawn(armed())
  const matrices = () => part('swordBox').skeleton.boneTexture.image.data
  character.play(clipOf(slide('body', [0, 10]), slide('sword', [0, 20])))
  part('swordBox').visible = false
  stage.animate(0.25)
  expect(matrices()[12]).toBe(2.5)
  expect(matrices()[28]).not.toBe(5)
  expect(xOf(character, 'sword')).toBe(5)
  expect(part('swordBox').boundingBox.getCenter(new Vector3()).x).toBeCloseTo(5)
  stage.animate(0.5)
  part('swordBox').visible = true
  character.object.updateMatrixWorld()
  expect(matrices()[28]).toBe(10)
})
