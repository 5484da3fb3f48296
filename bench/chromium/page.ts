// Runs in Chromium. See suites/chromium.ts.
import { Batch } from 'react-three-sinew/three'
import type { SkinnedMesh } from 'three'
import { sinewCast, threeCast, threeLiveCast, type Cast } from '../casts'
import { crowdCast } from '../crowd-cast'
import { gameCast, threeGameCast } from '../game-cast'
import { jsxCast } from '../jsx-cast'
import type { Result } from '../measure'
import { loadSubject, type Subject } from '../subject'
import { checkPictures, measureFrames, type Frame, type Rival } from './frames'
import { createGpuRenderer, measureOnGpu, stillCast } from './gpu-frames'

async function fetchSubject(): Promise<Subject> {
  if (!crossOriginIsolated) throw new Error('The page is not isolated, so its clock is too coarse.')
  const subject = await loadSubject(new Uint8Array(await (await fetch('/subject.glb')).arrayBuffer()))
  // Clones take this along. Without it three would skin every vertex of each clone once, to find its own.
  subject.scene.updateMatrixWorld()
  for (const mesh of subject.scene.getObjectsByProperty('isSkinnedMesh', true) as SkinnedMesh[])
    mesh.computeBoundingSphere()
  return subject
}

const timeOf = ({ label, ms }: Frame): Result => ({ name: `${label}: CPU time`, value: ms, unit: 'ms' })
const callsOf = ({ label, calls }: Frame): Result => ({
  name: `${label}: draw calls`,
  value: calls,
  unit: '',
})
const uploadOf = ({ label, bytes }: Frame): Result => ({
  name: `${label}: uploaded`,
  value: bytes / 1000,
  unit: 'KB',
})
const speedOf = ({ label, ms }: Frame, other: Frame, against = 'three'): Result => ({
  name: `${label}: speed against ${against}`,
  value: other.ms / ms,
  unit: 'x',
})

export async function chromium(): Promise<Result[]> {
  const rivals: Rival[] = [
    { name: 'three.js mixer', make: threeCast, counts: [1000] },
    { name: 'Sinew characters', make: sinewCast, counts: [1000] },
    { name: 'Sinew crowd', make: (...args) => crowdCast(...args, 'posed'), counts: [1000, 10_000] },
    {
      name: 'Sinew sampled crowd',
      make: (...args) => crowdCast(...args, 'sampled'),
      counts: [1000, 100_000],
    },
  ]
  const subject = await fetchSubject()
  await checkPictures(subject, rivals.slice(0, -1))
  // A sampled crowd mixes its clips' matrices rather than their joints, so it is exact only while they agree.
  const [walk] = subject.clips
  await checkPictures({ ...subject, clips: [walk, walk.clone()] }, rivals)
  const frames = await measureFrames(subject, rivals)
  return frames.flatMap((frame, i) => [
    { ...timeOf(frame), bar: frame.count === 1000 ? frame.name : undefined },
    ...(i > 0 && frame.count === 1000 ? [speedOf(frame, frames[0])] : []),
    callsOf(frame),
    uploadOf(frame),
  ])
}

/** `<Skeleton>` elements with live weights, with and without a `<Batch>`. */
export async function batch(): Promise<Result[]> {
  const counts = [20, 200, 1000]
  const rivals: Rival[] = [
    { name: 'Live weights, three', make: threeLiveCast, counts: [1000] },
    { name: 'Live weights, no batch', make: (...args) => jsxCast(...args, { isLive: true }), counts },
    {
      name: 'Live weights, batch',
      make: (...args) => jsxCast(...args, { isLive: true, isBatched: true }),
      counts,
    },
  ]
  const subject = await fetchSubject()
  await checkPictures(subject, rivals)
  const [three, ...ours] = await measureFrames(subject, rivals)
  const [apart, together] = [ours.slice(0, 3), ours.slice(3)]
  return [
    timeOf(three),
    timeOf(apart[2]),
    { ...timeOf(together[2]), bar: 'Sinew characters in a batch' },
    { ...speedOf(together[2], three), target: 25 },
    { ...callsOf(together[2]), target: 4, most: true },
    uploadOf(together[2]),
    ...together.map((frame, i) => ({ ...speedOf(frame, apart[i], 'no batch'), target: 1 })),
  ]
}

function inBatch(cast: Cast): Cast {
  cast.scene.add(new Batch().add(...cast.scene.children))
  return cast
}

export async function gameBatch(): Promise<Result[]> {
  const counts = [1000]
  const rivals: Rival[] = [
    { name: 'Game cast, three', make: threeGameCast, counts },
    { name: 'Game cast, no batch', make: gameCast, counts },
    { name: 'Game cast, batch', make: (...args) => inBatch(gameCast(...args)), counts },
  ]
  const subject = await fetchSubject()
  // The `game` suite holds it against three, whose uneven blends differ by more than a picture's check allows.
  await checkPictures(subject, rivals.slice(1))
  const [three, apart, together] = await measureFrames(subject, rivals)
  return [
    ...[three, apart, together].map(timeOf),
    { ...speedOf(together, three), target: 15 },
    { ...callsOf(together), target: 4, most: true },
  ]
}

/** Whole frames, drawn in full on a real GPU. */
export async function gpu(): Promise<Result[]> {
  const renderer = createGpuRenderer()
  const counts = [100, 1000]
  const live: Rival[] = [
    { name: 'Live weights, three', make: threeLiveCast, counts },
    { name: 'Live weights, no batch', make: (...args) => jsxCast(...args, { isLive: true }), counts },
    {
      name: 'Live weights, batch',
      make: (...args) => jsxCast(...args, { isLive: true, isBatched: true }),
      counts,
    },
  ]
  const game: Rival[] = [
    { name: 'Game cast, three', make: threeGameCast, counts: [1000] },
    { name: 'Game cast, batch', make: (...args) => inBatch(gameCast(...args)), counts: [1000] },
  ]
  const crowds: Rival[] = [
    { name: 'Crowd', make: (...args) => crowdCast(...args, 'posed'), counts: [1000, 10_000] },
    { name: 'Sampled crowd', make: (...args) => crowdCast(...args, 'sampled'), counts: [1000, 10_000] },
  ]
  const still: Rival = { name: 'Instances with no skin', make: stillCast, counts: [1000] }
  const subject = await fetchSubject()
  const [walk] = subject.clips
  await checkPictures(subject, live)
  await checkPictures(subject, [{ name: 'Game cast, no batch', make: gameCast, counts }, game[1]])
  await checkPictures({ ...subject, clips: [walk, walk.clone()] }, [
    { name: 'three.js mixer', make: threeCast, counts },
    ...crowds,
  ])
  return measureOnGpu(renderer, subject, [...live, ...game, ...crowds, still])
}
