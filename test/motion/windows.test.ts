import { BlendSpace, setLogger, Timeline, Transition } from 'react-three-sinew/core'
import type { Controller, InstanceEvent, Marker, PlaybackEvent, PlayOptions } from 'react-three-sinew/core'
import { Stage } from 'react-three-sinew/three'
import { afterEach, describe, expect, test } from 'vitest'
import { puppet } from '../crowd/figures'
import { hold, oneBone, playTo, ramp, seeded, xOf } from './one-bone'

const blade = { name: 'blade', time: 0.25, duration: 0.25 }
const swing = (...markers: Marker[]) => ramp(0, 10, 1, markers.length > 0 ? markers : [blade])
const code = (code: string) => expect.objectContaining({ code })

afterEach(() => setLogger())

function listen() {
  const lines: string[] = []
  const onEvent = ({ type, name, time }: PlaybackEvent) =>
    lines.push(`${type === name ? type : `${type} ${name}`} ${+time.toFixed(6)}`)
  return { onEvent, heard: () => lines.splice(0) }
}

function play(options: PlayOptions = {}, clip = swing()) {
  const skeleton = oneBone()
  const { onEvent, heard } = listen()
  return { skeleton, heard, controller: skeleton.play(clip, { onEvent, ...options }) }
}

function fighter(clip = swing()) {
  const { skeleton, heard, controller: attack } = play({ loop: false }, clip)
  const idle = skeleton.play(hold(0))
  return { skeleton, heard, attack, idle, moves: new Transition({ states: { idle, attack }, to: 'idle' }) }
}

