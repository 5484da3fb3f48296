// What a transition, a blend space or root motion gives at a time does not hang on the frames that led there.
import { mannequin } from 'react-three-sinew/mannequin'
import { BlendSpace, Layer, RootMotion, Stage, Timeline, Transition } from 'react-three-sinew/three'
import { expect, test } from 'vitest'
import { boneModel } from '../support/one-bone'
import { eventLog, hold, oneBone, playTo, ramp, xOf } from './one-bone'

test("setting the time moves a transition's one-shot, and its end with it", () => {
  const skeleton = oneBone()
  const states = { stand: skeleton.play(hold(0)), shot: skeleton.play(ramp(), { loop: false }) }
  const moves = new Transition({ states, to: 'stand', duration: 0 })
  skeleton.animate(2)
  moves.play('shot')
  states.shot.time = 0.5
  skeleton.animate(2.01)
  expect([states.shot.time, xOf(skeleton)]).toEqual([expect.closeTo(0.51, 9), expect.closeTo(5.1, 5)])
  skeleton.animate(2.51)
  expect(moves.current).toBe('stand')
})

test.each([false, true])(
  'setting the time moves a whole blend space, and fires nothing; in a transition: %s',
  (isState) => {
    const skeleton = oneBone()
    const { lines, onEvent } = eventLog()
    const markers = [{ name: 'step', time: 0.4 }]
    const [short, long] = [1, 2].map((duration) => skeleton.play(ramp(0, 10, duration, markers), { onEvent }))
    const move = new BlendSpace({ points: [short, long].map((controller, at) => ({ controller, at })) })
    const states = { stand: skeleton.play(hold(0), { offset: 0.3, weight: 0 }), move }
    if (isState)
      new Transition({ states, to: 'stand', duration: 0, sync: true, schedule: [{ at: 0.1, to: 'move' }] })
    skeleton.animate(0.2)
    lines.length = 0
    short.time = 0.5
    skeleton.animate(0.21)
    expect([short.time, long.time]).toEqual([expect.closeTo(0.51, 9), expect.closeTo(1.02, 9)])
    expect(lines).toEqual([])
  },
)

test.each(['above', 'its own'])(
  'an inertial change gives one pose, cold or stepped, when a layer %s changes weight',
  (where) => {
    const poseAfter = (times) => {
      const stage = new Stage()
      const hero = stage.spawn(mannequin())
      const layer = new Layer({ weight: () => (stage.time < 1.5 ? 1 : 0.5) })
      const play = (clip) => hero.play(clip, { layer: where === 'above' ? undefined : layer })
      const schedule = [
        { at: 0, to: 'run' },
        { at: 1, to: 'wave' },
      ]
      new Transition({
        states: { run: play('Run'), wave: play('Wave') },
        schedule,
        duration: 1,
        mode: 'inertial',
      })
      hero.play('Jump', { layer: where === 'above' ? layer : undefined })
      for (const time of times) stage.animate(time)
      return ['LeftHand', 'RightHand'].map((bone) => hero.boneMatrix(bone, []))
    }
    expect(poseAfter([1.2, 1.6])).toEqual(poseAfter([1.6]))
  },
)

test.each([
  ['that starts later', 1, 2, 3],
  ['that runs backwards', -1, 0, -3],
])('travel on a timeline %s is the same cold and stepped', (_, speed, start, expected) => {
  for (const frames of [1, 30]) {
    const stage = new Stage()
    const hero = stage.spawn(boneModel())
    hero.play(ramp(0, 1), { clock: new Timeline(stage.clock, { speed }), start })
    new RootMotion(hero)
    playTo(hero, 3, frames)
    expect(hero.object.position.x).toBeCloseTo(expected, 9)
  }
})

test.each([1, 120])('a backward loop that is entered in step starts once, in %i frames', (frames) => {
  const skeleton = oneBone()
  const { lines, onEvent } = eventLog()
  const states = {
    ahead: skeleton.play(ramp()),
    back: skeleton.play(ramp(), { name: 'back', speed: -1, onEvent }),
  }
  const moves = new Transition({ states, to: 'ahead', sync: true })
  states.ahead.speed = 1.7
  skeleton.animate(0.1)
  moves.to = 'back'
  playTo(skeleton, 2, frames)
  expect(lines.filter((line) => line === 'back start')).toHaveLength(1)
})

test('onChange tells of each change in order with the events, and of none in a seek', () => {
  const skeleton = oneBone()
  const { lines, onEvent } = eventLog()
  const play = (name, loop) => skeleton.play(ramp(), { name, loop, onEvent })
  const onChange = ({ from, to, instance }) => lines.push(`${from} to ${to} ${instance}`)
  const schedule = [{ at: 5.5, to: null }]
  const moves = new Transition({
    states: { walk: play('walk', true), shot: play('shot', false) },
    to: 'walk',
    schedule,
    onChange,
  })
  skeleton.animate(0.25)
  moves.play('walk')
  moves.play('shot')
  playTo(skeleton, 1.5, 2)
  expect(lines.splice(0)).toEqual([
    ...['walk start', 'walk end', 'walk to shot undefined', 'shot start'],
    ...['shot end', 'shot to walk undefined', 'walk start'],
  ])
  skeleton.director.seek(6)
  skeleton.animate(6.1)
  expect([lines, moves.current]).toEqual([[], null])
})

test('going back into an eased fade that has just ended eases it', () => {
  const stage = new Stage()
  const character = stage.spawn(boneModel())
  const states = { a: character.play(ramp()), b: character.play(ramp()) }
  const moves = new Transition({ states, to: 'a', duration: 1, easing: 'ease-in' })
  for (const time of [0, 1]) stage.animate(time)
  moves.play('b')
  for (const time of [1.25, 2.01, 1.5]) stage.animate(time)
  expect(states.b.influence).toBeCloseTo(0.5 ** 2)
})
