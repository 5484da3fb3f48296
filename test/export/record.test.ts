import { mannequin } from 'react-three-sinew/mannequin'
import { record, Recorder } from 'react-three-sinew/export'
import {
  blinkClip,
  BlendSpace,
  Layer,
  LookAt,
  ManualBone,
  Reach,
  Stage,
  Timeline,
  toModel,
  Transition,
  type Character,
  type Clip,
} from 'react-three-sinew/three'
import { Group, Vector3 } from 'three'
import { describe, expect, test, vi } from 'vitest'
import { expectClose, expectRefusal, gap, turn } from '../support/close'
import { clipOf, firstVertex, groupOf, keyed, named, spawn, triangle } from '../three/scenes'
import { collectWarnings } from './read-back'

const warnings = collectWarnings()
const model = mannequin()
const WALK = model.clip('Walk').duration

/** Every bone's matrix and every morph weight. */
const poseOf = (character: Character) => [
  ...model.boneNames.flatMap((bone) => character.boneMatrix(bone, Array(16))),
  ...character.part('Face').morphTargetInfluences,
]

function stageOf(build: (hero: Character, stage: Stage) => unknown) {
  const stage = new Stage()
  const hero = stage.spawn(model)
  build(hero, stage)
  return { stage, hero }
}

/** Expects the clip to show, frame by frame, what a character that is built this way does from `start` on. */
function expectReplay(clip: Clip, build: Parameters<typeof stageOf>[0], start = 0) {
  const live = stageOf(build)
  const replay = stageOf((hero) => hero.play(clip, { loop: false, start }))
  let [worst, travel] = [0, 0]
  const first = poseOf(live.hero)
  for (let frame = 0; frame < clip.duration * 60 - 0.01; frame++) {
    for (const { stage } of [live, replay]) stage.animate(start + frame / 60)
    worst = Math.max(worst, gap(poseOf(live.hero), poseOf(replay.hero)))
    travel = Math.max(travel, gap(poseOf(live.hero), first))
  }
  expect(travel).toBeGreaterThan(0.1)
  expect(worst).toBeLessThan(1e-3)
}

/** The head lags behind where the clip puts it. */
function addLag(hero: Character) {
  const [place, goal] = [new Vector3(), new Vector3()]
  hero.addModifier({
    reset: (pose) => void pose.getPosition('head', place, 'model'),
    step: (pose, delta) => void place.lerp(pose.getPosition('head', goal, 'model'), 5 * delta),
    apply: (pose) => pose.setPosition('head', place, 'model'),
  })
}

