import { Component, Suspense, type ReactNode } from 'react'
import { afterEach, expect, test, vi } from 'vitest'
import { AnimationTrack, Skeleton, useModel } from '../../src/index'
import { mannequin } from '../../src/mannequin/index'
import { corpusTest } from '../support/browser/corpus'
import { coverage } from '../support/browser/pictures'
import { expectDifferent, expectSame, Lit, mount } from './scenes/mount'
import { loadStock, Still, stockPose } from './scenes/stock'

const FOX = '/corpus/gltf/Fox.glb'
const until = (condition: () => unknown) => vi.waitUntil(condition, { timeout: 60_000 })

afterEach(() => {
  useModel.clear()
  vi.restoreAllMocks()
})

function Loaded({ url }: { url: string }) {
  return (
    <Skeleton model={useModel(url)} scale={0.015} rotation-y={1} castShadow>
      <Still clip="Run" time={0.3} />
    </Skeleton>
  )
}

const suspended = (url: string, key = 0) => (
  <Suspense key={key} fallback={<group name="fallback" />}>
    <Loaded url={url} />
  </Suspense>
)

class Boundary extends Component<{ onError: (error: unknown) => void; children: ReactNode }> {
  state = { failed: false }
  static getDerivedStateFromError = () => ({ failed: true })
  componentDidCatch = (error: unknown) => this.props.onError(error)
  render = () => (this.state.failed ? null : this.props.children)
}

corpusTest('it suspends, and the first frame after that is posed', async () => {
  const view = await mount()
  const posed = stockPose(await loadStock('Fox.glb'), 'Run', 0.3)
  const expected = await view.picture(
    <Lit>
      <group scale={0.015} rotation-y={1}>
        {posed}
      </group>
    </Lit>,
  )
  expect(coverage(await view.picture(<Lit>{suspended(FOX)}</Lit>))).toBe(0)
  expect(view.scene.getObjectByName('fallback')).toBeDefined()
  await until(() => !view.scene.getObjectByName('fallback'))
  await expectSame(view.draw(), expected)
})

corpusTest(
  'a preloaded model is fetched once and never suspends, and clear frees and forgets it',
  async () => {
    const view = await mount()
    const fetched = vi.spyOn(window, 'fetch')
    const fetches = () => fetched.mock.calls.filter(([url]) => String(url).endsWith(FOX)).length
    await view.picture(<Lit />)
    const before = { ...view.gl.info.memory }

    useModel.preload(FOX)
    await until(fetches)
    // A second canvas finds out when it is there.
    const other = await mount()
    await other.show(suspended(FOX))
    await until(() => !other.scene.getObjectByName('fallback'))
    await other.unmount()
    const first = await view.picture(<Lit>{suspended(FOX)}</Lit>)
    expect([view.scene.getObjectByName('fallback'), fetches()]).toEqual([undefined, 1])

    await view.show(<Lit />)
    useModel.clear(FOX)
    await view.picture(<Lit />)
    expect(view.gl.info.memory.geometries).toBe(before.geometries)
    // What stays is the renderer's own lookup table for standard materials.
    expect(view.gl.info.memory.textures).toBeLessThanOrEqual(before.textures + 1)

    await view.show(<Lit>{suspended(FOX)}</Lit>)
    await until(() => !view.scene.getObjectByName('fallback'))
    await expectSame(view.draw(), first)
    expect(fetches()).toBe(2)
  },
)

const page = () =>
  URL.createObjectURL(new Blob(['<!doctype html><title>Sign in</title>'], { type: 'text/html' }))

test.each([
  ['a 404', () => '/corpus/gltf/missing.glb', /404/],
  ['an HTML page', page, /HTML|web page/],
])('%s reaches the error boundary, and other characters play on', async (_, makeUrl, cause) => {
  const view = await mount()
  // Fiber reports caught errors to the window as well.
  view.errors.mockImplementation(() => {})
  const swallow = (event: ErrorEvent) => event.preventDefault()
  addEventListener('error', swallow)
  const onError = vi.fn()
  const before = await view.picture(
    <Lit>
      <Skeleton model={mannequin()}>
        <AnimationTrack clip="Run" />
      </Skeleton>
      <Boundary onError={onError}>{suspended(makeUrl())}</Boundary>
    </Lit>,
  )
  await until(() => onError.mock.calls.length)
  removeEventListener('error', swallow)
  view.errors.mockClear()
  expect(onError.mock.calls[0][0]).toMatchObject({
    name: 'SinewError',
    message: expect.stringMatching(cause),
  })
  expectDifferent(view.draw(0.3), before)
  await expectSame(view.draw(0.4), before, 'a lap later')
})
