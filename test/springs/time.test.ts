import { Group, Matrix4, Vector3 } from 'three'
import { mannequin } from 'react-three-sinew/mannequin'
import { kernelInfo, RootMotion, SpringBones, Stage, Timeline, Transition } from 'react-three-sinew/three'
import { describe, expect, test } from 'vitest'
import { expectClose, expectRefusal } from '../support/close'
import { chains, model, pendulum, placeOf, shake, swingOf } from './pendulum'

const expectNear = (a: Vector3, b: Vector3, tolerance = 1e-5) =>
  expectClose(a.toArray(), b.toArray(), tolerance)

test('the frame rate changes nothing, even where frames fall between steps', () => {
  const expected = pendulum({}, shake()).playTo(0.875, 8)
  expect(expected.length()).toBeGreaterThan(0.05)
  for (const rate of [24, 144, 240]) expectNear(pendulum({}, shake()).playTo(0.875, rate), expected)
})

test('between two steps the end goes evenly from one to the other', () => {
  const { playTo } = pendulum({ wind: [1, 0, 0] }, shake())
  const places = Array.from({ length: 9 }, (_, i) => playTo(0.55 + i / 480, 480))
  const stride = places[8].distanceTo(places[0])
  expect(stride).toBeGreaterThan(0.005)
  places.forEach((place, i) => expectNear(place, places[0].clone().lerp(places[8], i / 8), stride / 20))
})

test("the program's own steps change nothing, and see the springs as they are at each step", () => {
  const alone = pendulum({}, shake())
  const { hero, playTo } = pendulum({}, shake())
  const seen = []
  hero.addModifier({
    order: 9,
    apply() {},
    step: (pose) => seen.push(pose.getPosition('end', new Vector3(), 'model')),
  })
  const end = playTo(1, 20)
  expect(seen).toHaveLength(60)
  seen.forEach((place, i) => (alone.playTo((i + 1) / 60), expectNear(place, placeOf(alone.hero))))
  expectNear(end, swingOf(alone.hero))
})

test('two sets of springs on one character each swing as they would alone', () => {
  const stage = new Stage()
  const [both, bobble, cord] = [['Bobble', 'LeftCord1'], ['Bobble'], ['LeftCord1']].map((roots) => {
    const hero = stage.spawn(mannequin())
    hero.play('Punch')
    for (const root of roots) new SpringBones(hero, { chains: [root] })
    return hero
  })
  for (let frame = 0; frame <= 7; frame++) stage.animate(frame / 25)
  expectNear(placeOf(both, 'Bobble_End'), placeOf(bobble, 'Bobble_End'))
  expectNear(placeOf(both, 'LeftCord_End'), placeOf(cord, 'LeftCord_End'))
  expect(placeOf(cord, 'Bobble_End').distanceTo(placeOf(both, 'Bobble_End'))).toBeGreaterThan(0.005)
})

describe('its own movement', () => {
  /** Goes along z and turns, in a parent that `prepare` places. */
  function stroll(prepare?, each?) {
    const { hero, playTo } = pendulum()
    const parent = new Group().add(hero.object)
    prepare?.(parent)
    return playTo(1, 60, (time) => {
      hero.object.position.z = time
      hero.object.rotation.y = time
      each?.(hero, time)
    })
  }

  test('at a steady speed a joint trails by the angle at which stiffness balances drag', () => {
    const { hero, playTo } = pendulum({ chains: [{ joints: ['upper', 'end'], stiffness: 2, dragForce: 1 }] })
    for (const rate of [60, 144]) {
      const { y, z } = playTo(
        rate === 60 ? 3 : 3.5 + 1 / 144,
        rate,
        (time) => (hero.object.position.z = time),
      )
      expect(z / (0.4 - y)).toBeCloseTo(-1 / 2, 3)
    }
  })

  test.each([0.001, 1000])('swings it the same at a scale of %d', (scale) =>
    expectNear(
      stroll((parent) => parent.scale.setScalar(scale)),
      stroll(),
    ),
  )

  test('swings it the same far from the origin', () =>
    expectNear(
      stroll((parent) => parent.position.set(1e6, -1e6, 1e6)),
      stroll(),
    ))

  test('growing from nothing flings nothing', () => {
    const { hero, playTo } = pendulum()
    expect(playTo(0.2, 60, (time) => hero.object.scale.setScalar(5 * time)).length()).toBeLessThan(1e-5)
  })

  test.each([
    ['far', (parent) => parent.position.set(50, 3, -20)],
    ['round', (parent) => parent.rotation.set(0, Math.PI, 0)],
  ])('a teleport, %s, leaves the swing as it was', (_, jump) => {
    const after = stroll(undefined, (hero, time) => time > 0.95 && jump(hero.object.parent))
    expect(stroll().length()).toBeGreaterThan(0.1)
    expectNear(after, stroll(), 5e-3)
  })

  test('a place that is not finite is passed over', () => {
    const after = stroll(undefined, (hero, time) => (hero.object.position.x = time === 0.1 ? NaN : 0))
    expectNear(after, stroll(), 1e-3)
  })
})

