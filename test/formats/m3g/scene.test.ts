import fc from 'fast-check'
import { Color, Matrix4, OrthographicCamera, PerspectiveCamera, Quaternion, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { splitMatrix } from '../../../src/formats/transform'
import { M3gWriter } from './m3g-writer'
import { expectNear, readData } from './open'

const linear = (hex: number) => new Color(hex).toArray()

describe('geometry', () => {
  test.each([
    [8, false],
    [8, true],
    [16, false],
    [16, true],
  ])('%i-bit positions, deltas %s', async (bits, deltas) => {
    const file = new M3gWriter()
    const most = 2 ** (bits - 1) - 1
    const stored = [most, 0, 1, -most, 2, -3, most, -4, 5]
    file.mesh({
      buffer: file.buffer({ positions: file.array(stored, { bits, deltas }), bias: [1, 2, 3], scale: 0.5 }),
    })
    const { meshes } = await readData(file)
    expectNear(
      meshes[0].positions,
      stored.map((value, i) => (i % 3) + 1 + value / 2),
    )
  })

  test.each([8, 16, 32])('strips of %i-bit indices alternate, restart and drop their joins', async (bits) => {
    const file = new M3gWriter()
    const buffer = file.buffer({ positions: file.array(Array(24).fill(0)) })
    const strips = [file.strips(1, [4, 3], bits), file.strips([0, 1, 2, 2, 5, 5, 6, 7], [8], bits)]
    file.mesh({ buffer, submeshes: strips.map((each) => [each, file.appearance()]) })
    const { meshes } = await readData(file)
    expect([...meshes[0].indices]).toEqual([1, 2, 3, 3, 2, 4, 5, 6, 7])
    expect([...meshes[1].indices]).toEqual([0, 1, 2, 6, 5, 7])
    expect(meshes[1].positions).toBe(meshes[0].positions)
  })

  test('clockwise faces are turned, and so are mirrored ones, which three.js turns back', async () => {
    const file = new M3gWriter()
    const clockwise = [[file.strips(), file.appearance({ polygons: file.polygons(160, 169) })]]
    file.mesh({ submeshes: clockwise })
    file.group({ scale: [-1, 1, 1] }, [file.mesh(), file.mesh({ submeshes: clockwise })])
    const { meshes } = await readData(file)
    expect(meshes.map((mesh) => mesh.indices.join())).toEqual(['1,0,2', '1,0,2', '0,1,2'])
  })

  test('a submesh with no appearance is hidden, with a warning', async () => {
    const file = new M3gWriter()
    file.mesh({ submeshes: [[file.strips(), 0]] })
    const { nodes, warnings } = await readData(file)
    expect(nodes.map((node) => [node.visible, !!node.mesh])).toEqual([
      [true, false],
      [false, true],
    ])
    expect(warnings).toEqual([expect.stringContaining('no appearance')])
  })
})

test('any affine matrix splits into parts that multiply back to it', () => {
  const entry = fc.oneof(
    fc.constantFrom(0, 1, -1),
    fc.integer({ min: -999, max: 999 }).map((n) => n / 100),
  )
  const property = fc.property(fc.array(entry, { minLength: 16, maxLength: 16 }), (numbers) => {
    const matrix = numbers.map((value, i) => (i % 4 === 3 ? Number(i === 15) : value))
    const product = new Matrix4()
    for (const { position, quaternion, scale } of splitMatrix(matrix)) {
      const [t, s] = [position, scale].map((part) => new Vector3().fromArray(part))
      product.multiply(new Matrix4().compose(t, new Quaternion().fromArray(quaternion), s))
    }
    expectNear(product.elements, matrix, 3)
  })
  fc.assert(property, { seed: 1, numRuns: 1000 })
})

describe('surfaces', () => {
  async function surface(
    fields: (file: M3gWriter) => Parameters<M3gWriter['appearance']>[0],
    colored = false,
  ) {
    const file = new M3gWriter()
    const uvs = file.array([0, 0, 1, 0, 0, 1], { size: 2 })
    const colors = colored ? file.array(Array(9).fill(0x80), { bits: 8 }) : 0
    const buffer = file.buffer({ uvs, colors, color: [0x20, 0x40, 0x60, 51] })
    file.mesh({ buffer, submeshes: [[file.strips(), file.appearance(fields(file))]] })
    return (await readData(file)).meshes[0]
  }

  test('without a material a surface is unlit, in its default or its vertex colours', async () => {
    const { material } = await surface(() => ({}))
    expect(material).toMatchObject({ unlit: true, opacity: 0.2, blending: 'opaque' })
    expectNear(Array.from(material.color!).slice(0, 3), linear(0x204060))
    expectNear((await surface(() => ({}), true)).colors, Array(9).fill(linear(0x808080)[0]))
  })

  test('a material ignores vertex colours unless it tracks them', async () => {
    expect((await surface((file) => ({ material: file.material() }), true)).colors).toBeUndefined()
    expect(
      (await surface((file) => ({ material: file.material({ tracking: true }) }), true)).colors,
    ).toBeDefined()
  })

  test('blending, threshold, culling and layer carry over', async () => {
    const mesh = await surface((file) => ({
      layer: -3,
      compositing: file.compositing(65, 51),
      polygons: file.polygons(162, 168),
    }))
    expect(mesh).toMatchObject({
      renderOrder: -3,
      material: { blending: 'add', alphaTest: 0.2, side: 'double' },
    })
  })

  test.each([
    ['alpha', 96, [7], [], [255, 255, 255, 7]],
    ['luminance', 97, [7], [], [7, 7, 7, 255]],
    ['luminance and alpha', 98, [7, 8], [], [7, 7, 7, 8]],
    ['RGB', 99, [7, 8, 9], [], [7, 8, 9, 255]],
    ['palette', 100, [1], [0, 0, 0, 0, 6, 7, 8, 9], [6, 7, 8, 9]],
  ])('%s pixels become RGBA', async (_, format, stored, palette, pixel) => {
    const { material } = await surface((file) => ({
      textures: [file.texture(file.image(format, 1, 1, stored, palette))],
    }))
    expect(material.map).toMatchObject({
      image: { pixels: Uint8Array.from(pixel) },
      wrap: ['repeat', 'clamp'],
      nearest: true,
    })
  })

  test("a replacing texture is unlit and white, and a texture's transform goes into the uvs", async () => {
    const { material, uvs } = await surface((file) => {
      const transform = { at: [5, 0, 0], turn: [90, 0, 0, 1], scale: [2, 3, 1] }
      return {
        material: file.material(),
        textures: [file.texture(file.image(97, 1, 1, [0]), transform, 228)],
      }
    })
    expect(material.unlit).toBe(true)
    expectNear(Array.from(material.color!).slice(0, 3), [1, 1, 1])
    expectNear(uvs, [5, 0, 5, 2, 2, 0])
  })
})

describe('worlds', () => {
  test('every root is kept, and the active camera is named', async () => {
    const file = new M3gWriter()
    const cameras = [file.camera({ id: 1 }), file.camera({ id: 2 }, [4, 2, -1, 9], true)]
    file.world(cameras, cameras[1])
    file.light({ id: 3 }, { mode: 130, color: [0x80, 0, 0], attenuation: [0, 0, 2] })
    const { nodes, activeCamera, clips } = await readData(file)
    expect(nodes.map((node) => node.parent)).toEqual([-1, 0, 0, -1])
    expect(nodes[activeCamera!]).toMatchObject({
      userId: 2,
      camera: { type: 'orthographic', height: 4, aspect: 2, near: -1, far: 9 },
    })
    expect(nodes[3].light).toMatchObject({ type: 'point', decay: 2, intensity: Math.PI / 2 })
    expectNear(nodes[3].light?.color, linear(0x800000))
    expect(clips).toEqual([])
  })

  test.each([
    [new PerspectiveCamera(40, 2, 1, 9), { type: 'perspective', fov: expect.closeTo(40, 3) }],
    [new OrthographicCamera(-6, 6, 3, -3, 1, 9), { type: 'orthographic', height: expect.closeTo(6, 3) }],
  ])('a camera given as a matrix gets its lens back (%#)', async (camera, lens) => {
    const file = new M3gWriter()
    file.camera({}, camera.projectionMatrix.clone().transpose().toArray())
    const [aspect, near, far] = [2, 1, 9].map((value) => expect.closeTo(value, 3))
    expect((await readData(file)).nodes[0].camera).toEqual({ ...lens, aspect, near, far })
  })
})
