// Each instance of a crowd plays as a character of its own would.
import fc from 'fast-check'
import { BlendSpace, Clip, RootMotion, setLogger, Stage, Transition } from 'react-three-sinew/three'
import { Matrix4, Quaternion, Vector3 } from 'three'
import { afterEach, describe, expect, test } from 'vitest'
import { puppet } from './figures'
import { drawnRoot, expectNear, rootOf, shadedRoot } from './readers'

const model = puppet()
const each = (...numbers) => new Float32Array(numbers)
const code = (code) => expect.objectContaining({ code })

afterEach(() => setLogger())

/** The root advances and turns, and the top swings through these angles. */
function gait(name, duration, metres, turn, angles, markers) {
  const about = (axis, angle) => new Quaternion().setFromAxisAngle(new Vector3(...axis), angle).toArray()
  const times = angles.map((_, i) => (duration * i) / (angles.length - 1))
  const keys = (target, property, times, values) => ({
    target,
    property,
    sequence: { times, values: values.flat() },
  })
  return new Clip({
    name,
    markers: markers.map((share) => ({ name: `${name} marker`, time: share * duration })),
    channels: [
      keys('Root', 'position', [0, duration], [0, 1, 0, 0, 1, metres]),
      keys('Root', 'quaternion', [0, duration], [about([0, 1, 0], 0), about([0, 1, 0], turn)]),
      keys(
        'Top',
        'quaternion',
        times,
        angles.map((angle) => about([0, 0, 1], angle)),
      ),
    ],
  })
}

const clips = {
  walk: gait('walk', 1, 1.2, 0, [-0.4, 0.4, -0.4], [0.25, 0.75]),
  run: gait('run', 0.6, 2, 0.3, [-0.9, 0.9, -0.9], [0.3]),
  // These two pass through half a turn from the others, which a plain mix would flick at.
  stand: gait('stand', 2, 0, 0, [2.2, 3.6, 2.2], []),
  strike: gait('strike', 0.7, 0.5, -0.5, [0, 1.5, 3], [0.5]),
}

/** The same calls on a crowd, with arrays, and on a character, with numbers. */
function direct(performer, { value, speed, offset }, style, listeners) {
  const play = (name, options) =>
    performer.play(clips[name], { name, speed, ...listeners.controller, ...options })
  const points = ['walk', 'run'].map((name, at) => ({ at, controller: play(name, { offset }) }))
  const states = {
    move: new BlendSpace({ points, value, fade: 0.1 }),
    stand: play('stand'),
    strike: play('strike', { loop: false }),
  }
  new RootMotion(performer, { bone: 'Root' })
  return new Transition({ states, to: 'move', onChange: listeners.onChange, ...style })
}

/** The body's skin matrices in the texture that the crowd draws from, without their last row. */
function drawnPalette({ instances: { records, layout }, meshes }, instance) {
  const at = (instance * layout.texels + meshes.find((mesh) => mesh.name === 'Body').submesh.matricesAt) * 4
  return records.value.image.data.slice(at, at + 24)
}

const paletteOf = ({ object }) =>
  object
    .getObjectByName('Body')
    .skeleton.boneTexture.image.data.slice(0, 32)
    .filter((_, i) => i % 4 < 3)

