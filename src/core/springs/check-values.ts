/** Why a chain or a collider is left out. It ends in a warning, and never reaches the program. */
export class Fault extends Error {}

/** Greater numbers would overflow in the kernel. */
const GREATEST = 1e9

/** A fault's words. Any other error goes on. */
export function causeOf(error: unknown): string {
  if (error instanceof Fault) return error.message
  throw error
}

export const shown = (value: unknown): string =>
  typeof value === 'string' ? `"${value}"` : typeof value === 'object' && value ? 'an object' : String(value)

export function checkScalar(what: string, value: unknown, otherwise?: number): number {
  if (value === undefined && otherwise !== undefined) return otherwise
  if (typeof value === 'number' && Math.abs(value) < GREATEST) return value
  throw new Fault(`its ${what} has ${shown(value)} where a finite number under ${GREATEST} belongs`)
}

export function checkTriple(what: string, value: unknown): number[] {
  const keys = 'x' in Object(value) ? ['x', 'y', 'z'] : [0, 1, 2]
  return keys.map((key) => checkScalar(what, Object(value)[key]))
}

export function checkList<Item>(what: string, list: readonly Item[] | undefined): Item[] {
  if (Array.isArray(list)) return Array.from(list)
  throw new Fault(`its ${what} are ${shown(list)}, and not a list`)
}
