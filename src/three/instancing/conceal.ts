import { Box3, Object3D, Vector3, type JSONMeta, type Mesh } from 'three'

const nothing = (): void => {}

/** Keeps what only stands in for other meshes from being found, picked or copied in addition to them. */
export function conceal<T extends Object3D>(object: T): T {
  return Object.assign(object, {
    traverse: nothing,
    traverseVisible: nothing,
    raycast: nothing,
    clone: () => new Object3D(),
    toJSON: (meta?: JSONMeta) => new Object3D().toJSON(meta),
  })
}

/** `Box3` walks the children itself. A precise one has to be given some point, so it gets one of a real mesh's. */
export function concealFromBoxes(mesh: Mesh, findReal: () => Mesh | undefined): void {
  const point = new Vector3()
  Object.assign(mesh, {
    boundingBox: new Box3(),
    getVertexPosition(index: number, target: Vector3): Vector3 {
      const real = index === 0 && findReal()
      if (real) {
        real.updateWorldMatrix(true, false)
        mesh.worldToLocal(real.localToWorld(real.getVertexPosition(0, point)))
      }
      return target.copy(point)
    },
  })
}
