import { Loader, ScrollControls, useProgress, useScroll } from '@react-three/drei'
import { Suspense, createRef, type RefObject } from 'react'
import { createRoot } from 'react-dom/client'
import { Mesh, type SkinnedMesh } from 'three'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { AnimationTrack, Controller, Skeleton, Timeline, useModel, type Character } from '../../src/index'
import { boneModel, ramp } from '../support/one-bone'
import { triangleGltf } from '../support/triangle'
import { mount, nextFrame } from './scenes/mount'

const until = (condition: () => unknown) => vi.waitUntil(condition, { timeout: 60_000 })

afterEach(() => {
  useModel.clear()
  vi.restoreAllMocks()
})

const model = boneModel()

test.each(['Timeline', 'Controller'])(
  'a <%s> follows <ScrollControls> with no frame of lag',
  async (kind) => {
    const view = await mount()
    const box = document.body.appendChild(document.createElement('div'))
    box.style.cssText = 'position: relative; width: 128px; height: 128px'
    box.append(view.canvas)
    onTestFinished(() => box.remove())

    const scroller: RefObject<ReturnType<typeof useScroll> | null> = createRef()
    const hero = createRef<Character>()
    const drawn: [x: number, offset: number][] = []
    // The palette is what is drawn. To ask the character for a bone might bring it up to date.
    const witness = Object.assign(new Mesh(), { frustumCulled: false })
    witness.onBeforeRender = () => {
      const { skeleton } = hero.current!.object.getObjectByName('boneBox') as SkinnedMesh
      drawn.push([skeleton.boneMatrices![12], scroller.current!.offset])
    }
    function Scrolled() {
      const scroll = (scroller.current = useScroll())
      const time = () => scroll.offset
      return (
        <Timeline time={kind === 'Timeline' ? time : undefined}>
          <Skeleton model={model} ref={hero} position-x={-5}>
            <Controller loop={false} time={kind === 'Controller' ? time : undefined}>
              <AnimationTrack clip={ramp} />
            </Controller>
          </Skeleton>
          <primitive object={witness} />
        </Timeline>
      )
    }
    // From afar, so that the bone never leaves the view.
    view.camera.position.z = 40
    await view.show(
      <ScrollControls pages={3}>
        <Scrolled />
      </ScrollControls>,
    )
    await until(() => view.store.getState().events.connected === scroller.current!.el)
    for (let frame = 0; frame < 3; frame++) await nextFrame()
    scroller.current!.el.scrollTop = 1000
    for (let frame = 0; frame < 2; frame++) await nextFrame()

    for (let frame = 0; frame < 5; frame++) view.draw(0.05)
    expect(drawn).toHaveLength(5)
    expect(drawn[4][1] - drawn[3][1]).toBeGreaterThan(0.05)
    for (const [x, offset] of drawn) expect(x).toBeCloseTo(10 * offset, 3)
  },
)

test('useProgress and <Loader> show a model and its files until it is ready', async () => {
  const answers: ((response: Response) => void)[] = []
  vi.spyOn(window, 'fetch').mockImplementation(() => new Promise((resolve) => answers.push(resolve)))
  const view = await mount()
  const page = document.createElement('div')
  const root = createRoot(page)
  root.render(<Loader />)
  onTestFinished(() => root.unmount())
  const percentages: number[] = []
  onTestFinished(useProgress.subscribe(({ progress }) => percentages.push(progress)))

  const Triangle = () => <Skeleton name="triangle" model={useModel('/triangle.gltf')} />
  await view.show(
    <Suspense>
      <Triangle />
    </Suspense>,
  )
  await until(() => page.childElementCount > 0)
  expect(useProgress.getState()).toMatchObject({ active: true, item: '/triangle.gltf', progress: 0 })

  answers[0](new Response(triangleGltf('triangle.bin')))
  await until(() => answers[1])
  expect(useProgress.getState().active).toBe(true)
  answers[1](new Response(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0)))
  await until(() => view.scene.getObjectByName('triangle') && page.childElementCount === 0)
  expect([...new Set(percentages)]).toEqual([0, 50, 100])
  expect(useProgress.getState()).toMatchObject({ active: false, errors: [] })
})

test('useProgress lists a model that fails, and ends', async () => {
  vi.spyOn(window, 'fetch').mockResolvedValue(new Response('', { status: 404 }))
  useModel.preload('/missing.glb')
  await until(() => useProgress.getState().errors.length > 0)
  expect(useProgress.getState()).toMatchObject({ active: false, errors: ['/missing.glb'] })
})
