import { zlibSync } from 'fflate'
import { describe, expect, test } from 'vitest'
import { f32, fileOf, join, objectsOf, packedSection, section, u32 } from './container'
import { M3gWriter } from './m3g-writer'
import { expectNear, readData, spawn } from './open'
import { ribbons, sampler } from './samples'

function written(write: (file: M3gWriter) => unknown) {
  const file = new M3gWriter()
  write(file)
  return file.bytes()
}

async function expectError(result: Promise<unknown>, code: string, message: RegExp) {
  await expect(result).rejects.toMatchObject({ code, message: expect.stringMatching(message) })
}

describe('sections', () => {
  test('packed, padded and empty sections give the same meshes as raw ones', async () => {
    const raw = ribbons(4).bytes()
    const { meshes } = await readData(raw)
    const skipped = section(join(1, 2, 3), 0, 0)
    for (const bytes of [fileOf(skipped, packedSection(objectsOf(raw))), join(raw, [0, 0, 0])]) {
      const other = await readData(bytes)
      expect(other.meshes.map((mesh) => mesh.positions.join())).toEqual(
        meshes.map((mesh) => mesh.positions.join()),
      )
    }
  })

  test('a changed byte fails the checksum of its section', async () => {
    const bytes = sampler().bytes()
    bytes[100] ^= 1
    await expectError(readData(bytes), 'corrupt-file', /test\.m3g.*section 1.*checksum/)
  })

  test('a file cut at any byte is truncated, between sections too', async () => {
    const bytes = written((file) => file.mesh())
    for (let length = 0; length < bytes.length; length++) {
      await expectError(readData(bytes.subarray(0, length)), 'truncated-file', /test\.m3g/)
    }
  })

  test.each([
    ['past the limit', 600 * 2 ** 20, 'limit-exceeded', /section 1 of "test.m3g"/],
    ['more than deflate can give', 2 ** 28, 'corrupt-file', /does not inflate/],
    ['more than is there', 2 ** 20 + 1, 'corrupt-file', /does not inflate/],
    ['less than is there', 100, 'corrupt-file', /does not inflate/],
  ])('a stated size that is %s is refused', async (_, size, code, message) => {
    const zeros = zlibSync(new Uint8Array(2 ** 20))
    await expectError(readData(fileOf(section(zeros, 1, size))), code, message)
  })
})

describe('damaged objects', () => {
  const flat = [[0, 0, 0, 0]]
  test.each<[string, (file: M3gWriter) => unknown, RegExp]>([
    ['a group that holds itself', (file) => file.group({}, [2]), /object 2 \(Group\).*cycle/],
    ['a node with two parents', (file) => file.group({}, [file.group(), 2]), /already has a parent/],
    ['a child that is no node', (file) => file.group({}, [file.material()]), /not as a material/],
    ['an unknown type', (file) => file.add(77), /type 77/],
    ['a count larger than the file', (file) => file.add(9, u32([0, 2 ** 30])), /needs 4294967296 bytes/],
    ['a position that is no number', (file) => file.group({ at: [NaN, 0, 0] }), /NaN/],
    [
      'an index past the vertices',
      (file) => file.mesh({ submeshes: [[file.strips([0, 1, 3]), 0]] }),
      /vertex 3/,
    ],
    [
      'a run past the vertices',
      (file) => file.mesh({ submeshes: [[file.strips(0, [2 ** 31]), 0]] }),
      /only 3/,
    ],
    ['strips longer than their indices', (file) => file.strips([0, 1, 2], [4]), /need 4 indices/],
    ['a pixel past the palette', (file) => file.image(97, 1, 1, [2], [9, 9]), /palette/],
    ['an image larger than its bytes', (file) => file.image(99, 60_000, 60_000, [0]), /60000 by 60000/],
    [
      'keys of the wrong size',
      (file) => file.track('orientation', flat),
      /3 numbers cannot animate orientation/,
    ],
    ['a negative weight', (file) => file.controller({ weight: -1 }), /weight is -1/],
    ['an interval that ends first', (file) => file.controller({ active: [5, 1] }), /active from/],
    [
      'bytes after the last field',
      (file) => file.add(1, u32([0, 0, 0]), f32([1, 1, 0, 0, 0, 0]), 0),
      /follow/,
    ],
    [
      'a bone outside the skeleton',
      (file) => file.mesh({ skeleton: file.group(), bones: [[file.group(), 0, 3, 1]] }),
      /not in its skeleton/,
    ],
    [
      'a bone past the vertices',
      (file) => file.mesh({ skeleton: file.group(), bones: [[2, 2, 2, 1]] }),
      /vertex 3/,
    ],
  ])('%s', async (_, write, message) => {
    await expectError(readData(written(write)), 'corrupt-file', message)
  })

  test('keys out of order name their sequence', async () => {
    const bytes = written((file) =>
      file.group({
        tracks: [
          file.track('alpha', [
            [9, 0],
            [5, 1],
            [10, 1],
          ]),
        ],
      }),
    )
    await expectError(
      spawn(bytes),
      'corrupt-file',
      /object 2 \(KeyframeSequence\) of "test.m3g".*out of order/,
    )
  })

  test('a file without nodes says what it has instead', async () => {
    await expectError(readData(written((file) => file.material())), 'unsupported', /no nodes, only: material/)
  })

  test('nesting past the limit is refused', async () => {
    const bytes = written((file) => Array.from({ length: 3000 }, (_, i) => file.group({}, i ? [i + 1] : [])))
    await expectError(readData(bytes), 'limit-exceeded', /nesting/)
  })

  test('a small file cannot multiply one buffer past the size limit', async () => {
    const bytes = written((file) => {
      const buffer = file.buffer({ positions: file.array(Array(60_000).fill(0)) })
      file.mesh({ buffer, targets: Array(2000).fill([buffer, 0]) })
    })
    await expectError(readData(bytes), 'limit-exceeded', /MorphingMesh/)
  })
})

