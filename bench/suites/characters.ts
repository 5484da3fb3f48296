import { selectKernel, Stage } from 'react-three-sinew/three'
import { checkAgainstThree } from '../agreement'
import { sinewCast, spawnWithSinew, spawnWithThree, threeCast, type Cast } from '../casts'
import { median, race, type Result } from '../measure'
import { bytesHeld, garbageOf } from '../memory'
import { counted, type Subject } from '../subject'

const SPEED_TARGETS: Record<number, number | undefined> = { 1: 1, 1000: 60 }

function frames(subject: Subject, count: number): Result[] {
  const [ours, theirs] = [sinewCast(subject, count), threeCast(subject, count)]
  const { sinew, three } = race({ sinew: ours.frame, three: theirs.frame })
  ours.dispose()
  const charted = count === 1000
  return [
    {
      name: `${counted(count)}, three`,
      value: three,
      unit: 'ms',
      bar: charted ? 'three.js mixer' : undefined,
    },
    {
      name: `${counted(count)}, Sinew`,
      value: sinew,
      unit: 'ms',
      bar: charted ? 'Sinew characters' : undefined,
    },
    {
      name: `${counted(count)}, speed against three`,
      value: three / sinew,
      unit: 'x',
      target: SPEED_TARGETS[count],
    },
  ]
}

/** Separate characters against three's mixer. */
export function characters(subject: Subject): Result[] {
  checkAgainstThree(subject, (count) => sinewCast(subject, count))
  const results = [1, 100, 1000].flatMap((count) => frames(subject, count))
  const many = sinewCast(subject, 10_000)
  results.push({ name: '10,000 characters, Sinew', value: race({ sinew: many.frame }).sinew, unit: 'ms' })
  many.dispose()
  return results
}

/** The same characters, each with its weights in a ref of its own and a listener, against fixed weights. */
export function live(subject: Subject): Result[] {
  const onEvent = (): void => {}
  const cast = (count: number): Cast =>
    sinewCast(subject, count, (...args) => {
      const character = spawnWithSinew(...args)
      const weight = { current: 0.5 }
      for (const { controller } of character.tracks) controller.set({ weight, onEvent })
      return character
    })
  checkAgainstThree(subject, cast)
  const ours = cast(1000)
  const ms = race({ live: ours.frame, fixed: sinewCast(subject, 1000).frame })
  const name = '1,000 characters with live weights and a listener'
  return [
    { name, value: ms.live, unit: 'ms' },
    {
      name: `${name}, time against fixed weights`,
      value: ms.live / ms.fixed,
      unit: 'x',
      target: 1.15,
      most: true,
    },
    {
      name: 'Garbage a frame, for each of those',
      value: garbageOf(ours.frame) / 1000,
      unit: 'bytes',
      target: 0.5,
      most: true,
    },
  ]
}

/** The TypeScript twin of the kernel against three's mixer. */
export function fallback(subject: Subject): Result[] {
  selectKernel('typescript')
  checkAgainstThree(subject, (count) => sinewCast(subject, count))
  const ours = sinewCast(subject, 1000)
  const { sinew, three } = race({ sinew: ours.frame, three: threeCast(subject, 1000).frame })
  ours.dispose()
  return [
    {
      name: '1,000 characters, TypeScript kernel',
      value: sinew,
      unit: 'ms',
      bar: 'Sinew without WebAssembly',
    },
    {
      name: '1,000 characters, TypeScript kernel, speed against three',
      value: three / sinew,
      unit: 'x',
      target: 15,
    },
  ]
}

/** Times making 1,000 characters, which all stay alive meanwhile. */
function spawnTime(spawn: (index: number) => unknown): number {
  globalThis.gc?.()
  const start = performance.now()
  const made = Array.from({ length: 1000 }, (_, i) => spawn(i))
  return (performance.now() - start) / made.length
}

/** What a character costs to make and to keep. */
export function costs(subject: Subject): Result[] {
  const rounds = Array.from({ length: 5 }, () => {
    const stage = new Stage()
    const sinew = spawnTime((i) => spawnWithSinew(subject, stage, i))
    stage.dispose()
    return [sinew, spawnTime((i) => spawnWithThree(subject, i))]
  })
  const [sinew, three] = [0, 1].map((i) => median(rounds.map((round) => round[i])))

  const empty = bytesHeld()
  const ours = sinewCast(subject, 1000)
  race({ warm: ours.frame })
  const withOurs = bytesHeld()
  const theirs = threeCast(subject, 1000)
  theirs.frame(0)
  const withTheirs = bytesHeld()
  const garbage = garbageOf(ours.frame)
  for (const cast of [ours, theirs]) cast.dispose()
  return [
    { name: 'Spawning, Sinew', value: sinew, unit: 'ms' },
    {
      name: 'Spawning, speed against SkeletonUtils.clone and a mixer',
      value: three / sinew,
      unit: 'x',
      target: 10,
    },
    { name: 'Memory a character, three', value: (withTheirs - withOurs) / 1e6, unit: 'KB' },
    {
      name: 'Memory a character, Sinew',
      value: (withOurs - empty) / 1e6,
      unit: 'KB',
      target: 30,
      most: true,
    },
    {
      name: 'Garbage a frame, for each of 1,000 characters',
      value: garbage / 1000,
      unit: 'bytes',
      target: 0.5,
      most: true,
    },
  ]
}
