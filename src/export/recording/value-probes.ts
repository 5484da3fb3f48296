import type { Mesh, Object3D } from 'three'
import type { Value } from '../../core/blending/value'
import type { Character } from '../../three/character/character'
import { isTransform } from '../../three/character/routes'
import type { Part } from '../../three/meshes/part'
import { isShown } from '../../three/model/read-scene'
import { valueOf } from '../../three/properties/values'
import { VALUE_TOLERANCE, type Probe } from '../keys/probe'
import type { ValueChannel } from '../keys/value-channels'

export type ChannelProbe = Probe & Readonly<ValueChannel>

const KINDS = { numbers: 'numbers', alpha: 'numbers', rotation: 'rotation', stepped: 'step' } as const

/** One probe for each morph target, by its name, so that the clip plays on other faces too. */
export function morphProbes({ node, object, source }: Part): ChannelProbe[] {
  const { morphTargetInfluences: rest = [], morphTargetDictionary = {} } = source as Mesh
  const names = new Map(Object.entries(morphTargetDictionary).map(([name, index]) => [index, name]))
  return rest.map((weight, index) => ({
    node,
    property: `morphWeights.${names.get(index) ?? index}`,
    kind: 'numbers',
    rest: [weight],
    tolerance: VALUE_TOLERANCE,
    read: (out, at) => void (out[at] = (object as Mesh).morphTargetInfluences![index]),
  }))
}

function toProbe(channel: ValueChannel, value: Value, rest: ArrayLike<number>): ChannelProbe {
  const numbers = new Float64Array(value.size)
  const read: Probe['read'] = (out, at) => {
    value.get(numbers)
    out.set(numbers, at)
  }
  return { ...channel, kind: KINDS[value.kind], rest, tolerance: VALUE_TOLERANCE, read }
}

/** The value at a dotted path. One number of a vector or of a list is a value too. */
function valueAt(object: Object3D, path: string): Value | undefined {
  const keys = path.split('.')
  const last = keys.pop()!
  const holder = keys.reduce<unknown>((at, key) => Reflect.get(Object(at), key), object)
  return typeof holder === 'object' && holder ? valueOf(holder, last) : undefined
}

/** A path through `material` stands for one through each of a mesh's materials. */
function spellOut({ material }: Mesh, path: string): string[] {
  const isSpread = Array.isArray(material) && /^material\.\D/.test(path)
  return isSpread ? material.map((_, i) => path.replace('.', `.${i}.`)) : [path]
}

/** The probes for what a channel moves. None, if that is not a value of the model's. */
export function valueProbes(character: Character, { node, property }: ValueChannel): ChannelProbe[] {
  const { rig, model, renderer } = character
  if (property === 'visible' || property === 'alpha') {
    const source: Object3D | undefined = model.nodes[node]
    const rest = !source ? 1 : property === 'alpha' ? (source.userData.alpha ?? 1) : Number(isShown(source))
    return [toProbe({ node, property }, character.visibility.slot(node, property).value, [rest])]
  }
  if (isTransform(property)) return []
  const isReached = (part: Part): boolean => node < 0 || part.node === node || rig.parents[part.node] === node
  return renderer.parts
    .filter((part) => part.node >= 0 && isReached(part))
    .flatMap(({ node, object, source }) =>
      spellOut(object as Mesh, property).flatMap((path) => {
        const [value, own] = [valueAt(object, path), valueAt(source, path)]
        if (!value || !own) return []
        const rest = new Float64Array(own.size)
        own.get(rest)
        return toProbe({ node, property: path }, value, rest)
      }),
    )
}
