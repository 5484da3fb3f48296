import { Stage, type BoneMap, type Character, type Clip, type Model } from 'react-three-sinew/three'
import { Box3, Matrix4, Vector3, type Object3D } from 'three'
import { jointsOf } from '../../src/inspector/bone-rows'
import { collectWarnings } from './collect-warnings'

const SAMPLES = 12

/** A character at one time, in model space. */
export interface Sample {
  /** A mesh's box is empty while it is hidden. A model with no meshes has one, around its joints and lines. */
  meshes: { box: Box3; vertices: number; isSkinned: boolean }[]
  bones: Vector3[]
}

export interface Rehearsal {
  /** Spread through the clip. */
  samples: Sample[]
  /** The clip as it plays on this model: retargeted, if need be. */
  fitted?: Clip
  /** What binding the clip warned of. */
  warnings: string[]
}

/** Its bones, or else all of its nodes. */
export function listJoints(model: Model): ReadonlySet<number> {
  const joints = jointsOf(model)
  return joints.size > 0 ? joints : new Set(model.rig.order)
}

function listMeshes(root: Object3D): Object3D[] {
  const meshes: Object3D[] = []
  root.traverse((object) => 'isMesh' in object && meshes.push(object))
  return meshes
}

function takeSample(character: Character): Sample {
  const point = new Vector3()
  const matrix = new Matrix4()
  const lists = character.vertexPositions()
  const meshes = listMeshes(character.object).map((mesh, index) => {
    const positions = lists[index]
    const box = new Box3()
    for (let at = 0; mesh.visible && at < positions.length; at += 3)
      if (Number.isFinite(point.fromArray(positions, at).lengthSq())) box.expandByPoint(point)
    return { box, vertices: positions.length / 3, isSkinned: 'isSkinnedMesh' in mesh }
  })
  const bones = character.rig.names.map((_, bone) =>
    new Vector3().setFromMatrixPosition(character.boneMatrix(bone, matrix)),
  )
  if (meshes.length > 0) return { meshes, bones }
  const joints = Array.from(listJoints(character.model), (bone) => bones[bone])
  const box = new Box3().setFromPoints(joints).expandByObject(character.object)
  return { meshes: [{ box, vertices: joints.length, isSkinned: true }], bones }
}

/** Plays a clip off screen. What would break the canvas is thrown here instead, where it can be a message. */
export function rehearse(model: Model, clip?: Clip, retarget?: BoneMap | false): Rehearsal {
  const warnings: string[] = []
  const stopCollecting = collectWarnings(warnings)
  const stage = new Stage()
  try {
    const character = stage.spawn(model)
    const fitted = clip && character.play(clip, { retarget }).tracks[0].clip
    const samples = Array.from({ length: clip?.duration ? SAMPLES : 1 }, (_, sample) => {
      stage.seek(((clip?.duration ?? 0) * sample) / SAMPLES)
      return takeSample(character)
    })
    return { samples, fitted, warnings }
  } finally {
    stopCollecting()
    stage.dispose()
  }
}
