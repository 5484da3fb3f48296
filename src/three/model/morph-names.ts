import type { Mesh, Object3D } from 'three'
import type { Channel, Clip } from '../../core/clip'
import type { Curve } from '../../core/curves/curve'
import { Sequence } from '../../core/curves/sequence'
import { warn } from '../../core/logger'
import { listNames } from '../../core/unknown-name'
import { pick } from './cubic-keys'

type Names = Record<string, number>

/** A channel on all of a mesh's morph weights, or on one of them by its index. */
const BY_INDEX = /^morph(Weights)?(\.\d+)?$/

/** The targets of the mesh that a curve was made for. The curve is what copies of a clip have in common. */
const authored = /* @__PURE__ */ new WeakMap<Curve, Names>()

/** three numbers the targets that a file leaves unnamed. */
function namesOf(object: Object3D | undefined): Names | undefined {
  const names = (object as Mesh | undefined)?.morphTargetDictionary
  return Object.keys(names ?? {}).some((name) => Number.isNaN(Number(name))) ? names : undefined
}

/** Notes what the indices in a model's morph channels stand for. */
export function noteMorphNames(clips: readonly Clip[], nodes: readonly Object3D[]): void {
  for (const { target, property, sequence } of clips.flatMap((clip) => clip.channels)) {
    const names = BY_INDEX.test(property) && namesOf(nodes[target as number])
    if (names && !authored.has(sequence)) authored.set(sequence, names)
  }
}

function oneWeight({ options, size }: Sequence, index: number): Sequence {
  const [values, inTangents, outTangents] = [options.values, options.inTangents, options.outTangents].map(
    (keys) => keys && pick(keys, size, index, 1),
  )
  return new Sequence({ ...options, values: values!, inTangents, outTangents })
}

/**
 * The channels that do to `object` what `channel` does to its own mesh. Morph weights go to the targets of the
 * same names, and by index only where either mesh has no names.
 */
export function matchMorphs(channel: Channel, object: Object3D | undefined): Channel[] {
  const { property, sequence } = channel
  const from = BY_INDEX.test(property) && authored.get(sequence)
  const to = from && namesOf(object)
  if (!to) return [channel]
  const targets = Object.entries(from)
  if (targets.every(([name, index]) => to[name] === index)) return [channel]

  const [kind, only] = property.split('.')
  if (only) {
    const name = targets.find(([, index]) => index === Number(only))?.[0]
    return name === undefined ? [] : [{ ...channel, property: `${kind}.${name}` }]
  }
  if (!(sequence instanceof Sequence)) return [channel]
  const lost = targets.map(([name]) => name).filter((name) => !Object.hasOwn(to, name))
  if (lost.length > 0) warn(`A clip moves morph targets that "${object!.name}" lacks: ${listNames(lost)}.`)
  return targets
    .filter(([name, index]) => Object.hasOwn(to, name) && index < sequence.size)
    .map(([name, index]) => ({
      ...channel,
      property: `${kind}.${name}`,
      sequence: oneWeight(sequence, index),
    }))
}
