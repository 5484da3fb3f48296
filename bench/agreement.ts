import { Vector3, type Mesh } from 'three'
import { threeCast, type Cast } from './casts'
import type { Subject } from './subject'

/** Every vertex of a mesh whose index is a multiple of this is compared. */
export const VERTEX_STEP = 97
export const CHECKED_COUNT = 80
/** Long enough for every clip to loop. */
const CHECKED_FRAMES = 70

/** Some of each mesh's posed vertices, in world space. */
export function sampleVertices({ scene }: Cast): Vector3[] {
  const points: Vector3[] = []
  scene.traverse((object) => {
    const mesh = object as Mesh
    for (let i = 0; mesh.isMesh && i < mesh.geometry.attributes.position.count; i += VERTEX_STEP) {
      points.push(mesh.getVertexPosition(i, new Vector3()).applyMatrix4(mesh.matrixWorld))
    }
  })
  return points
}

/** Throws unless two lists of points are alike, by default to a millimetre. */
export function checkPoints(ours: Vector3[], theirs: Vector3[], tolerance = 1e-3): void {
  if (ours.length === 0 || ours.length !== theirs.length)
    throw new Error(`One rival has ${ours.length} points to compare, and the other ${theirs.length}.`)
  const gap = ours.reduce((most, point, i) => Math.max(most, point.distanceTo(theirs[i])), 0)
  if (!(gap < tolerance)) throw new Error(`The poses differ by ${gap}, so timing them would mean nothing.`)
}

/** Plays a fresh cast and three's mixers for the same frames, and throws unless they stand alike. */
export function checkAgainstThree<Rival extends Pick<Cast, 'frame' | 'dispose'>>(
  subject: Subject,
  make: (count: number) => Rival,
  read: (rival: Rival) => Vector3[] = (rival) => sampleVertices(rival as Rival & Cast),
): void {
  const [rival, three] = [make(CHECKED_COUNT), threeCast(subject, CHECKED_COUNT)]
  for (let frame = 0; frame < CHECKED_FRAMES; frame++) for (const cast of [rival, three]) cast.frame(frame)
  checkPoints(read(rival), sampleVertices(three))
  rival.dispose()
}
