import { flushSync } from '@react-three/fiber'
import fc from 'fast-check'
import { createRef, Suspense, useLayoutEffect, useState } from 'react'
import { Batch } from 'react-three-sinew'
import { Group } from 'three'
import { createStore, useStore } from 'zustand'
import { MODELS, Performer } from './soak-cast'

export const CHANGES = 10_000
const PLACES = [0, 1, 2]
const FIELDS = ['kind', 'model', 'style', 'first', 'firstProps', 'second', 'secondProps', 'wait', 'home']
const LEVELS = [{ model: MODELS[2], distance: 1, replaces: MODELS[0] }]
const nowhere = () => () => {}

/** Its performer moves between the homes without mounting again. */
function Place({ places, index, homes }) {
  const props = useStore(places, (state) => state[index])
  const [group] = useState(() => new Group())
  const home = homes[(props?.home ?? 0) % homes.length]
  useLayoutEffect(() => {
    home.current.add(group)
    return () => void group.removeFromParent()
  }, [home, group])
  return (
    <primitive object={group} attach={nowhere}>
      <Suspense>{props && <Performer {...props} />}</Suspense>
    </primitive>
  )
}

/** A few places, in which performers are mounted, changed, moved in and out of batches and unmounted at random. */
export class Soak {
  done = 0
  #places = createStore(() => ({}))
  #numbers
  #homes = [createRef(), createRef(), createRef()]
  children = [
    <group key="apart" ref={this.#homes[0]} />,
    <Batch key="batch" ref={this.#homes[1]} />,
    <Batch key="levels" ref={this.#homes[2]} levels={LEVELS} />,
    ...PLACES.map((index) => <Place key={index} places={this.#places} index={index} homes={this.#homes} />),
  ]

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
