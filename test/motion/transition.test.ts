import {
  BlendSpace,
  Clip,
  Layer,
  setLogger,
  Timeline,
  Transition,
  type TransitionOptions,
} from 'react-three-sinew/core'
import { Stage } from 'react-three-sinew/three'
import { describe, expect, test, vi } from 'vitest'
import { eventLog, hold, oneBone, playTo, ramp, xOf } from './one-bone'

type Name = 'a' | 'b' | 'c' | 'shot'

/** a, b and c hold x at 10, 20 and 40. The shot goes from 100 to 110 in a second, and hits half way. */
function machine(options: TransitionOptions<Name> = {}) {
  const skeleton = oneBone()
  const { lines, onEvent } = eventLog()
  const onEnd = vi.fn()
  const markers = [{ name: 'hit', time: 0.5 }]
  const states = {
    a: skeleton.play(hold(10)),
    b: skeleton.play(hold(20)),
    c: skeleton.play(hold(40)),
    shot: skeleton.play(ramp(100, 110, 1, markers), { name: 'shot', loop: false, onEvent, onEnd }),
  }
  const transition = new Transition({ states, to: 'a', duration: 1, ...options })
  const xAt = (time: number) => (skeleton.animate(time), xOf(skeleton))
  return { skeleton, transition, states, xAt, lines, onEnd }
}

describe('fading', () => {
  test('the first state is there at once, and asking for it again changes nothing', () => {
    const { transition, xAt } = machine({ duration: 0.5 })
    expect(xAt(0)).toBe(10)
    transition.to = 'a'
    transition.play('a')
    expect(xAt(0.05)).toBe(10)
  })

  test('a fade interrupted by a third state goes on from its weights, which always sum to 1', () => {
    const { skeleton, transition, states, xAt } = machine()
    const weights = () => [states.a, states.b, states.c].map(({ influence }) => influence)
    transition.to = 'b'
    skeleton.animate(0.1)
    transition.to = 'c'
    expect(xAt(0.1)).toBeCloseTo(11)
    expect(weights()).toEqual([0.9, 0.1, 0])
    skeleton.animate(0.6)
    expect(weights()).toEqual([0.45, 0.05, 0.5])
    playTo(skeleton, 1.2, 20, () => expect(weights().reduce((a, b) => a + b)).toBeCloseTo(1, 12))
    expect(weights()).toEqual([0, 0, 1])
  })

  test.each([
    ['ease-in', 1 / 16],
    ['ease-out', 7 / 16],
    ['ease-in-out', 5 / 32],
    [Math.sqrt, 0.5],
    [() => NaN, 0],
    [() => 7, 1],
  ] as const)('easing %s', (easing, share) => {
    const { transition, xAt } = machine({ easing })
    transition.to = 'b'
    expect(xAt(0.25)).toBeCloseTo(10 + 10 * share)
  })

  test('the most exact pair gives the duration', () => {
    const pairs = [
      { from: 'a', to: 'b', duration: 4 },
      { to: 'b', duration: 2 },
      { from: 'b', duration: 0 },
    ] as const
    const { transition, xAt } = machine({ pairs })
    transition.to = 'b'
    expect(xAt(1)).toBeCloseTo(12.5)
    transition.to = 'c'
    expect(xAt(1)).toBe(40)
    transition.to = 'b'
    expect(xAt(2)).toBeCloseTo(30)
  })

  test('sync enters in step, and leaves no clip slow', () => {
    const skeleton = oneBone()
    const states = { run: skeleton.play(ramp(0, 1, 0.5)), idle: skeleton.play(ramp(0, 1, 2)) }
    const transition = new Transition({ states, to: 'run', duration: 0.2, sync: true })
    skeleton.animate(0.2)
    transition.to = 'idle'
    skeleton.animate(0.3)
    expect(states.idle.time / 2).toBeCloseTo(0.6)
    skeleton.animate(0.6)
    transition.to = 'run'
    skeleton.animate(0.7)
    expect(states.run.time / 0.5).toBeCloseTo(0.8)
    skeleton.animate(0.9)
    const before = states.run.time
    skeleton.animate(1)
    expect(states.run.time - before).toBeCloseTo(0.1)
  })

  test('a blend space is a state like any other', () => {
    const skeleton = oneBone()
    const points = [10, 20].map((at) => ({ at, controller: skeleton.play(hold(at)) }))
    const states = { move: new BlendSpace({ points, value: 12 }), sit: skeleton.play(hold(2)) }
    const transition = new Transition({ states, to: 'sit', duration: 1 })
    transition.to = 'move'
    skeleton.animate(0.5)
    expect(xOf(skeleton)).toBeCloseTo(7)
  })

  test('a ref is followed, and a state that is taken away leaves its weight to the others', () => {
    const to = { current: 'b' as Name }
    const { transition, states, xAt } = machine({ to })
    expect(xAt(1)).toBe(20)
    to.current = 'c'
    expect(xAt(1.5)).toBeCloseTo(30)
    transition.remove('b')
    states.b.stop()
    expect(xAt(1.6)).toBe(40)
  })
})

