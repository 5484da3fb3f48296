import type { Character } from '../../three/character/character'

/** For each character that has a ragdoll, whether that is in the world or about to be. */
export const ragdolls = /* @__PURE__ */ new WeakMap<Character, { readonly isActive: boolean }>()
