import { mat4, quat, vec3 } from 'gl-matrix'
import { derived, isAlways, type Signal, type Source } from '../animation/signal'
import type { FbxObject } from '../file/fbx-object'
import { fromEuler, ORDERS, XYZ, type Order } from './euler'

/** A transform whose parts may change over a take. */
export type Motion = Record<'position' | 'quaternion' | 'scale', Signal>

const ZERO = [0, 0, 0]
const ONE = [1, 1, 1]

function turn(angles: Signal, order: Order): Signal {
  return derived(4, [angles], (out, time) => fromEuler(out, angles.at(time), order))
}

/** Pre-rotation x rotation x the inverse of post-rotation. */
function readRotation(node: FbxObject, source: Source): Signal {
  const angles = source(node, 'Lcl Rotation', ZERO)
  // Without this switch a node may still carry an order and a pre-rotation, but they do nothing.
  const isActive = node.number('RotationActive', 1) && !node.number('RotationSpaceForLimitOnly', 0)
  if (!isActive) return { ...turn(angles, XYZ), angles: angles.curves }

  const own = turn(angles, ORDERS[node.number('RotationOrder', 0)] ?? XYZ)
  const fixed = [source(node, 'PreRotation', ZERO), source(node, 'PostRotation', ZERO)]
  if (fixed.every((each) => isAlways(each, 0))) return { ...own, angles: angles.curves }
  const [pre, post] = fixed.map((each) => turn(each, XYZ))
  const whole = derived(4, [pre, own, post], (out, time) => {
    quat.multiply(out, own.at(time), quat.conjugate(out, post.at(time)))
    quat.multiply(out, pre.at(time), out)
  })
  return { ...whole, angles: angles.curves }
}

/** Where the node's origin ends up, once it has been scaled and turned about its pivots. */
function readPosition(node: FbxObject, source: Source, rotation: Signal, scale: Signal): Signal {
  const translation = source(node, 'Lcl Translation', ZERO)
  const pivots = ['RotationOffset', 'RotationPivot', 'ScalingOffset', 'ScalingPivot'].map((name) =>
    source(node, name, ZERO),
  )
  if (pivots.every((pivot) => isAlways(pivot, 0))) return translation

  const [rotationOffset, rotationPivot, scalingOffset, scalingPivot] = pivots
  const inputs = [scale, rotationPivot, scalingOffset, scalingPivot]
  const arm = derived(3, isAlways(scalingPivot, 0) ? inputs.slice(1) : inputs, (out, time) => {
    const [factor, turned, offset, scaled] = inputs.map((input) => input.at(time))
    for (let i = 0; i < 3; i++) out[i] = scaled[i] * (1 - factor[i]) + offset[i] - turned[i]
  })
  const shifts = [translation, rotationOffset, rotationPivot]
  const position = derived(3, isAlways(arm, 0) ? shifts : [...shifts, arm, rotation], (out, time) => {
    vec3.transformQuat(out, arm.at(time), rotation.at(time))
    for (const shift of shifts) vec3.add(out, out, shift.at(time))
  })
  return { ...position, angles: isAlways(arm, 0) ? undefined : rotation.angles }
}

/** A node's own transform, with its pivots, offsets and fixed rotations folded in. */
export function localMotion(node: FbxObject, source: Source, adjustScale: (scale: Signal) => Signal): Motion {
  const quaternion = readRotation(node, source)
  const scale = adjustScale(source(node, 'Lcl Scaling', ONE))
  return { position: readPosition(node, source, quaternion, scale), quaternion, scale }
}

/** The transform that a node's mesh takes and its children do not, as 3ds Max keeps its pivots. */
export function geometricMatrix(node: FbxObject): number[] {
  const matrix: number[] = []
  mat4.fromRotationTranslationScale(
    matrix,
    fromEuler([], node.numbers('GeometricRotation', ZERO), XYZ),
    node.numbers('GeometricTranslation', ZERO),
    node.numbers('GeometricScaling', ONE),
  )
  return matrix
}
