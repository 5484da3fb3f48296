import { Object3D, Quaternion } from 'three'
import { describe, expect, test } from 'vitest'
import { Clip, Layer, Rig, Skeleton, Stage } from 'react-three-sinew/three'
import { expectClose, expectRefusal, expectSameTurn, turn } from '../support/close'
import { slide, slideClip, xOf } from '../support/one-bone'
import { clipOf, holding, localOf, skeletonOf } from './bones'

const atX = (x) => slideClip([x])
const turned = (axis, degrees) => clipOf(holding('quaternion', turn(axis, degrees)))

/** Each plays clips on something named "bone", and reads its transform. */
const targets = {
  bones(plays, time = 0) {
    const skeleton = skeletonOf()
    for (const [clip, options] of plays) skeleton.play(clip, options)
    skeleton.animate(time)
    return localOf(skeleton)
  },
  properties(plays, time = 0) {
    const [stage, bone] = [new Stage(), Object.assign(new Object3D(), { name: 'bone' })]
    for (const [clip, options] of plays) stage.animatorOf(bone).play(clip, options)
    stage.animate(time)
    return { position: bone.position.toArray(), quaternion: bone.quaternion.toArray() }
  },
}

describe.each(Object.entries(targets))('on %s', (_, pose) => {
  const x = (plays, time?) => pose(plays, time).position[0]

  test('a mix divides by weights above 1, and fills a shortfall from below', () => {
    expect(x([[atX(10)], [atX(20), { weight: 3 }]])).toBeCloseTo(17.5)
    expect(x([[atX(10), { weight: 0.25 }]])).toBeCloseTo(2.5)
    expect(x([[atX(8)], [atX(20), { weight: 0.25, layer: new Layer() }]])).toBeCloseTo(11)
    expectSameTurn(pose([[turned('z', 90), { weight: 0.5 }]]).quaternion, turn('z', 45))
  })

  test('a sum is the plain weighted sum, as in M3G', () => {
    const layer = new Layer({ blend: 'sum' })
    expect(
      x([
        [atX(10), { layer }],
        [atX(20), { layer, weight: 0.5 }],
      ]),
    ).toBeCloseTo(20)
    expect(x([[atX(7)], [atX(10), { layer, weight: 0.5 }]])).toBeCloseTo(5)
    expect(x([[atX(7)], [atX(10), { layer, weight: 0 }]])).toBeCloseTo(7)
    const plays = [
      [turned('z', 0), { layer, weight: 0.75 }],
      [turned('z', 90), { layer, weight: 0.25 }],
    ]
    expectSameTurn(pose(plays).quaternion, [0, 0, 0.187366, 0.98229])
  })

  test('a rotation and its negative mix as one', () => {
    const negative = clipOf(
      holding(
        'quaternion',
        turn('z', 90).map((value) => -value),
      ),
    )
    expectSameTurn(pose([[turned('z', 30)], [negative]]).quaternion, turn('z', 60))
  })

  test('three turns of equal weight give one result in every order', () => {
    const clips = [0, 110, -110].map((degrees) => turned('z', degrees))
    const results = ['012', '021', '102', '120', '201', '210'].map(
      (order) => pose([...order].map((i) => [clips[i]])).quaternion,
    )
    for (const result of results) expect(result).toEqual(results[0])
  })

  test('an additive clip adds its difference from its first frame', () => {
    const breathing = [slideClip([1, 1.02]), { layer: new Layer({ blend: 'additive' }), loop: false }]
    expectClose(
      [0, 0.5, 1].map((time) => x([[atX(1)], breathing], time)),
      [1, 1.01, 1.02],
    )
  })

  test('an additive cubic clip keeps its tangents as they are', () => {
    const { sequence, ...channel } = slide('bone', [1, 3])
    const flat = new Array(6).fill(0)
    const cubic = { ...sequence, interpolation: 'cubic', inTangents: flat, outTangents: flat }
    const layer = new Layer({ blend: 'additive' })
    expect(x([[atX(10)], [clipOf({ ...channel, sequence: cubic }), { layer }]], 0.5)).toBeCloseTo(11)
  })

  test('the reference may be the rest pose, or a frame of another clip', () => {
    const over = (reference) =>
      x([[atX(10)], [atX(3), { weight: 0.5, layer: new Layer({ blend: 'additive', reference }) }]])
    expect(over('rest')).toBeCloseTo(11.5)
    expect(over({ clip: slideClip([0, 4]), time: 0.25 })).toBeCloseTo(11)
  })

  test("additive turns follow the controllers' order, then their creation", () => {
    const layer = new Layer({ blend: 'additive', reference: 'rest' })
    const both = (order) =>
      pose([
        [turned('x', 90), { layer, order }],
        [turned('y', 90), { layer }],
      ]).quaternion
    const [aboutX, aboutY] = [new Quaternion(...turn('x', 90)), new Quaternion(...turn('y', 90))]
    expectSameTurn(both(0), aboutX.clone().multiply(aboutY).toArray())
    expectSameTurn(both(1), aboutY.clone().multiply(aboutX).toArray())
  })

  test("layers stack by order, and a layer's weight applies after its tracks are blended", () => {
    const top = new Layer({ order: 1, weight: 0.5 })
    const plays = [[atX(40), { layer: top, weight: 4 }], [atX(20), { layer: new Layer() }], [atX(1)]]
    expect(x(plays)).toBeCloseTo(30)
  })

  test('a looping clip of no length is a still pose', () => {
    for (const loop of [true, false, 'pingpong'])
      for (const time of [-1, 0, 0.5, 1e12]) expect(x([[atX(3), { loop }]], time)).toBe(3)
  })
})

