import type { Matrix4, Object3D } from 'three'
import type { CharacterObject } from '../character/character-object'

/** True while one character reads another, which must not then read a third, and so on round a crowd. */
export let isFollowing = false

/** Poses the characters that an object hangs on. Returns whether `own` is one of them; that one is left alone. */
export function poseCarriers(object: Object3D, own: Object3D): boolean {
  for (let node = object.parent; node; node = node.parent) {
    if (node === own) return true
    const { renderer } = node as CharacterObject
    if (!renderer) continue
    const before = isFollowing
    isFollowing = true
    try {
      renderer.poseForWorldMatrices()
    } finally {
      isFollowing = before
    }
  }
  return false
}

/**
 * An object's matrix in the space of an ancestor, or of the world. It is made from the local transforms, because
 * `matrixWorld` is a frame old until three draws.
 */
export function matrixWithin(object: Object3D, ancestor: Object3D | null, out: Matrix4): Matrix4 {
  if (object === ancestor) return out.identity()
  for (let node: Object3D | null = object; node && node !== ancestor; node = node.parent) {
    const isManual = !node.matrixWorldAutoUpdate && !ancestor
    if (node.matrixAutoUpdate) node.updateMatrix()
    const matrix = isManual ? node.matrixWorld : node.matrix
    if (node === object) out.copy(matrix)
    else out.premultiply(matrix)
    if (isManual) break
  }
  return out
}
