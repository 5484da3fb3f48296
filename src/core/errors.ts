/** The stable part of a {@link SinewError}: switch on this, never on the message. */
export type SinewErrorCode =
  | 'unknown-clip'
  | 'unknown-bone'
  | 'unknown-part'
  | 'unknown-pose'
  | 'unknown-property'
  | 'unknown-state'
  | 'unknown-id'
  | 'invalid-value'
  | 'invalid-keys'
  | 'invalid-rig'
  | 'invalid-cues'
  | 'invalid-snapshot'
  | 'mismatched-snapshot'
  | 'unknown-version'
  | 'unmapped-rig'
  | 'mixed-vertex-animation'
  | 'missing-parent'
  | 'disposed'
  | 'load-failed'
  | 'unknown-format'
  | 'truncated-file'
  | 'corrupt-file'
  | 'missing-file'
  | 'unsupported'
  | 'limit-exceeded'

/** Every failure that Sinew reports. The message gives the offending value, the cause and the way out. */
export class SinewError extends Error {
  /** The same for every one. `code` tells them apart. */
  override readonly name = 'SinewError'
  /** What kind of failure this is. Codes stay the same between releases. */
  readonly code: SinewErrorCode

  constructor(code: SinewErrorCode, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }

  override toString(): string {
    return `SinewError [${this.code}]: ${this.message}`
  }
}

/** Returns `value` if it is a finite number of at least `least`, and throws otherwise. */
export function checkNumber(what: string, value: number, least = -Infinity): number {
  if (Number.isFinite(value) && value >= least) return value
  const range = least === -Infinity ? '' : ` of ${least} or more`
  throw new SinewError('invalid-value', `${what} is ${String(value)}. Give a finite number${range}.`)
}

/** Returns `value` if it is one of `choices`, and throws otherwise. */
export function checkChoice<T>(what: string, value: T, choices: readonly T[]): T {
  if (choices.includes(value)) return value
  throw new SinewError('invalid-value', `${what} is "${String(value)}". Use one of: ${choices.join(', ')}.`)
}
