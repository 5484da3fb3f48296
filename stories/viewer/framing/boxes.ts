import { Box3, Vector3 } from 'three'
import type { Sample } from '../rehearse'

export const unite = (boxes: readonly Box3[]): Box3 => boxes.reduce((all, box) => all.union(box), new Box3())

export const longestSide = (box: Box3): number => Math.max(...box.getSize(new Vector3()))

/** Around the meshes that are not left out. */
export const boxOf = ({ meshes }: Sample, leftOut?: ReadonlySet<number>): Box3 =>
  unite(meshes.filter((_, mesh) => !leftOut?.has(mesh)).map(({ box }) => box))
