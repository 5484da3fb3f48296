// When a modifier's fades begin, and what its fixed steps see.
import { ManualBone, Stage, Timeline } from 'react-three-sinew/three'
import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { boneModel, ramp, xOf } from '../support/one-bone'

const TEN = { x: 10, y: 0, z: 0 }
const fading = () => ({ weight: 0, fade: 1, apply: (pose) => pose.setPosition('bone', TEN) })

/** Notes x at each step and each reset. */
function recorder(clock?) {
  const [steps, resets] = [[], []]
  const into = (list) => (pose) => void list.push(pose.getPosition('bone', new Vector3()).x)
  return { steps, resets, order: 9, clock, apply() {}, step: into(steps), reset: into(resets) }
}

/** Each makes x go from 0 to 10 in a second, and returns what starts it. */
const rises = {
  'a fading modifier'(character) {
    const modifier = fading()
    character.addModifier(modifier)
    return () => (modifier.weight = 1)
  },
  'a fading bone'(character) {
    const weight = { current: 0 }
    new ManualBone(character, { name: 'bone', position: [10, 0, 0], weight, fade: 1 })
    return () => (weight.current = 1)
  },
  'a keyed pose'(character) {
    const poses = { out: { bones: { bone: { position: [10, 0, 0] } } } }
    character.addTrack({ property: 'pose.out', sequence: { times: [0, 1], values: [0, 1] }, poses })
    return () => {}
  },
}

function rising(name) {
  const stage = new Stage()
  const character = stage.spawn(boneModel())
  return { stage, character, start: rises[name](character) }
}

test.each(Object.keys(rises))('in one long frame, each step sees %s as it was then', (name) => {
  const { stage, character, start } = rising(name)
  const modifier = recorder()
  character.addModifier(modifier)
  stage.animate(0)
  start()
  stage.animate(0.51)
  expect(modifier.steps).toEqual(Array.from({ length: 30 }, (_, i) => expect.closeTo((i + 1) / 6)))
  expect(xOf(character)).toBeCloseTo(5.1)
})

test.each(Object.keys(rises))('%s goes on while the character is hidden', (name) => {
  const { stage, character, start } = rising(name)
  stage.animate(0)
  character.object.visible = false
  start()
  for (const time of [0.1, 0.2, 0.5]) stage.animate(time)
  expect(xOf(character)).toBeCloseTo(5)
})

test("on a timeline, steps, resets and the pose's time are the timeline's", () => {
  const stage = new Stage()
  const character = stage.spawn(boneModel())
  const clock = new Timeline(stage.clock, { speed: 0.5 })
  const modifier = { ...recorder(clock), time: NaN, apply: (pose) => void (modifier.time = pose.time) }
  character.play(ramp, { clock })
  character.addModifier(modifier)
  for (const time of [0, 0.1]) stage.animate(time)
  expect(modifier.steps).toEqual([1, 2, 3].map((step) => expect.closeTo(step / 6)))
  expect(modifier.time).toBeCloseTo(0.05)
  clock.paused = true
  expect(stage.animate(0.6)).toBe(Infinity)
  expect(modifier.steps).toHaveLength(3)
  clock.seek(0.7)
  stage.animate(0.7)
  expect(modifier.resets).toEqual([0, expect.closeTo(7)])
})

test('going back by less than a step resets it', () => {
  const character = new Stage().spawn(boneModel())
  const modifier = recorder()
  character.addModifier(modifier)
  for (const time of [0, 0.51, 0.501]) character.animate(time)
  expect(modifier.resets).toHaveLength(2)
})
