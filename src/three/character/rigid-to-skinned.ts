import { BufferAttribute, BufferGeometry, Skeleton, SkinnedMesh, Matrix4 } from 'three'
import type { Bone, Mesh, Object3D } from 'three'
import { remember } from '../../core/remember'
import type { Bound } from '../model/skin'

const made = /* @__PURE__ */ new WeakMap<Mesh, SkinnedMesh>()

/** The same buffers, with every vertex on joint 0. three turns a mirrored mesh's faces, but not a mirrored joint's. */
function onOneJoint(source: BufferGeometry, isMirrored: boolean): BufferGeometry {
  const { attributes, morphAttributes, morphTargetsRelative, groups, drawRange, index } = source
  const { count } = attributes.position
  const geometry = Object.assign(new BufferGeometry(), {
    ...{ morphAttributes, morphTargetsRelative, groups, drawRange, index },
    attributes: { ...attributes },
  })
  const weights = new Float32Array(4 * count).map((_, i) => Number(i % 4 === 0))
  geometry.setAttribute('skinIndex', new BufferAttribute(new Uint16Array(4 * count), 4))
  geometry.setAttribute('skinWeight', new BufferAttribute(weights, 4))
  const reversed = (_: unknown, i: number): number => {
    const corner = i + 2 - 2 * (i % 3)
    return index?.getX(corner) ?? corner
  }
  if (isMirrored) geometry.setIndex(Array.from({ length: index?.count ?? count }, reversed))
  source.addEventListener('dispose', () => geometry.dispose())
  return geometry
}

/** The binding of a rigid mesh to its own node. */
export function selfBound(mesh: Object3D): Bound {
  return {
    name: mesh.name,
    skeleton: new Skeleton([mesh as Bone], [new Matrix4()]),
    bindMatrix: new Matrix4(),
  }
}

/** A rigid mesh as one that is skinned to its own node, so that it is worn as any other is. */
export function rigidToSkinned(mesh: Mesh, rest: Matrix4): SkinnedMesh {
  return remember(made, mesh, () => {
    const skinned = new SkinnedMesh(onOneJoint(mesh.geometry, rest.determinant() < 0), mesh.material)
    // Not `copy`, which would take the user data through JSON and leave the callbacks behind.
    const { name, visible, castShadow, receiveShadow, renderOrder, layers, userData, parent } = mesh
    const { morphTargetDictionary, morphTargetInfluences, onBeforeRender, onAfterRender } = mesh
    return Object.assign(skinned, {
      ...{ name, visible, castShadow, receiveShadow, renderOrder, layers, userData, parent },
      ...{ morphTargetDictionary, morphTargetInfluences, onBeforeRender, onAfterRender },
      skeleton: selfBound(mesh).skeleton,
    })
  })
}
