import { Quaternion } from 'three'
import { parseModel, selectKernel, SpringBones, Stage } from 'react-three-sinew/three'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { hasCorpus, listCorpus, readCorpus } from '../support/corpus'
import { ponytails } from './files'
import { dance, degrees, swingWithThreeVrm, turnOf } from './three-vrm'

afterEach(() => selectKernel('webassembly'))
// three's loader names each extension that it does not know.
vi.spyOn(console, 'warn').mockImplementation(() => {})

async function compare(bytes, { size = 1, move = undefined } = {}) {
  const model = await parseModel(bytes)
  const clip = dance(model, size)
  const theirs = await swingWithThreeVrm(bytes, clip, 330, move)
  /** The greatest difference at those of the times that are `from` or later. */
  function errorOver(times: number[], from = 0) {
    const stage = new Stage()
    const hero = stage.spawn(model)
    hero.play(clip)
    new SpringBones(hero)
    const errors = times.flatMap((time) => {
      move?.(hero.object, time)
      stage.animate(time)
      return time < from ? [] : theirs.at(time).map((turn, i) => degrees(turn, turnOf(hero, theirs.names[i])))
    })
    stage.dispose()
    return Math.max(0, ...errors)
  }
  const swing = Math.max(0, ...theirs.at(2.3).map((turn) => degrees(turn, new Quaternion())))
  return { model, errorOver, swing, joints: theirs.names.length }
}

const frames = (rate, seconds = 3) => Array.from({ length: rate * seconds + 1 }, (_, i) => i / rate)

async function expectAgreement(bytes) {
  const { model, errorOver, swing, joints } = await compare(bytes)
  expect(model.springs?.joints.length ?? 0).toBe(joints)
  expect(model.warnings.filter((warning) => /spring/i.test(warning))).toEqual([])
  if (joints > 0) expect(swing).toBeGreaterThan(10)
  expect(errorOver(frames(60)), 'at 60').toBeLessThan(0.1)
  expect(errorOver(frames(30)), 'at 30').toBeLessThan(0.1)
  // Some of these chains begin inside a collider and turn right over in a step, so nothing lies between those steps.
  expect(errorOver(frames(144), 0.25), 'at 144').toBeLessThan(3)
  for (const time of [0.4, 2.3, 5.45]) expect(errorOver([time]), `cold at ${time}`).toBeLessThan(0.1)
  selectKernel('typescript')
  expect(errorOver(frames(60)), 'in the twin').toBeLessThan(0.1)
}

const avatars = hasCorpus ? listCorpus().filter((path) => /^(avatars|vrm)\/.*\.vrm$/.test(path)) : []

describe.skipIf(!hasCorpus)('the corpus', () => {
  test.each(avatars)('%s swings as in three-vrm', (path) => expectAgreement(readCorpus(path)))

  test('a chain that hangs straight through a plane folds as in three-vrm', async () => {
    const { errorOver } = await compare(readCorpus('avatars/springbone_extended_plane_pmed.vrm'), { size: 0 })
    expect(errorOver(frames(60, 1))).toBeLessThan(0.1)
  })
})

describe.each(['0.x', '1.0'])('a written VRM %s', (version) => {
  test('swings as in three-vrm', () => expectAgreement(ponytails(version).glb()))

  test('answers to its own movement and turning as in three-vrm, at any frame rate', async () => {
    const move = (object, time) => {
      object.position.set(Math.sin(2 * time), 0, 0.5 * time * time)
      object.rotation.set(0.2 * Math.sin(time), 2 * Math.sin(1.5 * time), 0)
    }
    const { errorOver } = await compare(ponytails(version).glb(), { size: 0.5, move })
    expect(errorOver(frames(60))).toBeLessThan(0.1)
    for (const rate of [30, 144]) expect(errorOver(frames(rate), 0.25)).toBeLessThan(3)
  })
})

test('a 0.x model that is turned to face +Z keeps its gravity in the world, as after rotateVRM0', async () => {
  const bytes = ponytails('0.x').glb()
  const model = await parseModel(bytes)
  const clip = dance(model)
  const theirs = await swingWithThreeVrm(bytes, clip, 60, (scene) => (scene.rotation.y = Math.PI))
  const stage = new Stage()
  const hero = stage.spawn(model)
  hero.play(clip)
  hero.addModifier({ apply: (pose) => pose.setQuaternion(0, { x: 0, y: 1, z: 0, w: 0 }) })
  new SpringBones(hero)
  stage.animate(1)
  theirs.at(1).forEach((turn, i) => expect(degrees(turn, turnOf(hero, theirs.names[i]))).toBeLessThan(0.1))
})
