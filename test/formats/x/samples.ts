import { floats, object, reference, type XObject } from './write-x'

export const translation = (x = 0, y = 0, z = 0) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1]

export const frame = (name: string, matrix: number[], ...members: XObject[]) =>
  object(`Frame ${name}`, object('FrameTransformMatrix', floats(matrix)), ...members)

export const faces = (list: number[][]) => [list.length, ...list.flatMap((face) => [face.length, ...face])]

export const mesh = (name: string, points: number[][], polygons: number[][], ...members: XObject[]) =>
  object(`Mesh ${name}`, points.length, floats(points.flat()), faces(polygons), ...members)

export const CORNERS = [
  [0, 0, 1],
  [0, 1, 1],
  [1, 0, 1],
]

/** Clockwise as seen from -z, where a Direct3D camera stands. */
export const triangle = (name: string, ...members: XObject[]) => mesh(name, CORNERS, [[0, 1, 2]], ...members)

export const skinWeights = (bone: string, vertices: number[], weights: number[], offset = translation()) =>
  object('SkinWeights', bone, vertices.length, vertices, floats(weights, offset))

export const material = (name: string, rgba: number[], ...members: XObject[]) =>
  object(`Material ${name}`, floats(rgba, 20, [0, 0, 0], [0, 0, 0]), ...members)

export const materialList = (perFace: number[], ...materials: XObject[]) =>
  object('MeshMaterialList', materials.length, perFace.length, perFace, ...materials)

/** Each key is its tick, then its values. */
export const keys = (type: number, ...list: number[][]) =>
  object(
    'AnimationKey',
    type,
    list.length,
    ...list.flatMap(([tick, ...values]) => [[tick, values.length], floats(values)]),
  )

export const animation = (target: string, ...members: XObject[]) =>
  object('Animation', reference(target), ...members)

export const ticksPerSecond = (rate: number) => object('AnimTicksPerSecond', rate)

/**
 * A skinned strip of quads up the y axis, on a chain of `bones` that each turn a quarter about z in the one
 * second of "Curl". Its size is proportional to `bones`.
 */
export function strip({ bones = 2, rowsPerBone = 2, keysPerBone = 3 } = {}) {
  const range = (length: number) => Array.from({ length }, (_, i) => i)
  const points = range(bones * rowsPerBone * 2).map((i) => [i % 2, (i >> 1) / rowsPerBone, 0])
  const quads = range(bones * rowsPerBone - 1).map((row) => [0, 2, 3, 1].map((corner) => row * 2 + corner))
  const skin = range(bones).map((bone) => {
    const vertices = range(rowsPerBone * 2).map((i) => bone * rowsPerBone * 2 + i)
    return skinWeights(
      `bone${bone}`,
      vertices,
      vertices.map(() => 1),
      translation(0, -bone, 0),
    )
  })
  const chain = range(bones).reduceRight<XObject[]>(
    (below, bone) => [frame(`bone${bone}`, translation(0, bone ? 1 : 0, 0), ...below)],
    [],
  )
  const turn = range(keysPerBone).map((key) => {
    const tick = Math.round((4800 * key) / (keysPerBone - 1))
    const half = ((tick / 4800) * Math.PI) / 4
    return [tick, Math.cos(half), 0, 0, -Math.sin(half)]
  })
  return [
    ticksPerSecond(4800),
    material('paint', [1, 0, 0, 1]),
    ...chain,
    mesh(
      'strip',
      points,
      quads,
      object('MeshNormals', 1, floats(0, 0, -1), faces(quads.map(() => [0, 0, 0, 0]))),
      object('MeshTextureCoords', points.length, floats(points.flatMap(([x, y]) => [x, y / bones]))),
      materialList([0], reference('paint')),
      ...skin,
    ),
    object('AnimationSet Curl', ...range(bones).map((bone) => animation(`bone${bone}`, keys(0, ...turn)))),
  ]
}
