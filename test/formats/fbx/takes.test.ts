import { describe, expect, test } from 'vitest'
import { expectNumbers, silenceWarnings } from '../../loading/outcome'
import { FbxFile, line, open, pose, ticks, type Curve, type Properties } from './fbx-file'

silenceWarnings()

describe('a take', () => {
  async function cut(start: number, stop: number, curve: Curve) {
    const file = new FbxFile()
    file.animate(file.layer(file.stack('Cut', start, stop)), file.node('Bone'), 'Lcl Translation', {
      X: curve,
    })
    return open(file)
  }

  test('cut from a timeline runs from its start to its stop', async () => {
    const model = await cut(2, 3, line(0, 0, 10, 100))
    expect(model.clips[0].duration).toBe(1)
    expectNumbers(
      [0, 0.5, 2].map((time) => pose(model, time).point('Bone')[0]),
      [20, 25, 30],
      4,
    )
  })

  test('of one frame is the pose of that frame', async () => {
    const model = await cut(3, 3, line(0, 0, 10, 100))
    expect([model.clips[0].duration, pose(model, 0).point('Bone')[0]]).toEqual([0, 30])
  })

  test('may start before zero', async () => {
    expectNumbers(pose(await cut(-1, 1, line(-1, 0, 1, 8)), 0.5).point('Bone'), [2, 0, 0])
  })

  test('ends at its last key, unless a curve goes on after it', async () => {
    const ramp = line(1, 0, 2, 1)
    const curves: Curve[] = [ramp, { ...ramp, after: ['R', 2] }, { ...ramp, after: ['K', -1] }]
    const models = await Promise.all(curves.map((curve) => cut(1, 9, curve)))
    expect(models.map(({ clips }) => clips[0].duration)).toEqual([1, 3, 8])
  })

  test('with no span of its own takes that of the list of takes, or else runs to its last key', async () => {
    const file = new FbxFile()
    const bone = file.node('Bone')
    for (const name of ['Listed', 'Unlisted']) {
      file.animate(file.layer(file.stack(name, 0, 0)), bone, 'Lcl Translation', { X: line(0, 0, 4, 4) })
    }
    file.sections.push(['Takes', [], [['Take', ['Listed'], [['LocalTime', [ticks(1), ticks(3)]]]]]])
    expect((await open(file)).clips.map(({ name, duration }) => `${name} ${duration}`)).toEqual([
      'Listed 2',
      'Unlisted 4',
    ])
  })

  test('is timed in the newer ticks where the header says so', async () => {
    const file = new FbxFile()
    file.header.push(['FBXHeaderVersion', [1004]], ['OtherFlags', [], [['TCDefinition', [0]]]])
    const seconds = (3 * 141_120_000) / 46_186_158_000
    file.animate(file.layer(), file.node('Bone'), 'Lcl Translation', { X: line(0, 0, seconds, 1) })
    expect((await open(file)).clips[0].duration).toBeCloseTo(3, 6)
  })

  test("fills an axis with no curve from the curve node's value, and then from the node's", async () => {
    const file = new FbxFile()
    const bone = file.node('Bone', { 'Lcl Translation': [1, 2, 3] })
    file.animate(file.layer(), bone, 'Lcl Translation', { X: line(0, 0, 1, 10), Y: 7 })
    expectNumbers(pose(await open(file), 0.5).point('Bone'), [5, 7, 3])
  })

  test('has no channel for what it leaves as it is', async () => {
    const file = new FbxFile()
    const [layer, mesh] = [file.layer(), file.mesh('Mesh', { 'Lcl Translation': [1, 2, 3] })]
    file.animate(layer, mesh, 'Lcl Rotation', { X: line(0, 0, 1, 10) })
    file.animate(layer, mesh, 'Lcl Translation', { X: 1, Y: 2, Z: 3 })
    file.animate(layer, mesh, 'Visibility', { Visibility: line(0, 1, 1, 1) })
    expect((await open(file)).clips[0].channels.map(({ property }) => property)).toEqual(['quaternion'])
  })

  test('moves the right one of two nodes with the same name', async () => {
    const file = new FbxFile()
    const [, second] = [file.mesh('Twin'), file.mesh('Twin')]
    file.animate(file.layer(), second, 'Lcl Translation', { X: line(0, 0, 1, 4) })
    const { vertices } = pose(await open(file), 1)
    expect([vertices(0)[0], vertices(1)[0]]).toEqual([1, 5])
  })
})

