import { fireEvent, screen } from '@testing-library/react'
import { createRef } from 'react'
import {
  AnimationTrack,
  BlendSpace,
  Clip,
  Controller,
  Crowd,
  Layer,
  Rig,
  Skeleton,
  SpringBones,
  Transition,
} from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { bonePosition } from 'react-three-sinew/testing'
import { describe, expect, test } from 'vitest'
import { inspect, press, shownWeight } from './inspector-page'

const rig = new Rig({ bones: [{ name: 'root' }] })
const clipOf = (name, from, to = from) =>
  new Clip({
    name,
    channels: [
      { target: 'root', property: 'position', sequence: { times: [0, 2], values: [...from, ...to] } },
    ],
  })
/** While weights add up to 1 at most, the root's x is the weight of `a`, and its y that of `b`. */
const CLIPS = {
  a: clipOf('a', [1, 0, 0]),
  b: clipOf('b', [0, 1, 0]),
  slide: clipOf('slide', [0, 0, 0], [2, 0, 0]),
}
const Play = ({ name, ...props }) => (
  <Controller name={name} {...props}>
    <AnimationTrack clip={CLIPS[name]} />
  </Controller>
)
const Hero = (props) => <Skeleton rig={rig} {...props} />
const States = (props) => (
  <Transition duration={1} easing="linear" {...props}>
    <Play name="a" />
    <Play name="b" />
  </Transition>
)
const Blend = (props) => (
  <BlendSpace {...props}>
    <Play name="a" at={1} />
    <Play name="b" at={0} />
  </BlendSpace>
)

const drag = (name, value) =>
  fireEvent.input(screen.getByLabelText(`Weight of ${name}`), { target: { value } })
const text = (title) => screen.getByTitle(title).textContent

describe('an overridden weight', () => {
  const ref = { current: 0 }
  const getter = () => ref.current
  // Each declares the weight of `a`.
  test.each([
    ['a number', (weight) => <Play name="a" weight={weight} />],
    ['a fading number', (weight) => <Play name="a" weight={weight} fade={0.5} />],
    ['a ref', (weight) => ((ref.current = weight), (<Play name="a" weight={ref} />))],
    ['a getter', (weight) => ((ref.current = weight), (<Play name="a" weight={getter} />))],
    ['a blend space', (weight) => <Blend value={weight} />],
    ['a transition', (weight) => <States to={weight ? 'a' : 'b'} />],
    ['an inertial transition', (weight) => <States to={weight ? 'a' : 'b'} mode="inertial" />],
  ])('stays while %s changes, and then gives way to the latest', async (_, declare) => {
    for (const [first, last] of [
      [0, 1],
      [1, 0],
    ]) {
      const { scene, show, x } = await inspect(<Hero>{declare(first)}</Hero>)
      scene.advance(3, 3)
      const hasOther = !!screen.queryByLabelText('Weight of b')
      drag('a', 0.3)
      if (hasOther) drag('b', 0)
      expect(x()).toBeCloseTo(0.3)
      await show(<Hero>{declare(last)}</Hero>)
      for (let frame = 0; frame < 10; frame++) {
        scene.advance(0.3)
        expect(x()).toBeCloseTo(0.3)
      }
      expect(shownWeight('a')).toBe('0.30')
      press(/^Reset \d/)
      expect(x()).toBeCloseTo(last)
      scene.advance(0.1)
      expect(shownWeight('a')).toBe(last.toFixed(2))
      expect(scene.character().tracks[0].controller.isInPlay).toBe(!!last || !screen.queryByTitle('State'))
      await show(null, false)
    }
  })

  test.each(['fade', 'inertial'])(
    'that is reset in the middle of a %s change leaves no trace',
    async (mode) => {
      const cast = (to) =>
        [0, 1].map((key) => (
          <Hero key={key}>
            <States to={to} mode={mode} />
          </Hero>
        ))
      const { scene, show, x } = await inspect(cast('a'))
      scene.advance(2, 2)
      drag('a', 0.1)
      await show(cast('b'))
      scene.advance(0.25)
      expect(x(0)).not.toBeCloseTo(x(1), 1)
      expect(scene.character(0).snapshot().playback).toEqual(scene.character(1).snapshot().playback)
      press('Reset a')
      scene.advance(0.25)
      expect([x(0), x(1)]).toEqual([expect.closeTo(0.5), expect.closeTo(0.5)])
    },
  )

  test.each([
    ['a state that is out', (slide) => <Transition to={null}>{slide}</Transition>],
    [
      'a clip with no share, in a blend space that is out',
      (slide) => (
        <Transition to={null}>
          <BlendSpace name="move" value={1}>
            {slide}
            <Play name="b" at={1} />
          </BlendSpace>
        </Transition>
      ),
    ],
  ])('plays and scrubs %s', async (_, place) => {
    const { scene, x } = await inspect(<Hero>{place(<Play name="slide" at={0} />)}</Hero>)
    scene.advance(0.5, 5)
    drag('slide', 1)
    scene.advance(1)
    expect(x()).toBeCloseTo(1.5)
    fireEvent.input(screen.getByLabelText('Clip time'), { target: { value: 0.7 } })
    expect(x()).toBeCloseTo(0.7)
  })

  test("may be a layer's, and outlasts a look at another character but not the panel", async () => {
    const { scene, x } = await inspect([
      <Hero key={0}>
        <Layer weight={0.2}>
          <Play name="a" />
        </Layer>
      </Hero>,
      <Hero key={1}>
        <Play name="a" />
      </Hero>,
    ])
    press('Pause')
    drag('Layer 1', 0.8)
    drag('a', 0.5)
    fireEvent.change(screen.getByLabelText('Character'), { target: { value: 1 } })
    drag('a', 0.1)
    scene.advance(1)
    expect([x(0), x(1)]).toEqual([expect.closeTo(0.4), expect.closeTo(0.1)])
    screen.getByRole('button', { name: 'Reset 3 weights' })
    press('Inspector')
    expect([x(0), x(1)]).toEqual([expect.closeTo(0.2), 1])
  })

  test('ends when the inspector is unmounted', async () => {
    const content = (
      <Hero>
        <States to="b" />
      </Hero>
    )
    const { scene, show } = await inspect(content)
    drag('a', 1)
    expect(bonePosition(scene.character(), 'root')).toEqual([0.5, 0.5, 0])
    await show(content, false)
    expect(bonePosition(scene.character(), 'root')).toEqual([0, 1, 0])
  })
})

