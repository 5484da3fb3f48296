import { Euler, Matrix4, Quaternion, Vector3 } from 'three'
import { onTestFinished } from 'vitest'
import { parseModel, setLogger, Stage } from 'react-three-sinew/three'
import { corpusResolver, readCorpus } from '../support/corpus'

export const open = (file) => parseModel(readCorpus(file), { name: file, resolve: corpusResolver(file) })

/** A character on a stage of its own, and the warnings from now on. */
export function spawn(model) {
  const stage = new Stage()
  const warnings: string[] = []
  setLogger((message) => warnings.push(message))
  onTestFinished(() => (stage.dispose(), setLogger()))
  const after = (seconds, frames = 1) => {
    let steady = 0
    for (let i = 0; i < frames; i++) steady = stage.animate(stage.time + seconds / frames)
    return steady
  }
  return { stage, hero: stage.spawn(model), warnings, after }
}

export const euler = (x, y, z) => new Quaternion().setFromEuler(new Euler(x, y, z))
export const positionOf = (hero, bone) =>
  new Vector3().setFromMatrixPosition(hero.boneMatrix(bone, new Matrix4()))
export const direction = (hero, from, to) => positionOf(hero, to).sub(positionOf(hero, from)).normalize()

export function rotationOf(matrix: Matrix4) {
  const rotation = new Quaternion()
  matrix.decompose(new Vector3(), rotation, new Vector3())
  return rotation.normalize()
}

export const localTurn = (hero, bone) => rotationOf(hero.localMatrix(bone, new Matrix4()))
export const degreesBetween = (a, b) => (a.angleTo(b) * 180) / Math.PI
