import { Matrix4, Vector3, type SkinnedMesh } from 'three'
import { mannequin, type MannequinBone, type MannequinClip } from '../../src/mannequin'
import { Stage } from '../../src/three'

export const meshNamed = (name: string) => mannequin().scene.getObjectByName(name) as SkinnedMesh

/** Evenly spaced times from `from` to `to`, both included. */
export const timesBetween = (from: number, to: number, steps: number) =>
  Array.from({ length: steps + 1 }, (_, i) => from + ((to - from) * i) / steps)

/** A mannequin that plays one clip once, and can be read at any time of it. */
export function playing(clip?: MannequinClip) {
  const stage = new Stage()
  const character = stage.spawn(mannequin())
  if (clip) character.play(clip, { loop: false })
  return {
    bone(name: MannequinBone, time = 0) {
      stage.animate(time)
      return new Vector3().setFromMatrixPosition(character.boneMatrix(name, new Matrix4()))
    },
    body(time = 0) {
      stage.animate(time)
      return character.vertexPositions()[0].slice()
    },
  }
}

/** The height of the lowest vertex. */
export function lowest(positions: Float32Array) {
  let y = Infinity
  for (let i = 1; i < positions.length; i += 3) y = Math.min(y, positions[i])
  return y
}
