import { fireEvent, screen } from '@testing-library/react'
import {
  AnimationTrack,
  BlendSpace,
  Clip,
  Controller,
  Layer,
  PoseBlend,
  Rig,
  Skeleton,
  Timeline,
} from 'react-three-sinew'
import { Inspector } from 'react-three-sinew/inspector'
import { mannequin } from 'react-three-sinew/mannequin'
import { morphWeights } from 'react-three-sinew/testing'
import { describe, expect, test, vi } from 'vitest'
import { inspect, press, shownWeight } from './inspector-page'

const rig = new Rig({
  bones: [
    { name: 'root' },
    { name: 'arm', parent: 0 },
    { name: 'hand', parent: 1 },
    { name: 'leg', parent: 0 },
  ],
})
/** The root's x is the clip's time. */
const slide = new Clip({
  name: 'Slide',
  channels: [
    { target: 'root', property: 'position', sequence: { times: [0, 2], values: [0, 0, 0, 2, 0, 0] } },
  ],
  markers: [{ name: 'halfway', time: 1 }],
})
const Slider = ({ name = 'slider', ...controller }) => (
  <Skeleton rig={rig} name={name}>
    <Controller {...controller}>
      <AnimationTrack clip={slide} />
    </Controller>
  </Skeleton>
)

const scrub = (value) => fireEvent.input(screen.getByLabelText('Clip time'), { target: { value } })
const set = (label, value) => fireEvent.change(screen.getByLabelText(label), { target: { value } })
const key = (name) => fireEvent.keyDown(screen.getByRole('tree'), { key: name })
const activeItem = () =>
  document.getElementById(screen.getByRole('tree').getAttribute('aria-activedescendant'))
const itemNames = () => screen.queryAllByRole('treeitem').map((item) => item.textContent)

describe('the timeline', () => {
  test('pauses, steps, reverses and slows the canvas', async () => {
    const { scene, x } = await inspect(<Slider />)
    scene.advance(1)
    press('Pause')
    scene.advance(0.5)
    expect(x()).toBeCloseTo(1)
    press('Step forward')
    expect(x()).toBeCloseTo(1 + 1 / 30, 4)
    press('Step back')
    press('Play backwards')
    scene.advance(0.25)
    expect(x()).toBeCloseTo(0.75)
    set('Speed', '0.5')
    press('Play')
    scene.advance(1)
    expect(x()).toBeCloseTo(1.25)
  })

  test.each([
    ['a later lap', {}, 5],
    ['a fast clip', { speed: 3, offset: 0.4 }, 5],
    ['a clip that plays backwards', { speed: -1 }, 3],
    ['the way back of a bounce', { loop: 'pingpong' }, 3],
    ['a clip that ended long ago', { loop: false }, 60],
  ])('scrubs to the time asked for in %s, and stays there', async (_, controller, elapsed) => {
    const { scene, x } = await inspect(<Slider {...controller} />)
    scene.advance(elapsed)
    for (const time of [0.3, 2, 0, 1.7]) {
      scrub(time)
      scene.advance(1)
      expect(x()).toBeCloseTo(time, 4)
      expect(screen.getByTitle('Time in the clip').textContent).toBe(time.toFixed(2))
    }
  })

  test('scrubs through a slowed timeline, and takes the other characters along', async () => {
    const { x } = await inspect(
      <>
        <Timeline speed={0.5}>
          <Slider />
        </Timeline>
        <Slider />
      </>,
    )
    scrub(0.4)
    expect(x(0)).toBeCloseTo(0.4)
    expect(x(1)).toBeCloseTo(0.8)
  })

  test('scrubs a clip whose pace a blend space sets', async () => {
    const { scene } = await inspect(
      <Skeleton model={mannequin()}>
        <BlendSpace value={0.4}>
          {['Walk', 'Run'].map((clip, at) => (
            <Controller key={clip} at={at}>
              <AnimationTrack clip={clip} />
            </Controller>
          ))}
        </BlendSpace>
      </Skeleton>,
    )
    scene.advance(3.3, 10)
    for (const time of [0.9, 0.1]) {
      scrub(time)
      scene.advance(1)
      // They keep in step, and Run lasts 0.7 s to Walk's 1.
      const [walk, run] = scene.character().tracks.map(({ controller }) => controller.time)
      expect(walk).toBeCloseTo(time, 4)
      expect(run).toBeCloseTo(time * 0.7, 4)
    }
  })

  test('goes to a marker without firing it, and moves a frame for each arrow key', async () => {
    const onEvent = vi.fn()
    const { scene, x } = await inspect(<Slider onEvent={onEvent} />)
    onEvent.mockClear()
    press('halfway at 1.00 s')
    fireEvent.keyDown(screen.getByLabelText('Clip time'), { key: 'ArrowRight' })
    scene.advance(1)
    expect(x()).toBeCloseTo(1 + 1 / 30, 4)
    expect(onEvent).not.toHaveBeenCalled()
  })

  test('says why a clip whose time the app sets cannot be scrubbed', async () => {
    await inspect(<Slider time={0.5} />)
    expect(screen.getByLabelText('Clip time').disabled).toBe(true)
    screen.getByText(/sets its time itself/)
  })
})

test('weights follow a fade, beside that of their layer, with no render', async () => {
  const hero = (weight) => (
    <Skeleton rig={rig}>
      <Layer weight={0.5}>
        <Controller name="Fading" weight={weight} fade={1}>
          <AnimationTrack clip={slide} />
        </Controller>
      </Layer>
    </Skeleton>
  )
  const { scene, show, onRender } = await inspect(hero(0))
  await show(hero(1))
  onRender.mockClear()
  scene.advance(0.6, 20)
  expect(['Fading', 'Layer 1'].map(shownWeight)).toEqual(['0.60', '0.50'])
  expect(screen.getByLabelText('Weight of Fading').value).toBe('0.6')
  expect(onRender).not.toHaveBeenCalled()
})

