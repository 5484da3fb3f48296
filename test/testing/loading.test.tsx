import { render, screen, waitFor } from '@testing-library/react'
import { readFileSync } from 'node:fs'
import { StrictMode, Suspense } from 'react'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { AnimationTrack, Skeleton, useModel } from 'react-three-sinew'
import { activeClips, findScene, renderScene, TestCanvas } from 'react-three-sinew/testing'

const file = readFileSync('test/package/app/public/sail.gltf')
const Sail = () => (
  <Skeleton model={useModel('/sail.gltf')}>
    <AnimationTrack clip="Turn" />
  </Skeleton>
)
const patience = { timeout: 20_000 }

beforeEach(() => {
  vi.stubGlobal('fetch', async () => new Response(new Uint8Array(file)))
  vi.spyOn(console, 'error')
})

afterEach(() => {
  const errors = [...vi.mocked(console.error).mock.calls]
  useModel.clear()
  vi.unstubAllGlobals()
  vi.restoreAllMocks()
  expect(errors).toEqual([])
})

const pages = {
  'with no boundary': (
    <TestCanvas>
      <Sail />
    </TestCanvas>
  ),
  'with a boundary inside': (
    <TestCanvas>
      <Suspense>
        <Sail />
      </Suspense>
    </TestCanvas>
  ),
  'with a boundary outside, in StrictMode': (
    <StrictMode>
      <Suspense>
        <TestCanvas>
          <Sail />
        </TestCanvas>
      </Suspense>
    </StrictMode>
  ),
}

test.each(Object.entries(pages))('a model loads on a test canvas %s', async (_, page) => {
  render(page)
  const scene = await findScene()
  const sail = await waitFor(() => scene.character(), patience)
  scene.advance(0.25)
  expect([activeClips(sail), scene.time]).toEqual([{ Turn: 1 }, 0.25])
})

test('a model that a later render asks for loads', async () => {
  const view = render(<TestCanvas />)
  const scene = await findScene()
  view.rerender(
    <TestCanvas>
      <Sail />
    </TestCanvas>,
  )
  expect(activeClips(await waitFor(() => scene.character(), patience))).toEqual({ Turn: 1 })
})

test("the page's own fallback shows until the model is there", async () => {
  let answer
  const held = new Promise((resolve) => (answer = resolve))
  vi.stubGlobal('fetch', () => held)
  render(
    <Suspense fallback="Loading">
      <TestCanvas>
        <Sail />
      </TestCanvas>
    </Suspense>,
  )
  const scene = await findScene()
  expect(screen.queryByText('Loading')).not.toBeNull()
  answer(new Response(new Uint8Array(file)))
  await waitFor(() => scene.character(), patience)
  await waitFor(() => expect(screen.queryByText('Loading')).toBeNull())
})

test('a model loads in a rendered scene', async () => {
  const scene = await renderScene(<Sail />)
  expect(activeClips(await waitFor(() => scene.character(), patience))).toEqual({ Turn: 1 })
})
