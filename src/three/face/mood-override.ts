import type { Mesh } from 'three'
import { Feed } from '../../core/blending/feed'
import type { Channel } from '../../core/clip'
import type { Curve, Playhead } from '../../core/curves/curve'
import type { Pose } from '../../core/pose'
import { LAST_FRAME, Moment, WHOLE } from '../../core/time/moment'
import type { Track } from '../../core/track'
import type { Character } from '../character/character'
import { morphRoutes } from '../properties/property-routes'
import { fitShapes, type Bind } from './morph-fit'

/** The names of morph targets that move the mouth alone: ARKit's, Ready Player Me's and VRoid's. */
const OF_THE_MOUTH = /mouth|jaw|tongue|viseme|_mth_/i
/** A fitted amount below this is a blink's or a brow's, which hardly reach the mouth. */
const NEGLIGIBLE = 0.002

const moment = /* @__PURE__ */ new Moment()
const sample = /* @__PURE__ */ new Float64Array(1)

/** Takes from one morph target what the moods have added to the mouth, as far as there is speech. */
class CancelCurve implements Curve {
  readonly size = 1
  readonly duration = 0
  readonly loop = true
  moods: { feed: Feed; gain: number }[] = []
  readonly #talking: Curve
  readonly #review: () => void

  constructor(talking: Curve, review: () => void) {
    this.#talking = talking
    this.#review = review
  }

  read(at: Playhead, out: Float64Array): void {
    this.#talking.read(at, out)
    if (out[0] === 0) return
    this.#review()
    const { moods } = this
    let sum = 0
    moment.instance = (at as Feed).instance ?? WHOLE
    for (let i = 0; i < moods.length; i++) {
      const { feed, gain } = moods[i]
      feed.locate(moment.instance === WHOLE ? LAST_FRAME : moment)
      feed.read(sample)
      sum += sample[0] * feed.influence * feed.layerWeight * gain
    }
    out[0] *= -sum
  }

  /** The speech's own curves, and the moods', say when it changes. */
  steadyFor(): number {
    return Infinity
  }
}

/**
 * Takes the mouth out of all the other poses on a character. A target of the mouth alone is turned down. One of the
 * whole face is countered with the speech's own shapes, so that its eyes and brows stay.
 */
export class MoodOverride {
  /** They go into the speech's clip, in place of its own. */
  readonly channels: Channel[] = []
  readonly #character: Character
  /** The meshes that have morph targets. */
  readonly #faces: { node: number; mesh: Mesh }[]
  readonly #shapes: Bind[][] = []
  readonly #cancels = new Map<string, CancelCurve>()
  #tracks: readonly Track[] = []

  /** `talking` says how much of the mouth the speech takes. */
  constructor(
    character: Character,
    speech: ReadonlyMap<string, Curve>,
    talking: Curve,
    poses: Readonly<Record<string, Pose>> = {},
  ) {
    this.#character = character
    this.#faces = character.renderer.parts
      .map(({ node, object }) => ({ node, mesh: object as Mesh }))
      .filter(({ node, mesh }) => node >= 0 && mesh.morphTargetInfluences?.length)
    const known = { ...character.model.poses, ...poses }
    for (const [name, sequence] of speech) {
      const pose = Object.hasOwn(known, name) ? known[name] : { morphs: { [name]: 1 } }
      const binds = this.#bindsOf(pose)
      this.#shapes.push(binds)
      // Straight to its targets, so that a VRM's mood does not override the speech in its turn.
      if (pose.clip || pose.bones || binds.length === 0)
        this.channels.push({ property: `pose.${name}`, sequence })
      else this.channels.push(...binds.map((bind) => toChannel(bind, scaled(sequence, bind.weight))))
    }
    const named = character.model.poseNames.filter((name) => OF_THE_MOUTH.test(name))
    const mouth = this.#bindsOf({ morphs: Object.fromEntries(named.map((name) => [name, 1])) })
    for (const bind of [...this.#shapes.flat(), ...mouth]) {
      if (this.#cancels.has(keyOf(bind))) continue
      const curve = new CancelCurve(talking, () => this.#review())
      this.#cancels.set(keyOf(bind), curve)
      this.channels.push(toChannel(bind, curve))
    }
  }

  /** Finds the moods again, if tracks have come or gone. */
  #review(): void {
    const { tracks } = this.#character
    if (tracks === this.#tracks) return
    this.#tracks = tracks
    for (const curve of this.#cancels.values()) curve.moods = []
    for (const track of tracks) {
      for (const channel of track.clip.channels) {
        if (
          !channel.property.startsWith('pose.') ||
          this.channels.some(({ sequence }) => sequence === channel.sequence)
        )
          continue
        const feed = new Feed(track, { curve: channel.sequence, rule: 'add', offset: 0, gain: 1 })
        for (const bind of this.#mouthOf(this.#bindsFed(track, channel)))
          this.#cancels.get(keyOf(bind))!.moods.push({ feed, gain: bind.weight })
      }
    }
  }

  /** What some targets do to the mouth, in terms of the mouth's own. */
  #mouthOf(binds: Bind[]): Bind[] {
    const others = binds.filter((bind) => !this.#cancels.has(keyOf(bind)))
    const fitted = (others.length > 0 ? fitShapes(this.#shapes, others) : []).flatMap((amount, shape) =>
      Math.abs(amount) < NEGLIGIBLE
        ? []
        : this.#shapes[shape].map((bind) => ({ ...bind, weight: bind.weight * amount })),
    )
    return [...binds.filter((bind) => !others.includes(bind)), ...fitted]
  }

  /** The targets that a channel moves. A track's own poses are known only by where they were routed. */
  #bindsFed(track: Track, { property, sequence }: Channel): Bind[] {
    const fed = this.#faces.flatMap((face) =>
      morphRoutes(face.mesh, 0, sequence, 'add')[0]
        .slot.feeds.filter((feed) => feed.track === track && feed.curve === sequence)
        .map(({ offset, gain }) => ({ ...face, morph: offset, weight: gain })),
    )
    return fed.length > 0
      ? fed
      : this.#bindsOf(this.#character.model.poses[property.slice('pose.'.length)] ?? {})
  }

  #bindsOf({ morphs = {} }: Pose): Bind[] {
    const { rig } = this.#character
    const listed = Array.isArray(morphs)
      ? morphs.map(({ node, morph, weight }) => ({ top: rig.find(node), morph, weight }))
      : Object.entries(morphs).map(([morph, weight]) => ({ top: undefined, morph, weight }))
    return listed.flatMap(({ top, morph, weight }) =>
      this.#faces.flatMap((face) => {
        const index = typeof morph === 'number' ? morph : face.mesh.morphTargetDictionary?.[morph]
        const isThere = top === undefined || top === face.node || top === rig.parents[face.node]
        return isThere && index! in face.mesh.morphTargetInfluences! ? { ...face, morph: index!, weight } : []
      }),
    )
  }
}

const keyOf = ({ node, morph }: Bind): string => `${node} ${morph}`

const toChannel = ({ node, morph }: Bind, sequence: Curve): Channel => ({
  target: node,
  property: `morph.${morph}`,
  sequence,
})

function scaled(curve: Curve, gain: number): Curve {
  const read: Curve['read'] = (at, out) => {
    curve.read(at, out)
    out[0] *= gain
  }
  const { size, duration, loop } = curve
  return gain === 1
    ? curve
    : { size, duration, loop, read, steadyFor: (at, forwards) => curve.steadyFor(at, forwards) }
}
