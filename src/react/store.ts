import { createStore } from 'zustand/vanilla'
import type { Character } from '../three/character/character'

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
  /** By the watcher that each `usePlayback` has. */
  playback: ReadonlyMap<object, Playback>
}

export const store = /* @__PURE__ */ createStore<SinewState>(() => ({ characters: [], playback: new Map() }))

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
