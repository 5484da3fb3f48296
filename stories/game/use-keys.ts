import { useEffect, useState } from 'react'

type Action = 'jump' | 'attack'

const ACTIONS: Record<string, Action | undefined> = { Space: 'jump', KeyF: 'attack' }

class Keys {
  readonly held = new Set<string>()
  /** The last action that was asked for. It waits here until the game takes it. */
  queued: Action | undefined

  get x(): number {
    return this.#either('KeyD', 'ArrowRight') - this.#either('KeyA', 'ArrowLeft')
  }

  get z(): number {
    return this.#either('KeyS', 'ArrowDown') - this.#either('KeyW', 'ArrowUp')
  }

  get run(): boolean {
    return this.#either('ShiftLeft', 'ShiftRight') > 0
  }

  #either(a: string, b: string): number {
    return Number(this.held.has(a) || this.held.has(b))
  }
}

/** The keyboard, to be read in each step. A key causes no render. */
export function useKeys(): Keys {
  const [keys] = useState(() => new Keys())
  useEffect(() => {
    const press = (event: KeyboardEvent): void => {
      if (/Space|Arrow/.test(event.code)) event.preventDefault()
      if (!event.repeat) keys.queued = ACTIONS[event.code] ?? keys.queued
      keys.held.add(event.code)
    }
    const listening = new AbortController()
    addEventListener('keydown', press, listening)
    addEventListener('keyup', ({ code }) => keys.held.delete(code), listening)
    addEventListener('blur', () => keys.held.clear(), listening)
    return () => listening.abort()
  }, [keys])
  return keys
}
