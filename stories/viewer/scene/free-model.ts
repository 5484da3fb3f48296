import type { Model } from 'react-three-sinew'
import type { Mesh } from 'three'

/** Gives back a model's GPU memory. If it is drawn again after all, three uploads it again. */
export function freeModel({ scene }: Model): void {
  scene.traverse((object) => {
    const { geometry, material = [] } = object as Mesh
    geometry?.dispose()
    for (const each of [material].flat()) {
      for (const value of Object.values(each)) if (value?.isTexture) value.dispose()
      each.dispose()
    }
  })
}
