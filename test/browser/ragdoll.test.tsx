import { CuboidCollider, Physics } from '@react-three/rapier'
import { createRef, Fragment, Suspense } from 'react'
import { expect, test, vi } from 'vitest'
import { Batch, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { HitBoxes, Ragdoll } from 'react-three-sinew/rapier'
import { expectDifferent, expectSame, mount, pause } from './scenes/mount'

const World = ({ children }) => (
  <Suspense>
    <ambientLight intensity={2} />
    <Physics timeStep="vary">
      <CuboidCollider args={[50, 1, 50]} position={[0, -1, 0]} />
      {children}
    </Physics>
  </Suspense>
)

async function mounted(ref) {
  await vi.waitUntil(() => ref.current, { timeout: 60_000 })
  await pause(50)
}

test('a ragdoll that is thrown into view is drawn the same in a batch as alone', async () => {
  const pictures = []
  for (const Parent of [Fragment, Batch]) {
    const [view, ref] = [await mount(), createRef()]
    let active = false
    await view.show(
      <World>
        <Parent>
          <Skeleton model={mannequin()} position={[-6, 0.5, 0]}>
            <Ragdoll ref={ref} active={() => active} />
          </Skeleton>
        </Parent>
      </World>,
    )
    await mounted(ref)
    const [empty] = [view.draw(), view.draw(), view.draw()]
    active = true
    for (const bone of ['hips', 'spine', 'chest', 'head']) ref.current.applyImpulse(bone, [350, 0, 0])
    const picture = Array.from({ length: 9 }, () => view.draw(1 / 30)).at(-1)
    expectDifferent(empty, picture)
    pictures.push(picture)
    await view.unmount()
  }
  await expectSame(pictures[1], pictures[0])
})

test('a demand canvas wakes for a fall and for getting up, and sleeps after each', async () => {
  const [view, ref, character] = [await mount({ frameloop: 'demand' }), createRef(), createRef()]
  const show = (active) =>
    view.show(
      <Suspense>
        <Physics>
          <CuboidCollider args={[50, 1, 50]} position={[0, -1, 0]} />
          <Skeleton ref={character} model={mannequin()} visible={false}>
            <Ragdoll ref={ref} active={active} />
            <HitBoxes />
          </Skeleton>
        </Physics>
      </Suspense>,
    )
  const isAsleep = async () => {
    const { frame } = view.gl.info.render
    await pause(300)
    return view.gl.info.render.frame === frame && view.store.getState().internal.frames === 0
  }
  const headHeight = () => character.current.boneMatrix('head', [])[13]
  await show(false)
  await mounted(ref)
  await vi.waitUntil(isAsleep, { timeout: 20_000 })
  const standing = headHeight()

  await show(true)
  await vi.waitUntil(isAsleep, { timeout: 30_000 })
  expect(ref.current.isAtRest).toBe(true)
  expect(headHeight()).toBeLessThan(standing / 2)
  await show(false)
  await vi.waitUntil(isAsleep, { timeout: 20_000 })
  expect(headHeight()).toBeCloseTo(standing, 5)
})