describe('a layer', () => {
  type Values = Record<string, Curve | number>
  const [ADDITIVE, OVERRIDE, PASSTHROUGH] = [0, 1, 2].map((BlendMode) => ({ BlendMode }))

  /** Where a bone's point is after a second, with a layer above the base. */
  async function layered(
    property: string,
    base: Values,
    upper: Values,
    settings: Properties,
    at = [1, 0, 0],
  ) {
    const file = new FbxFile()
    const [stack, bone] = [file.stack('Take', 0, 1), file.node('Bone')]
    file.animate(file.layer(stack), bone, property, base)
    file.animate(file.layer(stack, settings), bone, property, upper)
    return pose(await open(file), 1).point('Bone', at)
  }
  const to = (value: number) => line(0, 1, 1, value)

  test.each([
    ['adds its share', { ...ADDITIVE, Weight: 25 }, 12],
    ['overrides outright', { ...OVERRIDE, Weight: 25 }, 8],
    ['overrides by its weight, if it passes through', { ...PASSTHROUGH, Weight: 25 }, 9.5],
    ['does nothing when it is muted', { Mute: 1 }, 10],
  ])('%s', async (_, settings, x) => {
    expectNumbers(await layered('Lcl Translation', { X: to(10) }, { X: to(8) }, settings), [x + 1, 0, 0])
  })

  test('multiplies scales, or adds them if it says so', async () => {
    const scale = (settings: Properties) => layered('Lcl Scaling', { X: to(4) }, { X: to(9) }, settings)
    expectNumbers(await scale({ Weight: 50 }), [4 * 3, 0, 0])
    expectNumbers(await scale({ ...PASSTHROUGH, Weight: 50 }), [2 * 3, 0, 0])
    expectNumbers(await scale({ Weight: 50, ScaleAccumulationMode: 1 }), [8.5, 0, 0])
  })

  test("turns about the base's axes, or adds its angles if it says so", async () => {
    const turn = (settings: Properties) => layered('Lcl Rotation', { X: to(90) }, { Z: to(90) }, settings)
    expectNumbers(await turn({}), [0, 0, 1])
    expectNumbers(await turn({ Weight: 50 }), [Math.SQRT1_2, 0, Math.SQRT1_2])
    expectNumbers(await turn({ RotationAccumulationMode: 1 }), [0, 1, 0])
  })

  test('blends rotations along the arc between them', async () => {
    const found = await layered('Lcl Rotation', { Z: to(20) }, { Z: to(100) }, { ...PASSTHROUGH, Weight: 50 })
    expectNumbers(found, [0.5, Math.sqrt(0.75), 0])
  })

  test("may have a keyed weight, and lies on the node's own value where the base has none", async () => {
    const file = new FbxFile()
    const [stack, bone] = [file.stack('Take', 0, 1), file.node('Bone', { 'Lcl Translation': [3, 0, 0] })]
    file.layer(stack)
    const upper = file.layer(stack)
    file.animate(upper, bone, 'Lcl Translation', { X: line(0, 0, 1, 8) })
    file.animate(upper, upper, 'Weight', { Weight: line(0, 0, 1, 100) })
    const model = await open(file)
    expectNumbers(pose(model, 0.5).point('Bone'), [3 + 4 / 2, 0, 0], 3)
    expect(model.warnings).toEqual([])
  })

  test('that is solo silences the others above the base', async () => {
    const file = new FbxFile()
    const [stack, bone] = [file.stack('Take', 0, 1), file.node('Bone')]
    for (const [x, Solo] of [
      [1, 0],
      [10, 0],
      [100, 1],
    ]) {
      file.animate(file.layer(stack, { Solo }), bone, 'Lcl Translation', { X: line(0, 0, 1, x) })
    }
    expectNumbers(pose(await open(file), 1).point('Bone'), [101, 0, 0])
  })
})
