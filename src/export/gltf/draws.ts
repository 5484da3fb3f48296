import type { GLTF } from '@gltf-transform/core'
import { BackSide, type Mesh, type Object3D } from 'three'
import { remember } from '../../core/remember'
import { materialsOf } from '../../three/properties/private-copies'
import type { Surface } from './factors'

/** All that an object draws with one of its materials. */
export interface Draw {
  /** Which of its materials. */
  slot: number
  mode: GLTF.MeshPrimitiveMode
  indices: number[]
  /** Whether the faces have been turned round, since glTF can't show a back alone. */
  isReversed: boolean
}

/** By three's flag: glTF's mode, how many vertices a piece has, and the fewest that draw anything. */
const MODES = [
  ['isMesh', 4, 3, 3],
  ['isLineSegments', 1, 2, 2],
  ['isLineLoop', 2, 1, 2],
  ['isLine', 3, 1, 2],
  ['isPoints', 0, 1, 1],
] as const

/** What three draws of an object: its groups, within its draw range, and without MToon's outlines. */
export function listDraws(object: Object3D): Draw[] {
  const kind = MODES.find(([flag]) => flag in object)
  const { geometry, material } = object as Mesh
  if (!kind || 'isBatchedMesh' in object || !geometry.hasAttribute('position')) return []
  const [, mode, stride, fewest] = kind
  const { index, drawRange, groups } = geometry
  const materials: Surface[] = materialsOf(object)
  const last = Math.min((index ?? geometry.attributes.position).count, drawRange.start + drawRange.count)
  const draws = new Map<number, Draw>()
  const ranges = Array.isArray(material) ? groups : [{ start: 0, count: Infinity, materialIndex: 0 }]
  for (const { start, count, materialIndex: slot = 0 } of ranges) {
    if (!materials[slot]?.visible || materials[slot].isOutline) continue
    const isReversed = stride === 3 && materials[slot].side === BackSide
    const { indices } = remember(draws, slot, (): Draw => ({ slot, mode, indices: [], isReversed }))
    for (
      let at = Math.max(start, drawRange.start);
      at + stride <= Math.min(start + count, last);
      at += stride
    ) {
      for (let corner = 0; corner < stride; corner++) {
        const vertex = at + (isReversed ? 2 - corner : corner)
        indices.push(index ? index.getX(vertex) : vertex)
      }
    }
  }
  return [...draws.values()].filter(({ indices }) => indices.length >= fewest)
}
