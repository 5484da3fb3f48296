import { Vector3, type Mesh, type Object3D } from 'three'
import { Stage } from 'react-three-sinew/three'
import { spawnWithSinew, spawnWithThree } from '../casts'
import { race, type Result } from '../measure'
import { FRAME, type Subject } from '../subject'

/** Software skinning against three's `getVertexPosition` loop. Both pose the character first. */
export function skinning(subject: Subject): Result[] {
  const stage = new Stage()
  const character = spawnWithSinew(subject, stage, 0)
  const mixer = spawnWithThree(subject, 0)
  const root = mixer.getRoot() as Object3D
  const meshes = root.getObjectsByProperty('isMesh', true) as Mesh[]
  const theirs = meshes.map((mesh) => new Float32Array(mesh.geometry.attributes.position.count * 3))
  let ours: Float32Array[] = []
  const point = new Vector3()

  const rivals = {
    sinew(frame: number): void {
      stage.animate(frame * FRAME)
      ours = character.vertexPositions(ours)
    },
    three(frame: number): void {
      mixer.setTime(frame * FRAME)
      root.updateMatrixWorld()
      meshes.forEach((mesh, m) => {
        for (let i = 0; i * 3 < theirs[m].length; i++)
          mesh
            .getVertexPosition(i, point)
            .applyMatrix4(mesh.matrixWorld)
            .toArray(theirs[m], i * 3)
      })
    },
  }
  rivals.sinew(20)
  rivals.three(20)
  if (!theirs.every((list, m) => list.every((value, i) => Math.abs(value - ours[m][i]) < 1e-3)))
    throw new Error('The vertices differ.')
  const { sinew, three } = race(rivals)
  stage.dispose()
  return [
    { name: 'Software skinning, Sinew', value: sinew, unit: 'ms' },
    {
      name: 'Software skinning, speed against getVertexPosition',
      value: three / sinew,
      unit: 'x',
      target: 20,
    },
  ]
}
