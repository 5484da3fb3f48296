import { createStore } from 'zustand/vanilla'
import type { Character } from '../three/character/character'
import type { BoneShapes } from './binding/bone-shapes'

/** What a character or controller is doing, coarsely. */
export interface Playback {
  /** `idle` when nothing has any weight, and `ended` when all that has is at its end. */
  readonly status: 'idle' | 'playing' | 'paused' | 'ended'
  /** The names of the clips that have some weight. */
  readonly clips: readonly string[]
}

/** Coarse state only: poses and per-frame time never pass through here. */
interface SinewState {
  /** Those that are mounted, on every canvas. */
  characters: readonly Character[]
  /** For the inspector: the skeletons of the crowds that are mounted, and what each `<HitBoxes>` keeps. */
  crowds: readonly Character[]
  hitBoxes: readonly BoneShapes[]
  /** By the watcher that each `usePlayback` has. */
  playback: ReadonlyMap<object, Playback>
}

export const store = /* @__PURE__ */ createStore<SinewState>(() => ({
  characters: [],
  crowds: [],
  hitBoxes: [],
  playback: new Map(),
}))

/** Adds something to one of the store's lists. Returns what takes it out. */
export function enlist<List extends 'characters' | 'crowds' | 'hitBoxes'>(
  list: List,
  item: SinewState[List][number],
): () => void {
  store.setState((state) => ({ [list]: [...state[list], item] }))
  return () => store.setState((state) => ({ [list]: state[list].filter((each) => each !== item) }))
}

/** A plain list, so that calling them allocates nothing. */
export const frameWatchers: (() => void)[] = []

/** Called after every frame of every canvas. */
export function tellWatchers(): void {
  for (let i = 0; i < frameWatchers.length; i++) frameWatchers[i]()
}

/** Calls `watcher` after every frame. Returns what stops that. */
export function watchFrames(watcher: () => void): () => void {
  frameWatchers.push(watcher)
  return () => void frameWatchers.splice(frameWatchers.indexOf(watcher), 1)
}