describe('a window', () => {
  test('is open from its time until just before its end', () => {
    const { skeleton, heard, controller } = play()
    const at = (time: number) => [(skeleton.animate(time), controller.isOpen('blade')), ...heard()]
    expect(at(0.2)).toEqual([false, 'start 0'])
    expect(at(0.25)).toEqual([true, 'enter blade 0.25'])
    expect(at(0.49)).toEqual([true])
    expect(controller.isOpen('other')).toBe(false)
    expect(at(0.5)).toEqual([false, 'exit blade 0.5'])
  })

  test('can be asked about with no listener', () => {
    const skeleton = oneBone()
    const controller = skeleton.play(swing(blade, { name: 'step', time: 0.3 }))
    skeleton.animate(1.3)
    expect([controller.isOpen('blade'), controller.isOpen('step')]).toEqual([true, false])
    controller.time = 0.6
    expect(controller.isOpen('blade')).toBe(false)
  })

  test('fires in order with markers and loops, on each lap of a long frame', () => {
    const { skeleton, heard } = play({}, swing(blade, { name: 'step', time: 0.3 }))
    skeleton.animate(2.28)
    const lap = ['enter blade 0.25', 'marker step 0.3', 'exit blade 0.5', 'loop 0']
    expect(heard()).toEqual(['start 0', ...lap, ...lap, 'enter blade 0.25'])
  })

  test('is entered at its end when played backwards, and left by the way it was entered on turning round', () => {
    const { skeleton, heard, controller } = play({ speed: -1 })
    skeleton.animate(0.6)
    controller.speed = 1
    skeleton.animate(0.8)
    expect(heard()).toEqual(['start 1', 'enter blade 0.5', 'exit blade 0.5'])
  })

  test('closes with the clip, before the end or the loop is told', () => {
    const whole = swing({ name: 'guard', time: 0, duration: 5 })
    const [once, loop] = [play({ loop: false }, whole), play({}, whole)]
    for (const { skeleton } of [once, loop]) playTo(skeleton, 1.5, 3)
    expect(once.heard()).toEqual(['start 0', 'enter guard 0', 'exit guard 1', 'end 1'])
    expect(loop.heard()).toEqual(['start 0', 'enter guard 0', 'exit guard 1', 'loop 0', 'enter guard 0'])
  })

  test('stays open through the turn of a ping-pong', () => {
    const { skeleton, heard } = play({ loop: 'pingpong' }, swing({ name: 'top', time: 0.75, duration: 0.25 }))
    playTo(skeleton, 1.5, 6)
    expect(heard()).toEqual(['start 0', 'enter top 0.75', 'loop 1', 'exit top 0.75'])
  })

  test('of no length opens and closes at once, and one closes before the next opens', () => {
    const markers = [
      { name: 'point', time: 0, duration: 0 },
      { name: 'a', time: 0.1, duration: 0.2 },
      { name: 'b', time: 0.3, duration: 0.2 },
    ]
    const { skeleton, heard } = play({}, swing(...markers))
    skeleton.animate(0.4)
    expect(heard().slice(1)).toEqual([
      'enter point 0',
      'exit point 0',
      'enter a 0.1',
      'exit a 0.3',
      'enter b 0.3',
    ])
  })

  test.each<[string, (controller: Controller) => void]>([
    ['a weight of 0', (controller) => (controller.weight = 0)],
    ['a fade to 0', (controller) => controller.set({ fade: 0.05, weight: 0 })],
    ['being disabled', (controller) => (controller.enabled = false)],
    ['a jump', (controller) => (controller.time = 0.8)],
    ['a new start', (controller) => (controller.start = 0.3)],
    ['the end of the active interval', (controller) => controller.setActiveInterval(0, 0.35)],
  ])('is closed by %s', (_, change) => {
    const { skeleton, heard, controller } = play()
    playTo(skeleton, 0.3, 3)
    change(controller)
    playTo(skeleton, 0.4, 5)
    expect(heard().flatMap((line) => /(.*) blade/.exec(line)?.[1] ?? [])).toEqual(['enter', 'exit'])
    expect(controller.isOpen('blade')).toBe(false)
  })

  test('is closed before stop() or dispose() returns', () => {
    for (const how of ['stop', 'dispose']) {
      const { skeleton, heard, controller } = play()
      skeleton.animate(0.3)
      if (how === 'stop') controller.stop()
      else skeleton.dispose()
      expect(heard()).toEqual(['start 0', 'enter blade 0.25', 'exit blade 0.3'])
      skeleton.director.animate(2)
      expect([heard(), controller.isOpen('blade')]).toEqual([[], false])
    }
  })

  test.each([
    ['start', []],
    ['enter', ['enter', 'exit']],
  ])('pairs when a listener stops the controller on %s in a long frame', (on, expected) => {
    const types: string[] = []
    const { skeleton } = play({
      onEvent({ type, controller }) {
        types.push(type)
        if (type === on) controller.stop()
      },
    })
    skeleton.animate(3)
    expect(types).toEqual(['start', ...expected])
  })

  test('does not keep a character from being disposed of when its listener throws', () => {
    const warnings: string[] = []
    setLogger((message) => warnings.push(message))
    const { skeleton } = play({ onEvent: ({ type }) => type === 'exit' && JSON.parse('') })
    skeleton.animate(0.3)
    skeleton.dispose()
    expect([skeleton.disposed, warnings]).toEqual([true, [expect.stringContaining('"blade"')]])
  })

  test('ends up closed when a listener runs a frame that passes it before its enter is heard', () => {
    const types: string[] = []
    const { skeleton } = play({
      onEvent({ type }) {
        types.push(type)
        if (type === 'start') skeleton.animate(0.6)
      },
    })
    skeleton.animate(0.3)
    expect(types).toEqual(['start', 'enter', 'exit'])
  })

  test('fires nothing on a seek, and catches up in the next frame', () => {
    const { skeleton, heard, moves } = fighter()
    moves.play('attack')
    skeleton.animate(0.3)
    heard()
    for (const time of [5, 6, 7]) skeleton.director.seek(time)
    expect(heard()).toEqual([])
    skeleton.animate(7.1)
    expect(heard()).toEqual(['exit blade 1'])
  })

  test('closes where its state is interrupted, and closes and opens again on a restart', () => {
    const { skeleton, heard, moves, attack } = fighter(swing({ name: 'blade', time: 0, duration: 0.5 }))
    moves.play('attack')
    skeleton.animate(0.3)
    heard()
    moves.play('attack')
    skeleton.animate(0.4)
    expect(heard()).toEqual(['exit blade 0.3', 'end 0.3', 'start 0', 'enter blade 0'])
    moves.play('idle')
    expect(attack.isOpen('blade')).toBe(false)
    skeleton.animate(0.45)
    expect(heard().map((line) => line.split(' ')[0])).toEqual(['exit', 'end'])
  })

  test('wakes a sleeping canvas at both of its edges', () => {
    const { skeleton } = play({}, ramp(1, 1, 1, [blade]))
    expect([skeleton.animate(0.125), skeleton.animate(0.375)]).toEqual([0.125, 0.125])
  })

  test('needs a length of 0 or more, and an instance that exists', () => {
    for (const duration of [-1, NaN, Infinity]) expect(() => swing({ ...blade, duration })).toThrow(/"blade"/)
    expect(() => play().controller.isOpen('blade', 0)).toThrow(code('invalid-value'))
  })
})

