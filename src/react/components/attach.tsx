import type { ThreeElements } from '@react-three/fiber'
import { useLayoutEffect, useState, type ReactElement } from 'react'
import { Group, Matrix4, type Object3D } from 'three'
import type { HumanBone } from '../../core/humanoid/human-bones'
import { completeThree } from '../../three/complete'
import type { Character } from '../../three/character/character'
import { usePerformer } from '../binding/scope'
import { UnscaledNode } from '../binding/unscaled-node'

// It names bones, which may be by their parts in a humanoid.
completeThree()

/** The props of {@link Attach}: a group's, relative to the bone, and these. */
export interface AttachProps<BoneName extends string = string> extends Omit<ThreeElements['group'], 'args'> {
  /** The bone that carries the children. */
  bone: NoInfer<BoneName> | HumanBone
  /**
   * `false` leaves out the bone's scale, so that the children and `position` are in the character's own units. In
   * a crowd it leaves out the scale that the bone has at rest. Default true.
   */
  inheritScale?: boolean
}

/** Adds a node that has the bone's place and direction, and not its scale. */
function addUnscaled(character: Character, bone: string): Object3D {
  const { rig } = character
  const node = character.bone(bone)
  // All instances of a crowd carry a prop by one matrix, which can't follow the scale of each.
  const matrix = character.instanceSet
    ? new Matrix4().fromArray(rig.restMatrix(rig.indexOf(bone)))
    : node.matrix
  const unscaled = new UnscaledNode(matrix)
  node.add(unscaled)
  return unscaled
}

/**
 * Hangs its children on a bone of the enclosing character, with no frame of lag.
 *
 * @example
 * <Attach bone="RightHand" position={[0, 0.05, 0]}><Sword /></Attach>
 */
export function Attach<BoneName extends string = string>({
  bone,
  inheritScale = true,
  ...groupProps
}: AttachProps<BoneName>): ReactElement {
  const host = usePerformer('Attach')
  const [carried] = useState(() => new Group())
  useLayoutEffect(
    () =>
      host.use((character) => {
        const holder = inheritScale ? character.bone(bone) : addUnscaled(character, bone)
        holder.add(carried)
        return () => {
          carried.removeFromParent()
          if (!inheritScale) holder.removeFromParent()
        }
      }),
    [host, bone, inheritScale, carried],
  )
  // Fiber moves the outer group when siblings are reordered, and so leaves the carried one on its bone.
  return (
    <group>
      <primitive object={carried} {...groupProps} />
    </group>
  )
}
