import type { Value } from '../../core/blending/value'

/** A value of your own that tracks can animate by name. It is a number, or a list of them. */
export interface Animatable<Target, V extends number | number[] = number> {
  /** Reads the value that the target has now. */
  get(target: Target): V
  /** A list is reused from frame to frame: copy it if you keep it. */
  set(target: Target, value: V): void
  /** Applies what additive layers add, after `set`. Default: the numbers are added before `set`. */
  add?(target: Target, delta: V): void
}

type AnyAnimatable = Animatable<object, number | number[]>

const registered = /* @__PURE__ */ new WeakMap<object, Map<string, AnyAnimatable>>()

/**
 * Makes `name` animatable on one object, or on every instance of a class.
 *
 * @example
 * defineAnimatable(PointLight, 'watts', { get: (light) => light.power, set: (light, w) => { light.power = w } })
 */
export function defineAnimatable<Target extends object, V extends number | number[] = number>(
  on: (abstract new (...args: never[]) => Target) | Target,
  name: string,
  animatable: Animatable<Target, V>,
): void {
  const key: object = typeof on === 'function' ? on.prototype : on
  registered.set(key, (registered.get(key) ?? new Map()).set(name, animatable))
}

/** What has been defined for an object and its classes. The nearest definition of a name wins. */
export function animatablesOf(target: object): Map<string, AnyAnimatable> {
  const parent: object | null = Object.getPrototypeOf(target)
  return new Map([...(parent ? animatablesOf(parent) : []), ...(registered.get(target) ?? [])])
}

export function customValue(target: object, animatable: AnyAnimatable): Value {
  const first = animatable.get(target)
  const list = typeof first === 'number' ? undefined : [...first]
  const unpack = (numbers: Float64Array): number | number[] => {
    for (let c = 0; list && c < list.length; c++) list[c] = numbers[c]
    return list ?? numbers[0]
  }
  return {
    size: list?.length ?? 1,
    kind: 'numbers',
    get(out) {
      const value = animatable.get(target)
      if (typeof value === 'number') out[0] = value
      else out.set(value)
    },
    set: (value) => animatable.set(target, unpack(value)),
    add: animatable.add && ((delta) => animatable.add?.(target, unpack(delta))),
  }
}
