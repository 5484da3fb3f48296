import { Matrix4, Mesh, SkinnedMesh, type BufferGeometry, type Material } from 'three'
import { remember } from '../../../core/remember'
import type { Budget } from '../../../formats/budget'
import type { FbxObject } from '../../../formats/fbx/file/fbx-object'
import type { PolygonMesh } from '../../../formats/fbx/meshes/mesh'
import { savedWeights } from '../../../formats/fbx/meshes/shapes'
import { geometricMatrix } from '../../../formats/fbx/nodes/local-transform'
import { buildGeometry } from './build-geometry'
import type { FbxMaterials } from './materials'

/** Makes a file's meshes. Instances share a geometry, unless their geometric transforms differ. */
export class FbxMeshes {
  readonly #materials: FbxMaterials
  readonly #memory: Budget
  readonly #geometries = new Map<PolygonMesh, Map<string, BufferGeometry>>()

  constructor(materials: FbxMaterials, memory: Budget) {
    this.#materials = materials
    this.#memory = memory
  }

  /** A skinned mesh is left for the caller to bind. */
  build(holder: FbxObject, data: PolygonMesh): Mesh {
    const transform = geometricMatrix(holder)
    const byTransform = remember(this.#geometries, data, () => new Map<string, BufferGeometry>())
    const geometry = remember(byTransform, transform.join(), () =>
      buildGeometry(data, new Matrix4().fromArray(transform), this.#memory),
    )
    // Each instance has a table of its own for its shapes, and looks through the groups.
    this.#memory.spend((data.shapes.length + geometry.groups.length) * 64)
    const material = this.#chooseMaterial(holder, data, geometry)
    const mesh = data.weights ? new SkinnedMesh(geometry, material) : new Mesh(geometry, material)
    if (data.shapes.length > 0) mesh.morphTargetInfluences = savedWeights(data.channels)
    return mesh
  }

  #chooseMaterial(holder: FbxObject, data: PolygonMesh, { groups }: BufferGeometry): Material | Material[] {
    const objects = holder.inputsOf('Material')
    const get = (index: number): Material => this.#materials.get(objects[index], Boolean(data.colors))
    if (objects.length <= 1) return get(0)
    if (groups.length === 0) return get(Math.max(0, data.materials?.values[0] ?? 0))
    // Faces that name a material which the node lacks share a plain one.
    const strays = groups.filter(({ materialIndex = 0 }) => materialIndex >= objects.length)
    for (const group of strays) group.materialIndex = objects.length
    return Array.from({ length: objects.length + Number(strays.length > 0) }, (_, index) => get(index))
  }
}
