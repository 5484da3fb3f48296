import { Physics } from '@react-three/rapier'
import { waitFor } from '@testing-library/react'
import { Suspense } from 'react'
import { Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { HitBoxes, Ragdoll } from 'react-three-sinew/rapier'
import { bonePosition, renderScene } from 'react-three-sinew/testing'
import { expect, test } from 'vitest'

test('a ragdoll falls', async () => {
  const scene = await renderScene(
    <Suspense>
      <Physics>
        <Skeleton model={mannequin()}>
          <Ragdoll active />
          <HitBoxes />
        </Skeleton>
      </Physics>
    </Suspense>,
  )
  const hero = await waitFor(() => scene.character(), { timeout: 60_000 })
  await waitFor(
    () => {
      scene.advance(0.5, 30)
      expect(bonePosition(hero, 'Head')[1]).toBeLessThan(0)
    },
    { timeout: 60_000 },
  )
})
