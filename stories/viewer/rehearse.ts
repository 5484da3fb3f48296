import { setLogger, Stage, type Character, type Clip, type Model } from 'react-three-sinew/three'
import { Box3, Matrix4, Vector3, type Object3D } from 'three'

const SAMPLES = 12

export interface Rehearsal {
  /** Around all that shows, through the whole clip, in model space. */
  bounds: Box3
  /** What binding the clip warned of. */
  warnings: string[]
}

function expand(bounds: Box3, character: Character): void {
  const point = new Vector3()
  const meshes: Object3D[] = []
  character.object.traverse((object) => 'isMesh' in object && meshes.push(object))
  const lists = character.vertexPositions().filter((_, i) => meshes[i].visible)
  const include = (): void => void (Number.isFinite(point.lengthSq()) && bounds.expandByPoint(point))
  for (const positions of lists) {
    for (let at = 0; at < positions.length; at += 3) {
      point.fromArray(positions, at)
      include()
    }
  }
  const matrix = new Matrix4()
  for (let bone = 0; meshes.length === 0 && bone < character.rig.size; bone++) {
    point.setFromMatrixPosition(character.boneMatrix(bone, matrix))
    include()
  }
}

/** Plays a clip off screen. What would break the canvas is thrown here instead, where it can be a message. */
export function rehearse(model: Model, clip?: Clip): Rehearsal {
  const rehearsal: Rehearsal = { bounds: new Box3(), warnings: [] }
  const stage = new Stage()
  setLogger((warning) => rehearsal.warnings.push(warning))
  try {
    const character = stage.spawn(model)
    if (clip) character.play(clip)
    for (let sample = 0; sample < (clip?.duration ? SAMPLES : 1); sample++) {
      stage.seek(((clip?.duration ?? 0) * sample) / SAMPLES)
      expand(rehearsal.bounds, character)
    }
    return rehearsal
  } finally {
    setLogger()
    stage.dispose()
  }
}
