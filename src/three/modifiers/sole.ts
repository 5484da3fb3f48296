import { mat4, vec3 } from 'gl-matrix'
import { facingOf, intoBone, restOrigin } from '../../core/constraints/facing'
import { humanoidOf } from '../../core/humanoid/humanoid'
import type { Rig } from '../../core/rig/rig'

/** A place on a foot that can bear weight. */
export interface SolePoint {
  readonly bone: number
  /** In the bone's own space. */
  readonly place: Float64Array
  /** Its height at rest, at which it counts as on the ground. */
  readonly level: number
}

/** The points on which one foot stands, taken from a rest pose that stands on the ground. */
export class Sole {
  /** The heel, then the toes' joint and their tip where the rig has them. */
  readonly points: SolePoint[]
  /** The foot's own axis that points sideways at rest. It shows the heading, however the foot rolls. */
  readonly side: Float64Array
  readonly up: Float64Array
  readonly legLength: number

  constructor(rig: Rig, foot: number, legLength: number) {
    const { up, forward } = facingOf(rig)
    const parts = humanoidOf(rig)
    const toes = [parts.get('leftToes'), parts.get('rightToes')]
    const childOf = (bone: number): number =>
      toes.find((toe) => toe !== undefined && rig.parents[toe] === bone) ?? rig.parents.indexOf(bone)
    const ankle = restOrigin(rig, foot)
    const height = vec3.dot(ankle, up)
    // A rig that does not rest on the ground gives no hint of where its sole is.
    const drop = height > 0 && height < legLength ? height : 0
    const heel = vec3.scaleAndAdd([0, 0, 0], ankle, up, -drop)
    const toFoot = mat4.invert([], rig.restMatrix(foot)) ?? mat4.create()

    this.points = [
      { bone: foot, place: Float64Array.from(vec3.transformMat4([], heel, toFoot)), level: height - drop },
    ]
    for (let bone = childOf(foot); bone >= 0 && this.points.length < 3; bone = childOf(bone))
      this.points.push({ bone, place: new Float64Array(3), level: vec3.dot(restOrigin(rig, bone), up) })
    this.side = Float64Array.from(intoBone(rig, foot, vec3.cross([0, 0, 0], up, forward)))
    this.up = Float64Array.from(up)
    this.legLength = legLength
  }
}
