import { createRef } from 'react'
import { Vector3 } from 'three'
import { describe, expect, test, vi } from 'vitest'
import { AnimationTrack, Controller, Skeleton, Transition } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Ragdoll } from 'react-three-sinew/rapier'
import { parseModel } from 'react-three-sinew/three'
import { hasCorpus, readCorpus } from '../support/corpus'
import { FRAME, furthest, PARTS, physicsScene, placeOf, placesOf, turnOf } from './scenes'

const SIDES = ['left', 'right']
const SEGMENTS = SIDES.flatMap((side) =>
  ['UpperArm LowerArm', 'LowerArm Hand', 'UpperLeg LowerLeg', 'LowerLeg Foot'].map((pair) =>
    pair.split(' ').map((part) => side + part),
  ),
)
const span = (character, from, to) => placeOf(character, to).sub(placeOf(character, from))
const lengthsOf = (character) => SEGMENTS.map(([from, to]) => span(character, from, to).length())

/** How far the knees and elbows are bent, by the places of the joints alone. Backwards is negative. */
function hingesOf(character, forward) {
  const hinges = SIDES.flatMap((side) => [
    { parts: ['UpperLeg', 'LowerLeg', 'Foot'].map((part) => side + part), towards: forward.clone().negate() },
    { parts: ['UpperArm', 'LowerArm', 'Hand'].map((part) => side + part), towards: forward },
  ])
  const measures = hinges.map(({ parts: [upper, lower, end], towards }) => {
    const axis = span(character, upper, lower).cross(towards).normalize()
    axis.applyQuaternion(turnOf(character, upper).invert())
    const angle = () => {
      const [a, b] = [span(character, upper, lower), span(character, lower, end)]
      return Math.atan2(
        a
          .clone()
          .cross(b)
          .dot(axis.clone().applyQuaternion(turnOf(character, upper))),
        a.dot(b),
      )
    }
    return angle
  })
  return () => measures.map((measure) => measure())
}

/** Plays some frames, and gives the furthest that any joint moved in each. */
function strides(scene, frames, eachFrame = () => {}) {
  let before = placesOf(scene.character())
  return Array.from({ length: frames }, () => {
    eachFrame()
    scene.play(1)
    const last = before
    return furthest((before = placesOf(scene.character())), last)
  })
}

const FIGURES = [
  { name: 'the mannequin', run: 'Run', faces: 1 },
  { name: 'a mirrored mannequin at twice the size', run: 'Run', faces: 1, scale: [-2, 2, 2] },
  { name: 'Soldier', file: 'gltf/Soldier.glb', run: 'Run', faces: -1 },
  { name: 'the Knight', file: 'gltf/KayKit_Knight.glb', run: 'Running_A', faces: 1, getUp: 'Lie_StandUp' },
  { name: 'a VRM', file: 'avatars/Godette_vrm_v4.vrm', faces: -1 },
]

describe.each(FIGURES)('$name', ({ file, run, faces, getUp, scale = [1, 1, 1] }) => {
  test.skipIf(file && !hasCorpus)(
    'falls from a run, rests within its limits and gets up where it lies',
    async () => {
      const model = file ? await parseModel(readCorpus(file)) : mannequin()
      const [ragdoll, moves, onRest, onGetUp] = [createRef(), createRef(), vi.fn(), vi.fn()]
      const figure = (active, to) => (
        <Skeleton model={model} scale={scale}>
          <Transition ref={moves} to={to} duration={0}>
            <Controller name="run">
              <AnimationTrack clip={run ?? mannequin().clip('Run')} />
            </Controller>
            <Controller name="back" loop={false}>
              <AnimationTrack clip={getUp ?? mannequin().clip('GetUpBack')} />
            </Controller>
            <Controller name="front" loop={false}>
              <AnimationTrack clip={getUp ?? mannequin().clip('GetUpFront')} />
            </Controller>
          </Transition>
          <Ragdoll ref={ragdoll} active={active} onRest={onRest} onGetUp={onGetUp} />
        </Skeleton>
      )
      const scene = await physicsScene(figure(false, null))
      const character = scene.character()
      const height = placeOf(character, 'head').y
      const forward = new Vector3(0, 0, faces)
      const readHinges = hingesOf(character, forward)
      const chestFront = forward.clone().applyQuaternion(turnOf(character, 'spine').invert())

      await scene.show(figure(false, 'run'))
      const running = strides(scene, 40, () => (character.object.position.z += 4 * faces * FRAME)).slice(2)
      const [lengths, start] = [lengthsOf(character), placeOf(character, 'hips')]
      await scene.show(figure(true, 'run'))
      const [first] = strides(scene, 1)
      expect(first / running.at(-1)).toBeGreaterThan(0.7)
      expect(first / running.at(-1)).toBeLessThan(1.3)
      expect(Math.max(...strides(scene, 10))).toBeLessThan(1.2 * Math.max(...running))

      for (let frames = 0; frames < 420 && !ragdoll.current.isAtRest; frames += 10) {
        scene.play(10)
        lengthsOf(character).forEach((length, i) => expect(length / lengths[i]).toBeCloseTo(1, 3))
      }
      const faceUp = chestFront.applyQuaternion(turnOf(character, 'spine')).y
      expect(onRest).toHaveBeenCalledTimes(1)
      if (Math.abs(faceUp) > 0.3) expect(onRest).toHaveBeenCalledWith({ faceUp: faceUp > 0 })
      const lying = placeOf(character, 'hips')
      expect((lying.z - start.z) * faces).toBeGreaterThan(0.5)
      for (const { y } of placesOf(character)) expect(y > 0 && y < 0.6 * height, `a joint at ${y}`).toBe(true)
      // A limb that was modelled slightly bent is up to 0.15 from the T-pose's straight one.
      for (const angle of readHinges())
        expect(angle > -0.15 && angle < 2.55, `a hinge at ${angle}`).toBe(true)
      for (const part of PARTS)
        expect(placeOf(character, part).distanceTo(ragdoll.current.body(part).translation())).toBeLessThan(
          0.003 * height,
        )
      expect(Math.max(...strides(scene, 5))).toBeLessThan(1e-5)
      expect(character.vertexPositions().every((mesh) => mesh.every(Number.isFinite))).toBe(true)

      await scene.show(figure(false, ragdoll.current.faceUp ? 'back' : 'front'))
      const rising = strides(scene, 26)
      expect(rising[0]).toBeLessThan(1e-4)
      // No joint's speed changes abruptly, which a jump of any size would do.
      rising.forEach((stride, i) =>
        expect(Math.abs(stride - (rising[i - 1] ?? 0))).toBeLessThan(0.03 * height),
      )
      expect(placeOf(character, 'hips').sub(lying).setY(0).length()).toBeLessThan(0.03 * height)
      expect(character.object.position.y).toBeCloseTo(0, 4)
      expect(onGetUp).toHaveBeenCalledTimes(1)
      expect(onGetUp.mock.calls[0][0].position.distanceTo(character.object.position)).toBeLessThan(1e-4)
      expect(scene.world.bodies.len()).toBe(0)
    },
  )
})
