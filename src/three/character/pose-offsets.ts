import { Slot } from '../../core/blending/slot'
import { Clip, type ChannelOptions } from '../../core/clip'
import type { PoseStep } from '../../core/modifiers/modifier'
import type { Solve } from '../../core/modifiers/solve'
import type { BoneOffset, Pose } from '../../core/pose'
import { bindClip } from '../../core/posing/bind-clip'
import type { PackedClip } from '../../core/posing/packed-clip'
import { addDifference, sampled } from '../../core/posing/sampling'
import type { Workspace } from '../../core/posing/workspace'
import { BONE_FLOATS, type Rig } from '../../core/rig/rig'
import { multiplyRotations } from '../../core/rotation'

/** A one-frame clip of the rest pose with the offsets applied, so that they are added as any clip's frame is. */
function offsetClip(bones: Readonly<Record<string, BoneOffset>>, rig: Rig): Clip {
  const channels = Object.entries(bones).flatMap(([name, offset]): ChannelOptions[] => {
    const target = rig.indexOf(name)
    const rest = rig.rest.subarray(target * BONE_FLOATS)
    const values = {
      position: Array.from(offset.position ?? [0, 0, 0], (value, c) => rest[c] + value),
      quaternion: multiplyRotations([], rest.subarray(3), Array.from(offset.quaternion ?? [0, 0, 0, 1])),
      scale: Array.from(offset.scale ?? [1, 1, 1], (value, c) => rest[7 + c] * value),
    }
    return Object.entries(values).map(([property, value]) => ({
      target,
      property,
      sequence: { times: [0], values: value },
    }))
  })
  return new Clip({ channels })
}

/** Adds the bone half of named poses to the blended pose, each by its influence. */
export class PoseOffsets implements PoseStep {
  readonly space = 'local'
  readonly order = -1
  readonly #workspace: Workspace
  #entries: { pose: Pose; slot: Slot; clips: PackedClip[]; at: { influence: number } }[] = []
  #hasChanged = false

  constructor(workspace: Workspace) {
    this.#workspace = workspace
  }

  /** The slot of a pose's influence. `frame` is its clip, found already. */
  slot(pose: Pose, frame: Clip | undefined): Slot {
    const known = this.#entries.find((entry) => entry.pose === pose)
    if (known) return known.slot
    const { rig } = this.#workspace
    const at = { influence: 0 }
    const clips = [frame, pose.bones && offsetClip(pose.bones, rig)].flatMap(
      (clip) => (clip && bindClip(clip, rig).bones) ?? [],
    )
    for (const clip of clips) clip.retain()
    const slot = new Slot({
      size: 1,
      kind: 'numbers',
      get: (out) => void (out[0] = at.influence),
      set: (value) => {
        this.#hasChanged ||= at.influence !== value[0]
        at.influence = value[0]
      },
    })
    slot.isPosed = true
    this.#entries.push({ pose, slot, clips, at })
    return slot
  }

  /** Lets go of the poses that no track names any more. */
  prune(): void {
    for (const { slot, clips } of this.#entries)
      if (slot.feeds.length === 0) for (const clip of clips) clip.release()
    this.#entries = this.#entries.filter(({ slot }) => slot.feeds.length > 0)
  }

  poll(): boolean {
    const hasChanged = this.#hasChanged
    this.#hasChanged = false
    return hasChanged
  }

  apply({ workspace }: Solve): void {
    for (let e = 0; e < this.#entries.length; e++) {
      const { pose, clips, at } = this.#entries[e]
      sampled.clipTime = sampled.position = pose.time ?? 0
      sampled.influence = at.influence
      for (let c = 0; c < clips.length && at.influence !== 0; c++)
        addDifference(workspace, clips[c], workspace.rest, workspace.pose)
    }
  }
}
