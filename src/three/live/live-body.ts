import { Clip } from '../../core/clip'
import type { HumanBones } from '../../core/humanoid/human-bones'
import { humanoidOf, mapHumanoid } from '../../core/humanoid/humanoid'
import { warn } from '../../core/logger'
import { Controller } from '../../core/time/controller'
import type { Track } from '../../core/track'
import { tPoseOfModel } from '../model/t-pose-of'
import type { LiveChannel } from './live-curve'
import { listJoints } from './live-joints'
import { LiveTravel } from './live-travel'
import { LooseJoints } from './loose-joints'
import type { Placement } from './placement'
import { BoneReader } from './read-bones'
import { Amount, type Signal } from './signal'
import type { LiveBones } from './stream'

/** How a stream's bones are read. */
export interface BodyOptions {
  /**
   * Which way the stream's body faces: `'vrm1'` is +Z, and `'vrm0'` is -Z. Default: `'vrm0'` for names that begin
   * with a capital, as Kalidokit's do, and `'vrm1'` for the others.
   */
  axes?: 'vrm0' | 'vrm1'
  /** How high the performer's hips are, so that their travel is scaled to the character. Default: no scaling. */
  hipsHeight?: number
  /** Names the character's bones that can't be guessed. */
  humanoid?: HumanBones
}

/** Plays a stream's bones. Each is a track of its own, so that it has its own weight and blends as any clip does. */
export class LiveBody {
  readonly signals: readonly Signal[]
  readonly #placement: Placement
  readonly #reader: BoneReader
  readonly #entries: { channel: LiveChannel; weight: Amount; track: Track | undefined }[]
  readonly #loose: LooseJoints | undefined
  readonly #looseChannels: readonly LiveChannel[]

  constructor(placement: Placement, { axes, hipsHeight, humanoid }: BodyOptions) {
    const { character } = placement
    const { rig, model } = character
    const parts = humanoid ? mapHumanoid(rig, humanoid) : humanoidOf(rig)
    const pose = tPoseOfModel(model, parts)
    const reader = new BoneReader(axes)
    const joints = listJoints(rig, parts, pose, reader.rotations)
    const loose = joints.filter(({ looseOffset }) => looseOffset)
    const channels: LiveChannel[] = joints.filter(({ looseOffset }) => !looseOffset)
    if (parts.has('hips'))
      channels.push(new LiveTravel(rig, pose, parts.get('hips')!, reader.travel, hipsHeight))

    this.signals = [...reader.rotations.values(), reader.travel]
    this.#placement = placement
    this.#reader = reader
    this.#entries = channels.map((channel) => ({ channel, weight: new Amount(), track: undefined }))
    this.#looseChannels = loose
    this.#loose = loose.length > 0 ? new LooseJoints(rig, loose, placement) : undefined
    if (this.#loose) character.addStep(this.#loose)
    if (parts.size > 0) return
    warn(
      `No bone of "${rig.name}" was recognised as a humanoid's, so live bones move nothing. Name them in \`humanoid\`.`,
    )
  }

  read(bones: LiveBones): void {
    this.#reader.read(bones)
  }

  /** Carries the signals to the tracks. */
  update(): void {
    const entries = this.#entries
    const loose = this.#looseChannels
    for (let i = 0; i < loose.length; i++) {
      loose[i].weigh()
      loose[i].update()
    }
    for (let i = 0; i < entries.length; i++) {
      const { channel, weight } = entries[i]
      channel.weigh()
      weight.current = channel.share * this.#placement.strength.weight
      if (channel.share === 0) continue
      // The first sample is an additive layer's reference, so the track comes while the curve holds the T-pose.
      entries[i].track ??= this.#addTrack(channel, weight)
      channel.update()
    }
    this.#placement.character.invalidate()
  }

  dispose(): void {
    for (const { track } of this.#entries) track?.remove()
    if (this.#loose) this.#placement.character.removeStep(this.#loose)
  }

  #addTrack({ bone, property, curve }: LiveChannel, weight: Amount): Track {
    const { character, layer } = this.#placement
    const clip = new Clip({ name: 'live', channels: [{ target: bone, property, sequence: curve }] })
    clip.isPoseWeights = true
    return character.addTrack({ clip, layer, controller: new Controller({ weight }) })
  }
}
