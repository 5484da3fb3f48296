import { checkLimit } from '../../../core/limits'
import { remember } from '../../../core/remember'
import type { Budget } from '../../budget'
import type { FbxDocument } from '../file/document'
import type { FbxObject } from '../file/fbx-object'
import { childOf, toNumber } from '../file/record'
import { readExtrapolation } from './extrapolation'
import { KeyCurve } from './key-curve'
import { readKeys, toSeconds } from './keys'
import { activeLayers, layOn, neutralValue } from './layers'
import { computed, constant, type Numbers, type Signal, type Source } from './signal'

/** A curve node holds the curves of one property in one layer. */
interface Entry {
  layer: FbxObject
  curveNode: FbxObject
}

const AXES = ['d|X', 'd|Y', 'd|Z']
const MAX_LAYERS = 256
/** Turns are followed a quarter at a time. A wheel at 3,000 turns a minute makes this many in 40 minutes. */
const MAX_TURNS = 125_000

/** A span of no length is a still pose, but one from 0 to 0 is what a take has when it says nothing. */
const isSpan = ([start, stop]: number[]): boolean =>
  Number.isFinite(stop - start) && stop >= start && (start !== 0 || stop !== 0)

/** The start and stop in ticks. Where the stack lacks them, they may be in the older list of takes. */
function statedSpan(stack: FbxObject, document: FbxDocument): number[] | undefined {
  const span = (kind: string): number[] => [stack.number(`${kind}Start`, 0), stack.number(`${kind}Stop`, 0)]
  const listed = childOf(document.listedTakes.get(stack.name), 'LocalTime')?.values.map(toNumber)
  return [span('Local'), span('Reference'), listed ?? []].find(isSpan)
}

function checkTurns({ keys: { values } }: KeyCurve, node: FbxObject): void {
  let degrees = 0
  for (let key = 1; key < values.length; key++) degrees += Math.abs(values[key] - values[key - 1])
  if (degrees / 360 > MAX_TURNS) throw node.damaged(`has rotation keys that add up to ${degrees / 360} turns`)
}

/** An animation stack: what it makes of each property, in seconds from its start. */
export class Take {
  readonly name: string
  /** To its stop, or to its last key if nothing moves after that. */
  readonly duration: number
  /** How many keys its moving curves have. */
  readonly keyCount: number = 0
  readonly #base: FbxObject | undefined
  readonly #entries = new Map<FbxObject, Map<string, Entry[]>>()
  readonly #curves = new Map<FbxObject, KeyCurve | undefined>()
  readonly #asked = new Set<Entry[]>()

  /** `work` is charged a unit for each key and link read, since takes may share them. */
  constructor(stack: FbxObject, document: FbxDocument, work: Budget) {
    const [start, stop] = statedSpan(stack, document) ?? [0, Infinity]
    const layers = activeLayers(stack)
    checkLimit(`The number of layers in take "${stack.name}"`, layers.length, MAX_LAYERS)
    this.name = stack.name
    this.#base = layers[0]

    const readCurve = (curve: FbxObject): KeyCurve | undefined => {
      const read = readKeys(curve, start, document)
      work.spend(read.times.length)
      if (read.times.length === 0) return undefined
      const { record } = curve
      return new KeyCurve(read, readExtrapolation(record, 'Pre'), readExtrapolation(record, 'Post'))
    }
    for (const layer of layers) {
      work.spend(layer.inputs.length)
      for (const curveNode of new Set(layer.inputsOf('AnimationCurveNode'))) {
        work.spend(curveNode.inputs.length + curveNode.outputs.length)
        this.#add({ layer, curveNode })
        for (const { object } of curveNode.inputs) {
          if (object.kind === 'AnimationCurve') remember(this.#curves, object, () => readCurve(object))
        }
      }
    }

    const length = toSeconds(stop, start, document)
    let end = 0
    for (const curve of this.#curves.values()) {
      if (curve) end = Math.max(end, length < Infinity ? curve.end : curve.last)
      if (curve && !curve.isConstant) this.keyCount += curve.keys.times.length
    }
    this.duration = Math.min(length, end)
  }

  readonly source: Source = (object, property, fallback) => {
    const saved = object.numbers(property, fallback)
    const entries = this.#entries.get(object)?.get(property)
    let below = constant(saved)
    if (!entries) return below
    this.#asked.add(entries)
    for (const { layer, curveNode } of entries) {
      const isBase = layer === this.#base
      const value = this.#read(curveNode, property, isBase ? saved : neutralValue(layer, property, saved))
      if (property === 'Lcl Rotation') for (const curve of value.curves) checkTurns(curve, object)
      if (isBase || object.kind === 'AnimationLayer') below = value
      else {
        const weight = this.source(layer, 'Weight', [100])
        below = layOn(layer, object, property, { below, value, weight })
      }
    }
    return below
  };

  /** The properties that it moves and that nobody has asked for. */
  *unread(): Generator<{ object: FbxObject; property: string }> {
    const moves = ({ curveNode }: Entry): boolean =>
      curveNode.inputs.some(({ object }) => this.#curves.get(object)?.isConstant === false)
    for (const [object, byProperty] of this.#entries) {
      for (const [property, entries] of byProperty) {
        if (!this.#asked.has(entries) && entries.some(moves)) yield { object, property }
      }
    }
  }

  #add(entry: Entry): void {
    for (const { object, property } of entry.curveNode.outputs) {
      if (!property) continue
      const byProperty = remember(this.#entries, object, () => new Map<string, Entry[]>())
      const entries = remember(byProperty, property, () => [])
      if (entries.at(-1)?.layer !== entry.layer) entries.push(entry)
    }
  }

  /** A curve node's numbers: each has a curve, or else a value of the node's own, or else `absent`'s. */
  #read(curveNode: FbxObject, property: string, absent: Numbers): Signal {
    const names = absent.length > 1 ? AXES : [`d|${property}`]
    const curves = names.map((name) => {
      const feeds = (to = ''): boolean => names.length === 1 || to === name || `d|${to}` === name
      const link = curveNode.inputs.find(({ object, property: to }) => feeds(to) && this.#curves.get(object))
      return link && this.#curves.get(link.object)
    })
    const fixed = names.map((name, i) => curves[i]?.keys.values[0] ?? curveNode.number(name, absent[i]))
    // Exporters write a bare curve node for whatever could be keyed. It counts only if it changes something.
    const differs = (value: number, i: number): boolean =>
      Math.abs(value - absent[i]) > 1e-6 * Math.abs(value)
    const isKeyed = curves.some(Boolean) || fixed.some(differs)
    const moving = curves.map((curve) => (curve?.isConstant ? undefined : curve))
    return computed(names.length, { isKeyed, curves: moving.filter((curve) => !!curve) }, (out, time) => {
      for (let i = 0; i < out.length; i++) out[i] = moving[i]?.at(time) ?? fixed[i]
    })
  }
}
