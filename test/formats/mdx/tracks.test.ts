import { describe, expect, test } from 'vitest'
import { FORMS, near, open, PUPPET } from './open'
import { toMdx, triangle } from './write-model'

// The file's (x, y, z) is our (z, x, y).

const TWO = 'Anim "Death" { Interval { 0, 500 }, } Anim "Stand - 1" { Interval { 1000, 2000 }, }'
const bone = (tracks: string) => `Bone "Root" { ObjectId 0, ${tracks} }`

describe.each(FORMS)('%s', (_, save) => {
  const moving = (tracks: string, parts = {}) => open(save(triangle({ nodes: bone(tracks), ...parts })))

  test('sequences are clips in seconds, with their events as markers', async () => {
    const { clips } = await open(save(PUPPET))
    expect(clips.map(({ name, duration, markers }) => ({ name, duration, markers }))).toEqual([
      { name: 'Walk', duration: 1, markers: [{ name: 'SNDxStep', time: 0.25 }] },
      { name: 'Stand', duration: 0.5, markers: [{ name: 'SNDxStep', time: 0 }] },
    ])
  })

  test.each([
    ['Hermite', 2.21875],
    ['Bezier', 1.5625],
  ])('%s tangents belong to the segment, wherever the pivot is', async (kind, x) => {
    const tangents = 'InTan { -2, 0, 0 }, OutTan { 4, 0, 0 },'
    const keys = `Translation 2 { ${kind}, 1000: { 0, 0, 0 }, ${tangents} 1400: { 10, 0, 0 }, ${tangents} }`
    const { sample } = await moving(keys, { pivots: '{ 100, 2, 3 },' })
    expect(sample(0, 'Root', 'position', 0.1)).toEqual(near([2, 3, 100 + x]))
  })

  test.each(['Hermite', 'Bezier'])('%s rotations are squad through the given controls', async (kind) => {
    const controls = 'InTan { 0, 0.5, 0, 0.8660254 }, OutTan { 0.258819, 0, 0, 0.9659258 },'
    const keys = `1000: { 0, 0, 0, 1 }, ${controls} 2000: { 0, 0, 0.7071068, 0.7071068 }, ${controls}`
    const { sample } = await moving(`Rotation 2 { ${kind}, ${keys} }`)
    expect(sample(0, 'Root', 'quaternion', 0.25)).toEqual(near([0.050122, 0.12313, 0.075669, 0.988231], 5))
  })

  test("keys hold at a sequence's edges, and those outside it do not count", async () => {
    const keys = '900: { 7, 0, 0 }, 1200: { 10, 0, 0 }, 1600: { 40, 0, 0 }, 2001: { 7, 0, 0 },'
    const { sample } = await moving(`Translation 4 { Linear, ${keys} }`, { sequences: TWO })
    expect([0.1, 0.4, 0.8].map((time) => sample(1, 'Root', 'position', time)?.[2])).toEqual(
      near([10, 25, 40]),
    )
    expect(sample(0, 'Root', 'position', 0.4)).toBeUndefined()
  })

  test('keys out of order are sorted', async () => {
    const { sample } = await moving('Translation 2 { Linear, 2000: { 8, 0, 0 }, 1000: { 0, 0, 0 }, }')
    expect(sample(0, 'Root', 'position', 0.25)).toEqual([0, 0, 2])
  })

  test('a global sequence laps by itself in every clip, and holds at its edges', async () => {
    const keys = 'Translation 2 { Linear, GlobalSeqId 0, 100: { 10, 0, 0 }, 200: { 20, 0, 0 }, }'
    const { sample } = await moving(keys, { sequences: TWO, more: 'GlobalSequences 1 { Duration 300, }' })
    for (const clip of [0, 1]) {
      const values = [0.05, 0.15, 0.25, 3.15].map((time) => sample(clip, 'Root', 'position', time)?.[2])
      expect(values).toEqual(near([10, 15, 20, 15]))
    }
  })

  test.each([
    [0, [2, 3, 1]],
    [40, undefined],
  ])('on a global sequence of no length, a key at %i gives %j', async (frame, expected) => {
    const keys = `Scaling 1 { Linear, GlobalSeqId 0, ${frame}: { 1, 2, 3 }, }`
    const { sample } = await moving(keys, { more: 'GlobalSequences 1 { Duration 0, }' })
    expect(sample(0, 'Root', 'scale', 0.7)).toEqual(expected)
  })

  test('a corpse is hidden at rest, and shows in a sequence where it has no key', async () => {
    const more = 'GeosetAnim { Alpha 1 { DontInterp, 1000: 0, } GeosetId 0, }'
    const { nodes, sample } = await open(save(triangle({ sequences: TWO, more })))
    expect(nodes.find(({ mesh }) => mesh)?.alpha).toBe(0)
    expect([0, 1].map((clip) => sample(clip, 'Geoset 0', 'alpha', 0.2))).toEqual([[1], [0]])
  })

  test("an attachment point's visibility steps", async () => {
    const more = 'Attachment "Hand" { ObjectId 1, Parent 0, Visibility 2 { Linear, 1000: 1, 1500: 0, } }'
    const { sample } = await open(save(triangle({ more, pivots: '{ 0, 0, 0 }, { 1, 2, 3 },' })))
    expect([0.4, 0.5].map((time) => sample(0, 'Hand', 'visible', time))).toEqual([[1], [0]])
  })

  test.each([
    ['Billboarded,', { billboard: 'free' }],
    ['BillboardedLockX,', { billboard: 'z' }],
    ['BillboardedLockY,', { billboard: 'x' }],
    ['BillboardedLockZ,', { billboard: 'y' }],
    ['DontInherit { Rotation },', { ignores: ['rotation'] }],
    ['DontInherit { Translation }, DontInherit { Scaling },', { ignores: ['translation', 'scale'] }],
  ])('%s is kept', async (flags, expected) => {
    const more = `Helper "Child" { ObjectId 1, Parent 0, ${flags} }`
    const { nodes } = await open(save(triangle({ more, pivots: '{ 0, 0, 0 }, { 1, 2, 3 },' })))
    expect(nodes[1]).toMatchObject(expected)
  })
})

test('events on a global sequence come once a lap', async () => {
  const events = 'EventObject "Tick" { ObjectId 1, EventTrack 1 { GlobalSeqId 0, 100, } }'
  const more = `${events} GlobalSequences 1 { Duration 400, }`
  const { clips } = await open(triangle({ more, pivots: '{ 0, 0, 0 }, { 0, 0, 0 },' }))
  expect(clips[0].markers.map(({ time }) => time)).toEqual([0.1, 0.5, 0.9])
})

test('global sequences get a clip where the file has no other', async () => {
  const nodes = bone('Translation 2 { Linear, GlobalSeqId 0, 0: { 0, 0, 0 }, 400: { 8, 0, 0 }, }')
  const { clips, sample } = await open(
    triangle({ sequences: '', nodes, more: 'GlobalSequences 1 { Duration 400, }' }),
  )
  expect(clips).toMatchObject([{ name: 'Global', duration: 0.4 }])
  expect(sample(0, 'Root', 'position', 0.1)).toEqual(near([0, 0, 2]))
})

test('MDX names are UTF-8, and end at the first zero byte', async () => {
  const raw = `${Buffer.from('Tête').toString('latin1')}\0left over`
  const { nodes } = await open(toMdx(triangle(), (model) => (model.Bones[0].Name = raw)))
  expect(nodes[0].name).toBe('Tête')
})