describe('record', () => {
  test('with no options, gives a lap of the clips with the rules, layers and poses on top', () => {
    const build = (hero) => {
      hero.play('Walk')
      hero.play(blinkClip(model.poseNames, { interval: 2 }))
      hero.play('Walk', { speed: 2, layer: new Layer({ mask: { from: 'LeftShoulder' }, weight: 0.5 }) })
      hero.blendPoses({ smile: 0.7 })
      new LookAt(hero, { target: new Vector3(2, 2, 1) })
      new Reach(hero, { bone: 'rightHand', target: new Vector3(-0.2, 1.3, 0.3) })
      new ManualBone(hero, { name: 'Spine1', rotation: [0.2, 0, 0] })
    }
    const clip = record(stageOf(build).hero)
    expect([clip.name, clip.rig]).toEqual(['recording', model.rig])
    expect(clip.duration).toBeCloseTo(WALK, 9)
    expectReplay(clip, build)
    expect(warnings).toEqual([])
  })

  test('takes a loop from the start of its present lap, at its speed', () => {
    const build = (hero) => hero.play('Walk', { speed: -0.5, offset: 0.2 })
    const { stage, hero } = stageOf(build)
    stage.animate(4.7 * WALK)
    const clip = record(hero)
    expect(clip.duration).toBeCloseTo(2 * WALK, 9)
    expectReplay(clip, build, 4 * WALK)
  })

  test('takes all of the clips that play once, though they have ended', () => {
    const build = (hero) => {
      hero.play('Jump', { loop: false, start: 1, active: [1, 3] })
      hero.play('Wave', { loop: false, active: [3, Infinity] })
    }
    const { stage, hero } = stageOf(build)
    stage.animate(20)
    const clip = record(hero)
    expect(clip.duration).toBeCloseTo(2 + model.clip('Wave').duration, 9)
    expectReplay(clip, build, 1)
  })

  test('ends a loop that travels where it has got to, and not back at its start', () => {
    const { character } = spawn(groupOf('root', triangle('tip')))
    character.play(clipOf(keyed('tip', 'position', [0, 0, 0, 3, 0, 0], [0, 1.01])))
    const [{ sequence }] = record(character).channels
    expectClose(sequence.options.times, [0, 1.01])
    expectClose(sequence.options.values, [0, 0, 0, 3, 0, 0])
  })

  test.each(['fade', 'inertial'])(
    'follows a transition through its schedule and its hand-backs, in mode %s',
    (mode) => {
      const build = (hero) => {
        const points = ['Walk', 'Run'].map((name, at) => ({ at, controller: hero.play(name) }))
        const move = new BlendSpace({ points, value: 0.4 })
        const states = { idle: hero.play('Idle'), move, jump: hero.play('Jump', { loop: false }) }
        const schedule = ['idle', 'move', 'jump'].map((to, i) => ({ to, at: i * 0.6 }))
        new Transition({ states, schedule, duration: 0.25, mode })
      }
      const { stage, hero } = stageOf(build)
      for (const time of [0, 0.9, 1, 1.05]) stage.animate(time)
      expectReplay(record(hero, { start: 0, duration: 3.2 }), build)
    },
  )

  test('runs modifiers that have state as frames would, at any rate', () => {
    const build = (hero) => [hero.play('Jump'), addLag(hero)]
    const { hero } = stageOf(build)
    expectReplay(record(hero), build)
    expectReplay(record(hero, { rate: 120 }), build)
  })

  test('sweeps a timeline that takes its time from an input, and leaves it where it was', () => {
    const timelines: Timeline[] = []
    const { stage, hero } = stageOf((hero, stage) => {
      timelines.push(new Timeline(stage.clock, { time: { current: 0.3 } }))
      hero.play('Jump', { clock: timelines[0], loop: false })
    })
    stage.animate(7)
    const before = poseOf(hero)
    expectReplay(record(hero), (hero) => hero.play('Jump', { loop: false }))
    expect([timelines[0].time, poseOf(hero)]).toEqual([0.3, before])
  })

  test('fires no event, and leaves the character and the stage to go on as if nothing had happened', () => {
    const run = (interrupt: (hero: Character) => unknown) => {
      const log: unknown[] = []
      const { stage, hero } = stageOf(() => {})
      const marked = model.clip('Walk').with({ markers: [{ name: 'step', time: 0.5 }] })
      const walk = hero.play(marked, { onEvent: ({ type }) => log.push(type) })
      const jump = hero.play('Jump', { loop: false, onEnd: () => log.push('end') })
      const onChange = ({ to }) => log.push(to)
      const moves = new Transition({ states: { walk, jump }, to: 'walk', mode: 'inertial', onChange })
      const other = stage.spawn(model)
      other.addTrack({ clip: marked, controller: walk })
      for (let frame = 0; frame < 40; frame++) {
        stage.animate(frame / 10)
        if (frame === 12) moves.play('jump')
        interrupt(hero)
        log.push(stage.time, walk.time, walk.influence, poseOf(hero), poseOf(other))
      }
      return log
    }
    const undisturbed = run(() => {})
    expect(undisturbed).toEqual(expect.arrayContaining(['marker', 'end', 'jump', 'walk']))
    expect(run((hero) => record(hero, { start: -1, duration: 6, rate: 3 }))).toEqual(undisturbed)
  })

  test('has colours, alpha and visibility, each counted once, and puts them back', () => {
    const scene = groupOf('root', groupOf('arm', triangle('flag', { wide: [2, 0, 0] })))
    const { stage, character, part } = spawn(scene)
    character.play(
      clipOf(
        keyed('flag', 'material.color', [1, 0, 0, 0, 0, 1], [0, 1]),
        keyed('flag', 'material.opacity', [1, 0.6], [0, 1]),
        keyed('arm', 'alpha', [1, 0], [0, 1]),
        keyed('root', 'visible', [1, 0], [0, 0.75]),
        keyed('flag', 'morph.wide', [0, 1], [0, 1]),
      ),
    )
    stage.animate(0.25)
    const clip = record(character)
    const looks = ({ material, visible }) => [...material.color, material.opacity, Number(visible)]
    expectClose(looks(part('flag')), [0.75, 0, 0.25, 0.9 * 0.75, 1])

    const replay = spawn(scene)
    replay.character.play(clip)
    replay.stage.animate(0.5)
    expectClose(looks(replay.part('flag')), [0.5, 0, 0.5, 0.8 * 0.5, 1])
    expectClose(firstVertex(replay.character), [1, 0, 0])
    replay.stage.animate(0.76)
    expect(replay.part('flag').visible).toBe(false)
  })

  test('does not count a pivot twice', () => {
    const door = Object.assign(triangle('door'), { pivot: new Vector3(1, 0, 0) })
    const { character } = spawn(groupOf('root', door))
    const swing = character.play(clipOf(keyed('door', 'quaternion', turn('z', 90))))
    const clip = record(character)
    swing.stop()
    character.play(clip)
    expectClose(firstVertex(character), [1, -1, 0])
  })

  test('gives a still where nothing plays, and names what it leaves out', () => {
    const { hero } = stageOf((hero) => hero.blendPoses({ smile: 1 }))
    hero.addTrack({ property: 'position', sequence: { times: [0], values: [1, 2, 3] } })
    const { duration, channels } = record(hero, { name: 'Smile' })
    expect([duration, channels.map(({ property }) => property)]).toEqual([0, ['morphWeights.smile']])
    expect(warnings).toEqual([expect.stringMatching(/"Smile" leaves out .*: position/)])
  })

  test('refuses what is not a character, and numbers that make no sense', () => {
    const { stage, hero } = stageOf((hero) => hero.play('Walk'))
    for (const other of [null, model, stage.spawnCrowd(model, 1)])
      expectRefusal(() => record(other), 'invalid-value', /stage.spawn/)
    expectRefusal(() => record(hero, { duration: -1 }), 'invalid-value', /duration is -1/)
    expectRefusal(() => record(hero, { rate: 0 }), 'invalid-value', /rate is 0/)
    expectRefusal(() => record(hero, { start: NaN }), 'invalid-value', /start is NaN/)
    expectRefusal(() => record(hero, { clock: new Stage().clock }), 'invalid-value', /stage/)
    expectRefusal(() => record(hero, { duration: 1e9 }), 'limit-exceeded')
    const remove = hero.addModifier({ apply: () => void record(hero) })
    expectRefusal(() => poseOf(hero), 'unsupported', /being posed/)
    remove()
    hero.dispose()
    expectRefusal(() => record(hero), 'disposed')
  })

  test("leaves the stage's time as it was if a modifier throws", () => {
    const { stage, hero } = stageOf((hero) => hero.play('Walk'))
    stage.animate(0.1)
    const before = poseOf(hero)
    hero.addModifier({ apply: ({ time }) => expect(time).toBeLessThan(0.5) })
    expect(() => record(hero)).toThrow(/less than 0.5/)
    expect([stage.time, poseOf(hero)]).toEqual([0.1, before])
  })
})

