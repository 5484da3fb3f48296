import { createRef } from 'react'
import { expect, test, vi } from 'vitest'
import {
  AnimationTrack,
  Blink,
  Controller,
  LipSync,
  moodPoses,
  PoseBlend,
  Skeleton,
  Speech,
  Timeline,
} from 'react-three-sinew'
import { morphWeights, renderScene } from 'react-three-sinew/testing'
import { toModel } from 'react-three-sinew/three'
import { ARKIT, faceWith, VISEMES } from '../three/faces'

const model = toModel(faceWith([...VISEMES, ...ARKIT]))
const cues = (first) => [
  { value: first, start: 0.2, end: 0.8 },
  { value: 'PP', start: 0.8, end: 1.4 },
]

async function renderFace(children) {
  const wrap = (content) => <Skeleton model={model}>{content}</Skeleton>
  const scene = await renderScene(wrap(children))
  /** The shapes that are not at rest, some seconds later. */
  function after(seconds) {
    scene.advance(seconds)
    return Object.fromEntries(
      Object.entries(morphWeights(scene.character())).filter(([, weight]) => weight !== 0),
    )
  }
  return { after, show: (content) => scene.rerender(wrap(content)) }
}

test('cues are spoken once from when they are given, and a re-render does not restart them', async () => {
  const { after, show } = await renderFace(<LipSync cues={cues('aa')} />)
  expect(after(0.5)).toEqual({ viseme_aa: 1 })
  await show(<LipSync cues={cues('aa')} />)
  expect(after(0.6)).toEqual({ viseme_PP: 1 })
  expect(after(0.8)).toEqual({})
  await show(<LipSync cues={cues('FF')} />)
  expect(after(0.5)).toEqual({ viseme_FF: 1 })
})

test('the mouth follows anything that has a currentTime', async () => {
  const audio = { currentTime: 0.5 }
  const { after } = await renderFace(<LipSync cues={cues('aa')} audio={audio} />)
  expect(after(5)).toEqual({ viseme_aa: 1 })
  audio.currentTime = 1.1
  expect(after(0.1)).toEqual({ viseme_PP: 1 })
})

test("the mouth follows an audio element's clock through pause and seek", async () => {
  const audio = { current: { currentTime: 0.5, paused: true } }
  const { after } = await renderFace(<LipSync cues={cues('aa')} audio={audio} />)
  expect([after(0.1), after(5)]).toEqual([{ viseme_aa: 1 }, { viseme_aa: 1 }])
  audio.current.currentTime = 1.1
  expect(after(0.1)).toEqual({ viseme_PP: 1 })
  audio.current.currentTime = 0.5
  expect(after(0.1)).toEqual({ viseme_aa: 1 })
})

test('a stream is appended to and cut off while it plays, at the weight of the controller above', async () => {
  const speech = new Speech()
  const { after } = await renderFace(
    <Controller weight={0.5}>
      <LipSync cues={speech} />
    </Controller>,
  )
  expect(after(3)).toEqual({})
  speech.append(cues('aa'), 3)
  expect(after(0.5)).toEqual({ viseme_aa: 0.5 })
  speech.cut()
  expect([after(0), after(0.06), after(0.07)]).toEqual([
    { viseme_aa: 0.5 },
    { viseme_aa: expect.closeTo(0.25) },
    {},
  ])
})

test('speech that is cut off eases shut, although its audio has stopped', async () => {
  const speech = new Speech(cues('aa'))
  const audio = { currentTime: 0.5, paused: true }
  const { after } = await renderFace(<LipSync cues={speech} audio={audio} />)
  expect(after(1)).toEqual({ viseme_aa: 1 })
  speech.cut(audio.currentTime)
  // Smoothstep at three quarters is 27/32.
  expect([after(0.03), after(0.1)]).toEqual([{ viseme_aa: expect.closeTo(27 / 32) }, {}])
})

test('with no cues the mouth eases to rest, and the next are spoken from their start', async () => {
  const { after, show } = await renderFace(<LipSync cues={null} />)
  expect(after(2)).toEqual({})
  await show(<LipSync cues={cues('aa')} />)
  expect(after(0.5)).toEqual({ viseme_aa: 1 })
  await show(<LipSync cues={null} />)
  expect([after(0.06), after(0.07)]).toEqual([{ viseme_aa: expect.closeTo(0.5) }, {}])
})

