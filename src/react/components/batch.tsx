import { useThree, type ThreeElements } from '@react-three/fiber'
import { useEffect, useLayoutEffect, useState, type ReactElement, type Ref } from 'react'
import { Batch as CoreBatch, type BatchOptions } from '../../three/batch/batch'
import { completeThree } from '../../three/complete'
import { useContent } from '../binding/use-content'

// A batch is too many for the twin, even at first.
completeThree()

/** The props of {@link Batch}: a group's, and these. */
export interface BatchProps extends Omit<ThreeElements['group'], 'ref' | 'args'>, BatchOptions {
  /** Receives the batch, which is a `Group`. */
  ref?: Ref<CoreBatch>
}

/** What a `<Batch>`'s ref holds. */
export type Batch = CoreBatch

/**
 * A group that draws the `<Skeleton>`s at any depth below it together: one call for all the meshes that share a
 * geometry and a material. Each stays a full character.
 *
 * @example
 * <Batch>{enemies.map((enemy) => <Enemy key={enemy.id} {...enemy} />)}</Batch>
 */
export function Batch({ levels: given = [], ...groupProps }: BatchProps): ReactElement {
  const [batch] = useState(() => new CoreBatch())
  const levels = useContent(given)
  const invalidate = useThree((state) => state.invalidate)
  useLayoutEffect(() => {
    batch.levels = levels
    invalidate()
  }, [batch, levels, invalidate])
  useEffect(() => () => batch.dispose(), [batch])
  return <primitive object={batch} {...groupProps} />
}