describe('one-shots', () => {
  test('start again on each entry, hand back at the end, and fire their events once each time', () => {
    const { skeleton, transition, xAt, lines, onEnd } = machine({ duration: 0.2 })
    for (const time of [5, 9.3]) {
      playTo(skeleton, time, 7)
      expect(lines).toEqual([])
      transition.to = 'shot'
      expect(xAt(time + 0.4)).toBeCloseTo(104)
      expect(xAt(time + 1.1)).toBeCloseTo(60, 3)
      expect(transition.current).toBe('a')
      expect(xAt(time + 1.3)).toBe(10)
      expect(lines.splice(0)).toEqual(['shot start', 'shot hit', 'shot end'])
    }
    expect(onEnd).toHaveBeenCalledTimes(2)
  })

  test('one that is cut short reports its end, fires nothing as it fades, and does not call onEnd', () => {
    const { skeleton, transition, lines, onEnd } = machine()
    transition.to = 'shot'
    skeleton.animate(0.3)
    transition.play('shot')
    skeleton.animate(0.6)
    transition.to = 'b'
    playTo(skeleton, 3, 24)
    expect(lines).toEqual(['shot start', 'shot end', 'shot start', 'shot end'])
    expect(onEnd).not.toHaveBeenCalled()
  })

  test('next names where it goes, or holds the last frame', () => {
    for (const [shot, x] of [
      ['c', 40],
      [false, 110],
      [null, 0],
    ] as const) {
      const { transition, xAt } = machine({ next: { shot } })
      transition.to = 'shot'
      expect(xAt(9)).toBe(x)
    }
    expect(machine({ to: 'shot' }).xAt(9)).toBe(110)
  })

  test('a change of speed goes on from where it is, and moves the hand-back', () => {
    const { transition, states, xAt } = machine({ duration: 0 })
    xAt(3)
    transition.to = 'shot'
    xAt(3.5)
    states.shot.speed = 0.25
    expect(xAt(3.5)).toBeCloseTo(105)
    expect(xAt(5.4)).toBeCloseTo(109.75)
    expect(xAt(5.6)).toBe(10)
  })

  test('on a layer, one hands back to what lies below', () => {
    const skeleton = oneBone()
    skeleton.play(hold(3))
    const punch = skeleton.play(hold(9), { loop: false, layer: new Layer() })
    const transition = new Transition({ states: { punch }, to: null, duration: 0.5 })
    transition.play('punch')
    const xs = [0.25, 0.9, 1.25, 2].map((time) => (skeleton.animate(time), xOf(skeleton)))
    expect(xs).toEqual([6, 9, 6, 3])
  })

  test('a value that is not a bone does not jump when its one-shot starts again', () => {
    const stage = new Stage()
    const lamp = { intensity: 0 }
    const clip = new Clip({
      channels: [{ property: 'intensity', sequence: { times: [0, 1], values: [0, 10] } }],
    })
    const flare = stage.animatorOf(lamp).play(clip, { loop: false })
    const transition = new Transition({ states: { flare }, to: 'flare', duration: 0.2, mode: 'inertial' })
    stage.animate(0.8)
    transition.play('flare')
    expect([0.8, 0.9, 1].map((time) => (stage.animate(time), lamp.intensity))).toEqual(
      [8, 5, 2].map((value) => expect.closeTo(value)),
    )
  })
})

describe('inertial mode', () => {
  test('keeps the position and the velocity, and ends on the new state', () => {
    const skeleton = oneBone()
    const states = { slide: skeleton.play(ramp()), stop: skeleton.play(hold(2)) }
    const transition = new Transition({ states, to: 'slide', duration: 0.4, mode: 'inertial' })
    const xAt = (time: number) => (skeleton.animate(time), xOf(skeleton))
    xAt(0.5)
    transition.to = 'stop'
    expect(xAt(0.5)).toBeCloseTo(5, 4)
    expect((xAt(0.5005) - 5) / 0.0005).toBeCloseTo(10, 0)
    // Half way along the Hermite curve: half of the offset, and an eighth of velocity times duration.
    expect(xAt(0.7)).toBeCloseTo(2 + 1.5 + 0.5, 3)
    expect(xAt(0.9)).toBeCloseTo(2, 6)
  })

  test('does not sample the old state, or take its seam for a velocity', () => {
    const skeleton = oneBone()
    const states = { slide: skeleton.play(ramp()), stop: skeleton.play(hold(0)) }
    const transition = new Transition({ states, to: 'slide', duration: 0.4, mode: 'inertial' })
    skeleton.animate(1)
    transition.to = 'stop'
    xOf(skeleton)
    const accumulate = vi.spyOn(states.slide.tracks[0].bones.clip, 'accumulate')
    skeleton.animate(1.2)
    expect(xOf(skeleton)).toBeCloseTo(0.5, 3)
    expect(accumulate).not.toHaveBeenCalled()
  })
})

