import { Quaternion, Vector3 } from 'three'
import { Clip } from '../../core/clip'
import { SinewError } from '../../core/errors'
import { warn } from '../../core/logger'
import { BONE_FLOATS } from '../../core/rig/rig'
import type { Track } from '../../core/track'
import { listNames } from '../../core/unknown-name'
import { Character } from '../../three/character/character'
import type { Visibility } from '../../three/character/visibility'
import { boneProbes, listBoneChannels } from '../keys/bone-probes'
import { KeyLog } from '../keys/key-log'
import { roughBox } from '../keys/rough-box'
import { listValueChannels, visibilityOf } from '../keys/value-channels'
import { morphProbes, valueProbes, type ChannelProbe } from './value-probes'

const local = /* @__PURE__ */ new Float64Array(BONE_FLOATS)
const offset = /* @__PURE__ */ new Vector3()
const rotation = /* @__PURE__ */ new Quaternion()

export function checkCharacter(character: unknown): Character {
  if (character instanceof Character && !character.instanceSet) {
    character.checkAlive()
    return character.untyped
  }
  const fix = 'Give what stage.spawn() returned, or the ref of a <Skeleton>; a model or a crowd will not do'
  throw new SinewError('invalid-value', `The character to record is ${String(character)}. ${fix}.`)
}

/** The poses and values that a character has shown, on their way to being a clip. */
export class Take {
  readonly #character: Character
  readonly #pose: Float64Array
  readonly #pivots: (Vector3 | undefined)[]
  readonly #kept = new Set<number>()
  readonly #logs: KeyLog<ChannelProbe>[] = []
  readonly #known = new Set<string>()
  readonly #lost = new Set<string>()
  #numbers = new Float64Array(4)
  #tracks: readonly Track[] | undefined = undefined
  #visibility: Visibility | undefined = undefined
  /** The time of the last key, or -1. */
  time = -1

  constructor(character: Character) {
    const { rig, model, renderer } = character
    this.#character = character
    this.#pose = rig.rest.slice()
    this.#pivots = model.nodes.map(({ pivot, matrixAutoUpdate }) => (matrixAutoUpdate && pivot) || undefined)
    this.#watch(boneProbes(rig, { rest: rig.rest, pose: this.#pose }, roughBox(model), this.#kept))
    this.#watch(renderer.parts.filter(({ node }) => node >= 0).flatMap(morphProbes))
  }

  /** Notes the pose that is in the character's workspace, and the values that go with it. */
  add(time: number): void {
    const logs = this.#logs
    this.#readPose()
    if (this.#tracks !== this.#character.tracks) this.#review()
    this.#visibility?.restoreOpacity()
    for (let i = 0; i < logs.length; i++) {
      logs[i].probe.read(this.#numbers, 0)
      logs[i].add(time, this.#numbers, 0)
    }
    this.#visibility?.poll()
    this.time = time
  }

  toClip(name: string): Clip {
    const channels = this.#logs.flatMap((log) => {
      const { node, property } = log.probe
      const sequence = log.finish()
      return sequence ? { target: node < 0 ? undefined : node, property, sequence } : []
    })
    const lost = listNames([...this.#lost])
    if (lost) warn(`The recording "${name}" leaves out what is not a value of the model's own: ${lost}.`)
    return new Clip({ name, channels, duration: Math.max(0, this.time), rig: this.#character.rig })
  }

  #readPose(): void {
    const { workspace, rig } = this.#character
    for (let bone = 0; bone < rig.size; bone++) {
      const pivot = this.#pivots[bone]
      workspace.readLocal(bone, local)
      // Playing the clip will turn the node about its pivot again.
      if (pivot) {
        offset.fromArray(local, 7).multiply(pivot).applyQuaternion(rotation.fromArray(local, 3)).sub(pivot)
        for (let c = 0; c < 3; c++) local[c] += offset.getComponent(c)
      }
      this.#pose.set(local, bone * BONE_FLOATS)
    }
  }

  /** Tracks come and go during a live take. */
  #review(): void {
    const character = this.#character
    const { rig, model, tracks } = character
    const clips = tracks.filter(({ controller }) => controller.enabled).map(({ clip }) => clip)
    this.#tracks = tracks
    for (const channel of listBoneChannels(clips, rig)) this.#kept.add(channel)
    for (const channel of tracks.flatMap(({ clip }) => listValueChannels(clip, model))) {
      const probes = valueProbes(character, channel)
      if (probes.length === 0) this.#lost.add(channel.property)
      this.#watch(probes)
    }
    this.#visibility = visibilityOf(character)
  }

  #watch(probes: readonly ChannelProbe[]): void {
    for (const probe of probes) {
      const key = `${probe.node} ${probe.property}`
      if (this.#known.has(key)) continue
      const log = new KeyLog(probe)
      if (this.time >= 0) log.add(this.time, probe.rest, 0)
      if (probe.rest.length > this.#numbers.length) this.#numbers = new Float64Array(probe.rest.length)
      this.#known.add(key)
      this.#logs.push(log)
    }
  }
}
