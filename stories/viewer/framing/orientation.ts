import type { HumanBone, Model } from 'react-three-sinew/three'
import { Vector3 } from 'three'
import { humanoidOf } from '../../../src/core/humanoid/humanoid'
import { hasMesh, type Source } from '../loading/open-file'
import type { Sample } from '../rehearse'

/** How far round from +Z the camera starts, in radians. */
export const BEARING = 0.38

/** What stands a model upright, facing +Z. */
export interface Orientation {
  zUp: boolean
  /** Quarter turns about its up axis, from 0 to 3. */
  turns: number
}

/** The direction from one part to another, or nothing if the rig lacks either. */
function span({ rig }: Model, { bones }: Sample, from: HumanBone, to: HumanBone): Vector3 | undefined {
  const [start, end] = [from, to].map((part) => bones[humanoidOf(rig).get(part)!])
  return start && end && end.clone().sub(start).normalize()
}

function isZUp({ model, origin }: Source, rest: Sample, samples: Sample[]): boolean {
  // M3G has no up but its camera's.
  let camera = /\.m3g$/i.test(origin?.path ?? '') && model.scene.getObjectByProperty('isCamera', true)
  if (camera) {
    const up = new Vector3(0, 1, 0)
    for (; camera; camera = camera.parent ?? undefined) up.applyQuaternion(camera.quaternion)
    return up.z > up.y
  }
  // A body may lie down in a clip, but hardly at rest too. A capture's rest pose means nothing.
  return [...samples, ...(hasMesh(model) ? [rest] : [])].every((sample) =>
    (['leftFoot', 'rightFoot'] as const).every((foot) => (span(model, sample, foot, 'hips')?.z ?? 0) > 0.6),
  )
}

/** Guesses from the camera or the legs, and leaves a model that has neither as it is. */
export function guessOrientation(source: Source, rest: Sample, samples: Sample[]): Orientation {
  const zUp = isZUp(source, rest, samples)
  const [resting, starting] = [rest, samples[0]].map((sample) =>
    span(source.model, sample, 'rightUpperLeg', 'leftUpperLeg'),
  )
  if (!resting || !starting) return { zUp, turns: 0 }
  // A fighter stands side on, so the rest pose is the better guide unless the clip turns the whole body.
  const left = resting.dot(starting) > 0.25 ? resting : starting
  // Whoever faces +Z has their left at +X.
  const angle = Math.atan2(zUp ? -left.y : left.z, left.x)
  return { zUp, turns: (Math.round((angle + BEARING) / (Math.PI / 2)) + 4) % 4 }
}
