import type { Layer } from '../../core/blending/layer'
import type { Character } from '../character/character'

/** Where, and how much, a live pose shows. */
export interface Placement {
  readonly character: Character
  readonly layer: Layer
  /** Its weight in this frame, apart from the layer's. */
  readonly strength: { weight: number }
}
