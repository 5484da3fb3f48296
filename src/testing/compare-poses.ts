import { MathUtils, Matrix4, Quaternion, Vector3 } from 'three'
import type { Character } from '../three/character/character'

/** A bone's transform in the character's own space. */
export interface BoneSnapshot {
  /** `[x, y, z]`. */
  position: readonly number[]
  /** `[x, y, z, w]`. */
  quaternion: readonly number[]
  /** `[x, y, z]`. */
  scale: readonly number[]
}

/** Joints by name, as plain data. */
export type PoseSnapshot = Record<string, BoneSnapshot>

/** How far apart two poses may be. */
export interface PoseTolerance {
  /** In the model's units, and for scale as a difference of factors. Default 0.001. */
  distance?: number
  /** In radians. Default 0.001. */
  angle?: number
}

const MOST_LISTED = 8

/** The character's joints as they stand now. */
export function readPose(character: Character): PoseSnapshot {
  const entries = character.model.boneNames.map((name) => {
    const [position, quaternion, scale] = [new Vector3(), new Quaternion(), new Vector3()]
    character.boneMatrix(name, new Matrix4()).decompose(position, quaternion, scale)
    return [name, { position: position.toArray(), quaternion: quaternion.toArray(), scale: scale.toArray() }]
  })
  return Object.fromEntries(entries)
}

const show = (numbers: readonly number[]): string =>
  `(${numbers.map((each) => +each.toPrecision(5)).join(', ')})`

function differences(
  actual: BoneSnapshot,
  expected: Partial<BoneSnapshot>,
  { distance = 1e-3, angle = 1e-3 }: PoseTolerance,
): string[] {
  const found: string[] = []
  for (const key of ['position', 'scale'] as const) {
    const wanted = expected[key]
    const gap = wanted ? new Vector3(...actual[key]).distanceTo(new Vector3(...wanted)) : 0
    if (wanted && !(gap <= distance)) found.push(`${key} is ${show(actual[key])}, not ${show(wanted)}`)
  }
  const [a, b] = [actual.quaternion, expected.quaternion ?? actual.quaternion].map((q) =>
    new Quaternion(...q).normalize(),
  )
  const turn = a.angleTo(b)
  if (!(turn <= angle)) found.push(`is turned ${MathUtils.radToDeg(turn).toFixed(2)} degrees away`)
  return found
}

/**
 * Throws unless a character, or an earlier `readPose`, matches `expected` in every bone and field that
 * `expected` has. The message names the bones that differ, parents first, and by how much.
 *
 * @example
 * assertPose(hero, { Head: { position: [0, 1.4, 0] } }, { distance: 0.05 })
 */
export function assertPose(
  actual: Character | PoseSnapshot,
  expected: Character | Record<string, Partial<BoneSnapshot>>,
  tolerance: PoseTolerance = {},
): void {
  const snapshot = <T extends object>(pose: Character | T): PoseSnapshot | T =>
    typeof (pose as Character).boneMatrix === 'function' ? readPose(pose as Character) : (pose as T)
  const found = snapshot(actual)
  const rig = found === actual ? undefined : (actual as Character).rig
  const wanted = Object.entries(snapshot(expected))
  const lines = wanted.flatMap(([name, bone]) => {
    const own = Object.hasOwn(found, name) || !rig ? name : rig.names[rig.findBone(name)]
    const faults = Object.hasOwn(found, own)
      ? differences(found[own], bone, tolerance)
      : ['is not in the pose']
    return faults.length > 0 ? `  ${name}: ${faults.join('; ')}` : []
  })
  if (lines.length === 0) return
  const more = lines.length > MOST_LISTED ? [`  and ${lines.length - MOST_LISTED} more`] : []
  throw new Error(
    [`${lines.length} of ${wanted.length} bones differ:`, ...lines.slice(0, MOST_LISTED), ...more].join('\n'),
  )
}
