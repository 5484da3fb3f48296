import { Frustum, Matrix4, Scene, Vector3 } from 'three'
import { Stage, type Crowd } from 'react-three-sinew/three'
import { heap } from '../src/kernel/heap'
import { VERTEX_STEP } from './agreement'
import { placeOf, stageCast, type Cast } from './casts'
import { phaseOf, type Subject } from './subject'

export type CrowdCast = Cast & { crowd: Crowd }

const FAR = 1e4

/** The same characters as the other casts have, as one crowd. */
export function crowdCast(subject: Subject, count: number, mode: Crowd['mode']): CrowdCast {
  const cast = stillCrowd(subject, count, mode)
  const offset = Float32Array.from({ length: count }, (_, i) => phaseOf(i))
  for (const { name } of subject.clips) cast.crowd.play(name, { weight: 0.5, offset })
  return cast
}

/** A crowd that plays nothing yet. Its frame includes testing each instance against a frustum. */
export function stillCrowd({ model }: Subject, count: number, mode: Crowd['mode']): CrowdCast {
  const stage = new Stage()
  const crowd = stage.spawnCrowd(model, count, { mode })
  const matrix = new Matrix4()
  for (let i = 0; i < count; i++) crowd.setMatrixAt(i, matrix.makeTranslation(...placeOf(i)))

  const scene = new Scene().add(crowd.object)
  const { meshes } = crowd
  const everything = new Frustum().setFromProjectionMatrix(matrix.makeScale(1 / FAR, 1 / FAR, 1 / FAR))
  const prepare = (): void => {
    scene.updateMatrixWorld()
    for (let i = 0; i < meshes.length; i++) meshes[i].intersectsFrustum(everything)
  }
  return { ...stageCast(stage, scene, prepare), crowd }
}

/** Skins some vertices as the shader does, from the texture that the frame wrote. */
export function verticesInTexture({ crowd }: CrowdCast): Vector3[] {
  const { records, layout } = crowd.instances
  const points: Vector3[] = []
  const matrix = new Matrix4()
  for (let instance = 0; instance < crowd.count; instance++) {
    for (const { geometry, matricesAt } of layout.submeshes) {
      const { position, skinIndex, skinWeight } = geometry.attributes
      for (let i = 0; i < position.count; i += VERTEX_STEP) {
        matrix.identity().multiplyScalar(0).elements[15] = 1
        for (let k = 0; k < 4; k++) {
          const texel = instance * layout.texels + matricesAt + 3 * skinIndex.getComponent(i, k)
          for (let c = 0; c < 12; c++)
            matrix.elements[c + Math.floor(c / 3)] +=
              skinWeight.getComponent(i, k) * heap.f32[records.address + texel * 4 + c]
        }
        const point = new Vector3().fromBufferAttribute(position, i).applyMatrix4(matrix)
        points.push(point.applyMatrix4(matrix.fromArray(crowd.matrices, instance * 16)))
      }
    }
  }
  return points
}
