import { Vector3, type Box3 } from 'three'
import type { Sample } from '../rehearse'
import { longestSide, unite } from './boxes'

/** A mesh belongs to the subject if the two together are at most this many times the subject's size. */
const GROWTH = 2

function isFlat(box: Box3): boolean {
  const sides = box.getSize(new Vector3())
  return Math.min(...sides) < Math.max(...sides) / 20
}

/**
 * The meshes that surround a file's subject, such as its ground and sky. The subject is what is skinned or moves,
 * with all that is near it and not much larger.
 */
export function findScenery(samples: Sample[]): Set<number> {
  const meshes = samples[0].meshes
    .map((first, index) => {
      const boxes = samples.map((sample) => sample.meshes[index].box)
      const moves = boxes.some((box) => !box.equals(first.box))
      return { ...first, index, moves, box: unite(boxes) }
    })
    .filter(({ box }) => !box.isEmpty())
  const solid = meshes.filter(({ box }) => !isFlat(box))
  const acting = solid.filter(({ isSkinned, moves }) => isSkinned || moves)
  const subject = new Set(acting.length > 0 ? acting : solid)
  if (subject.size === 0) return new Set()

  const around = unite([...subject].map(({ box }) => box))
  const isNear = ({ box }: { box: Box3 }): boolean =>
    longestSide(unite([around, box])) <= GROWTH * longestSide(around)
  let rest = meshes.filter((mesh) => !subject.has(mesh))
  for (let near = rest.filter(isNear); near.length > 0; near = rest.filter(isNear)) {
    for (const mesh of near) {
      subject.add(mesh)
      around.union(mesh.box)
    }
    rest = rest.filter((mesh) => !subject.has(mesh))
  }

  // That may be no more than the eyelid or the hair of a body that is all one rigid mesh.
  const detail = (list: typeof meshes): number => list.reduce((sum, { vertices }) => sum + vertices, 0)
  const isSure =
    acting.some(({ isSkinned, moves }) => isSkinned && moves) ||
    detail([...subject]) > detail(rest.filter(({ box }) => !isFlat(box)))
  return new Set(isSure ? rest.map(({ index }) => index) : [])
}
