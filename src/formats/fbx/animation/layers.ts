import { quat } from 'gl-matrix'
import type { FbxObject } from '../file/fbx-object'
import { fromEuler, ORDERS, toEuler, XYZ } from '../nodes/euler'
import { derived, type Numbers, type Signal } from './signal'

/** Values of `BlendMode`. Any other overrides outright: only a layer that passes through heeds its weight. */
const ADDITIVE = 0
const PASSTHROUGH = 2

const NO_TURN = [0, 0, 0, 1]

/** A power that keeps a mirror's sign. */
const power = (value: number, exponent: number): number =>
  exponent === 0 ? 1 : Math.sign(value) * Math.abs(value) ** exponent

/** Writes what a layer makes of the value below it. */
type Blend = (out: number[], below: Numbers, value: Numbers, weight: number) => void

const eachNumber =
  (blend: (below: number, value: number, weight: number) => number): Blend =>
  (out, below, value, weight) => {
    for (let i = 0; i < out.length; i++) out[i] = blend(below[i], value[i], weight)
  }

function blendRotations(node: FbxObject, isAdditive: boolean): Blend {
  const order = ORDERS[node.number('RotationOrder', 0)] ?? XYZ
  return (out, below, value, weight) => {
    const [from, to] = [fromEuler([], below, order), fromEuler([], value, order)]
    if (isAdditive) quat.multiply(to, from, quat.slerp(to, NO_TURN, to, weight))
    else quat.slerp(to, from, to, weight)
    toEuler(out, quat.normalize(to, to), order)
  }
}

/** A layer says whether its rotations and scales are composed as such, or are added up like any number. */
const composesRotation = (layer: FbxObject, property: string): boolean =>
  property === 'Lcl Rotation' && layer.number('RotationAccumulationMode', 0) === 0
const composesScale = (layer: FbxObject, property: string): boolean =>
  property === 'Lcl Scaling' && layer.number('ScaleAccumulationMode', 0) === 0

const isAdditive = (layer: FbxObject): boolean => layer.number('BlendMode', ADDITIVE) === ADDITIVE

function chooseBlend(layer: FbxObject, object: FbxObject, property: string): Blend {
  if (composesRotation(layer, property)) return blendRotations(object, isAdditive(layer))
  if (composesScale(layer, property)) {
    const keeps = isAdditive(layer)
    return eachNumber((below, value, weight) => power(below, keeps ? 1 : 1 - weight) * power(value, weight))
  }
  return isAdditive(layer)
    ? eachNumber((below, value, weight) => below + value * weight)
    : eachNumber((below, value, weight) => below + (value - below) * weight)
}

/** What an upper layer holds for a number that it does not mention. `saved` is the property's own value. */
export function neutralValue(layer: FbxObject, property: string, saved: Numbers): Numbers {
  return isAdditive(layer) ? saved.map(() => (composesScale(layer, property) ? 1 : 0)) : saved
}

/** A property with one more layer laid on it. The weight is in percent. */
export function layOn(
  layer: FbxObject,
  object: FbxObject,
  property: string,
  { below, value, weight }: Record<'below' | 'value' | 'weight', Signal>,
): Signal {
  if (!isAdditive(layer) && layer.number('BlendMode', ADDITIVE) !== PASSTHROUGH) return value
  const blend = chooseBlend(layer, object, property)
  return derived(below.at(0).length, [below, value, weight], (out, time) => {
    blend(out, below.at(time), value.at(time), Math.max(0, Math.min(1, weight.at(time)[0] / 100)))
  })
}

/** The layers of a take that are heard, from the bottom up. The first is the base, and always counts. */
export function activeLayers(stack: FbxObject): FbxObject[] {
  const [base, ...upper] = new Set(stack.inputsOf('AnimationLayer'))
  const solo = upper.filter((layer) => layer.number('Solo', 0))
  const heard = (solo.length > 0 ? solo : upper).filter((layer) => !layer.number('Mute', 0))
  return base ? [base, ...heard] : []
}
