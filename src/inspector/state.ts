import { createContext, useContext } from 'react'
import { useStore } from 'zustand'
import { createStore, type StoreApi } from 'zustand/vanilla'
import type { Controller } from '../core/time/controller'
import type { Character } from '../three/character/character'
import type { Overrides } from './overrides'

/** What is picked out of one character or crowd. */
interface Selection {
  /** Missing until the user picks one, and while it is not mounted the first stands in. */
  character: Character | undefined
  /** In a crowd, the one that is shown. The last stands in for one that has gone. */
  instance: number
  /** The one on the timeline. Missing, it is the heaviest. */
  controller: Controller | undefined
  /** -1 for none. */
  bone: number
}

/** Coarse state only. It lives for as long as the panel is open. */
interface InspectorState extends Selection {
  /** 1 plays, 0 pauses and -1 plays backwards. */
  direction: -1 | 0 | 1
  speed: number
  /** Of every character, so that they outlast a look at another. */
  overrides: Overrides
  /** Missing, it is drawn for a character that has nothing else to show, and to mark a crowd's instance. */
  showsSkeleton: boolean | undefined
  showsWeights: boolean
}

export const select = (character: Character | undefined): Selection => ({
  character,
  instance: 0,
  controller: undefined,
  bone: -1,
})

export const createInspectorStore = (): StoreApi<InspectorState> =>
  createStore<InspectorState>(() => ({
    ...select(undefined),
    direction: 1,
    speed: 1,
    overrides: new Map(),
    showsSkeleton: undefined,
    showsWeights: false,
  }))

export const InspectorContext = /* @__PURE__ */ createContext<StoreApi<InspectorState> | undefined>(undefined)

/** One field of the panel's state. */
export function useInspector<Key extends keyof InspectorState>(key: Key): InspectorState[Key] {
  return useStore(useContext(InspectorContext)!, (state) => state[key])
}

export const useSetInspector = (): StoreApi<InspectorState>['setState'] =>
  useContext(InspectorContext)!.setState
