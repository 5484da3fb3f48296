import { setLogger } from 'react-three-sinew/three'
import { Object3D, Vector3 } from 'three'
import { afterEach, describe, expect, test } from 'vitest'
import { humanoidOf } from '../../src/core/humanoid/humanoid'
import { clipFor } from '../../src/core/humanoid/retarget'
import { figure, LIMBS, motion, turn } from './figures'
import { bend, degrees, limbError, modelOf, posed, record, shuffle, skin } from './scenes'

const PARTS = Object.keys(figure().parts)
const FINGERS = PARTS.filter((part) => /Index|Middle|Little/.test(part))
const both = (...parts) => parts.flatMap((part) => [`left${part}`, `right${part}`])
const performer = (source, pose = shuffle) => modelOf(source, [record(source, pose)])
const plain = performer(figure())
const refusal = expect.objectContaining({ code: 'unmapped-rig' })

function addBone(parent, name, position) {
  const bone = Object.assign(new Object3D(), { name })
  bone.position.fromArray(position)
  parent.add(bone)
  return bone
}

afterEach(() => setLogger())

describe('where two bones share a name', () => {
  test.each([1, 1.5])('the armature that the clip moves is the source, for a body of size %d', (size) => {
    const [idle, moving] = [figure({ size: 3 }), figure()]
    const { clips } = modelOf([idle, moving], [record(moving, shuffle)])
    const [own, played] = [posed(plain, plain.clips[0], 0.6), posed(modelOf(figure({ size })), clips[0], 0.6)]
    expect(played.at('leftHand').distanceTo(own.at('leftHand').multiplyScalar(size))).toBeLessThan(1e-4)
  })

  test.each([
    ['the same body', 1, ''],
    ['another body', 1.5, ''],
    ['another body with other names', 1.5, 'Hero_'],
  ])('the armature with the skin is the target, on %s', (_, size, prefix) => {
    const [leftover, real] = [figure(), figure({ size, rename: (part) => prefix + part })]
    skin(real)
    const { character } = posed(modelOf([leftover, real]), plain.clips[0], 1)
    // The triangle's first corner is at the origin, and goes with the hips.
    expect(character.vertexPositions()[0][2]).toBeCloseTo(2 * size, 4)
  })
})

describe('a rig whose names say nothing', () => {
  const numbered = (part) => `Joint${PARTS.indexOf(part)}`
  const halve = (parts) =>
    LIMBS.forEach(([from, to]) =>
      addBone(parts[from], '', parts[to].position.clone().divideScalar(2).toArray()).attach(parts[to]),
    )

  test.each([
    ['as it is', {}],
    ['with other bone axes, facing -Z', { axes: 2, shape: (_, root) => root.rotateY(Math.PI) }],
    ['with Z up', { shape: (_, root) => root.rotateX(Math.PI / 2) }],
    ['with no names at all', { rename: () => '' }],
    ['with no fingers, shoulders or toes', { without: [...FINGERS, ...both('Shoulder', 'Toes')] }],
    ['with no hands', { without: [...FINGERS, ...both('Hand')] }],
    ['with twist bones in its limbs', { finish: halve }],
    ['with a long sword', { finish: ({ rightHand }) => addBone(rightHand, 'x', [0, 0, 1.2]) }],
    [
      'with a tail',
      { finish: ({ hips }) => addBone(addBone(hips, 'x', [0, 0, -0.1]), 'y', [0, -0.2, -0.9]) },
    ],
    ['with a joint on top of its head', { finish: ({ head }) => addBone(head, 'x', [0, 0.2, 0]) }],
  ])('is recognised by its shape %s', (_, build) => {
    const { rig, root, parts } = figure({ rename: numbered, ...build })
    const nodes = []
    root.traverse((node) => nodes.push(node))
    const expected = Object.keys(parts).filter((part) => !FINGERS.includes(part))
    const found = Object.fromEntries(humanoidOf(rig))
    expect(found).toEqual(Object.fromEntries(expected.map((part) => [part, nodes.indexOf(parts[part])])))
  })

  test('keeps the sides that its few names give', () => {
    const { rig } = figure({ rename: (part) => (part === 'rightFoot' ? 'Foot.L' : numbered(part)) })
    expect(rig.names[humanoidOf(rig).get('leftUpperLeg')]).toBe(numbered('rightUpperLeg'))
  })

  test('is refused when it stands on all fours', () => {
    const beast = figure({ rename: numbered, shape: ({ spine }) => bend(spine, 'x', Math.PI / 2) })
    expect(() => clipFor(plain.clips[0], beast.rig)).toThrow(refusal)
  })
})

