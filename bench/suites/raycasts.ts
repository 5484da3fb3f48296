import { Raycaster, Scene, Vector3, type Intersection, type Object3D, type SkinnedMesh } from 'three'
import { Stage } from 'react-three-sinew/three'
import { placeOf, spawnWithSinew, spawnWithThree } from '../casts'
import { crowdCast } from '../crowd-cast'
import { race, type Result } from '../measure'
import { phaseOf, type Subject } from '../subject'

const RAYS = 16
const CROWD = 2000

/** Posed copies, each given a sphere beforehand: three would skin every vertex for that too, on its first ray. */
function stockScene(subject: Subject, count: number): Scene {
  const scene = new Scene()
  for (let i = 0; i < count; i++) {
    const mixer = spawnWithThree(subject, i).update(0)
    const root = mixer.getRoot() as Object3D
    root.position.fromArray(placeOf(i))
    scene.add(root)
  }
  scene.updateMatrixWorld()
  const meshesOf = (root: Object3D): SkinnedMesh[] =>
    root.getObjectsByProperty('isSkinnedMesh', true) as SkinnedMesh[]
  const spheres = meshesOf(scene.children[0]).map((mesh) => {
    mesh.computeBoundingSphere()
    return mesh.boundingSphere!
  })
  for (const root of scene.children) meshesOf(root).forEach((mesh, m) => (mesh.boundingSphere = spheres[m]))
  return scene
}

/** From a camera above and in front, at the trunks of some of `count` characters. */
function raysAt(count: number): Raycaster[] {
  return Array.from({ length: RAYS }, (_, i) => {
    const target = new Vector3(...placeOf(Math.floor(phaseOf(i) * count))).setY(0.9 + phaseOf(i + 5) / 2)
    const origin = new Vector3(6 * phaseOf(i + 9) - 3, 4, 12).add(target)
    return new Raycaster(origin, target.sub(origin).normalize())
  })
}

function compare(label: string, ours: Object3D, theirs: Object3D, count: number): Result[] {
  const rays = raysAt(count)
  for (const ray of rays) {
    const [hit, expected]: (Intersection | undefined)[] = [ours, theirs].map(
      (root) => ray.intersectObject(root)[0],
    )
    if (!hit || !expected || Math.abs(hit.distance - expected.distance) > 0.02)
      throw new Error('The hits differ.')
  }
  const castAt = (root: Object3D) => (frame: number) => void rays[frame % RAYS].intersectObject(root)
  const { sinew, three } = race({ sinew: castAt(ours), three: castAt(theirs) })
  return [
    { name: `A ray on ${label}, Sinew`, value: sinew, unit: 'ms' },
    { name: `A ray on ${label}, speed against SkinnedMesh`, value: three / sinew, unit: 'x', target: 10 },
  ]
}

/** Rays that hit, against three's raycast on the same poses. */
export function raycasts(subject: Subject): Result[] {
  const stage = new Stage()
  const { object } = spawnWithSinew(subject, stage, 0)
  stage.animate(0)
  object.updateMatrixWorld()
  const alone = compare('a character', object, stockScene(subject, 1), 1)
  stage.dispose()

  const cast = crowdCast(subject, CROWD, 'posed')
  cast.scene.updateMatrixWorld()
  const many = compare(
    `a crowd of ${CROWD.toLocaleString('en')}`,
    cast.scene,
    stockScene(subject, CROWD),
    CROWD,
  )
  cast.dispose()
  return [...alone, ...many]
}
