import { useLayoutEffect } from 'react'
import { wear } from '../../three/character/outfit'
import { sharedModel, type ModelSource } from '../../three/model/to-model'
import { usePerformer } from '../binding/scope'

/** The props of {@link Outfit}. */
export interface OutfitProps {
  /** A model whose meshes are skinned to, or hang on, bones of the same names as the character's. */
  model: ModelSource
}

/**
 * Dresses the enclosing character in the meshes of another file.
 *
 * @example
 * <Skeleton model={hero}><Outfit model={useModel('/armour.glb')} /></Skeleton>
 */
export function Outfit(props: OutfitProps): null {
  const host = usePerformer('Outfit')
  const model = sharedModel(props.model)
  useLayoutEffect(() => host.use((character) => wear(character, model)), [host, model])
  return null
}