test.each([
  ['closing', () => press('Inspector')],
  ['unmounting', (show, content) => show(content, false)],
])('%s undoes the pause, the poses and the overlays', async (_, close) => {
  const content = (
    <Skeleton model={mannequin()}>
      <AnimationTrack clip="Walk" />
      <PoseBlend weights={{ smile: 0.25 }} />
    </Skeleton>
  )
  const onPoseChange = vi.fn()
  const { scene, show } = await inspect(content, { onPoseChange })
  const hero = scene.character()
  const describeScene = (root) => {
    const found = []
    root.traverse(({ id, material, geometry }) =>
      found.push([id, material?.uuid, Object.keys(geometry?.attributes ?? {})]),
    )
    return found
  }
  const [world, own, shared] = [scene.three.scene, hero.object, mannequin().scene].map(describeScene)

  press('Pause')
  press(/Poses/)
  set('smile', '0.5')
  fireEvent.click(screen.getByLabelText('Skeleton'))
  fireEvent.click(screen.getByLabelText('Skin weights'))
  scene.advance(1)
  expect(morphWeights(hero).smile).toBeCloseTo(0.75)
  expect(onPoseChange).toHaveBeenLastCalledWith({ smile: 0.5 })
  expect(describeScene(scene.three.scene).length).toBeGreaterThan(world.length)
  expect(describeScene(hero.object)).toEqual(own)
  expect(describeScene(mannequin().scene)).toEqual(shared)

  await close(show, content)
  scene.advance(1)
  expect(scene.time).toBeCloseTo(1)
  expect(morphWeights(hero).smile).toBeCloseTo(0.25)
  expect(onPoseChange).toHaveBeenLastCalledWith({})
  expect(describeScene(scene.three.scene)).toEqual(world)
})

test('a character that goes while it is inspected hands over to the next, and the last lets the canvas run', async () => {
  const hero = <Skeleton key="hero" name="hero" model={mannequin()} />
  const { scene, show, x } = await inspect([hero, <Slider key="slider" />])
  press(/Poses/)
  set('smile', '1')
  fireEvent.click(screen.getByLabelText('Skin weights'))
  key('End')
  press('Pause')
  await show([<Slider key="slider" />])
  scene.advance(1)
  expect(itemNames()).toEqual(['root', 'arm', 'hand', 'leg'])
  expect(x()).toBe(0)
  await show(null)
  screen.getByText(/No character is mounted/)
  expect(scene.three.scene.children).toEqual([])
})

test('the last of 1,000 characters can be picked', async () => {
  await inspect(
    Array.from({ length: 1000 }, (_, i) => <Slider key={i} name={`extra ${i}`} weight={i / 999} />),
  )
  expect(screen.getByLabelText('Character').options).toHaveLength(1000)
  set('Character', '999')
  expect(screen.getByLabelText('Character').selectedOptions[0].text).toBe('1000. extra 999')
  expect(screen.getByTitle('Weight').textContent).toBe('1.00')
})

describe('the bone tree', () => {
  test('works by keyboard', async () => {
    await inspect(<Slider />)
    const walk = (...keys) => keys.map((name) => (key(name), activeItem()?.textContent))
    expect(walk('ArrowDown', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowLeft')).toEqual([
      'root',
      'arm',
      'hand',
      'hand',
      'arm',
    ])
    key('ArrowLeft')
    expect(activeItem().getAttribute('aria-expanded')).toBe('false')
    expect(itemNames()).toEqual(['root', 'arm', 'leg'])
    key('End')
    expect(
      ['level', 'posinset', 'setsize', 'selected'].map((name) => activeItem().getAttribute(`aria-${name}`)),
    ).toEqual(['2', '2', '2', 'true'])
    expect(walk('ArrowUp', 'ArrowRight', 'ArrowDown', 'Home', 'Escape')).toEqual([
      'arm',
      'arm',
      'hand',
      'root',
      undefined,
    ])
  })

  test('keeps few rows in the page for 16,000 bones, and finds any of them', async () => {
    const bones = Array.from({ length: 16_000 }, (_, i) => ({
      name: `bone ${i}`,
      parent: i % 2000 ? i - 1 : -1,
      position: [0, 1, 0],
    }))
    const { scene } = await inspect(<Skeleton rig={new Rig({ bones })} />)
    key('End')
    scene.advance(0.1)
    expect(activeItem().textContent).toBe('bone 15999')
    expect(screen.getByTitle('y').textContent).toBe('2000.00')
    expect(itemNames().length).toBeLessThan(20)
    set('Find a bone', 'BONE 12345')
    expect(itemNames()).toEqual(['bone 12345'])
  })
})

test('names from a file stay text', async () => {
  const name = '<img src=x onerror="alert(1)">&amp;'
  await inspect(
    <Skeleton rig={new Rig({ name, bones: [{ name: 'root' }, { name }, { name: '__proto__' }] })}>
      <AnimationTrack clip={slide.with({ name, markers: [{ name, time: 1 }] })} />
    </Skeleton>,
  )
  expect(itemNames()).toEqual(['root', name, '__proto__'])
  // The timeline, the marker, the controller and the bone.
  expect(screen.getAllByText(name)).toHaveLength(4)
  expect(document.querySelector('img')).toBeNull()
})

test('inside a canvas it says where it belongs', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {})
  await expect(inspect(<Inspector />)).rejects.toThrow(/beside the canvas/)
  vi.restoreAllMocks()
})
