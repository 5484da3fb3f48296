import { checkNumber } from '../errors'

/** A value that may change on every frame: the value itself, a ref that holds it, or a getter. */
export type Input<T> = T | LiveInput<T>

export type LiveInput<T> = { readonly current: T | null | undefined } | (() => T | null | undefined)

/** In a crowd, a number may also be a Float32Array with one for each instance. It stays yours, and is read on each frame. */
export type PerInstance<T> = T | Float32Array

export const isPerInstance = (input: unknown): input is Float32Array => ArrayBuffer.isView(input)

export function isLive<T>(input: Input<T> | undefined): input is LiveInput<T> {
  return typeof input === 'function' || (typeof input === 'object' && input !== null && 'current' in input)
}

/** The input's value now. An empty ref gives null or undefined. */
export function readInput<T>(input: Input<T>): T | null | undefined {
  if (!isLive(input)) return input
  return typeof input === 'function' ? input() : input.current
}

/** Checks a number, or what a ref holds now. A getter is left alone, since it may not be ready to run. */
export function checkInput(what: string, input: Input<number>, least?: number): void {
  if (!isLive(input)) checkNumber(what, input, least)
  else if (typeof input !== 'function') checkNumber(what, input.current ?? 0, least)
}
