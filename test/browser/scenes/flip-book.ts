import { Mesh, MeshBasicMaterial, PlaneGeometry } from 'three'

/** Where snapshot `i` has the square: far from its neighbours, so that a wrong one shows. */
export const placeOf = (i: number) => [Math.sin(i * 2.4), 1 + Math.cos(i * 1.7) * 0.6, 0] as const

export const square = () => new PlaneGeometry(0.7, 0.7)

/** A square with `count` absolute snapshots. */
export function flipBook(count: number) {
  const geometry = square()
  geometry.morphAttributes.position = Array.from(
    { length: count },
    (_, i) => square().translate(...placeOf(i)).attributes.position,
  )
  return new Mesh(geometry, new MeshBasicMaterial({ color: 'teal' }))
}

/** A plain square where the snapshots put it at a fractional index. */
export function page(index: number) {
  const [from, to] = [placeOf(Math.floor(index)), placeOf(Math.floor(index) + 1)]
  const mesh = new Mesh(square(), new MeshBasicMaterial({ color: 'teal' }))
  mesh.position.fromArray(from.map((value, c) => value + (to[c] - value) * (index % 1)))
  return mesh
}
