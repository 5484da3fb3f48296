import type { ThreeElements } from '@react-three/fiber'
import { useLayoutEffect, useState, type ReactElement } from 'react'
import { Group } from 'three'
import type { HumanBone } from '../../core/humanoid/human-bones'
import { completeCore } from '../../core/complete'
import { usePerformer } from '../binding/scope'

// It names bones, which may be by their parts in a humanoid.
completeCore()

/** The props of {@link Attach}: a group's, relative to the bone, and this. */
export interface AttachProps<BoneName extends string = string> extends Omit<ThreeElements['group'], 'args'> {
  /** The bone that carries the children. */
  bone: NoInfer<BoneName> | HumanBone
}

/**
 * Hangs its children on a bone of the enclosing character, with no frame of lag.
 *
 * @example
 * <Attach bone="RightHand" position={[0, 0.05, 0]}><Sword /></Attach>
 */
export function Attach<BoneName extends string = string>({
  bone,
  ...groupProps
}: AttachProps<BoneName>): ReactElement {
  const host = usePerformer('Attach')
  const [carried] = useState(() => new Group())
  useLayoutEffect(
    () =>
      host.use((character) => {
        character.bone(bone).add(carried)
        return () => void carried.removeFromParent()
      }),
    [host, bone, carried],
  )
  // Fiber moves the outer group when siblings are reordered, and so leaves the carried one on its bone.
  return (
    <group>
      <primitive object={carried} {...groupProps} />
    </group>
  )
}