describe('a schedule', () => {
  const schedule = [
    { at: 4, to: 'shot', duration: 0 },
    { at: 0, to: 'a' },
    { at: 2, to: 'b' },
    { at: 7, to: 'shot', duration: 0 },
  ] as const

  test('gives each moment in any order', () => {
    const { xAt } = machine({ to: undefined, schedule })
    expect([7.5, 2.5, 0, 5.5, 4.5, 20, -1].map(xAt)).toEqual([105, 15, 10, 65, 105, 20, 10])
  })

  test('fires each entry through one long frame, and none on a seek', () => {
    const { skeleton, lines } = machine({ schedule })
    skeleton.animate(30)
    expect(lines.splice(0)).toEqual([0, 1].flatMap(() => ['shot start', 'shot hit', 'shot end']))
    skeleton.director.seek(0)
    skeleton.director.seek(4.7)
    expect(lines).toEqual([])
    skeleton.animate(5)
    expect(lines).toEqual(['shot end'])
  })

  test('says when the next change is due, and asks for every frame of a fade', () => {
    const { skeleton } = machine({ schedule })
    expect([0.5, 2, 2.9, 3, 20].map((time) => skeleton.animate(time))).toEqual([1.5, 0, 0, 1, Infinity])
  })

  test('runs on the timeline of its controllers', () => {
    const skeleton = oneBone()
    const clock = new Timeline(skeleton.director.clock, { speed: 0.5 })
    const states = { a: skeleton.play(hold(10), { clock }), b: skeleton.play(hold(20), { clock }) }
    new Transition({ states, to: 'a', schedule: [{ at: 1, to: 'b', duration: 1 }] })
    skeleton.animate(3)
    expect(xOf(skeleton)).toBe(15)
  })
})

test('bad names and numbers are refused, and change nothing', () => {
  const { transition, states, xAt } = machine()
  const loose = transition as Transition
  expect(() => (loose.to = 'Shot')).toThrow(/no state "Shot". Did you mean "shot"/)
  expect(() => loose.play('__proto__')).toThrow(/no state/)
  expect(() => loose.set({ schedule: [{ at: 1, to: 'd' }] })).toThrow(/no state "d"/)
  expect(() => loose.set({ schedule: [{ at: NaN, to: 'b' }] })).toThrow(/finite/)
  expect(() => loose.set({ pairs: [{ from: 'd' }] })).toThrow(/no state "d"/)
  expect(() => loose.set({ next: { shot: 'shot' } })).toThrow(/circle/)
  expect(() => loose.set({ to: 'b', duration: -1 })).toThrow(/0 or more/)
  expect(() => loose.set({ easing: 'bounce' as 'linear' })).toThrow(/ease-in-out/)
  expect(() => loose.add('a', states.b)).toThrow(/two states named "a"/)
  expect(() => loose.add('d', states.b)).toThrow(/twice/)
  const warn = vi.fn()
  setLogger(warn)
  loose.to = () => 'd'
  expect(xAt(5)).toBe(10)
  expect(warn).toHaveBeenCalledOnce()
})

test('a blend space of one-shots is a one-shot', () => {
  const skeleton = oneBone()
  const { lines, onEvent } = eventLog()
  const points = [1, 3].map((duration, at) => ({
    at,
    controller: skeleton.play(ramp(0, 10, duration), { name: `${at}`, loop: false, onEvent }),
  }))
  const states = { rest: skeleton.play(hold(-1)), swing: new BlendSpace({ points, value: 0.5 }) }
  const transition = new Transition({ states, to: 'rest', duration: 0 })
  skeleton.animate(7)
  transition.to = 'swing'
  expect([8, 8.9, 9.1].map((time) => (skeleton.animate(time), xOf(skeleton)))).toEqual([5, 9.5, -1])
  expect(lines).toEqual(['0 start', '1 start', '0 end', '1 end'])
})

test('only the current state fires its markers, and what leaves is heard before what enters', () => {
  const skeleton = oneBone()
  const { lines, onEvent } = eventLog()
  const clip = ramp(0, 1, 4, [{ name: 'step', time: 1.5 }])
  const states = {
    run: skeleton.play(clip, { name: 'run', onEvent }),
    walk: skeleton.play(clip, { name: 'walk', onEvent }),
  }
  new Transition({ states, to: 'walk', duration: 1, schedule: [{ at: 1, to: 'run' }] })
  playTo(skeleton, 3, 10)
  expect(lines).toEqual(['walk start', 'walk end', 'run start', 'run step'])
})