test('a hidden spell changes nothing', () => {
  const { hero, playTo } = pendulum({}, shake())
  const after = playTo(1.1, 60, (time) => (hero.object.visible = time < 0.2 || time > 1.05))
  expectNear(after, pendulum({}, shake()).playTo(1.1))
})

test.each([
  ['a long frame', (stage) => stage.animate(12.6)],
  ['a frame of half a second', (stage) => [12.1, 12.6].forEach((time) => stage.animate(time))],
  ['a seek', (stage) => stage.seek(12.6)],
  ['going back', (stage) => [13, 12.6].forEach((time) => stage.animate(time))],
])('after %s it is where playing would have brought it', (_, jump) => {
  const { stage, hero, playTo } = pendulum({}, shake())
  playTo(0.3)
  jump(stage)
  expectNear(swingOf(hero), pendulum({}, shake()).playTo(12.6), 1e-4)
})

describe('what is declared', () => {
  const schedule = (mode) => [
    { at: 0, to: 'first' },
    { at: 1, to: 'second', mode, duration: 0.2 },
  ]
  const change = (mode) => (hero, clock) => {
    const [first, second] = [shake(), shake([0.5, -0.5, 0.5])].map((clip) => hero.play(clip, { clock }))
    new Transition({ states: { first, second }, schedule: schedule(mode) })
  }
  const path = { times: [0, 1, 1.2, 3], values: [0, 0, 0, 1, 0, 0, 1, 0, 0.5, 0, 0, 0] }
  const SCENES = {
    'a clip': (hero, clock) => hero.play(shake(), { clock }),
    'a fade': change('fade'),
    'an inertial change': change('inertial'),
    'root motion': (hero, clock) => {
      hero.play(shake([0, 0.2, 0.3, 1.2, 1.5]), { clock })
      new RootMotion(hero, { bone: 'top', clock })
    },
    'root motion through a change': (hero, clock) => {
      const clips = [shake([0, 0.4, 0.8]), shake([0, -0.5, -1])]
      const [first, second] = clips.map((clip) => hero.play(clip, { clock }))
      new Transition({ states: { first, second }, schedule: schedule('fade') })
      new RootMotion(hero, { bone: 'top', clock })
    },
    'keys on its position': (hero, clock) =>
      hero.addTrack({
        property: 'position',
        sequence: path,
        controller: hero.play(shake([0, 0]), { clock }),
      }),
  }

  function swingsAt(declare, times, isTold = true) {
    const stage = new Stage()
    let told = 0
    const clock = isTold ? new Timeline(stage.clock, { time: () => told }) : undefined
    const hero = stage.spawn(model)
    declare(hero, clock)
    new SpringBones(hero, { chains, clock })
    const swings = times.map((time, frame) => {
      told = time
      stage.animate(isTold ? frame / 50 : time)
      return swingOf(hero)
    })
    stage.dispose()
    return swings
  }

  test.each(Object.keys(SCENES))(
    '%s gives one frame in any order, and the one that playing gives',
    (name) => {
      const forwards = Array.from({ length: 49 }, (_, i) => i / 24)
      const shuffled = forwards.map((_, i) => forwards[(i * 19 + 31) % 49])
      const expected = swingsAt(SCENES[name], forwards)
      expect(expected[32].length()).toBeGreaterThan(0.02)
      for (const times of [shuffled, forwards.toReversed(), [forwards[32]], [forwards[27]]])
        swingsAt(SCENES[name], times).forEach((swing, i) =>
          expectNear(swing, expected[forwards.indexOf(times[i])], 1e-6),
        )
      const played = swingsAt(
        SCENES[name],
        Array.from({ length: 241 }, (_, i) => i / 120),
        false,
      )
      expected.forEach((swing, i) => expectNear(swing, played[5 * i], 1e-3))
    },
  )
})

test('a paused timeline holds the swing, and a slow one slows it', () => {
  const stage = new Stage()
  const clock = new Timeline(stage.clock, { speed: 0.5 })
  const hero = stage.spawn(model)
  hero.play(shake(), { clock })
  new SpringBones(hero, { chains, clock })
  for (let frame = 0; frame <= 72; frame++) stage.animate(frame / 60)
  const expected = pendulum({}, shake()).playTo(0.6)
  expectNear(swingOf(hero), expected)
  clock.paused = true
  hero.object.position.x = 0.1
  expect(stage.animate(1.3)).toBe(Infinity)
  expectNear(swingOf(hero), expected)
})

