import {
  BoxGeometry,
  CapsuleGeometry,
  ConeGeometry,
  DoubleSide,
  Group,
  Mesh,
  MeshStandardMaterial,
  SphereGeometry,
  type BufferGeometry,
  type MeshStandardMaterialParameters,
} from 'three'

const shape = (geometry: BufferGeometry, look: MeshStandardMaterialParameters, name = ''): Mesh =>
  Object.assign(new Mesh(geometry, new MeshStandardMaterial({ roughness: 0.5, ...look })), { name })

/** A toy rocket standing on y = 0, with parts named `Flame` and `Parachute`. */
export function rocket(): Group {
  const fins = [0, 1, 2, 3].map((quarter) =>
    shape(new BoxGeometry(0.16, 0.26, 0.03).translate(0.2, 0.13, 0).rotateY((quarter * Math.PI) / 2), {
      color: 'tomato',
    }),
  )
  const parachute = Object.assign(new Group(), { name: 'Parachute' }).add(
    shape(new SphereGeometry(0.55, 12, 8, 0, 2 * Math.PI, 0, 1.3).translate(0, 1.25, 0), {
      color: 'gold',
      side: DoubleSide,
      flatShading: true,
    }),
    shape(new ConeGeometry(0.53, 0.5, 6, 1, true).rotateX(Math.PI).translate(0, 1.15, 0), {
      color: 'slategray',
      wireframe: true,
    }),
  )
  return new Group().add(
    shape(new CapsuleGeometry(0.17, 0.45, 8, 24).translate(0, 0.45, 0), { color: 'white' }),
    shape(new ConeGeometry(0.155, 0.25, 24).translate(0, 0.87, 0), { color: 'tomato' }),
    shape(new SphereGeometry(0.08).translate(0.04, 0.55, 0.12), { color: 'teal' }),
    shape(
      new ConeGeometry(0.11, 0.5, 16).rotateX(Math.PI).translate(0, -0.15, 0),
      { color: 'orange', emissive: 'orangered' },
      'Flame',
    ),
    parachute,
    ...fins,
  )
}
