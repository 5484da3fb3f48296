import type { Mesh } from 'three'
import { Slot, type Route } from '../../core/blending/slot'
import type { Value } from '../../core/blending/value'
import type { Curve } from '../../core/curves/curve'
import { Sequence } from '../../core/curves/sequence'
import { SinewError } from '../../core/errors'
import { animatablesOf, customValue } from './custom'
import { noteLink } from './material-tracks'
import { own } from './private-copies'
import { valueOf } from './values'

/** One slot for each property, so that tracks blend however they reach it. */
const slots = /* @__PURE__ */ new WeakMap<object, Map<string, Slot>>()

/** A property's slot, if a track has ever been on it. */
export const slotOn = (holder: object, key: string): Slot | undefined => slots.get(holder)?.get(key)

function slotOf(holder: object, key: string, make: () => Value | undefined): Slot | undefined {
  const field = (holder as Record<string, unknown>)[key]
  // The program may have put another vector or colour there since the slot was made.
  const source = typeof field === 'object' ? field : undefined
  const known = slotOn(holder, key)
  if (known && known.source === source) return known
  const value = make()
  const slot = value && new Slot(value, source)
  if (slot) slots.set(holder, (slots.get(holder) ?? new Map()).set(key, slot))
  return slot
}

/** A route into the whole of a slot, with the keys read as the slot's kind of value. */
export function wholeRoute(slot: Slot, curve: Curve, property: string): Route {
  const { size, kind } = slot.value
  if (curve.size !== size) {
    throw new SinewError(
      'invalid-keys',
      `"${property}" takes ${size} numbers a key, but its keys have ${curve.size}.`,
    )
  }
  if (curve instanceof Sequence) {
    curve = kind === 'rotation' ? curve.asRotation() : kind === 'stepped' ? curve.asSteps() : curve
  }
  return { slot, curve, rule: 'blend', offset: 0, gain: 1 }
}

/** A route into one of a mesh's morph weights, by name or index; none if it has no such target. */
export function morphRoutes(
  object: object,
  morph: string | number | undefined,
  curve: Curve,
  rule: Route['rule'],
  gain = 1,
): Route[] {
  const { morphTargetDictionary: names = {}, morphTargetInfluences: weights = [] } = object as Mesh
  const offset =
    morph === undefined
      ? 0
      : typeof morph === 'string' && Object.hasOwn(names, morph)
        ? names[morph]
        : Number(morph)
  if (!(offset in weights)) return []
  const slot = slotOf(object, 'morphTargetInfluences', () => valueOf(object, 'morphTargetInfluences'))!
  slot.isPosed = true
  return [{ slot, curve, rule, offset, gain }]
}

/** Refuses snapshots together with any other vertex animation on one mesh. */
export function checkVertexAnimation(routes: readonly Route[], clip: string): void {
  const rules = new Map<Slot, boolean>()
  for (const { slot, rule } of routes) {
    const snapshots = rules.get(slot) ?? (slot.feeds[0]?.rule ?? rule) === 'snapshot'
    rules.set(slot, snapshots)
    if (snapshots === (rule === 'snapshot')) continue
    const cause = `"${clip}" would put snapshots and pose or morph weights on one mesh`
    throw new SinewError(
      'mixed-vertex-animation',
      `${cause}. A snapshot replaces every vertex, so play one kind at a time.`,
    )
  }
}

/** Where a dotted path from an object leads: nowhere, or to one value for each of its materials. */
export function propertyRoutes(object: object, property: string, curve: Curve): Route[] {
  const [key, ...rest] = property.split('.')
  const path = rest.join('.')
  const custom = animatablesOf(object).get(property)
  if (custom)
    return [
      wholeRoute(
        slotOf(object, property, () => customValue(object, custom))!,
        curve,
        property,
      ),
    ]
  if (key === 'snapshot') return morphRoutes(object, undefined, curve, 'snapshot')
  if (key === 'morph') return morphRoutes(object, path, curve, 'add')
  if (key === 'morphWeights' || key === 'morphTargetInfluences')
    return morphRoutes(object, path || undefined, curve, 'blend')
  if (['__proto__', 'constructor', 'prototype'].includes(key)) return []

  if (path) {
    const next = own<object>(object, key)
    noteLink(object, key)
    if (typeof next !== 'object' || next === null) return []
    // One number of a vector or colour shares the slot of the whole, or each would take the other's for its own.
    const offset =
      path.length === 1 && curve.size === 1 ? ('isColor' in next ? 'rgb' : 'xyzw').indexOf(path) : -1
    const whole = offset >= 0 && path in next && slotOf(object, key, () => valueOf(object, key))
    if (whole && whole.value.kind === 'numbers')
      return [{ slot: whole, curve, rule: 'blend', offset, gain: 1 }]
    if (key !== 'material' || !Array.isArray(next) || rest[0] in next)
      return propertyRoutes(next, path, curve)
    return next.flatMap((_, i) => propertyRoutes(next, `${i}.${path}`, curve))
  }
  if (key === 'rotation' && curve.size === 4) return propertyRoutes(object, 'quaternion', curve)
  const slot = slotOf(object, key, () => valueOf(object, key))
  if (slot) return [wholeRoute(slot, curve, property)]
  // A shader's uniform can be named without its `.value`.
  return 'value' in Object((object as Record<string, unknown>)[key])
    ? propertyRoutes(object, `${key}.value`, curve)
    : []
}

const UNLISTED = /^(is[A-Z]|_|id$|version$|matrix)/
const NESTED = ['material', 'map', 'fog', 'uniforms']

/** The names that tracks can animate on an object. Other dotted paths to such values work too. */
export function listAnimatable(object: object): string[] {
  const names = [...animatablesOf(object).keys()]
  for (const [key, field] of Object.entries(object)) {
    if (UNLISTED.test(key)) continue
    if (valueOf(object, key) ?? (field && typeof field === 'object' && valueOf(field, 'value')))
      names.push(key)
    else if (field && NESTED.includes(key))
      names.push(...listAnimatable(field).map((name) => `${key}.${name}`))
  }
  const morphs = Object.keys((object as Mesh).morphTargetDictionary ?? {})
  return [...names, ...morphs.map((name) => `morph.${name}`)]
}
