import { cells } from '../memory/cells'
import { passQuietly } from '../time/event-cursor'
import { evaluated, LAST_FRAME, WHOLE, type Moment } from '../time/moment'
import {
  CURSOR,
  IS_ON_STAGE,
  keepResult,
  readController,
  recallResult,
  STEERED_BY,
  wrap,
} from '../time/playhead'
import { applySteering } from '../time/steering'
import type { Track } from '../track'
import type { Program } from './program'

// A row: the world time that it stands at, and a count of the tracks in play; then, for each of those, its index
// and the address of its controller's record.
export const TIME = 0
const IN_PLAY = 1
const ROW = 2

// A list of samples: a count, and a number that changes whenever they do; then the samples, from the bottom layer
// up, and within a layer in the order that the kernel takes them.
export const COUNT = 0
export const CHECKSUM = 1
export const SAMPLES = 2
export const TRACK = 0
export const INFLUENCE = 1
export const CLIP_TIME = 2
export const POSITION = 3
export const LAYER_WEIGHT = 4
export const SAMPLE = 5

/** An animator's compiled form. On the stage's clock, a frame reads the controllers' records and leaves `tracks` alone. */
export interface Row {
  readonly tracks: readonly Track[]
  readonly program: Program
  /** The address of its row. */
  readonly row: number
}

export const sizeOfRow = (tracks: number): number => ROW + 2 * tracks
export const sizeOfSamples = (tracks: number): number => SAMPLES + tracks * SAMPLE

/** Leaves out the tracks of states that are out of play, so that they cost a frame nothing. */
export function listTracks({ tracks, row }: Row): void {
  let at = row + ROW
  for (let track = 0; track < tracks.length; track++) {
    if (!tracks[track].controller.isInPlay) continue
    cells[at++] = track
    cells[at++] = tracks[track].controller.at
  }
  cells[row + IN_PLAY] = (at - row - ROW) / 2
}

/** Brings the controllers to a moment on the stage's clock, and in a frame queues the events on the way. */
export function advanceRow(owner: Row, moment: Moment, jumps: number, isFrame: boolean): void {
  const { row, tracks } = owner
  cells[row + TIME] = moment.time
  for (let left = cells[row + IN_PLAY] | 0, link = row + ROW; left > 0; left--, link += 2) {
    const at = cells[link + 1] | 0
    if (cells[at + IS_ON_STAGE] === 1) {
      evaluated.time = moment.time
      evaluated.jumps = jumps
      readController(cells, at, at)
      if (cells[at + STEERED_BY] === 0) evaluated.step = 0
      else applySteering(cells[at + STEERED_BY] | 0)
      wrap(at)
    } else tracks[cells[link] | 0].controller.evaluate(moment)
    keepResult(at)
    const cursor = cells[at + CURSOR] | 0
    if (cursor !== 0 && isFrame && !passQuietly(cells, cursor))
      tracks[cells[link] | 0].controller.cursor!.collect(WHOLE)
  }
}

/** Writes the time and weight of each clip that shows at a moment to the list at `out`. It changes nothing else. */
export function listSamples(owner: Row, moment: Moment, out: number): void {
  const { row, tracks, program } = owner
  // A step that is held may show states that are out of play by now.
  const count = moment.held ? program.length : cells[row + IN_PLAY] | 0
  let end = out + SAMPLES
  let checksum = 0
  for (let i = 0, link = row + ROW; i < count; i++, link += 2) {
    const track = moment.held ? i : cells[link] | 0
    const sampler = program[track]
    if (!sampler) continue
    if (moment === LAST_FRAME) recallResult(cells[link + 1] | 0)
    else tracks[track].controller.evaluate(moment)
    const { influence, clipTime, position } = evaluated
    if (influence === 0) continue
    if (sampler.layer < 0) evaluated.fade = 1
    else tracks[track].layer.evaluate(moment)
    if (evaluated.fade === 0) continue
    cells[end + TRACK] = track
    cells[end + INFLUENCE] = influence
    cells[end + CLIP_TIME] = clipTime
    cells[end + POSITION] = position
    cells[end + LAYER_WEIGHT] = evaluated.fade
    // The factors are irrational, so that changes to two numbers do not cancel.
    const time = !sampler.clip.moves ? 0 : sampler.runsOn ? Math.LN2 * position + clipTime : clipTime
    checksum += sampler.salt * (influence + Math.SQRT2 * time + Math.PI * evaluated.fade)
    for (let at = end; at > out + SAMPLES && precedes(program, at, at - SAMPLE); at -= SAMPLE) swapBack(at)
    end += SAMPLE
  }
  // An easing may have disposed of the owner, and its program with it.
  cells[out + COUNT] = owner.program === program ? (end - out - SAMPLES) / SAMPLE : 0
  cells[out + CHECKSUM] = checksum
}

/** Whether the sample at `a` leads that at `b` in a mix. It never depends on which was added first. */
export function isHeavier(program: Program, a: number, b: number): boolean {
  if (cells[a + INFLUENCE] !== cells[b + INFLUENCE]) return cells[a + INFLUENCE] > cells[b + INFLUENCE]
  const lead = program[cells[a + TRACK] | 0]!.rank - program[cells[b + TRACK] | 0]!.rank
  return lead !== 0 ? lead > 0 : cells[a + CLIP_TIME] > cells[b + CLIP_TIME]
}

function precedes(program: Program, a: number, b: number): boolean {
  const first = program[cells[a + TRACK] | 0]!
  const second = program[cells[b + TRACK] | 0]!
  if (first.layer !== second.layer) return first.layer < second.layer
  return first.blend === 'additive' ? first.rank < second.rank : isHeavier(program, a, b)
}

function swapBack(sample: number): void {
  for (let at = sample; at < sample + SAMPLE; at++) {
    const number = cells[at]
    cells[at] = cells[at - SAMPLE]
    cells[at - SAMPLE] = number
  }
}
