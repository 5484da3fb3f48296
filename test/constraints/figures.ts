import { Euler, Matrix4, Quaternion, Vector3 } from 'three'
import { Rig, Stage } from 'react-three-sinew/three'

export const DEGREE = Math.PI / 180

export const spawn = (model) => new Stage().spawn(model)

/** A character of bones that each hang from the one before, named b0, b1 and so on. */
export const spawnChain = (bones) =>
  spawn(new Rig({ bones: bones.map((bone, i) => ({ name: `b${i}`, parent: i - 1, ...bone })) }))

/** `count` bones of length 1 up the y axis, and a tip. */
export const spawnColumn = (count) =>
  spawnChain([{}, ...Array.from({ length: count }, () => ({ position: [0, 1, 0] }))])

export const quaternionOf = (x, y, z) => new Quaternion().setFromEuler(new Euler(x, y, z))

export function worldMatrix(character, bone) {
  character.object.updateWorldMatrix(true, false)
  return character.boneMatrix(bone, new Matrix4()).premultiply(character.object.matrixWorld)
}

export const worldPosition = (character, bone) =>
  new Vector3().setFromMatrixPosition(worldMatrix(character, bone))

export function localRotation(character, bone) {
  const rotation = new Quaternion()
  character.localMatrix(bone, new Matrix4()).decompose(new Vector3(), rotation, new Vector3())
  return rotation.normalize()
}

/** Where a direction that is fixed to a bone, and was `atRest` in model space, now points in the world. */
export function carried(character, bone, atRest) {
  const rest = new Matrix4().fromArray(character.rig.restMatrices, character.rig.indexOf(bone) * 16)
  return new Vector3(...atRest).transformDirection(worldMatrix(character, bone).multiply(rest.invert()))
}

export const allMatrices = (character) =>
  character.rig.names.flatMap((_, bone) => character.boneMatrix(bone, []))

export const greatestGap = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])))
