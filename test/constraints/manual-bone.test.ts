import { Euler, Quaternion, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { ManualBone, setLogger } from 'react-three-sinew/three'
import { boneModel, slideClip, xOf } from '../support/one-bone'
import { localRotation, quaternionOf, spawn, spawnChain, worldPosition } from './figures'

test('an offset does not pile up over a constant channel', () => {
  const character = spawn(boneModel())
  character.play(slideClip([1, 1]))
  new ManualBone(character, { name: 'bone', mode: 'add', position: [0.1, 0, 0] })
  for (let frame = 1; frame <= 60; frame++) {
    character.animate(frame / 60)
    expect(xOf(character)).toBeCloseTo(1.1, 6)
  }
})

test.each([
  ['override', 1, [4, 3, 0.9]],
  ['override', 0.25, [1.75, 2.25, 0.45]],
  ['add', 1, [5, 6, 1.2]],
  ['add', 0.25, [2, 3, 0.525]],
])('%s at weight %d', (mode, weight, [x, scale, angle]) => {
  const quaternion = quaternionOf(0, 0, 0.3).toArray()
  const character = spawnChain([
    { position: [1, 0, 0], scale: [2, 2, 2], quaternion },
    { position: [1, 0, 0] },
  ])
  new ManualBone(character, {
    name: 'b0',
    mode,
    weight,
    position: new Vector3(4, 0, 0),
    rotation: [0, 0, 0.9],
    scale: 3,
  })
  const expected = new Vector3(x + scale * Math.cos(angle), scale * Math.sin(angle), 0)
  expect(worldPosition(character, 'b1').distanceTo(expected)).toBeLessThan(1e-5)
})

test("an added turn is about the bone's own axes, in any of three's forms", () => {
  const rest = quaternionOf(1, 0, 0)
  const character = spawnChain([{ quaternion: rest.toArray() }])
  const bone = new ManualBone(character, { name: 'b0', mode: 'add' })
  const [xyz, zxy] = [new Euler(0.3, 0.5, -1), new Euler(0.3, 0.5, -1, 'ZXY')].map((e) =>
    new Quaternion().setFromEuler(e),
  )
  const forms = [
    [[0.3, 0.5, -1], xyz],
    [new Euler(0.3, 0.5, -1, 'ZXY'), zxy],
    [xyz, xyz],
    [() => zxy.toArray().map((c) => 2 * c), zxy],
  ]
  for (const [rotation, turn] of forms) {
    bone.rotation = rotation
    expect(localRotation(character, 'b0').angleTo(rest.clone().multiply(turn))).toBeLessThan(1e-5)
  }
})

test('a ref is read on every frame, and counts as empty while it holds nothing usable', () => {
  const warnings = []
  setLogger((message) => warnings.push(message))
  const character = spawn(boneModel())
  character.play(slideClip([1, 1]))
  const position = { current: null }
  new ManualBone(character, { name: 'bone', position })
  const xs = [[7, 0, 0], null, [NaN, 0, 0], [8, 0, 0]].map((value, frame) => {
    position.current = value
    character.animate(frame)
    return xOf(character)
  })
  expect(xs).toEqual([7, 1, 1, 8])
  expect(warnings).toEqual([expect.stringContaining('position')])
  setLogger()
})

test.each([
  [{ name: 'bnoe' }, /Did you mean "bone"/],
  [{ mode: 'additive' }, /override, add/],
  [{ position: 3 }, /position of "bone" is 3/],
  [{ rotation: [1, 2] }, /Euler angles/],
  [{ scale: NaN }, /scale of "bone" is NaN/],
])('%j is refused', (options, message) => {
  expect(() => new ManualBone(spawn(boneModel()), { name: 'bone', ...options })).toThrow(message)
})