describe('a body with no hands or toes', () => {
  const without = [...FINGERS, ...both('Hand', 'Toes')]
  const limbs = LIMBS.filter(([, end]) => !/Hand/.test(end))

  test('follows a whole one, and its forearm points the same way', () => {
    const [own, played] = [plain, modelOf(figure({ without, size: 2 }))].map((model) =>
      posed(model, plain.clips[0], 0.6),
    )
    expect(limbError(own, played, limbs)).toBeLessThan(0.2)
    expect(degrees(own.rotation('leftLowerArm').angleTo(played.rotation('leftLowerArm')))).toBeLessThan(0.2)
  })

  test('leads a whole one', () => {
    const source = figure({ size: 2 })
    const clip = record(source, shuffle)
    for (const hand of both('Hand', 'Toes')) source.parts[hand].removeFromParent()
    clip.tracks = clip.tracks.filter(({ name }) =>
      source.root.getObjectByProperty('uuid', name.split('.')[0]),
    )
    const played = posed(plain, modelOf(source, [clip]).clips[0], 0.6)
    expect(limbError(posed(plain, plain.clips[0], 0.6), played)).toBeLessThan(0.2)
  })
})

describe('a humanoid is not bound by name to another body', () => {
  function beast(size) {
    const body = figure({ size })
    bend(body.parts.spine, 'x', Math.PI / 2)
    skin(body)
    return performer(body, ({ head }, time) => bend(head, 'y', time))
  }

  test('a quadruped with the same names is refused, either way', () => {
    expect(() => clipFor(plain.clips[0], beast(2).rig)).toThrow(refusal)
    expect(() => clipFor(beast(2).clips[0], plain.rig)).toThrow(refusal)
  })

  test('two quadrupeds bind by name, with a warning if their bones differ', () => {
    const warnings = []
    setLogger((message) => warnings.push(message))
    const [clip] = beast(1).clips
    expect(clipFor(clip, beast(1).rig)).toBe(clip)
    expect(warnings).toEqual([])
    expect(clipFor(clip, beast(2).rig)).toBe(clip)
    expect(warnings).toEqual([expect.stringMatching(/bound by name.*retarget: false/)])
  })
})

describe.each([
  [-1, 1, 1],
  [1, -1, 1],
  [-1, -1, -1],
  [-1, -1, 1],
])('an arm under a bone of scale %d, %d, %d', (...scale) => {
  const mirrored = (size) =>
    figure({
      size,
      finish({ rightShoulder }) {
        rightShoulder.scale.fromArray(scale)
        rightShoulder.traverse(
          (node) => node !== rightShoulder && node.position.multiply(rightShoulder.scale),
        )
      },
    })

  test.each([false, true])('follows, with a skin: %s', (skinned) => {
    const body = mirrored(2)
    if (skinned) skin(body)
    const [own, played] = [plain, modelOf(body)].map((model) => posed(model, plain.clips[0], 0.6))
    for (const part of PARTS)
      expect(played.at(part).distanceTo(own.at(part).multiplyScalar(2))).toBeLessThan(1e-4)
  })

  test('leads', () => {
    const source = performer(mirrored(2), (parts, time) => {
      for (const [i, part] of ['Shoulder', 'UpperArm', 'LowerArm', 'Hand'].entries())
        parts[`right${part}`].quaternion.copy(turn(1, i, 2, 50 * time))
    })
    const [own, played] = [source, plain].map((model) => posed(model, source.clips[0], 0.6))
    for (const part of PARTS)
      expect(own.at(part).distanceTo(played.at(part).multiplyScalar(2))).toBeLessThan(1e-4)
  })
})