describe('external references', () => {
  const holding = (uri: string) => written((file) => file.group({ id: 1 }, [file.external(uri)]))
  const textured = written((file) => {
    const textures = [file.texture(file.external('skin.png'))]
    const buffer = file.buffer({ uvs: file.array([0, 0, 1, 0, 0, 1], { size: 2 }) })
    file.mesh({ id: 2, at: [1, 2, 3], buffer, submeshes: [[file.strips(), file.appearance({ textures })]] })
    file.group({ id: 3 })
  })

  test('stand for the first root of a file, whose own paths start from its folder', async () => {
    const png = join(0x89, 0x50)
    const { nodes } = await readData(holding('parts/arm.m3g'), {
      'parts/arm.m3g': textured,
      'parts/skin.png': png,
    })
    expect(nodes.map((node) => [node.userId, node.parent])).toEqual([
      [1, -1],
      [2, 0],
    ])
    expectNear(nodes[1].position, [1, 2, 3])
    expect(nodes[1].mesh?.material.map?.image).toEqual({ bytes: png })
  })

  test('one file may be used twice', async () => {
    const twice = written((file) => file.group({}, [file.external('a.m3g'), file.external('a.m3g')]))
    expect((await readData(twice, { 'a.m3g': textured })).meshes).toHaveLength(2)
  })

  test('a missing image gives a plain material and a warning', async () => {
    const { meshes, warnings } = await readData(textured)
    expect(meshes[0].material.map).toBeUndefined()
    expect(warnings).toEqual([expect.stringMatching(/"skin.png".*missing/)])
  })

  test('a missing node is an error', async () => {
    await expectError(readData(holding('arm.m3g')), 'missing-file', /"test.m3g" needs "arm.m3g"/)
  })

  test('a cycle is refused, under whatever names', async () => {
    const files = { 'b.m3g': holding('copy.m3g'), 'copy.m3g': holding('b.m3g') }
    await expectError(readData(holding('b.m3g'), files), 'corrupt-file', /cycle/)
  })

  test('files that double at each level are refused', async () => {
    const level = (n: number) =>
      written((file) => file.group({}, n < 40 ? [file.external(`${n + 1}`), file.external(`${n + 1}`)] : []))
    const files = Object.fromEntries(Array.from({ length: 41 }, (_, n) => [n, level(n)]))
    await expectError(readData(level(0), files), 'limit-exceeded', /external references/)
  })
})