test('instance i equals a lone character in its drawn palette, events and travel, through interrupted transitions', () => {
  const COUNT = 3
  const eighths = (least, most) => fc.integer({ min: least * 8, max: most * 8 }).map((n) => n / 8)
  const own = fc.record({ value: eighths(0, 1), speed: eighths(0.5, 2), offset: eighths(0, 0.5) })
  const style = fc.record({
    duration: fc.constantFrom(0, 0.25, 0.6),
    mode: fc.constantFrom('fade', 'inertial'),
    easing: fc.constantFrom('linear', 'ease-in-out'),
    sync: fc.boolean(),
  })
  const who = fc.nat(COUNT - 1)
  const edit = fc.oneof(
    {
      weight: 3,
      arbitrary: fc.tuple(
        fc.constant('play'),
        fc.option(who, { nil: undefined }),
        fc.constantFrom('move', 'stand', 'strike'),
      ),
    },
    fc.tuple(fc.constant('value'), who, eighths(0, 1)),
    fc.tuple(fc.constant('speed'), who, eighths(0.5, 2)),
  )
  const frame = fc.tuple(fc.constantFrom(0.017, 0.043, 0.11, 0.53), fc.array(edit, { maxLength: 2 }))
  let heard = 0
  const property = fc.property(
    fc.array(own, { minLength: COUNT, maxLength: COUNT }),
    fc.boolean(),
    style,
    fc.array(frame, { minLength: 15, maxLength: 30 }),
    (numbers, hasSpeeds, style, frames) => {
      const stage = new Stage()
      const crowd = stage.spawnCrowd(model, COUNT)
      const column = (key) => Float32Array.from(numbers, (each) => each[key])
      const arrays = {
        value: column('value'),
        offset: column('offset'),
        speed: hasSpeeds ? column('speed') : 1,
      }
      const [together, alone] = [0, 1].map(() => numbers.map(() => []))
      const line = ({ controller, type, time }) => `${controller.name} ${type} ${time.toFixed(5)}`
      const moves = direct(crowd, arrays, style, {
        controller: { onInstanceEvent: (event) => together[event.instance].push(line(event)) },
        onChange: ({ from, to, instance }) => together[instance].push(`${from} to ${to}`),
      })
      const singles = numbers.map(({ offset }, i) => {
        const character = stage.spawn(model)
        const inputs = { offset, value: () => arrays.value[i], speed: hasSpeeds ? () => arrays.speed[i] : 1 }
        const moves = direct(character, inputs, style, {
          controller: { onEvent: (event) => alone[i].push(line(event)) },
          onChange: ({ from, to }) => alone[i].push(`${from} to ${to}`),
        })
        return { character, moves }
      })
      stage.animate(0)
      for (const [step, edits] of frames) {
        for (const [kind, instance, value] of edits) {
          if (kind === 'play') {
            moves.play(value, { instance })
            for (const [i, single] of singles.entries()) if ((instance ?? i) === i) single.moves.play(value)
          } else if (kind === 'value' || hasSpeeds) arrays[kind][instance] = value
        }
        stage.animate(stage.time + step)
        singles.forEach((single, i) => {
          single.character.object.updateMatrix()
          expectNear(drawnPalette(crowd, i), paletteOf(single.character))
          expectNear(crowd.matrices.subarray(i * 16, i * 16 + 16), single.character.object.matrix.elements)
          expect(moves.stateOf(i)).toBe(single.moves.current)
        })
        expect(together).toEqual(alone)
      }
      heard += together.flat().length
      stage.dispose()
    },
  )
  fc.assert(property, { seed: 21, numRuns: 40 })
  expect(heard).toBeGreaterThan(2000)
})

/** In "Slide" the root's x is the time, and in "Rise", which plays once, its y is. */
function setUp(count, mode, options) {
  const stage = new Stage()
  const crowd = stage.spawnCrowd(model, count, { mode })
  const states = { slide: crowd.play('Slide'), rise: crowd.play('Rise', { loop: false }) }
  const changes = []
  const onChange = (change) => changes.push(change)
  const moves = new Transition({ states, to: 'slide', duration: 0.5, onChange, ...options })
  const drawn = (instance) => (mode === 'posed' ? rootOf(crowd, instance) : shadedRoot(crowd, instance))
  return { stage, crowd, states, moves, changes, drawn }
}

describe.each(['posed', 'sampled'])('in a %s crowd', (mode) => {
  test('one instance plays a one-shot and hands back, and the others go on', () => {
    const { stage, moves, changes, drawn } = setUp(3, mode)
    stage.animate(0.25)
    moves.play('rise', { instance: 1 })
    expect([0, 1, 2].map((i) => moves.stateOf(i))).toEqual(['slide', 'rise', 'slide'])
    stage.animate(0.5)
    expectNear([...drawn(0), ...drawn(1)], [0.5, 0, 0, 0.25, 0.125, 0])
    stage.animate(1.25)
    expectNear(drawn(1), [0, 1, 0])
    stage.animate(2.5)
    expectNear(drawn(1), [0.25, 1, 0])
    stage.animate(3)
    expectNear([...drawn(1), ...drawn(2)], [1, 0, 0, 1, 0, 0])
    expect(changes).toEqual([
      { from: 'slide', to: 'rise', instance: 1 },
      { from: 'rise', to: 'slide', instance: 1 },
    ])
  })

  test('a change of all reaches those that went their own way, and is told for each', () => {
    const { stage, moves, changes, drawn } = setUp(2, mode, { duration: 0, next: { rise: false } })
    moves.play('rise', { instance: 0 })
    stage.animate(1)
    moves.play('rise')
    stage.animate(1.5)
    expectNear([...drawn(0), ...drawn(1)], [0, 0.5, 0, 0, 0.5, 0])
    const told = changes.map(({ from, instance }) => `${instance} from ${from}`)
    expect(told.toSorted()).toEqual(['0 from rise', '0 from slide', '1 from slide'])
  })

  test('an instance that leaves and comes back starts with the whole', () => {
    const { stage, crowd, moves, drawn } = setUp(2, mode, { duration: 0 })
    moves.play('rise', { instance: 1 })
    stage.animate(0.5)
    crowd.count = 1
    crowd.count = 3
    stage.animate(1)
    expectNear([...drawn(1), ...drawn(2)], [1, 0, 0, 1, 0, 0])
  })

  test.each([
    ['1D', [0, 1], each(0, 0.25, 1), [0, 1, 0.5]],
    [
      '2D',
      [
        [0, 0],
        [0, 1],
      ],
      each(0, 0, 9, 0.25, 0, 1),
      [0, 3, 0.5],
    ],
  ])('each instance has its own place in a %s blend space', (_, places, value, [, at, moved]) => {
    const stage = new Stage()
    const crowd = stage.spawnCrowd(model, 3, { mode })
    const drawn = (instance) => (mode === 'posed' ? rootOf(crowd, instance) : shadedRoot(crowd, instance))
    const points = [crowd.play('Slide'), crowd.play('Rise', { speed: 2 })].map((controller, i) => ({
      controller,
      at: places[i],
    }))
    new BlendSpace({ points, value })
    // A cycle takes 2, 1.75 and 1, and each clip moves by 2 in one.
    stage.animate(0.35)
    expectNear([0, 1, 2].flatMap(drawn), [0.35, 0, 0, 0.3, 0.1, 0, 0, 0.7, 0])
    value[at] = moved
    crowd.markChanged(1)
    stage.animate(0.65)
    expectNear(drawn(1), [0.4, 0.4, 0])
  })

  test('a one-shot with a start or a speed for each instance holds when it is paused', () => {
    const stage = new Stage()
    const crowd = stage.spawnCrowd(model, 2, { mode })
    const rise = crowd.play('Rise', { loop: false, start: each(0, 4), speed: each(1, 0.5) })
    stage.animate(5)
    rise.paused = true
    stage.animate(7)
    expectNear(
      [0, 1].flatMap((i) => (mode === 'posed' ? rootOf(crowd, i) : shadedRoot(crowd, i))),
      [0, 2, 0, 0, 0.5, 0],
    )
  })
})

