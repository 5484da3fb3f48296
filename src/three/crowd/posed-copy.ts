import { BufferAttribute, BufferGeometry, Matrix3, type Material, type Matrix4 } from 'three'
import { SinewError } from '../../core/errors'
import type { PosedShape } from './posed-shape'

/** About 200 MB with normals, texture coordinates and an index. */
const MOST_VERTICES = 4_000_000
const OF_THE_SKIN = /^(skinIndex|skinWeight|joints_\d+|weights_\d+)$/

/** Whether any instance has a colour of its own. */
const isTinted = ({ instances: { attributes, count } }: PosedShape): boolean =>
  attributes.colors.array.subarray(0, count * 3).some((channel) => channel !== 1)

/** The attributes that are kept, as floats, however they were stored. */
function readAttributes(shape: PosedShape): Map<string, BufferAttribute> {
  const { geometry, source } = shape.submesh
  const { count } = geometry.getAttribute('position')
  const kept = new Map<string, BufferAttribute>()
  for (const [name, attribute] of Object.entries(geometry.attributes)) {
    if (OF_THE_SKIN.test(name)) continue
    const { itemSize } = attribute
    const read = (_: unknown, i: number): number =>
      attribute.getComponent(Math.floor(i / itemSize), i % itemSize)
    kept.set(name, new BufferAttribute(Float32Array.from({ length: count * itemSize }, read), itemSize))
  }
  const hasColors = kept.has('color') && [source.material].flat().some((each) => each.vertexColors)
  if (isTinted(shape) && !hasColors)
    kept.set('color', new BufferAttribute(new Float32Array(count * 3).fill(1), 3))
  return kept
}

/** One plain geometry of all the instances that show a mesh, as they stand now, with their colours on its vertices. */
export function posedGeometry(shape: PosedShape, space: Matrix4): BufferGeometry {
  const { instances, submesh } = shape
  const { index, groups, attributes } = submesh.geometry
  const { count } = attributes.position
  if (count * instances.count > MOST_VERTICES) {
    const cause = `A copy of "${submesh.source.name}" on ${instances.count} instances would have over ${MOST_VERTICES} vertices`
    throw new SinewError(
      'unsupported',
      `${cause}. Make another crowd with the same model and matrices instead.`,
    )
  }
  const one = readAttributes(shape)
  const all = new Map(
    [...one].map(([name, { array }]) => [name, new Float32Array(array.length * instances.count)]),
  )
  const corners = index?.count ?? count
  const indices = new Uint32Array(corners * instances.count)
  const copy = new BufferGeometry()
  const colors = instances.attributes.colors.array
  const floats = (name: string): Float32Array => one.get(name)!.array as Float32Array
  let shown = 0

  shape.forEach(space, (place, instance) => {
    if (!submesh.isShownBy(instances.skeleton)) return
    for (const kind of ['normal', 'tangent'] as const)
      if (one.has(kind)) shape.deform(place, floats('position'), kind, floats(kind))
    const toSpace = shape.deform(place, floats('position'))
    one.get('position')!.applyMatrix4(toSpace)
    one.get('normal')?.applyNormalMatrix(new Matrix3().getNormalMatrix(toSpace))
    one.get('tangent')?.transformDirection(toSpace)
    for (const [name, { array, itemSize }] of one) {
      const to = all.get(name)!.subarray(shown * array.length)
      to.set(array)
      for (let i = 0; name === 'color' && i < array.length; i++)
        if (i % itemSize < 3) to[i] *= colors[instance * 3 + (i % itemSize)]
    }
    for (let i = 0; i < corners; i++) indices[shown * corners + i] = shown * count + (index?.getX(i) ?? i)
    for (const { start, count, materialIndex } of groups)
      copy.addGroup(shown * corners + start, Math.min(count, corners - start), materialIndex)
    shown++
  })

  for (const [name, { array, itemSize }] of one)
    copy.setAttribute(name, new BufferAttribute(all.get(name)!.slice(0, shown * array.length), itemSize))
  return copy.setIndex(new BufferAttribute(indices.slice(0, shown * corners), 1))
}

/** The materials for {@link posedGeometry}: the mesh's, or copies of them that read the instances' colours. */
export function posedMaterial(shape: PosedShape): Material | Material[] {
  const { material } = shape.submesh.source
  if (!isTinted(shape)) return material
  const tinted = (each: Material): Material => Object.assign(each.clone(), { vertexColors: true })
  return Array.isArray(material) ? material.map(tinted) : tinted(material)
}
