import { listTracks, TIME } from '../../core/frame/row'
import { cells } from '../../core/memory/cells'
import { Inertializer } from '../../core/motion/transition/inertializer'
import { TransitionEvaluator } from '../../core/motion/transition/transition-evaluator'
import type { Clock } from '../../core/time/clock'
import { LAST_FRAME, Moment } from '../../core/time/moment'
import { INFLUENCE, keepResult, POSITION } from '../../core/time/playhead'
import type { Character } from '../../three/character/character'

/** A modifier that can put its state aside, and start afresh. The function that it returns brings the state back. */
interface Interruptible {
  setAside(): () => void
}

/** The timelines that run on it follow, and it takes no input of its own until the next frame or read. */
function setTime(clock: Clock, time: number, previous: number): void {
  clock.root.pass++
  clock.sync()
  clock.time = time
  clock.previous = previous
}

/** Readies a character to be posed at any time, and returns what undoes that. */
function interrupt(character: Character, clock: Clock): () => void {
  const { tracks, inertializer, time: lastFrame } = character
  const { time, previous, root } = clock
  const modifiers = character.modifiers.flatMap((step) => (step as Partial<Interruptible>).setAside?.() ?? [])
  const results = tracks.map(({ controller: { at, isInPlay } }) => ({
    numbers: cells.slice(at + POSITION, at + INFLUENCE + 1),
    isInPlay,
  }))
  // A transition keeps only the states of its present step in play, and other times need the others.
  for (const { controller } of tracks) controller.isInPlay = true
  listTracks(character)
  // The other modifiers with state take this for a seek, and its undoing for another.
  root.jumps++

  return () => {
    root.jumps--
    setTime(clock, time, previous)
    for (const restore of modifiers.toReversed()) restore()
    tracks.forEach(({ controller }, i) => {
      controller.isInPlay = results[i].isInPlay
      cells.set(results[i].numbers, controller.at + POSITION)
    })
    if (character.disposed) return
    listTracks(character)
    character.inertializer = inertializer
    cells[character.row + TIME] = lastFrame
    showResults(character)
  }
}

/** The part of a frame that follows from its controllers' results: samples, values, and the steps of modifiers. */
function showResults(character: Character): void {
  character.evaluate(LAST_FRAME)
  character.hasSkipped = true
  character.refresh()
  character.stack?.advance()
}

/**
 * Calls `use` with a function that poses the character at a time of `clock`, as a seek to the first time and frames
 * to the others would. No frame is run, so no input is polled, no event fires and nothing else on the stage moves.
 */
export function visitTimes(
  character: Character,
  clock: Clock,
  use: (visit: (time: number) => void) => void,
): void {
  const controllers = new Set(character.tracks.map(({ controller }) => controller))
  const groups = new Set([...controllers].flatMap(({ group }) => [group, group?.group]))
  const transitions = [...groups].filter((group) => group instanceof TransitionEvaluator)
  const moment = Object.assign(new Moment(), { clock, time: NaN })
  // An inertializer lets go of its skeleton whenever it has nothing to carry.
  const attach = (): void => transitions.forEach((transition) => Inertializer.attach(character, transition))

  const resume = interrupt(character, clock)
  try {
    use((time) => {
      setTime(clock, time, moment.time < time ? moment.time : time)
      moment.time = moment.within = time
      cells[character.row + TIME] = clock.root.time
      for (const controller of controllers) {
        controller.evaluate(moment)
        keepResult(controller.at)
      }
      attach()
      showResults(character)
      attach()
      character.evaluate(moment)
      character.solve(character.workspace.allBones)
    })
  } finally {
    resume()
  }
}