test.each([
  ['alone', (speech) => <LipSync cues={speech} />],
  [
    'under a controller',
    (speech) => (
      <Controller>
        <LipSync cues={speech} />
      </Controller>
    ),
  ],
])('a piece that comes after a stream has run dry is spoken from then, %s', async (_, tree) => {
  const speech = new Speech()
  const { after } = await renderFace(tree(speech))
  after(5)
  speech.append(cues('aa'))
  expect(after(0.5)).toEqual({ viseme_aa: 1 })
  speech.append(cues('E'), speech.duration)
  expect([after(0.6), after(0.8), after(5)]).toEqual([{ viseme_PP: 1 }, { viseme_E: 1 }, {}])
  speech.append(cues('O'), speech.duration)
  expect(after(0.5)).toEqual({ viseme_O: 1 })
  speech.cut()
  speech.append(cues('U'))
  expect(after(0.5)).toEqual({ viseme_U: 1 })
})

test('under a timeline with a time of its own, late cues keep their times', async () => {
  const speech = new Speech()
  const tree = (time) => (
    <Timeline time={time}>
      <LipSync cues={speech} />
    </Timeline>
  )
  const { after, show } = await renderFace(tree(5))
  after(1)
  speech.append(cues('aa'))
  await show(tree(0.5))
  expect(after(0.01)).toEqual({ viseme_aa: 1 })
})

test('the same cues are said again by restart, or by a new key', async () => {
  const ref = createRef<LipSync>()
  const { after, show } = await renderFace(<LipSync ref={ref} cues={cues('aa')} />)
  after(3)
  ref.current!.restart()
  expect([after(0.5), after(3)]).toEqual([{ viseme_aa: 1 }, {}])
  await show(<LipSync key="again" cues={cues('aa')} />)
  expect(after(0.5)).toEqual({ viseme_aa: 1 })
})

test('a change of options does not start a speech again', async () => {
  const { after, show } = await renderFace(<LipSync cues={cues('aa')} />)
  after(0.6)
  await show(<LipSync cues={cues('aa')} overrideMood />)
  expect(after(0.5)).toEqual({ viseme_PP: 1 })
})

test("with audio, the controller above gives the weight and keeps its own tracks' length", async () => {
  const audio = { currentTime: 0.5 }
  const tree = (weight) => (
    <Controller weight={weight} fade={1}>
      <AnimationTrack property="pose.eyeBlinkLeft" times={[0, 0.25, 0.5]} values={[0, 1, 0]} />
      <LipSync cues={cues('aa')} audio={audio} />
    </Controller>
  )
  const { after, show } = await renderFace(tree(0.5))
  expect(after(0.75)).toEqual({ viseme_aa: 0.5, eyeBlinkLeft: 0.5 })
  await show(tree(0))
  expect([after(0.5).viseme_aa, after(1)]).toEqual([0.25, {}])
})

test('the controller above ends when the speech does', async () => {
  const onEnd = vi.fn()
  const { after } = await renderFace(
    <Controller loop={false} onEnd={onEnd}>
      <LipSync cues={cues('aa')} />
    </Controller>,
  )
  after(1.3)
  expect(onEnd).not.toHaveBeenCalled()
  after(0.2)
  expect(onEnd).toHaveBeenCalledOnce()
})

test('a seed always blinks at the same times, and another seed at others', async () => {
  async function lids(seed) {
    const { after } = await renderFace(<Blink seed={seed} interval={1} />)
    return Array.from({ length: 120 }, () => after(1 / 30).eyeBlinkLeft ?? 0)
  }
  const first = await lids(1)
  expect(Math.max(...first)).toBeGreaterThan(0.9)
  expect(await lids(1)).toEqual(first)
  expect(await lids(2)).not.toEqual(first)
})

test('static, live and keyframed influences add up under speech, and go when their names do', async () => {
  const happy = { current: 0 }
  const poses = moodPoses(model.poseNames)
  const smile = poses.happy.morphs.mouthSmileLeft
  const tree = (weights) => (
    <PoseBlend poses={poses} weights={weights}>
      <AnimationTrack property="pose.happy" times={[0, 2]} values={[0, 1]} />
      <LipSync cues={cues('aa')} />
    </PoseBlend>
  )
  const { after, show } = await renderFace(tree({ happy, eyeBlinkLeft: 0.5 }))
  happy.current = 0.75
  expect(after(0.5)).toEqual({
    viseme_aa: 1,
    eyeBlinkLeft: 0.5,
    mouthSmileLeft: expect.closeTo(smile),
    mouthSmileRight: expect.closeTo(smile),
  })
  await show(tree({}))
  expect(after(0)).toEqual({ viseme_aa: 1, mouthSmileLeft: smile / 4, mouthSmileRight: smile / 4 })
})
