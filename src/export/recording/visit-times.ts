import { SinewError } from '../../core/errors'
import { listTracks } from '../../core/frame/row'
import { Inertializer } from '../../core/motion/transition/inertializer'
import { TransitionEvaluator } from '../../core/motion/transition/transition-evaluator'
import type { Clock } from '../../core/time/clock'
import { LAST_FRAME, Moment } from '../../core/time/moment'
import type { Character } from '../../three/character/character'

/** The timelines that run on it follow, and it takes no input of its own until the next frame or read. */
function setTime(clock: Clock, time: number, previous = time): void {
  clock.root.pass++
  clock.sync()
  clock.time = time
  clock.previous = previous
}

/**
 * Calls `use` with a function that poses the character at a time of `clock`, as a seek to the first time and frames
 * to the others would. No frame is run, so no event fires and nothing else on the stage moves.
 */
export function visitTimes(
  character: Character,
  clock: Clock,
  use: (visit: (time: number) => Moment) => void,
): void {
  if (character.isUpdating || character.stack?.solve.isOpen) {
    const way = 'Call it from an event handler, an effect or useFrame'
    throw new SinewError('unsupported', `record was called while the character was being posed. ${way}.`)
  }
  const { root } = clock
  const controllers = character.tracks.map(({ controller }) => controller)
  const groups = new Set(controllers.flatMap(({ group }) => [group, group?.group]))
  const transitions = [...groups].filter((group) => group instanceof TransitionEvaluator)
  const benched = controllers.filter(({ isInPlay }) => !isInPlay)
  const { inertializer } = character
  const setInPlay = (isInPlay: boolean): void => {
    for (const controller of benched) controller.isInPlay = isInPlay
    listTracks(character)
  }
  const moment = Object.assign(new Moment(), { clock })
  clock.sync()
  const { time: now, previous } = clock

  // A transition keeps only the states of its present step in play, and other times need the others.
  setInPlay(true)
  // Modifiers with state take this for a seek, and its undoing for another.
  root.jumps++
  try {
    use((time) => {
      setTime(clock, (moment.time = moment.within = time))
      for (const transition of transitions) Inertializer.attach(character, transition)
      character.stack?.advance()
      for (const transition of transitions) Inertializer.attach(character, transition)
      character.evaluate(moment)
      character.solve(character.workspace.allBones)
      return moment
    })
  } finally {
    root.jumps--
    setTime(clock, now, previous)
    if (!character.disposed) {
      setInPlay(false)
      character.inertializer = inertializer
      character.evaluate(LAST_FRAME)
      character.edit()
      character.refresh()
      character.stack?.advance()
    }
  }
}
