import { getRootState } from '@react-three/fiber'
import { useLayoutEffect, useReducer, useState } from 'react'
import { SkinnedMesh, type Object3D } from 'three'
import type { Character } from '../../three/character/character'
import { CharacterObject } from '../../three/character/character-object'
import { adoptMesh } from '../../three/character/outfit'
import { PosedSkinnedMesh } from '../../three/meshes/posed-mesh'
import type { Host } from './host'

interface Adoption {
  /** What it was drawn with once bound. If JSX has given it another, it has to be bound again. */
  geometry: object
  undo: () => void
}

/** The skinned meshes that JSX put under a character, apart from those on its bones or in another character. */
function skinnedChildren(object: Object3D): SkinnedMesh[] {
  return object.children.flatMap((child) => {
    if (!getRootState(child) || child instanceof CharacterObject || child instanceof PosedSkinnedMesh)
      return []
    return child instanceof SkinnedMesh ? [child] : skinnedChildren(child)
  })
}

/** Binds `<skinnedMesh>` children to the character, as they come and go. */
export function useSkinnedChildren(host: Host<Character>, root: Object3D): void {
  const [adopted] = useState(() => new Map<SkinnedMesh, Adoption>())
  const [, look] = useReducer((count: number) => count + 1, 0)

  useLayoutEffect(() => {
    // A child can mount without this component rendering.
    const onChild = ({ child }: { child: Object3D }): void => void (getRootState(child) && look())
    root.addEventListener('childadded', onChild)
    root.addEventListener('childremoved', onChild)
    return () => {
      root.removeEventListener('childadded', onChild)
      root.removeEventListener('childremoved', onChild)
      for (const { undo } of adopted.values()) undo()
      adopted.clear()
    }
  }, [host, root, adopted])

  useLayoutEffect(() => {
    const meshes = skinnedChildren(root)
    for (const [mesh, { geometry, undo }] of adopted) {
      if ((!meshes.includes(mesh) || mesh.geometry !== geometry) && adopted.delete(mesh)) undo()
    }
    for (const mesh of meshes) {
      if (adopted.has(mesh)) continue
      const undo = host.use((character) => adoptMesh(character, mesh))
      adopted.set(mesh, { geometry: mesh.geometry, undo })
    }
  })
}
