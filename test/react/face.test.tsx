import { expect, test } from 'vitest'
import {
  AnimationTrack,
  Blink,
  Controller,
  LipSync,
  moodPoses,
  PoseBlend,
  Skeleton,
  Speech,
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
  expect(after(0)).toEqual({})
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
