import { flushSync } from '@react-three/fiber'
import fc from 'fast-check'
import { Suspense } from 'react'
import { createStore, useStore } from 'zustand'
import { Performer } from './soak-cast'

export const CHANGES = 10_000
const PLACES = [0, 1, 2]
const FIELDS = ['kind', 'model', 'style', 'first', 'firstProps', 'second', 'secondProps', 'wait']

function Place({ places, index }) {
  const props = useStore(places, (state) => state[index])
  return <Suspense>{props && <Performer {...props} />}</Suspense>
}

/** A few places, in which performers are mounted, changed and unmounted at random. */
export class Soak {
  done = 0
  #places = createStore(() => ({}))
  #numbers
  children = PLACES.map((index) => <Place key={index} places={this.#places} index={index} />)

  constructor(seed) {
    this.#numbers = fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: CHANGES * 6 })
  }

  /** Makes a frame's changes. Memory is freed in a microtask, so the second commit comes before that. */
  change() {
    for (const count of [2, 3]) flushSync(() => Array.from({ length: count }, () => this.#changeOne()))
  }

  /** How long the next frame is. Some go backwards. */
  nextInterval() {
    return (this.#next() % 50) / 100 - 0.1
  }

  describe() {
    return `${this.done} changes, in ${JSON.stringify(this.#places.getState())}`
  }

  #next() {
    return this.#numbers.pop()
  }

  #changeOne() {
    const next = () => this.#next()
    const index = next() % PLACES.length
    const props = this.#places.getState()[index]
    const mounted = () => Object.fromEntries(FIELDS.map((field) => [field, next()]))
    const changed = () =>
      next() % 8 === 0 ? undefined : { ...props, [FIELDS[next() % FIELDS.length]]: next() }
    this.#places.setState({ [index]: props ? changed() : mounted() })
    this.done++
  }
}
