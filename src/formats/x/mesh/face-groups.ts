import type { ReadContext } from '../../model-data'
import type { DataObject } from '../syntax/data-object'
import { Fields } from '../syntax/fields'
import type { References } from '../syntax/references'
import type { Faces } from './polygons'

/** Sorts a mesh's faces by their Material, which is undefined for the default. Points and lines are left out. */
export function groupFaces(
  mesh: DataObject,
  { starts }: Faces,
  references: References,
  context: ReadContext,
): [material: DataObject | undefined, faces: number[]][] {
  const [list] = references.all(mesh, 'MeshMaterialList')
  const materials = (list?.children ?? [])
    .filter(({ type }) => type === 'Material' || type === 'reference')
    .map((child) => {
      const material = references.follow(child, 'Material')
      if (!material)
        context.warn(`"${context.name}" has no material "${child.name.text}". A plain one is used.`)
      return material
    })

  let slots: number[] = []
  if (materials.length) {
    const fields = new Fields(list)
    const count = Math.max(fields.number('the number of materials'), materials.length)
    slots = Array.from({ length: fields.count('faces', 1) }, () => fields.index('materials', count))
  }
  const groups = new Map<DataObject | undefined, number[]>(materials.map((material) => [material, []]))
  for (let face = 0; face < starts.length - 1; face++) {
    if (starts[face + 1] - starts[face] < 3) continue
    // A list that stops short repeats its last entry.
    const material = materials[slots[Math.min(face, slots.length - 1)] ?? 0]
    const faces = groups.get(material)
    if (faces) faces.push(face)
    else groups.set(material, [face])
  }
  return [...groups].filter(([, faces]) => faces.length)
}
