import { Object3D } from 'three'
import { BASE_LAYER } from '../../core/blending/layer'
import type { Route } from '../../core/blending/value'
import type { Channel } from '../../core/clip'
import type { Director } from '../../core/director'
import { SinewError } from '../../core/errors'
import type { Constraint } from '../../core/posing/constraint'
import { selected } from '../../core/time/input'
import type { Track, TrackOptions, TrackSettings } from '../../core/track'
import { Character, type ClipSource } from '../character/character'
import { isTransform } from '../character/routes'
import { Visibility } from '../character/visibility'
import type { Model } from '../model/model'
import { propertyRoutes } from '../properties/property-routes'
import { Schedule } from './time/schedule'

const isPoseBlend = ({ clip: { channels } }: Track): boolean =>
  channels.length > 0 && channels.every(({ property }) => property.startsWith('pose.'))

/** Whether a constraint follows from the playheads alone. */
export const isClipRule = (constraint: Constraint): boolean => constraint instanceof Visibility

/** What an actor needs of its crowd. */
export interface Cast {
  readonly object: Object3D
  readonly matrices: Float32Array
  readonly mode: 'posed' | 'sampled'
  /** The controllers have been evaluated. */
  advance(isFrame: boolean): void
  dispose(): void
}

/**
 * The one character behind a crowd, in no scene. It holds the tracks and stands in for each instance in turn, so
 * an instance blends exactly as a single character does.
 */
export class Actor extends Character {
  readonly schedule: Schedule = new Schedule(this)
  /** The nodes that props hang on. */
  readonly sockets: { bone: number; object: Object3D }[] = []
  readonly cast: Cast
  /** Counts changes to its tracks, rules and meshes. */
  restructures = 0

  constructor(model: Model, director: Director, cast: Cast) {
    super(model, director)
    this.cast = cast
    // It is not among its parent's children, so it is never drawn; but rules that aim see where it stands.
    this.object.parent = cast.object
    this.object.matrixAutoUpdate = false
  }

  override get isCrowd(): boolean {
    return true
  }

  override addTrack(options: TrackOptions<ClipSource>): Track {
    const track = super.addTrack(options)
    const isBaked = track.layer === BASE_LAYER && !isPoseBlend(track)
    if (isBaked || this.cast.mode === 'posed') return track
    track.remove()
    throw needsPosing('Layers and pose blends')
  }

  override addConstraint(constraint: Constraint): void {
    // The model's own rules come while the base class is being built, and are baked with its clips.
    if (this.cast?.mode === 'sampled' && !isClipRule(constraint))
      throw needsPosing('Aims, IK and bones set by hand')
    super.addConstraint(constraint)
  }

  override restructure(): void {
    super.restructure()
    this.restructures++
  }

  override bone(name: string | number): Object3D {
    this.checkAlive()
    const bone = this.rig.indexOf(name)
    const known = this.sockets.find((socket) => socket.bone === bone)
    if (known) return known.object
    this.sockets.push({ bone, object: Object.assign(new Object3D(), { name: this.rig.names[bone] }) })
    return this.bone(bone)
  }

  /** Becomes one instance, until {@link restore}. The pose is still to be solved. */
  select(instance: number): void {
    this.schedule.select(instance)
    if (this.slots.length === 0 && this.constraints.length === 0) return
    selected.instance = instance
    if (this.constraints.length > 0) this.standAt(instance)
    this.applyRules()
  }

  /** Whether the selected instance's clips leave a bone, and so its props, in view. */
  shows(bone: number): boolean {
    const { constraints } = this
    for (let i = 0; i < constraints.length; i++) {
      const constraint = constraints[i]
      if (constraint instanceof Visibility) return constraint.shows(bone)
    }
    return true
  }

  /** Moves its object to an instance's place. */
  standAt(instance: number): void {
    const { object } = this
    object.matrix.fromArray(this.cast.matrices, instance * 16)
    object.matrixWorld.multiplyMatrices(this.cast.object.matrixWorld, object.matrix)
  }

  /** Evaluates what is not a bone's track, as the controllers stand. */
  applyRules(): void {
    const { slots, constraints, isUpdating } = this
    this.isUpdating = true
    for (let i = 0; i < slots.length; i++) slots[i].apply()
    for (let i = 0; i < constraints.length; i++) constraints[i].tick()
    this.isUpdating = isUpdating
  }

  /** Leaves the controllers, and the materials that all instances share, as the frame had them. */
  restore(): void {
    this.schedule.restore()
    for (let i = 0; i < this.slots.length; i++) this.slots[i].apply()
    this.invalidate()
  }

  override update(isFrame: boolean): void {
    super.update(isFrame)
    this.catchUp()
    this.cast.advance(isFrame)
  }

  override steadyFor(): number {
    return this.schedule.isMoving ? 0 : super.steadyFor()
  }

  override dispose(): void {
    this.cast.dispose()
  }

  /** Keys on the whole move the crowd, and not this stand-in. They are not baked, so they hide a sampled one too. */
  protected override route(node: number, channel: Channel, settings: TrackSettings, typed: boolean): Route[] {
    const { property, sequence } = channel
    const isUnbaked = node < 0 && this.cast.mode === 'sampled'
    if (isUnbaked && typed && property === 'alpha') throw needsPosing('Keys on the alpha of the whole')
    const isCrowds = (node < 0 && isTransform(property)) || (isUnbaked && property === 'visible')
    const routes = isCrowds ? propertyRoutes(this.cast.object, property, sequence) : []
    return routes.length > 0 ? routes : super.route(node, channel, settings, typed)
  }
}

function needsPosing(what: string): SinewError {
  return new SinewError('unsupported', `${what} don't work in a crowd whose mode is "sampled". Use "posed".`)
}