describe('a twist bone that both rigs have', () => {
  const withTwist = (options, inLimb) =>
    figure({
      ...options,
      shape(parts) {
        parts.twist = addBone(parts.leftLowerArm, 'forearm_twist.L', [0.13 * (options.size ?? 1), 0, 0])
        if (inLimb) parts.twist.attach(parts.leftHand)
      },
    })

  test.each([
    ['beside the limb', {}, false, 0],
    ['in the limb', {}, true, 0],
    ['with other axes', { axes: 4 }, false, 0],
    ['saved at that angle', {}, false, 1],
  ])('turns by the same 57 degrees on a body 2%% taller: %s', (_, options, inLimb, saved) => {
    const source = withTwist({}, inLimb)
    const clip = record(source, (parts, time) => (parts.twist.rotateX(1), shuffle(parts, time)))
    source.parts.twist.rotateX(saved)
    const model = modelOf(withTwist({ size: 1.02, ...options }, inLimb))
    const [before, after] = [undefined, modelOf(source, [clip]).clips[0]].map((each) => {
      const { rotation } = posed(model, each, 0.6)
      return rotation('leftLowerArm').invert().multiply(rotation('forearm_twist.L'))
    })
    expect(before.angleTo(after)).toBeCloseTo(1, 3)
  })
})

test('a clip for a twist bone alone leaves it in line with an arm that rests another way', () => {
  const withTwist = (size, drop) =>
    figure({
      size,
      shape(parts) {
        parts.twist = addBone(parts.leftLowerArm, 'twist', [0.13 * size, 0, 0])
        parts.leftUpperArm.rotateZ(drop)
      },
    })
  const [source, target] = [withTwist(1, 0), withTwist(2, -0.8)]
  target.pose(clipFor(motion(source, { twist: turn(1, 0, 0, 57) }), target.rig), 1)
  expect(target.parts.twist.quaternion.angleTo(turn(1, 0, 0, 57))).toBeLessThan(1e-5)
})

test('a limb points as in the source when its joints slide', () => {
  const source = performer(figure(), (parts, time) =>
    parts.leftLowerLeg.position.add(new Vector3(0.2 * time, 0, 0)),
  )
  const [own, played] = [source, modelOf(figure({ size: 2 }))].map((model) =>
    posed(model, source.clips[0], 1),
  )
  expect(degrees(own.direction(LIMBS[2]).angleTo(new Vector3(0, -1, 0)))).toBeGreaterThan(25)
  expect(limbError(own, played)).toBeLessThan(0.2)
})

test('a back of one bone leans within 8 degrees of one that curls', () => {
  const source = performer(figure(), (parts, time) => {
    for (const part of ['spine', 'chest', 'upperChest']) bend(parts[part], 'x', 0.5 * time)
  })
  const stiff = modelOf(figure({ without: ['chest', 'upperChest'] }))
  const [own, played] = [source, stiff].map((model) => posed(model, source.clips[0], 1))
  expect(limbError(own, played, [['hips', 'head']])).toBeLessThan(8)
})

test('a body on its hands has them on the floor, with arms of another length', () => {
  const source = performer(figure(), (parts) => {
    bend(parts.leftUpperArm, 'z', Math.PI / 2)
    bend(parts.rightUpperArm, 'z', -Math.PI / 2)
    bend(parts.hips, 'x', Math.PI)
    // The wrists are 0.45 + 0.54 m from the hips.
    parts.hips.position.y = 0.99 + 0.05
  })
  const longArms = (parts) => both('Hand').forEach((hand) => parts[hand].position.multiplyScalar(2))
  expect(posed(modelOf(figure({ shape: longArms })), source.clips[0], 0.5).at('leftHand').y).toBeCloseTo(
    0.05,
    4,
  )
})

test('a clip longer than a block of frames has no seam', () => {
  const source = figure()
  const long = modelOf(source, [record(source, shuffle, 1000)])
  const target = modelOf(figure({ size: 2, axes: 1 }))
  for (const frame of [249, 250, 251, 499.5, 750, 999]) {
    const [own, played] = [long, target].map((model) => posed(model, long.clips[0], frame / 999))
    expect(played.at('leftHand').distanceTo(own.at('leftHand').multiplyScalar(2))).toBeLessThan(1e-4)
  }
})
