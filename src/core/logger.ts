import { SinewError } from './errors'

/** Receives each distinct warning once. */
export type Logger = (message: string) => void

const toConsole: Logger = (message) => console.warn(`Sinew: ${message}`)
const said = new Set<string>()
let logger = toConsole

/** Sends warnings to `next` from now on, or to the console again when called with nothing. */
export function setLogger(next: Logger = toConsole): void {
  if (typeof next !== 'function') {
    const given = next === null ? 'null' : `a value of type ${typeof next}`
    const way = 'Give a function that takes a message, or nothing for the console.'
    throw new SinewError('invalid-value', `setLogger was given ${given}. ${way}`)
  }
  logger = next
  said.clear()
}

export function warn(message: string): void {
  if (said.has(message)) return
  said.add(message)
  logger(message)
}