test('clips that move different bones both play in full', () => {
  const skeleton = skeletonOf(['arm', 'leg'])
  skeleton.play(clipOf(slide('arm', [4])))
  skeleton.play(clipOf(slide('leg', [10])))
  expect([xOf(skeleton, 'arm'), xOf(skeleton, 'leg')]).toEqual([4, 10])
})

test('a masked layer leaves the other bones at full strength', () => {
  const skeleton = skeletonOf(['arm', 'leg'])
  skeleton.play(clipOf(slide('leg', [10])))
  skeleton.play(clipOf(slide('arm', [4]), slide('leg', [0])), { layer: new Layer({ mask: ['arm'] }) })
  expect([xOf(skeleton, 'arm'), xOf(skeleton, 'leg')]).toEqual([4, 10])
})

describe('masks', () => {
  const names = ['hips', 'spine', 'chest', 'neck', 'head', 'leg']
  const rig = new Rig({ bones: names.map((name, i) => ({ name, parent: name === 'leg' ? 0 : i - 1 })) })
  const clip = new Clip({ channels: names.map((name) => slide(name, [1])) })

  test.each([
    [{ from: 'chest' }, [0, 0, 1, 1, 1, 0]],
    [{ from: ['neck', 'leg'] }, [0, 0, 0, 1, 1, 1]],
    [
      ['spine', 'head'],
      [0, 1, 0, 0, 1, 0],
    ],
    [{ bones: { hips: 0.25, leg: 0.5 } }, [0.25, 0, 0, 0, 0, 0.5]],
    [{ except: 'neck' }, [1, 1, 1, 0, 0, 1]],
    [{ from: 'spine', except: 'neck', bones: { head: 0.5 } }, [0, 1, 1, 0, 0.5, 0]],
    [{ from: 'spine', feather: 2 }, [0, 1 / 3, 2 / 3, 1, 1, 0]],
    [{ except: 'chest', feather: 1 }, [1, 1, 0.5, 0, 0, 1]],
    [[], [0, 0, 0, 0, 0, 0]],
  ])('%j', (mask, expected) => {
    const skeleton = new Skeleton(rig)
    skeleton.play(clip, { layer: new Layer({ mask }) })
    expectClose(
      names.map((name) => localOf(skeleton, name).position[0]),
      expected,
    )
  })

  test('a mask that names an unknown bone is refused, and nothing is added', () => {
    const skeleton = new Skeleton(rig)
    const layer = new Layer({ mask: { from: 'Spine1' } })
    expectRefusal(() => skeleton.play(clip, { layer }), 'unknown-bone', /"Spine1".*Did you mean "spine"/)
    expect(skeleton.tracks).toEqual([])
    expect(xOf(skeleton, 'head')).toBe(0)
  })
})

test("with the bind pose as reference, an additive layer is Ogre's cumulative mode", () => {
  const skeleton = new Skeleton(new Rig({ bones: [{ name: 'bone', position: [5, 0, 0] }] }))
  const layer = new Layer({ blend: 'additive', reference: 'bind' })
  const pose = (x, axis, size) =>
    clipOf(
      slide('bone', [5 + x]),
      holding('quaternion', turn(axis, 90)),
      holding('scale', [size, size, size]),
    )
  const first = skeleton.play(pose(10, 'x', 2), { layer })
  skeleton.play(pose(20, 'y', 3), { layer, weight: 0.5 })
  expectClose(localOf(skeleton).position, [25, 0, 0])
  expectClose(localOf(skeleton).scale, [4, 4, 4])
  expectSameTurn(localOf(skeleton).quaternion, [0.653281, 0.270598, 0.270598, 0.653281])
  first.order = 1
  expectSameTurn(localOf(skeleton).quaternion, [0.653281, 0.270598, -0.270598, 0.653281])
})

test('the bind pose as reference differs from the rest pose where the rig says so', () => {
  const boundAtTwo = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -2, 0, 0, 1]
  const skeleton = new Skeleton(new Rig({ bones: [{ name: 'bone' }], inverseBindMatrices: [boundAtTwo] }))
  skeleton.play(atX(3), { layer: new Layer({ blend: 'additive', reference: 'bind' }) })
  expect(xOf(skeleton)).toBeCloseTo(1)
})

test("a layer's weight fades, and a stopped track gives the bone back", () => {
  const skeleton = skeletonOf()
  const layer = new Layer({ fade: 2 })
  const controller = skeleton.play(atX(10), { layer })
  skeleton.animate(1)
  layer.weight = 0
  skeleton.animate(1.5)
  expect(xOf(skeleton)).toBeCloseTo(7.5)
  controller.stop()
  expect(xOf(skeleton)).toBe(0)
})
