import { Vector3 } from 'three'
import { readTriple, type Triple } from '../../core/constraints/triple'
import { Vec } from '../../core/constraints/vec'
import { SinewError } from '../../core/errors'

/** Throws unless it is three finite numbers. */
export function readVector(what: string, value: Triple): Vector3 {
  const vector = new Vec()
  if (value && readTriple(value, vector)) return new Vector3().copy(vector)
  throw new SinewError('invalid-value', `${what} is ${JSON.stringify(value)}. Give 3 finite numbers.`)
}