/** Holds every event against the ones before it. */
function ledger() {
  const open = new Map<Controller, Set<string>>()
  let pairs = 0
  const hear = ({ type, name, controller, instance }: PlaybackEvent & Partial<InstanceEvent>) => {
    if (type !== 'enter' && type !== 'exit') return
    const names = open.get(controller) ?? new Set()
    const key = `${name} ${instance}`
    if (names.has(key) !== (type === 'exit')) throw new Error(`A second ${type} of ${key}`)
    open.set(controller, names)
    if (type === 'enter') names.add(key)
    else pairs += Number(names.delete(key))
  }
  const isOpen = (controller: Controller, name: string, instance?: number) =>
    open.get(controller)?.has(`${name} ${instance}`) ?? false
  return { hear, isOpen, pairs: () => pairs, left: () => [...open.values()].flatMap((names) => [...names]) }
}

const WINDOWS = [blade, { name: 'first', time: 0, duration: 0.4 }, { name: 'last', time: 0.7, duration: 9 }]

test('windows pair in random play, and the events agree with isOpen after every frame', () => {
  let pairs = 0
  for (let seed = 1; seed <= 30; seed++) {
    const random = seeded(seed * 7919)
    const pick = <T>(...items: T[]) => items[Math.floor(random() * items.length)]
    const skeleton = oneBone()
    const book = ledger()
    const clock = seed % 3 === 0 ? new Timeline(skeleton.director.clock) : undefined
    const all = [true, true, false, false, 'pingpong', true, false].map((loop) =>
      skeleton.play(swing(...WINDOWS), { loop: loop as boolean, clock, onEvent: book.hear }),
    )
    const move = new BlendSpace({ points: [0, 1].map((at) => ({ at, controller: all[at] })), fade: 0.2 })
    const moves = new Transition({ states: { move, a: all[2], b: all[3], sway: all[4] }, to: 'move' })
    let time = 0
    for (let frame = 0; frame < 200; frame++) {
      const one = pick(...all)
      while (random() < 0.3)
        pick<() => unknown>(
          () => moves.play(pick('move', 'a', 'b', 'sway', null), { duration: pick(0, 0.2) }),
          () => moves.play(pick('move', 'a', 'sway'), { time: pick(0, 0.25, random(), 2) }),
          () => (move.value = random()),
          () => (one.speed = pick(-2, -1, 0, 1, 3)),
          () => one.set({ fade: pick(0, 0.1), weight: pick(0, 1, 1) }),
          () => (one.enabled = random() < 0.7),
          () => (one.time = pick(0, 0.5, 1, random())),
          () => one.addTime(random() * 3 - 1),
          () => (one.start = one.clock.time + pick(0, 0.1)),
          () => one.setActiveInterval(one.clock.time - pick(9, -0.1), one.clock.time + pick(0.2, Infinity)),
          () => (clock ?? skeleton.director).seek((time += random() * 2 - 0.5)),
          () => random() < 0.1 && one.stop(),
        )()
      skeleton.animate((time += pick(1 / 60, 1 / 60, 1 / 8, random() / 10, random() * 4, -random() / 4)))
      for (const controller of all)
        for (const { name } of WINDOWS)
          if (book.isOpen(controller, name) !== controller.isOpen(name))
            throw new Error(`Seed ${seed}, frame ${frame}: ${name} of controller ${all.indexOf(controller)}`)
    }
    skeleton.dispose()
    expect(book.left()).toEqual([])
    pairs += book.pairs()
  }
  expect(pairs).toBeGreaterThan(2500)
})

