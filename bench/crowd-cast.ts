import { Frustum, Matrix4, Scene } from 'three'
import { Stage, type Crowd } from 'react-three-sinew/three'
import { placeOf, stageCast, type Cast } from './casts'
import { phaseOf, type Subject } from './subject'

export type CrowdCast = Cast & { crowd: Crowd }

const FAR = 1e4

/** The same characters as the other casts have, as one crowd. Its frame includes testing each against a frustum. */
export function crowdCast({ model, clips }: Subject, count: number, mode: Crowd['mode']): CrowdCast {
  const stage = new Stage()
  const crowd = stage.spawnCrowd(model, count, { mode })
  const matrix = new Matrix4()
  for (let i = 0; i < count; i++) crowd.setMatrixAt(i, matrix.makeTranslation(...placeOf(i)))
  const offset = Float32Array.from({ length: count }, (_, i) => phaseOf(i))
  for (const { name } of clips) crowd.play(name, { weight: 0.5, offset })

  const scene = new Scene().add(crowd.object)
  const { meshes } = crowd
  const everything = new Frustum().setFromProjectionMatrix(matrix.makeScale(1 / FAR, 1 / FAR, 1 / FAR))
  const prepare = (): void => {
    scene.updateMatrixWorld()
    for (let i = 0; i < meshes.length; i++) meshes[i].intersectsFrustum(everything)
  }
  return { ...stageCast(stage, scene, prepare), crowd }
}
