import { exportGLB, record, Recorder } from 'react-three-sinew/export'
import { mannequin } from 'react-three-sinew/mannequin'
import { LivePose, LookAt, parseModel, SpringBones, Stage, type Character } from 'react-three-sinew/three'
import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { gap, turn } from '../support/close'
import { corpusTest, readCorpus } from '../support/corpus'
import { collectWarnings, expectFaithful, imagesOf, jsonOf } from './read-back'

collectWarnings()

const poseOf = (character: Character) => [
  ...character.model.boneNames.flatMap((bone) => character.boneMatrix(bone, Array(16))),
  ...character.object.children.flatMap((mesh) => mesh.morphTargetInfluences ?? []),
]

function jumper(model = mannequin()) {
  const stage = new Stage()
  const hero = stage.spawn(model)
  hero.play(mannequin().clip('Jump'))
  new SpringBones(hero, { wind: [0.3, 0, 0] })
  new LookAt(hero, { target: new Vector3(2, 2, -1) })
  return { stage, hero }
}

async function expectSpringsRecorded(model, rate: number) {
  const clip = record(jumper(model).hero, { rate })
  const { stage, hero } = jumper(model)
  const twin = stage.spawn(model)
  twin.play(clip, { start: 0, loop: false })
  for (let frame = 0; frame < clip.duration * rate - 0.01; frame++) {
    stage.animate(frame / rate)
    expect(gap(poseOf(twin), poseOf(hero))).toBeLessThan(2e-3)
  }
  const bytes = await exportGLB(model, { clips: [clip] })
  await expectFaithful(model, bytes, [clip])
  return bytes
}

test.each([30, 60])('a recording at %i poses a second swings as the springs do', async (rate) => {
  await expectSpringsRecorded(mannequin(), rate)
})

corpusTest("a VRM's springs, gaze and toon materials are exported", async () => {
  const bytes = await expectSpringsRecorded(await parseModel(readCorpus('avatars/Godette_vrm_v4.vrm')), 60)
  expect(imagesOf(bytes).length).toBeGreaterThan(0)
  expect(jsonOf(bytes).meshes.every(({ primitives }) => primitives.length === 1)).toBe(true)
})

test('live springs swing on through a recording as if there had been none', () => {
  const [recorded, alone] = [jumper(), jumper()]
  for (let frame = 0; frame < 40; frame++) {
    for (const { stage, hero } of [recorded, alone]) {
      hero.object.position.x = Math.sin(frame / 3)
      stage.animate(frame / 50)
    }
    if (frame % 10 === 5) record(recorded.hero, { rate: 5 })
    expect(gap(poseOf(recorded.hero), poseOf(alone.hero))).toBeLessThan(1e-5)
  }
})

test('a recorder takes a live pose', () => {
  const stage = new Stage()
  const [hero, twin] = [stage.spawn(mannequin()), stage.spawn(mannequin())]
  const live = new LivePose(hero, {})
  const recorder = new Recorder(hero)
  const poses = Array.from({ length: 20 }, (_, frame) => {
    live.bones = { leftUpperArm: turn('z', 3 * frame) }
    live.shapes = { smile: frame / 20 }
    stage.animate(frame / 30)
    return poseOf(hero)
  })
  twin.play(recorder.stop(), { start: 0, loop: false })
  expect(gap(poses[0], poses[19])).toBeGreaterThan(0.5)
  poses.forEach((pose, frame) => {
    stage.animate(frame / 30)
    expect(gap(poseOf(twin), pose)).toBeLessThan(1e-3)
  })
})
