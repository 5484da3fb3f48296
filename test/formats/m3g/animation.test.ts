import { Color, Matrix4, Quaternion, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { M3gWriter } from './m3g-writer'
import type { Key, KeyFields } from './m3g-writer'
import { expectNear, spawn } from './open'

const HALF = Math.SQRT1_2
const alongX = (keys: Key[]) => keys.map(([time, x]) => [time, x, 0, 0])

/** Plays a file whose group 1 has these tracks. */
async function play(tracks: (file: M3gWriter) => number[], fields = {}) {
  const file = new M3gWriter()
  file.group({ id: 1, tracks: tracks(file), ...fields })
  const scene = await spawn(file)
  scene.character.play(scene.clip, { loop: false })
  return scene
}

function expectTurn(matrix: Matrix4, expected: number[]) {
  expectNear(matrix.elements, new Matrix4().makeRotationFromQuaternion(new Quaternion(...expected)).elements)
}

describe('keys', () => {
  const hill = [
    [0, 0],
    [100, 10],
    [300, 30],
    [400, 20],
  ]
  const quantised = (bits: 8 | 16) => ({ quantised: { bits, bias: [-4, 0, 0], scale: [10, 0, 0] } })
  test.each<[string, Key[], KeyFields, number[], number[]]>([
    [
      'a linear loop',
      [
        [200, 10],
        [600, 40],
      ],
      { loop: true, duration: 1000 },
      [800, 100, -100],
      [30, 15, 25],
    ],
    ['a spline', hill, { interpolation: 'spline', duration: 500 }, [50, 150, 450], [3.75, 15.625, 20]],
    [
      'a spline loop',
      hill,
      { interpolation: 'spline', duration: 500, loop: true },
      [50, 150, 450],
      [3.125, 15.625, 8.75],
    ],
    [
      'coincident keys',
      [
        [0, 0],
        [100, 10],
        [100, 50],
        [200, 60],
      ],
      {},
      [99, 100, 150],
      [9.9, 50, 55],
    ],
    ['steps', hill, { interpolation: 'step' }, [99, 100, 399], [0, 10, 30]],
    [
      'a range that wraps',
      [
        [100, 10],
        [50, 99],
        [0, 0],
      ],
      { range: [2, 0], duration: 100 },
      [50],
      [5],
    ],
    [
      '8-bit keys',
      [
        [0, 51],
        [100, 255],
      ],
      quantised(8),
      [0, 50, 100],
      [-2, 2, 6],
    ],
    [
      '16-bit keys',
      [
        [0, 13107],
        [100, 65535],
      ],
      quantised(16),
      [0, 50, 100],
      [-2, 2, 6],
    ],
  ])('%s', async (_, keys, fields, times, expected) => {
    const { xAt } = await play((file) => [file.track('translation', alongX(keys), fields)])
    expectNear(
      times.map((time) => xAt(time / 1000)),
      expected,
    )
  })

  test('slerp goes the long way when the keys say so', async () => {
    const keys = [
      [0, 0, 0, 0, 1],
      [1000, 0, 0, HALF, -HALF],
    ]
    const { matrixAt } = await play((file) => [file.track('orientation', keys, { interpolation: 'slerp' })])
    expectTurn(matrixAt(0.5), [0, 0, 0.92388, 0.382683])
  })

  test("squad matches Nokia's engine", async () => {
    const keys = [
      [0, 0, 0, 0, 1],
      [100, HALF, 0, 0, HALF],
      [300, 0, HALF, 0, HALF],
    ]
    const { matrixAt } = await play((file) => [file.track('orientation', keys, { interpolation: 'squad' })])
    expectTurn(matrixAt(0.05), [0.373654, -0.048517, 0, 0.926298])
    expectTurn(matrixAt(0.2), [0.418645, 0.496864, 0, 0.760173])
  })

  test('a general matrix comes after the animated parts, shear and all', async () => {
    const matrix = [1, 2, 0, 3, 0, 1, 0, 0, 0, 0, -2, 0, 0, 0, 0, 1]
    const file = new M3gWriter()
    const tracks = [
      file.track('scale', [
        [0, 1],
        [1000, 3],
      ]),
    ]
    file.group({ tracks, matrix, at: [0, 0, 7], turn: [90, 0, 0, 5] }, [file.group({ id: 1 })])
    const { character, clip, matrixAt } = await spawn(file)
    character.play(clip)
    const expected = new Matrix4()
      .makeRotationZ(Math.PI / 2)
      .scale(new Vector3(2, 2, 2))
      .setPosition(0, 0, 7)
    expectNear(
      matrixAt(0.5).elements,
      expected.multiply(new Matrix4().fromArray(matrix).transpose()).elements,
    )
  })
})

describe('sums', () => {
  const held = (file: M3gWriter, property: 'translation' | 'orientation', weight: number, value: number[]) =>
    file.track(property, [[0, ...value]], { duration: 1000, controller: file.controller({ weight }) })

  test('weights are not divided by their total, and only the total rotation is normalised', async () => {
    const { matrixAt } = await play((file) => [
      held(file, 'translation', 1, [10, 0, 0]),
      held(file, 'translation', 0.5, [20, 0, 0]),
      held(file, 'orientation', 0.75, [0, 0, 0, 1]),
      held(file, 'orientation', 0.25, [0, 0, HALF, HALF]),
    ])
    expect(matrixAt(0.5).elements[12]).toBeCloseTo(20)
    expectTurn(matrixAt(0.5).setPosition(0, 0, 0), [0, 0, 0.187366, 0.98229])
  })

  test('a lone track at half weight halves the value, with no rest value mixed in', async () => {
    const { xAt } = await play((file) => [held(file, 'translation', 0.5, [10, 0, 0])], { at: [100, 0, 0] })
    expect(xAt(0.5)).toBeCloseTo(5)
  })

  test('a track with no controller, or one of no weight, leaves the rest value', async () => {
    const { xAt } = await play(
      (file) => [
        held(file, 'translation', 0, [10, 0, 0]),
        file.track('translation', [[9, 1, 1, 1]], { controller: 0 }),
      ],
      { at: [100, 0, 0] },
    )
    expect(xAt(0.5)).toBeCloseTo(100)
  })
})

describe('deformation', () => {
  test('a morphing mesh is its base plus weighted differences, at the scale of the base', async () => {
    const file = new M3gWriter()
    const target = (x: number, y: number) =>
      file.buffer({ positions: file.array([x, y, 0, 1, 0, 0, 0, 1, 0]), scale: 99 })
    const tracks = [
      file.track('morphWeights', [
        [0, 0],
        [1000, 3],
      ]),
    ]
    const buffer = file.buffer({ scale: 2, bias: [0, 0, 1] })
    file.mesh({
      buffer,
      tracks,
      targets: [
        [target(4, 0), 0],
        [target(0, 4), 0.5],
      ],
    })
    const { character, clip, stage } = await spawn(file)
    expectNear(character.vertexPositions()[0], [0, 4, 1, 2, 0, 1, 0, 2, 1])
    character.play(clip)
    stage.animate(0.5)
    // The keys have one number, so the second target's weight becomes 0.
    expectNear(character.vertexPositions()[0], [12, 0, 1, 2, 0, 1, 0, 2, 1])
  })

  test('a skinned mesh is bound as saved, shares out weights, and keeps vertices that have no bone', async () => {
    const file = new M3gWriter()
    const keys = [
      [0, 0, 0, 0, 1],
      [1000, 0, 0, 1, 0],
    ]
    const turning = file.group({
      at: [1, 0, 0],
      tracks: [file.track('orientation', keys, { interpolation: 'slerp' })],
    })
    const still = file.group({ at: [5, 5, 5], scale: [2, 2, 2] })
    const bones = [
      [turning, 0, 1, 30],
      [still, 0, 2, 10],
    ]
    file.mesh({ at: [0, 0, 9], scale: [2, 2, 2], bones, skeleton: file.group({}, [turning, still]) })
    const { character, clip, stage } = await spawn(file)
    character.play(clip)
    stage.animate(0.5)
    // A quarter turn about (1, 0, 0) takes the origin to (1, -1, 0); three quarters of that, doubled.
    expectNear(character.vertexPositions()[0], [1.5, -1.5, 9, 2, 0, 9, 0, 2, 9])
  })

  test('a vertex follows all of its bones, past four', async () => {
    const file = new M3gWriter()
    const moved = (x: number) => file.group({ tracks: [file.track('translation', [[9, x, 0, 0]])] })
    const bones = [1, 2, 3, 4, 5, 21].map(moved)
    file.mesh({ skeleton: file.group({}, bones), bones: bones.map((bone) => [bone, 0, 1, 1]) })
    const { character, clip, stage } = await spawn(file)
    character.play(clip)
    stage.animate(0)
    expect(character.vertexPositions()[0][0]).toBeCloseTo(6)
  })
})

describe('other properties', () => {
  const to = (file: M3gWriter, property: Parameters<M3gWriter['track']>[0], ...value: number[]) =>
    file.track(property, [
      [0, ...value.map(() => 0)],
      [1000, ...value.map((each) => 2 * each)],
    ])

  /** The object with user id 1 half way through the clip, and that of a character which plays nothing. */
  async function halfWay(write: (file: M3gWriter) => unknown) {
    const file = new M3gWriter()
    write(file)
    const { model, character, clip, stage } = await spawn(file)
    const [playing, idle] = [character, stage.spawn(model)].map((each) => each.find(1))
    character.play(clip)
    stage.animate(0.5)
    return { playing, idle }
  }

  const near = (value: number) => expect.closeTo(value, 4)
  const srgb = (r: number, g: number, b: number) => {
    const color = new Color().setRGB(r, g, b, 'srgb')
    return { r: near(color.r), g: near(color.g), b: near(color.b) }
  }

  test('lights, with colours blended and clamped before they are made linear', async () => {
    const { playing } = await halfWay((file) => {
      const tracks = [
        to(file, 'color', 0.5, 7, -1),
        to(file, 'intensity', 2),
        to(file, 'spotAngle', 120),
        to(file, 'spotExponent', 8),
      ]
      file.light({ id: 1, tracks }, { mode: 131 })
    })
    expect(playing).toMatchObject({
      color: srgb(0.5, 1, 0),
      intensity: near(2 * Math.PI),
      angle: near(Math.PI / 2),
      penumbra: 0.5,
    })
  })

  test('cameras, whose projection follows', async () => {
    const { playing } = await halfWay((file) =>
      file.camera({ id: 1, tracks: [to(file, 'fov', 90), to(file, 'near', 2), to(file, 'far', 50)] }),
    )
    expect(playing).toMatchObject({
      fov: 90,
      near: 2,
      far: 50,
      projectionMatrix: { elements: { 5: near(1) } },
    })
    const parallel = await halfWay((file) =>
      file.camera({ id: 1, tracks: [to(file, 'fov', 8)] }, [4, 1, 0, 9], true),
    )
    expect(parallel.playing).toMatchObject({ projectionMatrix: { elements: { 5: near(2 / 8) } } })
  })

  test("materials and textures, on that character's own copies", async () => {
    const { playing, idle } = await halfWay((file) => {
      const colors = [
        to(file, 'diffuse', 0.1, 0.2, 0.3),
        to(file, 'emissive', 1, 0, 0),
        to(file, 'specular', 0, 0.5, 0),
      ]
      const material = file.material({
        tracks: [...colors, to(file, 'alpha', 0.25), to(file, 'shininess', 500)],
      })
      const tracks = [
        to(file, 'translation', 1, 2, 0),
        to(file, 'scale', 3),
        to(file, 'orientation', 0, 0, 1, 1),
      ]
      const textures = [file.texture(file.image(97, 1, 1, [0]), { tracks, at: [0.5, 0, 0] })]
      const buffer = file.buffer({ uvs: file.array([0, 0, 1, 0, 0, 1], { size: 2 }) })
      file.mesh({ id: 1, buffer, submeshes: [[file.strips(), file.appearance({ material, textures })]] })
    })
    const map = { offset: { x: 1, y: 2 }, repeat: { x: 3, y: 3 }, rotation: near(-Math.PI / 2) }
    const colors = { color: srgb(0.1, 0.2, 0.3), emissive: srgb(1, 0, 0), specular: srgb(0, 0.5, 0) }
    expect(playing).toMatchObject({ material: { ...colors, opacity: 0.25, shininess: 128, map } })
    expect(idle).toMatchObject({ material: { opacity: 1, map: { offset: { x: 0.5, y: 0 } } } })
  })

  test("a vertex buffer's default colour, and a node's alpha", async () => {
    const { playing } = await halfWay((file) => {
      const buffer = file.buffer({ tracks: [to(file, 'color', 0.5, 0, 1)] })
      file.group({ tracks: [to(file, 'alpha', 0.25)] }, [file.mesh({ id: 1, buffer })])
    })
    expect(playing).toMatchObject({ material: { color: srgb(0.5, 0, 1), opacity: 0.25 } })
  })

  test.each([
    [0.49, false],
    [0.5, true],
  ])('visibility %f is %s', async (value, visible) => {
    const { playing } = await halfWay((file) =>
      file.mesh({ id: 1, visible: !visible, tracks: [to(file, 'visibility', value)] }),
    )
    expect(playing).toMatchObject({ visible })
  })
})
