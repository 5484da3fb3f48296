import type { AnimationClip, Object3D } from 'three'
import { Animator, NONE, type Binding } from '../../core/animator'
import type { Clip } from '../../core/clip'
import type { Director } from '../../core/director'
import { describeChannel } from '../../core/posing/bind-clip'
import type { Track, TrackSettings } from '../../core/track'
import { unknownName } from '../../core/unknown-name'
import { deferredThree } from '../deferred'
import { asClip } from '../model/from-animation-clip'
import { bindTrack, forgetTrack, type MaterialTrack } from './material-tracks'
import { checkVertexAnimation, listAnimatable, propertyRoutes } from './property-routes'

/** The tracks on one object that is not a character: a light, a camera, a material, anything with numbers. */
export class ObjectAnimator extends Animator<Clip | AnimationClip> {
  /** What it animates. A channel's `target` names one of its descendants. */
  readonly object: object
  /** @internal */
  materialTracks: readonly MaterialTrack[] = NONE

  /** @internal */
  constructor(object: object, director: Director) {
    super(director)
    this.object = object
  }

  /** @internal */
  toClip(clip: Clip | AnimationClip | string): Clip {
    if (typeof clip !== 'object') throw unknownName('clip', clip, this.#label(), [])
    return asClip(clip).instanceFor(this)
  }

  /** @internal */
  override poll(isFrame: boolean): void {
    if (this.materialTracks !== NONE) deferredThree.followMaterials?.(this)
    super.poll(isFrame)
  }

  /** @internal */
  override removeTrack(track: Track): void {
    super.removeTrack(track)
    forgetTrack(this, track)
  }

  /** @internal */
  protected bind(track: Track, _settings: TrackSettings, typed: boolean): Binding {
    return bindTrack(this, track, typed, (strict) => this.#route(track, strict))
  }

  #route({ clip }: Track, typed: boolean): Binding {
    const binding: Binding = { routes: [], lost: [] }
    for (const channel of clip.channels) {
      const { target, property, sequence } = channel
      const name = typeof target === 'number' ? (clip.rig?.names[target] ?? '') : target
      const object = name === undefined ? this.object : (this.object as Object3D).getObjectByName?.(name)
      const routes = object ? propertyRoutes(object, property, sequence) : []
      if (typed && routes.length === 0) {
        throw unknownName(
          'property',
          describeChannel(clip, channel),
          this.#label(),
          listAnimatable(object ?? {}),
        )
      }
      if (routes.length === 0) binding.lost.push(describeChannel(clip, channel))
      for (const route of routes) binding.routes.push({ ...route, channel })
    }
    checkVertexAnimation(binding.routes, clip.name)
    return binding
  }

  #label(): string {
    const { name, type = 'The object' } = this.object as Partial<Object3D>
    return name ? `${type} "${name}"` : type
  }
}
