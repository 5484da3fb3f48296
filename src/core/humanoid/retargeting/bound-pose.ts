import { mat4, quat, vec3 } from 'gl-matrix'
import { remember } from '../../remember'
import { lineage } from '../../rig/hierarchy'
import { inverseOf, matrixAt, modelSpaceInverses, type SpaceChoice } from '../../rig/model-space-inverses'
import type { Rig } from '../../rig/rig'
import { referencePose, type ReferencePose } from '../reference-pose'
import { inverse, times, turned, type Vector } from '../vectors'

interface Space {
  position: Vector
  rotation: Vector
  scale: Vector
}

const cache = /* @__PURE__ */ new WeakMap<Rig, ReferencePose>()

function decompose(matrix: mat4): Space {
  const scale = mat4.getScaling([0, 0, 0], matrix)
  scale[0] *= Math.sign(mat4.determinant(matrix))
  const turn = mat4.getRotation([0, 0, 0, 0], mat4.scale([], matrix, vec3.inverse([], scale)))
  return { position: mat4.getTranslation([0, 0, 0], matrix), rotation: quat.normalize(turn, turn), scale }
}

/**
 * A skin was bound in the space of some node. Its top joint may have been saved in a pose, so the node's space that
 * is nearest to the joint's is the true one, unless it lays the skeleton flat.
 */
const nearestSpace =
  (rig: Rig): SpaceChoice =>
  (anchor, { joints, inverseBinds, node }, top) => {
    const own = decompose(anchor)
    const nodes = [node, ...lineage(rig, rig.parents[top])]
    const spaces = [...nodes.map((each) => rig.restMatrix(each)), mat4.create()].map(decompose)
    const bound = Array.from(joints, (_, i) =>
      mat4.getTranslation([0, 0, 0], inverseOf(matrixAt(inverseBinds, i))),
    )
    const height = ({ rotation }: Space): number => {
      const heights = bound.map((point) => turned(rotation, point)[1])
      return Math.max(...heights) - Math.min(...heights)
    }
    const cost = ({ position, rotation }: Space): number =>
      vec3.length(times(inverse(rotation), own.rotation)) +
      Math.tanh(vec3.distance(position, own.position)) / 1e3
    // Quantised vertices have a size and an origin of their own, so only the node's rotation is of use there.
    const sized = spaces.filter(({ scale }) => vec3.distance(scale, own.scale) < vec3.length(own.scale) / 100)
    const near = (sized.length ? sized : spaces).sort((a, b) => cost(a) - cost(b))
    const tallest = Math.max(...[own, ...near].map(height))
    const { position, rotation } =
      near.find((space) => cost(space) < 0.005 || height(space) > 0.6 * tallest) ?? own
    return mat4.fromRotationTranslationScale([], rotation, sized.length ? position : own.position, own.scale)
  }

/** The reference pose with its top joints, too, where they were bound. A rig's own matrices keep those as saved. */
export const boundPose = (rig: Rig): ReferencePose =>
  remember(cache, rig, () =>
    referencePose(
      rig,
      rig.skins?.length
        ? Float64Array.from(modelSpaceInverses(rig, rig.skins, nearestSpace(rig)).flat())
        : undefined,
    ),
  )
