import { expect, test } from 'vitest'
import { FIXTURES, readData, toText, TRIANGLE, type Files } from './samples'
import { writeMesh, writeSkeleton, type GeometrySpec, type MeshSpec, type SkeletonSpec } from './write-binary'

const bones = [{ name: 'root' }]
const triangle = { geometry: TRIANGLE, indices: [0, 1, 2] }
const mesh = (spec: Partial<MeshSpec>) => writeMesh({ submeshes: [triangle], ...spec })
const skeleton = (spec: Partial<SkeletonSpec>) => writeSkeleton({ bones, ...spec })
const geometry = (spec: Partial<GeometrySpec>) =>
  mesh({ submeshes: [{ ...triangle, geometry: { ...TRIANGLE, ...spec } }], skeleton: 'one' })
const xml = (from: string, to: string) => toText(FIXTURES['arm.mesh.xml']).replace(from, to)
const clip = <Track>(...tracks: Track[]) => ({ name: 'A', length: 1, tracks })

const pose = { name: 'p', target: 1, vertices: [] }
const poseTrack = { target: 1, mixes: [{ time: 0, poses: [[0, 1]] as [number, number][] }] }
const morphTrack = { target: 1, snapshots: [{ time: 0, ...TRIANGLE }] }
const keyed = (bone: number, time = 0) => clip({ bone, keys: [{ time }] })
const OTHERS = { ...FIXTURES, one: skeleton({}), back: skeleton({ links: [['BAD', 1]] }), flat: mesh({}) }

test.each<[string, Files[string], string, string]>([
  ['a missing skeleton', mesh({ skeleton: 'gone.skeleton' }), 'missing-file', 'skeleton "gone.skeleton"'],
  ['a missing linked skeleton', skeleton({ links: [['gone', 1]] }), 'missing-file', 'skeleton "gone"'],
  ['a mesh for a skeleton', mesh({ skeleton: 'flat' }), 'corrupt-file', '"flat" is a mesh'],
  ['a cycle of links', skeleton({ links: [['back', 1]] }), 'corrupt-file', '"back" links to "BAD"'],
  ['a cycle of bones', skeleton({ bones: [{ name: 'root', parent: 0 }] }), 'invalid-rig', 'its own ancestor'],
  ['a missing parent', skeleton({ bones: [{ name: 'root', parent: 4 }] }), 'corrupt-file', 'is bone 4'],
  [
    'a handle used twice',
    skeleton({ bones: [...bones, { name: 'b', handle: 0 }] }),
    'corrupt-file',
    'handle 0',
  ],
  ['no bones', skeleton({ bones: [] }), 'corrupt-file', 'no bones'],
  ['a track of no bone', skeleton({ animations: [keyed(3)] }), 'corrupt-file', '"A" moves bone 3'],
  ['a time of NaN', skeleton({ animations: [keyed(0, NaN)] }), 'corrupt-file', 'bone 0 in "A"'],
  [
    'a missing base',
    skeleton({ animations: [{ ...keyed(0), base: ['B', 0] }] }),
    'corrupt-file',
    'based on "B"',
  ],
  ['an old version', mesh({ version: '1.20' }), 'unsupported', 'OgreMeshUpgrader'],
  ['a mesh of Ogre Next', mesh({ version: '2.1 R2' }), 'unsupported', 'v2.1 R2'],
  ['no triangles', mesh({ submeshes: [] }), 'corrupt-file', 'no triangles'],
  ['no shared geometry', mesh({ submeshes: [{ indices: [0, 1, 2] }] }), 'corrupt-file', 'submesh 0'],
  [
    'an index out of range',
    mesh({ submeshes: [{ ...triangle, indices: [0, 1, 3] }] }),
    'corrupt-file',
    'vertex 3',
  ],
  ['a count larger than the file', geometry({ count: 4e9 }), 'truncated-file', 'inside submesh 0'],
  ['a position of NaN', geometry({ positions: [0, 0, 0, 0, NaN, 0, 0, 0, 0] }), 'corrupt-file', 'vertex 1'],
  [
    'a weight for no bone',
    geometry({ assignments: [[0, 1, 1]] }),
    'corrupt-file',
    'bone 1, which "one" lacks',
  ],
  ['a weight for no vertex', geometry({ assignments: [[3, 0, 1]] }), 'corrupt-file', 'vertex 3'],
  [
    'a pose of no vertex',
    mesh({ poses: [{ ...pose, vertices: [[3, 0, 0, 0]] }] }),
    'corrupt-file',
    'pose "p"',
  ],
  ['a pose of no submesh', mesh({ poses: [{ ...pose, target: 5 }] }), 'corrupt-file', 'submesh 4'],
  ['a track of no pose', mesh({ animations: [clip(poseTrack)] }), 'corrupt-file', 'uses pose 0'],
  [
    'both kinds of vertex track',
    mesh({ poses: [pose], animations: [clip<typeof poseTrack | typeof morphTrack>(poseTrack, morphTrack)] }),
    'mixed-vertex-animation',
    '"A"',
  ],
  ['a decimal comma', xml('z="0.5"', 'z="0,5"'), 'corrupt-file', 'line 13: <position> has z="0,5"'],
  ['a negative index', xml('v1="0"', 'v1="-1"'), 'corrupt-file', 'v1="-1"'],
  ['a short morph key', xml('<position x="0" y="0" z="5" />', ''), 'corrupt-file', '"Pump_1" has 2 vertices'],
  ['an unclosed element', xml('</vertex>', ''), 'corrupt-file', 'line 28'],
  ['a web page', '<!doctype html><title>404</title>', 'unknown-format', 'not an Ogre mesh or skeleton'],
  ['cut XML', xml('</mesh>', ''), 'truncated-file', 'before its closing tag'],
  ['deep XML', `<mesh>${'<a>'.repeat(100_000)}`, 'limit-exceeded', 'nested too deeply'],
])('%s is refused, with the file and the place', async (_, bad, code, place) => {
  const error = await readData('bad', { ...OTHERS, bad }).catch((error) => error)
  expect(error).toMatchObject({ name: 'SinewError', code, message: expect.stringContaining(place) })
  expect(error.message.toLowerCase()).toContain('"bad"')
})

test('a mesh that is cut at any byte is refused', async () => {
  const whole = FIXTURES['arm-1.100-little.mesh']
  for (let length = 2; length < whole.length; length++) {
    const error = await readData('cut', { cut: whole.subarray(0, length) }).catch((error) => error)
    expect(error.code, `cut at ${length}`).toBe('truncated-file')
  }
})

test('a skeleton that is cut anywhere in an animation is refused', async () => {
  const whole = skeleton({ animations: [clip({ bone: 0, keys: [{ time: 0 }, { time: 1 }] })] })
  for (let length = skeleton({}).length + 1; length < whole.length; length++) {
    const error = await readData('cut', { cut: whole.subarray(0, length) }).catch((error) => error)
    expect(error.code, `cut at ${length}`).toBe('truncated-file')
  }
})

test('a small file whose sparse poses would unpack to hundreds of megabytes is refused', async () => {
  const submeshes = [{ ...triangle, geometry: { positions: new Array(15_000).fill(0) } }]
  const bad = mesh({ submeshes, poses: new Array(5000).fill(pose) })
  await expect(readData('bad', { bad })).rejects.toMatchObject({ code: 'limit-exceeded' })
})