test('400 instances that strike give 400 hits, and onEvent still fires once for the whole', () => {
  const stage = new Stage()
  const crowd = stage.spawnCrowd(model, 400)
  const [hits, whole] = [[], []]
  const start = Float32Array.from({ length: 400 }, (_, i) => i / 400)
  crowd.play(clips.strike, {
    loop: false,
    start,
    onInstanceEvent: ({ type, instance }) => type === 'marker' && hits.push(instance),
    onEvent: ({ type }) => whole.push(type),
  })
  for (let frame = 0; frame <= 8; frame++) stage.animate(frame / 4)
  expect(hits).toEqual([...start.keys()])
  expect(whole).toEqual(['start', 'marker', 'end'])
})

test('root motion moves each instance along its own axes, at its own scale, and says which it was', () => {
  const stage = new Stage()
  const crowd = stage.spawnCrowd(model, 2)
  crowd.setMatrixAt(1, new Matrix4().makeRotationY(Math.PI / 2).scale(new Vector3(2, 2, 2)))
  crowd.play(clips.walk, { speed: each(1, 0.5) })
  const deltas = []
  new RootMotion(crowd, { onMove: ({ x, z, instance }) => deltas.push(instance, x, z) })
  stage.animate(2.5)
  expectNear(
    [12, 14, 28, 30].map((at) => crowd.matrices[at]),
    [0, 3, 3, 0],
  )
  expectNear(deltas, [0, 0, 3, 1, 3, 0])
  expect(drawnRoot(crowd, 1)).toBeCloseTo(0)
})

test('what a sampled crowd cannot do is refused by name, as is an instance that is not there', () => {
  const { stage, crowd, moves } = setUp(2, 'sampled')
  expect(() => moves.play('rise', { instance: 0, mode: 'inertial' })).toThrow(/inertial.*"sampled"/)
  expect(() => crowd.play('Slide', { onInstanceEvent() {} })).toThrow(/onInstanceEvent.*"sampled"/)
  expect(() => crowd.addModifier({ apply() {} })).toThrow(code('unsupported'))
  expect(() => new RootMotion(crowd)).toThrow(code('unsupported'))
  for (const instance of [2, -1, 0.5]) expect(() => moves.play('rise', { instance })).toThrow(/no instance/)
  const points = [{ at: 0, controller: crowd.play('Push') }]
  expect(() => new BlendSpace({ points, value: each(1) })).toThrow(/1 for each of the 2 instances/)
  const lone = new Transition({ states: { slide: stage.spawn(model).play('Slide') } })
  expect(() => lone.stateOf(0)).toThrow(/no crowd/)
})

test('clips that fadeTo has left behind cost nothing', () => {
  const stage = new Stage()
  const crowd = stage.spawnCrowd(model, 2)
  crowd.play('Slide')
  for (let i = 0; i < 250; i++) {
    crowd.fadeTo(0, model.clip('Rise').with({ name: `made ${i}` }), { duration: 0.1 })
    stage.animate(stage.time + 0.25)
  }
  crowd.fadeTo(0, 'Slide', { duration: 0.1 })
  stage.animate(stage.time + 0.5)
  expect(crowd.skeleton.tracks.length).toBeLessThan(8)
  expectNear([...rootOf(crowd, 0), ...rootOf(crowd, 1)], [0.5, 0, 0, 1, 0, 0])
})
