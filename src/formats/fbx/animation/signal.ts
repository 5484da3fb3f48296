import type { FbxObject } from '../file/fbx-object'
import type { KeyCurve } from './key-curve'

export type Numbers = readonly number[]

/** A few numbers as a function of a take's time: a property, or something worked out from properties. */
export interface Signal {
  /** Whether the take sets it, if only to a constant. */
  readonly isKeyed: boolean
  /** The curves that make it change. With none, it is constant. */
  readonly curves: readonly KeyCurve[]
  /** For a rotation: those of its curves that are Euler angles. */
  readonly angles?: readonly KeyCurve[]
  /** The answer is good until the next call. */
  at(time: number): Numbers
}

/** Gives an object's property as a signal. `fallback` stands in where the object lacks it, and sets the size. */
export type Source = (object: FbxObject, property: string, fallback: Numbers) => Signal

export function constant(value: Numbers, isKeyed = false): Signal {
  return { isKeyed, curves: [], at: () => value }
}

/** The properties as they are saved, with no take playing. */
export const atRest: Source = (object, property, fallback) => constant(object.numbers(property, fallback))

/** A signal that `write` works out. It is asked once for each time, and only once if nothing changes. */
export function computed(
  size: number,
  { isKeyed, curves }: Pick<Signal, 'isKeyed' | 'curves'>,
  write: (out: number[], time: number) => void,
): Signal {
  const out = new Array<number>(size).fill(NaN)
  if (curves.length === 0) {
    write(out, 0)
    return constant(out, isKeyed)
  }
  let written = NaN
  return {
    isKeyed,
    curves,
    at(time) {
      if (time !== written) write(out, (written = time))
      return out
    },
  }
}

/** A signal that is a function of others, which `write` reads for itself. */
export function derived(
  size: number,
  inputs: Signal[],
  write: (out: number[], time: number) => void,
): Signal {
  const moving = inputs.filter((input) => input.curves.length > 0)
  const curves =
    moving.length > 1 ? [...new Set(moving.flatMap((input) => input.curves))] : (moving[0]?.curves ?? [])
  return computed(size, { isKeyed: inputs.some((input) => input.isKeyed), curves }, write)
}

/** Two signals of one size, joined number by number. */
export function zipped(a: Signal, b: Signal, join: (a: number, b: number) => number): Signal {
  return derived(a.at(0).length, [a, b], (out, time) => {
    const first = a.at(time)
    const second = b.at(time)
    for (let i = 0; i < out.length; i++) out[i] = join(first[i], second[i])
  })
}

/** A signal with each number changed alike. */
export function mapped(signal: Signal, change: (value: number) => number): Signal {
  return zipped(signal, signal, change)
}

/** Whether it is this value throughout, and no take has a say in it. */
export function isAlways(signal: Signal, value: number): boolean {
  return !signal.isKeyed && signal.at(0).every((each) => each === value)
}
