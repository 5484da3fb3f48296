import type { Mesh } from 'three'
import type { Feed } from '../../core/blending/feed'
import type { Channel } from '../../core/clip'
import type { Curve } from '../../core/curves/curve'
import type { Pose } from '../../core/pose'
import type { Track } from '../../core/track'
import type { Character } from '../character/character'
import { morphRoutes } from '../properties/property-routes'
import { expressionOf, type Expression } from '../vrm/expression'
import { ExpressionWeight } from '../vrm/expression-weight'
import { CancelCurve, type Mood } from './cancel-curve'
import { fitShapes, type Bind } from './morph-fit'

/** The names of morph targets that move the mouth alone: ARKit's, Ready Player Me's and VRoid's. */
const OF_THE_MOUTH = /mouth|jaw|tongue|viseme|_mth_/i
/** A fitted amount below this is a blink's or a brow's, which hardly reach the mouth. */
const NEGLIGIBLE = 0.002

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
      else
        this.channels.push(
          ...binds.map((bind) => toChannel(bind, scaled(sequence, bind.weight, expressionOf.get(pose)))),
        )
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
    for (const curve of this.#cancels.values()) curve.clear()
    for (const mood of tracks.flatMap((track) => this.#moodsOf(track))) {
      const { expression } = mood
      const binds = this.#mouthOf(expression ? this.#bindsOf(expression.pose) : this.#bindsFed(mood))
      // One that moves no target may still turn down another that does.
      const overrides = expression?.overrides.some((rule) => rule !== 'none')
      for (const [key, curve] of this.#cancels) {
        const gain = binds.reduce((sum, bind) => sum + (keyOf(bind) === key ? bind.weight : 0), 0)
        if (gain !== 0 || overrides) curve.add(mood, gain)
      }
    }
  }

  /** A track's own poses are known only by where they were routed. */
  #moodsOf(track: Track): Mood[] {
    return track.clip.channels.flatMap(({ property, sequence: curve }) => {
      if (!property.startsWith('pose.') || this.channels.some(({ sequence }) => sequence === curve)) return []
      const isFed = (feed: Feed): boolean => feed.track === track && feed.curve === curve
      const slot = this.#character.slots.find((each) => expressionOf.has(each) && each.feeds.some(isFed))
      return { track, curve, expression: slot && expressionOf.get(slot) }
    })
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

  /** The targets that a mood was routed to. */
  #bindsFed({ track, curve }: Mood): Bind[] {
    return this.#faces.flatMap((face) =>
      morphRoutes(face.mesh, 0, curve, 'add')[0]
        .slot.feeds.filter((feed) => feed.track === track && feed.curve === curve)
        .map(({ offset, gain }) => ({ ...face, morph: offset, weight: gain })),
    )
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

/** A shape's curve as that of one of its targets. An expression's is clamped, and binary if the expression is. */
function scaled(curve: Curve, gain: number, expression: Expression | undefined): Curve {
  const shown = expression && new ExpressionWeight(expression)
  const read: Curve['read'] = (at, out) => {
    curve.read(at, out)
    if (shown) {
      shown.weight = out[0]
      shown.limit()
      out[0] = shown.weight
    }
    out[0] *= gain
  }
  const { size, duration, loop } = curve
  return { size, duration, loop, read, steadyFor: (at, forwards) => curve.steadyFor(at, forwards) }
}