test('each instance of a crowd has its own windows, which close when it leaves', () => {
  const [model, stage, book, random] = [puppet(), new Stage(), ledger(), seeded(5)]
  const herd = stage.spawnCrowd(model, 6)
  const clip = model.clip('Slide').with({ markers: WINDOWS })
  const offset = Float32Array.from({ length: 6 }, random)
  const listeners = { onEvent: book.hear, onInstanceEvent: book.hear }
  const states = {
    idle: herd.play(clip, { offset, ...listeners }),
    hit: herd.play(clip, { loop: false, ...listeners }),
  }
  const moves = new Transition({ states, to: 'idle' })
  for (let frame = 0; frame < 400; frame++) {
    if (random() < 0.05) herd.set({ count: 1 + Math.floor(random() * 6) })
    const instance = random() < 0.9 ? Math.floor(random() * herd.count) : undefined
    if (random() < 0.2)
      moves.play(random() < 0.7 ? 'hit' : 'idle', { instance, time: random() < 0.3 ? 0.3 : undefined })
    stage.animate(stage.time + (random() < 0.02 ? 3 : 0.04))
    for (const controller of Object.values(states))
      for (const { name } of WINDOWS)
        for (let i = 0; i < 6; i++)
          expect(book.isOpen(controller, name, i)).toBe(i < herd.count && controller.isOpen(name, i))
  }
  herd.dispose()
  expect([book.left(), book.pairs() > 100]).toEqual([[], true])
})

test("a crowd's transition still answers once all of its states have been stopped", () => {
  const stage = new Stage()
  const herd = stage.spawnCrowd(puppet(), 2)
  const states = { idle: herd.play('Slide'), hit: herd.play('Slide') }
  const moves = new Transition({ states, to: 'idle' })
  moves.play('hit', { instance: 1 })
  stage.animate(0.1)
  for (const controller of Object.values(states)) controller.stop()
  expect(moves.current).toBe('idle')
})

describe('play with a time', () => {
  test('enters a one-shot there, skips earlier markers, opens the window round it and hands back sooner', () => {
    const { skeleton, heard, moves } = fighter(swing(blade, { name: 'shout', time: 0.1 }))
    skeleton.animate(1)
    moves.play('attack', { time: 0.3, duration: 0 })
    skeleton.animate(1.1)
    expect(xOf(skeleton)).toBeCloseTo(4, 5)
    expect(heard()).toEqual(['start 0.3', 'enter blade 0.3'])
    skeleton.animate(1.69)
    expect(moves.current).toBe('attack')
    skeleton.animate(1.71)
    expect(moves.current).toBe('idle')
  })

  test('moves a loop, even the one that plays, with no jump in the pose', () => {
    const skeleton = oneBone()
    const walk = skeleton.play(swing())
    const moves = new Transition({ states: { walk }, to: 'walk' })
    playTo(skeleton, 0.1, 2)
    moves.play('walk', { time: 0.5 })
    expect(walk.time).toBeCloseTo(0.5, 9)
    expect(xOf(skeleton)).toBeCloseTo(1, 4)
    skeleton.animate(0.4)
    expect(xOf(skeleton)).toBeCloseTo(8, 5)
  })

  test('enters a blend space as far into its cycle as it goes in that time', () => {
    const skeleton = oneBone()
    const points = [1, 3].map((length, at) => ({ at, controller: skeleton.play(ramp(0, 10, length)) }))
    const states = { idle: skeleton.play(hold(0)), move: new BlendSpace({ points, value: 0.5 }) }
    const moves = new Transition({ states, to: 'idle', duration: 0 })
    skeleton.animate(0.7)
    moves.play('move', { time: 0.5 })
    expect(xOf(skeleton)).toBeCloseTo(2.5, 5)
  })

  test.each([false, true])('goes by the pace that a blend space had then; read in between: %s', (isRead) => {
    const skeleton = oneBone()
    const points = [1, 3].map((length, at) => ({ at, controller: skeleton.play(ramp(0, 10, length)) }))
    const move = new BlendSpace({ points, value: 0, fade: 0.2 })
    const moves = new Transition({ states: { idle: skeleton.play(hold(0)), move }, to: 'idle', duration: 0 })
    skeleton.animate(1)
    move.value = 1
    moves.play('move', { time: 0.5 })
    if (isRead) skeleton.snapshot()
    skeleton.animate(1.3)
    // Half a second of a cycle of 1 s, and then 0.3 s of one of 3 s.
    expect(xOf(skeleton)).toBeCloseTo(10 * (0.5 + 0.3 / 3), 5)
  })

  test('refuses a time that is negative or not a number', () => {
    for (const time of [-1, NaN])
      expect(() => fighter().moves.play('attack', { time })).toThrow(code('invalid-value'))
  })
})
