import { expect, test } from 'vitest'
import { expectNear, FIXTURES, readData } from './samples'
import { writeRibbon, writeSkeleton, type SkeletonSpec } from './write-binary'

const HALF = Math.SQRT1_2
type Keys = NonNullable<SkeletonSpec['animations']>[0]['tracks'][0]['keys']

const animation = (name: string, keys: Keys, length = 1) => ({ name, length, tracks: [{ bone: 0, keys }] })
const slide = (time: number, x: number) => ({ time, position: [x, 0, 0] })
const bones = [{ name: 'root' }]

const readSkeleton = (spec: SkeletonSpec, interpolation?: 'spline') =>
  readData('a.skeleton', { 'a.skeleton': writeSkeleton(spec) }, { interpolation })

test.each([
  ['1.10', false],
  ['1.80', true],
])('keys are relative to the bind pose (version %s, big-endian %s)', async (version, bigEndian) => {
  const { sample } = await readSkeleton({
    version,
    bigEndian,
    bones: [{ name: 'root', position: [5, 0, 0], quaternion: [0, 0, HALF, HALF], scale: [2, 2, 2] }],
    animations: [
      animation('A', [{ time: 0, position: [1, 0, 0], quaternion: [HALF, 0, 0, HALF], scale: [3, 3, 3] }]),
    ],
  })
  expectNear(sample('A', 'position', 0), [6, 0, 0])
  expectNear(sample('A', 'quaternion', 0), [0.5, 0.5, 0.5, 0.5])
  expectNear(sample('A', 'scale', 0), [6, 6, 6])
})

test('the first key holds before it, and the last key after it', async () => {
  const { sample, clips } = await readSkeleton({
    bones,
    animations: [animation('A', [slide(0.2, 10), slide(0.6, 40)])],
  })
  expect([sample('A', 'position', 0.8)[0], sample('A', 'position', 0.1)[0]]).toEqual([40, 10])
  expect(clips[0].duration).toBe(1)
})

test('splines ignore the spacing of keys', async () => {
  const moves = [slide(0, 0), slide(1, 10), slide(3, 30), slide(4, 20)]
  const turns = [
    { time: 0 },
    { time: 1, quaternion: [HALF, 0, 0, HALF] },
    { time: 3, quaternion: [0, HALF, 0, HALF] },
  ]
  const animations = [animation('Move', moves, 4), animation('Turn', turns, 3)]
  const { sample } = await readSkeleton({ bones, animations }, 'spline')
  expectNear([sample('Move', 'position', 0.5)[0], sample('Move', 'position', 1.5)[0]], [3.75, 15])
  expectNear(sample('Turn', 'quaternion', 0.5), [0.413496, -0.066483, 0, 0.908076])
})

test('an unknown interpolation is refused', async () => {
  await expect(readSkeleton({ bones }, 'cubic' as 'spline')).rejects.toThrow('Use one of: linear, spline')
})

test('a base keyframe with no name is taken from the animation itself', async () => {
  const animations = [
    { ...animation('A', [slide(0, 10), slide(1, 30)]), base: ['', 0.25] as [string, number] },
  ]
  const { sample } = await readSkeleton({ bones: [{ name: 'root', position: [100, 0, 0] }], animations })
  expectNear(sample('A', 'position', 1), [115, 0, 0])
})

test('handles may have gaps and come in any order', async () => {
  const { nodes, clips } = await readSkeleton({
    bones: [
      { name: 'child', handle: 0, parent: 900 },
      { name: 'root', handle: 900 },
    ],
    animations: [{ name: 'A', length: 0, tracks: [{ bone: 900, keys: [{ time: 0 }] }] }],
  })
  expect(nodes.map((node) => node.parent)).toEqual([1, -1])
  expect(clips[0].channels[0].target).toBe(1)
})

test('only uneven scales ask for a hierarchy by parts', async () => {
  const scaled = async (bind: number[], key: number[]) => {
    const animations = [animation('A', [{ time: 0 }, { time: 1, scale: key }])]
    return (await readSkeleton({ bones: [{ name: 'root', scale: bind }], animations })).hierarchy
  }
  expect(await scaled([2, 2, 2], [3, 3.000001, 3])).toBe('matrices')
  expect(await scaled([2, 2, 1], [1, 1, 1])).toBe('parts')
  expect(await scaled([1, 1, 1], [1, -1, 1])).toBe('parts')
})

test("a skeleton's own animation wins over a linked one, whose extra bones give a warning", async () => {
  const extra = { name: 'B', length: 1, tracks: [{ bone: 1, keys: [slide(0, 1)] }] }
  const { clips, sample, warnings } = await readData('a.skeleton', {
    'a.skeleton': writeSkeleton({
      bones,
      animations: [animation('A', [slide(0, 1)])],
      links: [['b.skeleton', 1]],
    }),
    'b.skeleton': writeSkeleton({
      bones: [...bones, { name: 'tail' }],
      animations: [animation('A', [slide(0, 2)]), extra],
    }),
  })
  expect(clips.map((clip) => clip.name)).toEqual(['A', 'B'])
  expect(sample('A', 'position', 0)[0]).toBe(1)
  expect(warnings).toEqual([expect.stringContaining('"b.skeleton" moves bones that "a.skeleton" lacks (1)')])
})

test('two links that meet at one skeleton are no cycle', async () => {
  const linking = (...names: string[]) => writeSkeleton({ bones, links: names.map((name) => [name, 1]) })
  const d = writeSkeleton({ bones, animations: [animation('D', [slide(0, 1)])] })
  const { clips } = await readData('a', { a: linking('b', 'c'), b: linking('d'), c: linking('d'), d })
  expect(clips.map((clip) => clip.name)).toEqual(['D'])
})

test.each([
  ['arm.mesh.xml', 'arm.skeleton'],
  ['arm-1.100-little.mesh', 'arm.skeleton'],
])('%s finds its skeleton in XML when %s is missing', async (mesh, missing) => {
  const files = { ...FIXTURES }
  delete files[missing]
  const { clips } = await readData(mesh, files)
  expect(clips.map((clip) => clip.name)).toEqual(['Stretch', 'Flex', 'Borrowed', 'Pump'])
})

test('a long skinned strip keeps all its vertices and keys', async () => {
  const { mesh, skeleton } = writeRibbon(0.1)
  const { meshes, sample } = await readData('ribbon.mesh', {
    'ribbon.mesh': mesh,
    'ribbon.skeleton': skeleton,
  })
  expect(meshes[0].positions.length).toBe(400 * 3)
  expectNear(sample('Wave', 'position', 12 / 30), [Math.sin(12), 1, 0])
})
