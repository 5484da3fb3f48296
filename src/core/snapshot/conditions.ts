import type { BlendRecord, Place, TransitionRecord, WeightRecord } from './format'
import { compact, rounded } from './records'

/** The poses from which an offset is measured lie within this time of its change. */
const AROUND = 1 / 120

function weightAt({ weight = 1, fading, fade = 0 }: WeightRecord, ago: number): number {
  if (!fading) return weight
  const progress = Math.min(Math.max((fading.ago - ago) / (fading.duration ?? fade), 0), 1)
  return fading.from + (weight - fading.from) * progress
}

/** A controller's or layer's record of the past, with the present's weight if that says the same of the time `ago`. */
export function trimWeight(past: WeightRecord, present: WeightRecord, ago: number): WeightRecord {
  const agree = (time: number): boolean => Math.abs(weightAt(past, time) - weightAt(present, time)) < 1e-7
  const isSame = [ago - AROUND, ago - AROUND / 2, ago, ago + AROUND / 2, ago + AROUND].every(agree)
  return isSame ? compact({ ...past, weight: present.weight, fading: present.fading }) : past
}

const roundPlace = (place: Place): Place =>
  typeof place === 'number' ? rounded(place, 7) : [rounded(place[0], 7), rounded(place[1], 7)]

/** A blend space's record of the past, in which only the place that it had got to counts, and not where it was going. */
export function trimBlend(past: BlendRecord, present: BlendRecord): BlendRecord {
  const at = String(past.at) === String(present.at) ? present.at : roundPlace(past.at!)
  return compact({ ...past, value: present.value, fading: present.fading, at })
}

/** A transition's record of the past, in which the changes that came after the time `ago` do not count. */
export function trimTransition(
  past: TransitionRecord,
  present: TransitionRecord,
  ago: number,
): TransitionRecord {
  const isLater = ({ ago: own = Infinity }): boolean => own < ago - AROUND
  return {
    ...past,
    changes: past.changes.map((change, i) => (isLater(change) ? present.changes[i] : change)),
  }
}