test("a transition's state and a blend space's value follow the app, with no render for a value", async () => {
  const value = { current: [0.25, 0] }
  const hero = (to) => (
    <Hero>
      <Transition to={to} duration={1} easing="linear">
        <Play name="slide" />
        <BlendSpace name="move" value={value}>
          <Play name="a" at={[0, 0]} />
          <Play name="b" at={[1, 0]} />
        </BlendSpace>
      </Transition>
    </Hero>
  )
  const { scene, show, onRender } = await inspect(hero('slide'))
  scene.advance(1)
  expect(text('State')).toBe('slide')
  await show(hero('move'))
  scene.advance(0.8)
  expect(['State', 'Blend x', 'Blend y'].map(text)).toEqual(['move', '0.25', '0.00'])
  expect(['slide', 'a', 'b'].map(shownWeight)).toEqual(['0.20', '0.60', '0.20'])
  screen.getByRole('button', { name: 'b at 1, 0' })
  onRender.mockClear()
  value.current = [0.3, -0.5]
  scene.advance(1)
  expect(['Blend x', 'Blend y'].map(text)).toEqual(['0.30', '-0.50'])
  expect(onRender).not.toHaveBeenCalled()
})

describe.each(['posed', 'sampled'])('a %s crowd', (mode) => {
  const pick = (value) => fireEvent.change(screen.getByRole('spinbutton'), { target: { value } })

  test('shows the state, value, weights and bones of the instance that is picked', async () => {
    const moves = createRef()
    const { scene } = await inspect(
      <Crowd name="town" model={rig} count={3} mode={mode}>
        <Transition ref={moves} to="move" duration={0}>
          <Blend name="move" value={Float32Array.of(0, 0.25, 1)} />
          <Play name="slide" />
        </Transition>
      </Crowd>,
    )
    moves.current.play('slide', { instance: 2 })
    scene.advance(1)
    screen.getByRole('option', { name: '1. town · crowd' })
    screen.getByText(`3 instances · ${mode}`)
    fireEvent.click(screen.getByRole('treeitem'))
    pick(1)
    expect(['State', 'Blend value', 'x', 'y'].map(text)).toEqual(['move', '0.25', '0.25', '0.75'])
    expect(['a', 'b', 'slide'].map(shownWeight)).toEqual(['0.25', '0.75', '0.00'])
    pick(99)
    expect(['State', 'x', 'Time in the clip'].map(text)).toEqual(['slide', '1.00', '1.00'])
  })

  test('may shrink to nothing, and go, while it is inspected', async () => {
    const weights = Float32Array.of(0.1, 0.2, 0.3)
    const town = (count) => (
      <Crowd model={rig} count={count} mode={mode}>
        <Play name="a" weight={weights} />
      </Crowd>
    )
    const { scene, show } = await inspect(town(3))
    fireEvent.click(screen.getByRole('treeitem'))
    pick(2)
    await show(town(2))
    scene.advance(1)
    expect(shownWeight('a')).toBe('0.20')
    await show(town(0))
    scene.advance(1)
    screen.getByText(`0 instances · ${mode}`)
    await show(null)
    screen.getByText(/No character is mounted/)
    expect(scene.three.scene.children).toEqual([])
  })
})

test('springs are listed while they are mounted, and say when they have come to rest', async () => {
  const hero = (children) => <Skeleton model={mannequin()}>{children}</Skeleton>
  const { scene, show } = await inspect(hero(<SpringBones weight={0.5} wind={[2, 0, 0]} />))
  await show(hero(<SpringBones weight={0.5} wind={[-2, 0, 0]} />))
  scene.advance(0.1, 6)
  screen.getByRole('button', { name: 'Springs swinging' })
  expect(text('Weight of the springs')).toBe('0.50')
  scene.advance(12, 24)
  screen.getByRole('button', { name: 'Springs at rest' })
  await show(hero(null))
  scene.advance(0.1)
  expect(screen.queryByRole('region', { name: 'Springs' })).toBeNull()
})
