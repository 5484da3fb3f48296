import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { Clip } from '../../src/core/clip'
import { PARENT_PARTS } from '../../src/core/humanoid/human-bones'
import { clipFor } from '../../src/core/humanoid/retarget'
import { Rig } from '../../src/core/rig/rig'
import { figure, flail, motion, widestAngle } from './figures'

const source = figure()
const clip = flail(source)
const tall = figure({ size: 2 })
const chain = (...names) =>
  new Rig({ name: 'chain', bones: names.map((name, i) => ({ name, parent: i - 1 })) })
const failure = (code, message) => expect.objectContaining({ code, message: expect.stringMatching(message) })
const numbered = (part) => `n${[...PARENT_PARTS.keys()].indexOf(part)}`
const mapOf = ({ parts }) => Object.fromEntries(Object.entries(parts).map(([part, { name }]) => [part, name]))

test('a clip binds by name when it has no rig, is on its own skeleton, or is told to', () => {
  const bare = clip.with({ rig: undefined })
  expect(clipFor(bare, tall.rig)).toBe(bare)
  expect(clipFor(clip, source.rig)).toBe(clip)
  expect(clipFor(clip, figure().rig)).toBe(clip)
  expect(clipFor(clip, figure().rig, true)).toBe(clip)
  expect(clipFor(clip, tall.rig, false)).toBe(clip)
})

test('the same names do not make the same skeleton', () => {
  expect(clipFor(clip, tall.rig).rig).toBe(tall.rig)
  expect(clipFor(clip, figure({ axes: 1 }).rig)).not.toBe(clip)
})

test('other creatures bind by name, unless retargeting is asked for', () => {
  const channels = [{ target: 1, property: 'position', sequence: { times: [0], values: [1, 2, 3] } }]
  const wag = new Clip({ rig: chain('body', 'tail'), channels })
  expect(clipFor(wag, chain('tail'))).toBe(wag)
  expect(() => clipFor(wag, chain('tail'), true)).toThrow(failure('unmapped-rig', /source: \{ hips/))
  expect(() => clipFor(wag, chain('fin'))).toThrow(failure('unmapped-rig', /"chain"/))
})

test('a clip that moves no bones plays on anything', () => {
  const smile = clip.with({ channels: [{ property: 'pose.smile', sequence: { times: [0], values: [1] } }] })
  expect(clipFor(smile, chain('fin'))).toBe(smile)
})

test('a rig that cannot be mapped is refused, with the bones that it lacks', () => {
  const { rig } = figure({
    rename: (part) => `Other:${part}`,
    without: ['leftUpperLeg', 'leftLowerLeg', 'leftToes'],
  })
  expect(() => clipFor(clip, rig)).toThrow(
    failure('unmapped-rig', /as leftUpperLeg, leftLowerLeg\. .*target/),
  )
  expect(() => clipFor(clip, chain('spine', 'head', 'fin'))).toThrow(failure('unmapped-rig', /leftLowerArm/))
})

test('a retargeted clip keeps its name, length, markers and expressions', () => {
  const smile = { property: 'pose.smile', sequence: { times: [0, 1], values: [0, 1] } }
  const markers = [{ name: 'step', time: 0.5 }]
  const full = clip.with({ duration: 3, markers, channels: [...clip.channels, smile] })
  const played = clipFor(full, tall.rig)
  expect(played).toMatchObject({ name: 'Move', duration: 3, markers })
  expect(played.channels.at(-1)).toEqual(full.channels.at(-1))
})

test("a retargeted clip does not fade or tint the other body's meshes", () => {
  const still = (property, values) => ({ target: 'head', property, sequence: { times: [0], values } })
  const extras = [still('alpha', [0]), still('material.color', [1, 0, 0]), still('morphWeights.smile', [1])]
  const played = clipFor(clip.with({ channels: [...clip.channels, ...extras] }), tall.rig)
  const properties = new Set(played.channels.map(({ property }) => property))
  expect(properties).toEqual(new Set(['position', 'quaternion', 'morphWeights.smile']))
})

test('a clip is baked once for each rig and each map, however the map is written', () => {
  expect(clipFor(clip, tall.rig)).toBe(clipFor(clip, tall.rig))
  const mapped = clipFor(clip, tall.rig, { target: { head: 'head', chest: 'chest' } })
  expect(clipFor(clip, tall.rig, { target: { chest: 'chest', head: 'head' } })).toBe(mapped)
  expect(clipFor(clip, tall.rig, { source: { chest: 'chest', head: 'head' } })).not.toBe(mapped)
})

test('the cache does not keep rigs alive', async () => {
  const refs = Array.from({ length: 12 }, () => new WeakRef(clipFor(clip, figure({ size: 3 }).rig).rig))
  // V8's optimiser holds on to the closures that it is compiling for a while, and so to a rig or two.
  const alive = () => {
    gc()
    return refs.filter((ref) => ref.deref()).length
  }
  await expect.poll(alive, { timeout: 4000 }).toBeLessThan(3)
})

test('a map names the bones of either side', () => {
  const from = figure({ rename: numbered, axes: 1 })
  const to = figure({ rename: (part) => `${numbered(part)}b`, size: 3, axes: 2 })
  const moves = flail(from)
  from.pose(moves, 1)
  to.pose(clipFor(moves, to.rig, { source: mapOf(from), target: mapOf(to) }), 1)
  expect(widestAngle(from, to)).toBeLessThan(0.2)
})

test('a map need only name what cannot be guessed', () => {
  const to = figure({ size: 3, rename: (part) => ({ head: 'Kopf', leftLowerArm: 'Unterarm' })[part] ?? part })
  const jump = motion(source, { hips: new Vector3(0, 2, 0) })
  to.pose(clipFor(jump, to.rig, { target: { head: 'Kopf', leftLowerArm: 'Unterarm' } }), 1)
  expect(to.at('head').y).toBeCloseTo(3 * 2.6)
})

test.each([
  [{ target: { hips: 'hipz' } }, 'unknown-bone', /Did you mean "hips"/],
  [{ target: { pelvis: 'hips' } }, 'invalid-value', /"pelvis".*hips/],
  [{ hips: 'hips' }, 'invalid-value', /source, target/],
  [{ target: { leftHand: 'head', head: 'head' } }, 'invalid-value', /"head"/],
])('a mistake in the map %j is named', (map, code, message) => {
  expect(() => clipFor(clip, tall.rig, map)).toThrow(failure(code, message))
})