describe('rest', () => {
  const framesToRest = (stage) => {
    let frames = 0
    while (frames < 1000 && stage.animate(stage.time + 1 / 60) === 0) frames++
    return frames
  }

  test('is reported once the swing is over, and no sooner', () => {
    const { stage, hero, springs } = pendulum({ wind: [1, 0, 0] })
    stage.animate(0)
    for (const wind of [1, -1]) {
      springs.wind = [wind, 0, 0]
      expect(framesToRest(stage)).toBeLessThan(150)
      const [upper, lower] = [Math.PI / 4, (3 * Math.PI) / 8]
      expect(swingOf(hero).x).toBeCloseTo(wind * 0.2 * (Math.sin(upper) + Math.sin(lower)), 3)
    }
  })

  test('is reported after ten seconds for a chain that would swing for ever', () => {
    const { stage } = pendulum({
      chains: [{ root: 'upper', dragForce: 0, stiffness: 0 }],
      wind: [0.001, 0, 0],
    })
    stage.animate(0)
    expect(framesToRest(stage) / 60).toBeCloseTo(10, 0)
  })
})

describe('a crowd', () => {
  const endOf = (crowd, i) => new Vector3().setFromMatrixPosition(crowd.boneMatrix(i, 'end', new Matrix4()))

  test('swings each instance as a lone character, by its own clip, movement and weight', () => {
    const [offset, weight] = [Float32Array.of(0, 0.25, 0.5), Float32Array.of(1, 0.5, 0)]
    const stage = new Stage()
    const crowd = stage.spawnCrowd(model, 3)
    crowd.object.rotation.y = 1
    crowd.play(shake(), { offset })
    new SpringBones(crowd, { chains, weight, wind: [0, 0, 0.5] })
    const lone = [0, 1, 2].map((i) => {
      const hero = stage.spawn(model)
      hero.play(shake(), { offset: offset[i] })
      new SpringBones(hero, { chains, weight: weight[i], wind: [0, 0, 0.5] })
      crowd.object.add(hero.object)
      return hero
    })
    for (let time = 0; time < 1; time += 1 / 45) {
      lone.forEach(({ object }, i) => {
        object.position.z = (1 - i) * time
        object.updateMatrix()
        crowd.setMatrixAt(i, object.matrix)
      })
      stage.animate(time)
    }
    lone.forEach((hero, i) => expectNear(endOf(crowd, i), placeOf(hero)))
    expect(lone.map((hero) => swingOf(hero).length() > 0.01)).toEqual([true, true, false])
  })

  test('keeps the swing of those that stay as it grows, and settles those that join', () => {
    const stage = new Stage()
    const crowd = stage.spawnCrowd(model, 1)
    crowd.play(shake())
    new SpringBones(crowd, { chains })
    for (let frame = 0; frame <= 36; frame++) {
      if (frame === 34) crowd.count = 40
      stage.animate(frame / 60)
    }
    const { hero, playTo } = pendulum({}, shake())
    playTo(0.6)
    for (const i of [0, 39]) expectNear(endOf(crowd, i), placeOf(hero))
  })

  test('holds its swing on a paused timeline, and settles when the wind changes there', () => {
    const stage = new Stage()
    const clock = new Timeline(stage.clock)
    const crowd = stage.spawnCrowd(model, 2)
    const springs = new SpringBones(crowd, { chains: [{ joints: ['upper', 'end'] }], clock })
    for (let frame = 0; frame <= 120; frame++) {
      crowd.object.position.z = frame / 60
      stage.animate(frame / 60)
    }
    const trailing = endOf(crowd, 1)
    expect(trailing.z).toBeLessThan(-0.1)
    clock.paused = true
    for (const time of [2.1, 2.2]) stage.animate(time)
    expectNear(endOf(crowd, 1), trailing)
    springs.wind = [1, 0, 0]
    stage.animate(2.3)
    expect(endOf(crowd, 1).x).toBeCloseTo(0.4 * Math.SQRT1_2, 3)
  })

  test('that is sampled refuses springs, and keeps no memory for them', () => {
    const crowd = new Stage().spawnCrowd(mannequin(), 2, { mode: 'sampled' })
    const { bytesInUse } = kernelInfo()
    expectRefusal(() => new SpringBones(crowd), 'unsupported', /"posed"/)
    expect(kernelInfo().bytesInUse).toBe(bytesInUse)
  })
})

test.each(['springs', 'character', 'character, in a step'])(
  'disposing of the %s frees their memory',
  (which) => {
    const stage = new Stage()
    const kept = stage.spawn(model)
    stage.animate(0)
    const hero = stage.spawn(model)
    stage.animate(0)
    const { bytesInUse } = kernelInfo()
    const springs = new SpringBones(hero, { chains })
    stage.animate(0.1)
    expect(kernelInfo().bytesInUse).toBeGreaterThan(bytesInUse)
    if (which === 'springs') springs.dispose()
    else if (which === 'character') hero.dispose()
    else hero.addModifier({ apply: () => hero.dispose() })
    stage.animate(0.2)
    expect(kernelInfo().bytesInUse).toBe(bytesInUse)
    expect(swingOf(kept).length()).toBeLessThan(1e-6)
  },
)