describe('a Recorder', () => {
  const slider = toModel(groupOf('root', named(new Group(), 'knob'), triangle('lamp')))

  /** A knob whose x is live input. */
  function live() {
    const stage = new Stage()
    const character = stage.spawn(slider)
    const place = new Vector3()
    character.addModifier({ apply: (pose) => pose.setPosition('knob', place) })
    const frame = (time: number, x: number) => [place.setX(x), stage.animate(time)]
    return { stage, character, frame }
  }
  const xAt = (clip: Clip, time: number) => clip.channels[0].sequence.sample(time)[0]

  test('takes live input frame by frame, seen or not, from its first frame', () => {
    const { character, frame } = live()
    const recorder = new Recorder(character, { name: 'Take 1' })
    for (let i = 0; i <= 60; i++) {
      character.object.visible = i < 30
      frame(5 + i / 60, Math.sin(i / 5))
    }
    expect(recorder.duration).toBeCloseTo(1, 9)
    const clip = recorder.stop()
    frame(7, 100)
    expect([clip.name, recorder.stop(), recorder.duration]).toEqual(['Take 1', clip, clip.duration])
    for (let i = 0; i <= 60; i++) expect(xAt(clip, i / 60)).toBeCloseTo(Math.sin(i / 5), 3)
  })

  test('keeps to its rate, and ends on the last frame', () => {
    const { character, frame } = live()
    const recorder = new Recorder(character, { rate: 30 })
    for (let i = 0; i <= 145; i++) frame(i / 144, i * i)
    const clip = recorder.stop()
    expect(clip.channels[0].sequence.options.times).toHaveLength(32)
    expect(xAt(clip, 145 / 144)).toBeCloseTo(145 ** 2)
  })

  test('goes on after a step back in time, and outlasts its character', () => {
    const { character, frame } = live()
    const recorder = new Recorder(character)
    for (const [time, x] of [
      [0, 0],
      [1, 1],
      [0.25, 1],
      [0.75, 4],
    ])
      frame(time, x)
    character.dispose()
    const clip = recorder.stop()
    expect([clip.duration, xAt(clip, 1), xAt(clip, 1.5)]).toEqual([1.5, 1, 4])
  })

  test('takes in tracks that begin part of the way through, after reads from listeners', () => {
    const { stage, character } = live()
    const onEvent = vi.fn(() => character.vertexPositions())
    const recorder = new Recorder(character)
    for (const time of [0, 1]) stage.animate(time)
    character.play(clipOf(keyed('lamp', 'material.color', [1, 1, 1, 1, 0, 0], [0, 1])), {
      loop: false,
      onEvent,
    })
    for (const time of [1.5, 2, 3]) character.animate(time)
    const [{ property, sequence }] = recorder.stop().channels
    expect([property, onEvent.mock.calls.length > 0]).toEqual(['material.color', true])
    expect([0.5, 1.5, 3].map((time) => sequence.sample(time)[1])).toEqual([1, 0.5, 0])
  })

  test('keeps a demand canvas awake until it stops', () => {
    const stage = new Stage()
    const recorder = new Recorder(stage.spawn(slider))
    expect(stage.animate(0)).toBe(0)
    recorder.stop()
    expect(stage.animate(1)).toBe(Infinity)
  })
})
