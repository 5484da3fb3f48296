import { AUTO, CONSTANT, FbxFile, keys, line } from './fbx-file'
import type { Tree } from './write-fbx'

const doubles = (name: string, ...values: number[]): Tree => [name, [Float64Array.from(values)]]
const ints = (name: string, ...values: number[]): Tree => [name, [Int32Array.from(values)]]

export function element(name: string, by: string, ...lists: Tree[]): Tree {
  const reference = lists.length > 1 ? 'IndexToDirect' : 'Direct'
  const headings: Tree[] = [
    ['MappingInformationType', [by]],
    ['ReferenceInformationType', [reference]],
  ]
  return [`LayerElement${name}`, [0], [...headings, ...lists]]
}

/** A little of everything: a skinned square with a shape and two materials, a curve, and a take of two layers. */
export function flag(): FbxFile {
  const file = new FbxFile()
  const geometry = file.geometry(
    [
      element('Normal', 'AllSame', doubles('Normals', 0, 0, 1)),
      element('UV', 'ByPolygonVertex', doubles('UV', 0, 0, 1, 1), ints('UVIndex', 0, 1, 0, 1, 0, 1, -1)),
      element('Color', 'ByVertice', doubles('Colors', ...Array.from({ length: 20 }, () => 0.5))),
      element('Material', 'ByPolygon', ints('Materials', 1, 0)),
    ],
    [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 2, 0, 0],
    [0, 1, 2, ~3, 1, 4, ~2],
  )
  const cloth = file.mesh('Drapeau "été"', {}, 0n, geometry)
  for (const name of ['Red', 'Blue'])
    file.connect(file.add('Material', name, '', { Diffuse: [1, 0, 0] }), cloth)

  const pole = file.node('Pole', { RotationPivot: [1, 0, 0], 'Lcl Scaling': [1, 2, 1] })
  const tip = file.node('Tip', { InheritType: 2, 'Lcl Translation': [0, 1, 0] }, pole)
  const skin = file.connect(file.add('Deformer', '', 'Skin'), geometry)
  for (const bone of [pole, tip]) {
    const lists = [ints('Indexes', 0, 1, 2, 3), doubles('Weights', 1, 1, 0.5, 0.25)]
    file.connect(bone, file.connect(file.add('Deformer', '', 'Cluster', {}, lists), skin))
  }
  const shapes = file.connect(file.add('Deformer', '', 'BlendShape'), geometry)
  const wave = file.connect(
    file.add('Deformer', 'wave', 'BlendShapeChannel', {}, [doubles('FullWeights', 100)]),
    shapes,
  )
  file.connect(
    file.add('Geometry', '', 'Shape', {}, [ints('Indexes', 2), doubles('Vertices', 0, 0, 1)]),
    wave,
  )

  const rope = [doubles('Points', 0, 0, 0, 1, 0, 3, 0, 1), doubles('KnotVector', 0, 0, 1, 1)]
  const curve = file.add('Geometry', '', 'NurbsCurve', {}, [['Order', [2]], ...rope])
  file.connect(curve, file.node('Rope', {}, 0n, 'NurbsCurve'))

  const stack = file.stack('Fly', 0, 2)
  const [base, upper] = [file.layer(stack), file.layer(stack, { Weight: 50 })]
  file.animate(base, pole, 'Lcl Rotation', { Z: { ...keys(AUTO, 0, 0, 0.5, 30, 1, 0), after: ['R', -1] } })
  file.animate(base, wave, 'DeformPercent', { DeformPercent: line(0, 0, 2, 100) })
  file.animate(base, cloth, 'Visibility', { Visibility: keys(CONSTANT, 0, 1, 2, 0) })
  file.animate(upper, tip, 'Lcl Translation', { X: line(0, 0, 2, 1) })
  return file
}
