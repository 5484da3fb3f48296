import { Matrix4 } from 'three'
import { describe, expect, test } from 'vitest'
import { Timeline } from '../../../src/core/time/timeline'
import { Controller } from '../../../src/three'
import { M3gWriter } from './m3g-writer'
import { expectNear, spawn } from './open'

type Settings = Parameters<M3gWriter['controller']>[0]

/** Group 1 rests at x = -1, and its keys take it from 0 to 10 in a second. */
function ramp(settings: Settings = {}, loop = false) {
  const file = new M3gWriter()
  const controller = file.controller({ id: 7, ...settings })
  const tracks = [
    file.track(
      'translation',
      [
        [0, 0, 0, 0],
        [1000, 10, 0, 0],
      ],
      { controller, loop },
    ),
  ]
  file.group({ id: 1, at: [-1, 0, 0], tracks })
  return spawn(file)
}

describe.each([0, 7])('a controller with user id %i, as authored', (id) => {
  test.each<[string, Settings, number, number[], number[]]>([
    ['plain', {}, 1, [0.3, 1.3], [3, 3]],
    ['at half speed', { speed: 0.5 }, 2, [1, 2.5], [5, 2.5]],
    ['backwards', { speed: -2, position: 1000 }, 0.5, [0.1, 0.6], [8, 8]],
    ['late', { position: 200, worldTime: 500 }, 1.3, [0.1, 0.5, 1], [0, 2, 7]],
    [
      'in an interval, which shifts no time',
      { active: [250, 2000] },
      2,
      [0.2, 0.25, 1.5, 2.1],
      [-1, 2.5, 10, -1],
    ],
    ['until further notice', { active: [500, 2 ** 31 - 1], worldTime: 500 }, 1.5, [0.4, 1], [-1, 5]],
  ])('%s', async (_, settings, duration, times, expected) => {
    const { character, clip, xAt } = await ramp({ ...settings, id })
    character.play(clip)
    expect(clip.duration).toBeCloseTo(duration)
    expectNear(
      times.map((time) => xAt(time)),
      expected,
    )
  })

  test('follows the start, speed and seeking of the clip', async () => {
    const { character, clip, xAt } = await ramp({ id, speed: 0.5 })
    const player = character.play(clip, { start: 100, speed: 2 })
    expect(xAt(100.4)).toBeCloseTo(4)
    player.time = 1.8
    expect(xAt(100.4)).toBeCloseTo(9)
  })

  test('hands over at the end of its interval, and the last one holds when the clip ends', async () => {
    const file = new M3gWriter()
    const during = (x: number, active: number[]) =>
      file.track('translation', [[9, x, 0, 0]], { controller: file.controller({ id: id && x, active }) })
    file.group({ id: 1, tracks: [during(3, [0, 500]), during(4, [500, 1000])] })
    const { character, clip, xAt, stage } = await spawn(file)
    character.play(clip, { loop: false })
    expect(stage.animate(0.2)).toBeCloseTo(0.3)
    expectNear(
      [0.499, 0.5, 5].map((time) => xAt(time)),
      [3, 4, 4],
    )
    expect(stage.animate(5)).toBe(Infinity)
  })
})

describe('a controller that the program has found', () => {
  test('is a core controller with the settings of the file, and tells where it is', async () => {
    const { character, clip, stage, xAt } = await ramp({ speed: 0.5, weight: 0.5 })
    const found = character.find<Controller>(7)
    expect(found).toBeInstanceOf(Controller)
    expect(character.find(7)).toBe(found)
    character.play(clip, { start: 10 })
    stage.animate(13)
    expect([found.speed, found.weight, found.time, found.positionAt(13.5)]).toEqual([0.5, 0.5, 0.5, 0.75])
    found.weight = 2
    expectNear([xAt(13), xAt(15)], [10, 10])
  })

  test.each([0, 3.3, 50])('restarts in world time when the clip began at %f', async (start) => {
    const { character, clip, xAt } = await ramp({}, true)
    character.play(clip, { start, speed: 3 })
    xAt(60)
    const found = character.find<Controller>(7)
    found.setActiveInterval(61, 62)
    found.setPosition(0, 61)
    expectNear(
      [60.9, 61, 61.25, 61.75, 62, 61.5].map((time) => xAt(time)),
      [-1, 0, 2.5, 7.5, -1, 5],
    )
  })

  test('changes speed without a jump', async () => {
    const { character, clip, xAt } = await ramp()
    character.play(clip, { start: 20 })
    expect(xAt(23.4)).toBeCloseTo(4)
    character.find<Controller>(7).speed = -0.5
    expectNear([xAt(23.4), xAt(23.8)], [4, 2])
  })

  test("keeps M3G's unclamped positions", async () => {
    const found = (await ramp({ speed: 0.5 })).character.find<Controller>(7)
    found.setPosition(100, 3000)
    found.setSpeed(-2, 5000)
    expect([found.positionAt(5000), found.positionAt(5200)]).toEqual([1100, 700])
  })

  test('moves, and keeps the stage awake, after the clip has ended', async () => {
    const { character, clip, stage, xAt } = await ramp()
    character.play(clip, { loop: false })
    expect([xAt(5), stage.animate(5)]).toEqual([10, Infinity])
    character.find<Controller>(7).setPosition(0, 6)
    expect(stage.animate(5.25)).toBeCloseTo(0.75)
    expect(stage.animate(6.1)).toBe(0)
    expectNear([xAt(6.2), xAt(6.7)], [2, 7])
    expect(stage.animate(7.5)).toBe(Infinity)
  })

  test('pauses, and stops', async () => {
    const { character, clip, xAt } = await ramp()
    character.play(clip)
    xAt(0.3)
    character.find<Controller>(7).paused = true
    expect(xAt(0.8)).toBeCloseTo(3)
    character.find<Controller>(7).stop()
    expect(xAt(0.8)).toBe(-1)
  })

  test("takes its world time from the clip's timeline", async () => {
    const { character, clip, stage, xAt } = await ramp()
    character.play(clip, { clock: new Timeline(stage.clock, { speed: 0.1 }) })
    xAt(4)
    character.find<Controller>(7).setPosition(0)
    expect(xAt(6)).toBeCloseTo(2)
  })

  test('belongs to one character', async () => {
    const { model, character, clip, stage, xAt } = await ramp()
    const other = stage.spawn(model)
    for (const each of [character, other]) each.play(clip)
    character.find<Controller>(7).setPosition(0.9, 0.2)
    expectNear([xAt(0.2), other.boneMatrix('group_1', new Matrix4()).elements[12]], [9, 2])
  })
})

test("a node's tracks give the file's own keys, whatever their controller does", async () => {
  const { character } = await ramp({ speed: 4 })
  expect(character.tracksOf('group_1')).toMatchObject([
    { property: 'position', sequence: { duration: 1, options: { times: Float64Array.of(0, 1) } } },
  ])
})
