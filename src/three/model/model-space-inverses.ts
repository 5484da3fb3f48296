import { Matrix4, Quaternion, Vector3 } from 'three'
import { lineage } from '../../core/rig/hierarchy'
import type { Rig } from '../../core/rig/rig'
import type { Skin } from './skin'

type Transform = [position: Vector3, rotation: Quaternion, scale: Vector3]

function decompose(matrix: Matrix4): Transform {
  const transform: Transform = [new Vector3(), new Quaternion(), new Vector3()]
  matrix.decompose(...transform)
  return transform
}

/**
 * A skin was bound in the space of some node. `anchor` is that space as a joint has it, which may have been saved in
 * a pose, so the nearest of `spaces` is the true one, unless it lays the `joints` flat. They are in the skin's space.
 */
function nearestSpace(anchor: Matrix4, spaces: Matrix4[], joints: Vector3[]): Matrix4 {
  const own = decompose(anchor)
  const [position, rotation, scale] = own
  const height = ([, turn]: Transform): number => {
    const heights = joints.map((joint) => joint.clone().applyQuaternion(turn).y)
    return Math.max(...heights) - Math.min(...heights)
  }
  const cost = ([at, turn]: Transform): number =>
    turn.angleTo(rotation) + Math.tanh(at.distanceTo(position)) / 1e3
  // Quantised vertices have a size and an origin of their own, so only the node's rotation is of use there.
  const all = spaces.map(decompose)
  const sized = all.filter((space) => space[2].distanceTo(scale) < scale.length() / 100)
  const near = (sized.length ? sized : all).sort((a, b) => cost(a) - cost(b))
  const tallest = Math.max(...[own, ...near].map(height))
  const [at, turn] = near.find((space) => cost(space) < 0.01 || height(space) > 0.6 * tallest) ?? own
  return new Matrix4().compose(sized.length ? at : position, turn, scale)
}

/**
 * Inverse bind matrices for the whole rig. A skin's start from its mesh's space, which may be any size and way up,
 * so they are moved to model space by keeping the skin's topmost joint where it rests. Given `meshes`, a node that
 * has each skin, that joint goes back to where it was bound too.
 */
export function modelSpaceInverses(rig: Rig, skins: Omit<Skin, 'bones'>[], meshes?: number[]): number[][] {
  const inverses: number[][] = []
  const places = new Map(Array.from(rig.order, (bone, place) => [bone, place]))
  const restOf = (bone: number): Matrix4 => new Matrix4().fromArray(rig.restMatrix(bone))
  skins.forEach(({ joints, inverseBinds }, skin) => {
    const place = (i: number): number => places.get(joints[i]) ?? Infinity
    const top = joints.reduce((best, _, i) => (place(i) < place(best) ? i : best), 0)
    if (joints[top] < 0) return
    const inverseOf = (i: number): Matrix4 => new Matrix4().fromArray(inverseBinds, i * 16)
    let anchor = restOf(joints[top]).multiply(inverseOf(top))
    if (meshes) {
      const spaces = [meshes[skin], ...lineage(rig, rig.parents[joints[top]])].map(restOf)
      const bound = Array.from(joints, (_, i) => new Vector3().applyMatrix4(inverseOf(i).invert()))
      anchor = nearestSpace(anchor, [...spaces, new Matrix4()], bound)
    }
    const toMesh = anchor.invert()
    joints.forEach((joint, i) => joint >= 0 && (inverses[joint] ??= inverseOf(i).multiply(toMesh).elements))
  })
  // A node that no skin binds keeps its rest transform under its parent.
  for (const bone of rig.order) {
    const parent = rig.parents[bone]
    const inverse = new Matrix4().fromArray(rig.inverseBindMatrices, bone * 16)
    if (parent >= 0) inverse.multiply(restOf(parent)).multiply(new Matrix4().fromArray(inverses[parent]))
    inverses[bone] ??= inverse.elements
  }
  return inverses
}
