import type { Movable } from '../motion/root-motion/move-object'
import type { RootMotion } from '../motion/root-motion/root-motion'
import type { Skeleton } from '../skeleton'
import type { RootMotionRecord } from './format'
import { rounded, type Instant } from './records'
import { between, damaged, fields, list, number } from './shapes'

const STEP = 1 / 60

export const rootMotionOf = ({ mover }: Skeleton<never>): RootMotion | undefined =>
  mover as RootMotion | undefined

/** What root motion moves, if anything. */
const objectOf = (skeleton: Skeleton<never> & { object?: Movable }): Movable | undefined =>
  rootMotionOf(skeleton)?.mode === 'apply' ? skeleton.object : undefined

export function readRootMotion(skeleton: Skeleton<never>, instant: Instant): RootMotionRecord | undefined {
  const travel = rootMotionOf(skeleton)?.travel
  if (!travel) return undefined
  const time = instant.on(travel.clock) - travel.origin
  const step = rounded(time - Math.floor(time / STEP + 1e-6) * STEP, 7)
  const object = objectOf(skeleton)
  if (!object) return { step }
  const { position: p, quaternion: q } = object
  return {
    step,
    position: [rounded(p.x, 6), rounded(p.y, 6), rounded(p.z, 6)],
    quaternion: [rounded(q.x, 8), rounded(q.y, 8), rounded(q.z, 8), rounded(q.w, 8)],
  }
}

export function checkRootMotion(skeleton: Skeleton<never>, value: unknown, path: string): void {
  if (!rootMotionOf(skeleton)) {
    if (value !== undefined) throw damaged(path, value, 'left out')
    return
  }
  const step = between(-1, 1)
  const place = { position: list(number, 3), quaternion: list(number, 4) }
  // A bare skeleton has no object, and may be the twin of a character that has.
  if (objectOf(skeleton) && 'position' in Object(value)) fields({ step, ...place })(value, path)
  else fields({ step }, objectOf(skeleton) ? {} : place)(value, path)
  const { quaternion } = value as RootMotionRecord
  if (quaternion && Math.abs(Math.hypot(...quaternion) - 1) > 0.01)
    throw damaged(`${path}.quaternion`, quaternion, 'a rotation, of length 1')
}

export function writeRootMotion(skeleton: Skeleton<never>, record: RootMotionRecord, instant: Instant): void {
  const { travel } = rootMotionOf(skeleton)!
  const { step, position, quaternion } = record
  const object = objectOf(skeleton)
  travel.origin = instant.on(travel.clock) - step
  if (!object || !position || !quaternion) return
  Object.assign(object.position, { x: position[0], y: position[1], z: position[2] })
  Object.assign(object.quaternion, { x: quaternion[0], y: quaternion[1], z: quaternion[2], w: quaternion[3] })
}
