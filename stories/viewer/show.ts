import { mannequin } from 'react-three-sinew/mannequin'
import { SinewError, type BoneMap, type Clip } from 'react-three-sinew/three'
import type { Box3 } from 'three'
import { boxOf } from './framing/boxes'
import { guessOrientation, type Orientation } from './framing/orientation'
import { findScenery } from './framing/scenery'
import type { Source } from './loading/open-file'
import { moves } from './loading/open-files'
import { explain } from './messages'
import { rehearse, type Rehearsal } from './rehearse'

/** Another file, whose clips can be tried on the body. */
export interface Donor extends Source {
  retarget?: BoneMap | false
  /** Those of its clips that have been chosen. */
  tried: readonly Clip[]
}

interface Cast {
  body: Source
  donors: readonly Donor[]
}

interface Playing extends Rehearsal {
  clip?: Clip
  /** The clip that was chosen, if it can't be played. */
  refused?: { clip: Clip; reason: string }
  /** Differs whenever the clip is to start again. */
  serial: number
}

/** What is on screen. It has been rehearsed, so it can be drawn. */
export interface Show extends Cast, Playing {
  /** The subject's boxes through the first clip. They fix the scale, which then stays from clip to clip. */
  size: Box3[]
  /** The meshes that are not the subject. */
  scenery: ReadonlySet<number>
  orientation: Orientation
  /** Differs whenever another file comes on. */
  opening: number
}

let serial = 0

/** Something that moves, and if possible stands still to be looked at. */
function firstClip({ model: { clips } }: Source): Clip | undefined {
  const moving = clips.filter(moves)
  const calm = [/^(idle|stand)[\W_]*\d*$/i, /idle|stand/i].map((word) =>
    moving.find(({ name }) => word.test(name)),
  )
  return calm.find(Boolean) ?? moving[0] ?? clips[0]
}

export const chosenClip = ({ clip, refused }: Show): Clip | undefined => refused?.clip ?? clip

export const donorOf = ({ donors }: Cast, clip: Clip | undefined): Donor | undefined =>
  donors.find(({ model }) => model.clips.includes(clip!))

/** A borrowed clip that does not fit gives way to one of the body's own, and that to the rest pose. */
function play(cast: Cast, clip: Clip | undefined): Playing {
  const donor = donorOf(cast, clip)
  try {
    return { clip, refused: undefined, serial: serial++, ...rehearse(cast.body.model, clip, donor?.retarget) }
  } catch (error) {
    if (!clip || !(error instanceof SinewError)) throw error
    return { ...play(cast, donor && firstClip(cast.body)), refused: { clip, reason: explain(error) } }
  }
}

export function showModel({ model, origin }: Source, clip = firstClip({ model })): Show {
  const cast = { body: { model, origin }, donors: [] }
  const playing = play(cast, clip)
  const { samples } = playing
  const scenery = findScenery(samples)
  return {
    ...cast,
    ...playing,
    scenery,
    size: samples.map((sample) => boxOf(sample, scenery)),
    orientation: guessOrientation(cast.body, rehearse(model).samples[0], samples),
    opening: serial++,
  }
}

export const showMannequin = (): Show => showModel({ model: mannequin() }, mannequin().clip('Walk'))

const changeDonor = (show: Show, clip: Clip | undefined, change: (donor: Donor) => Partial<Donor>): Show => ({
  ...show,
  donors: show.donors.map((donor) =>
    donor === donorOf(show, clip) ? { ...donor, ...change(donor) } : donor,
  ),
})

export function withClip(show: Show, clip: Clip | undefined): Show {
  const next = changeDonor(show, clip, ({ tried }) => ({ tried: [...new Set([...tried, clip!])] }))
  return { ...next, ...play(next, clip) }
}

/** Changes how the chosen clip's file is fitted to the body. */
export function withRetarget(show: Show, retarget: Donor['retarget']): Show {
  const clip = chosenClip(show)
  return withClip(
    changeDonor(show, clip, () => ({ retarget })),
    clip,
  )
}

/** Adds a file's clips, in place of those of an earlier file at its path, and plays one. */
export function withDonor(show: Show, { model, origin }: Source, clip = firstClip({ model })): Show {
  const others = show.donors.filter((donor) => donor.origin?.path !== origin?.path)
  const next = withClip(
    { ...show, donors: [...others, { model, origin, tried: [] }], opening: serial++ },
    clip,
  )
  if (!next.refused) return next
  // Bones that were mapped for one file most likely serve the next: the body's, and perhaps the file's too.
  const mapped = show.donors.map(({ retarget }) => retarget).findLast(Boolean)
  const retries = mapped ? [{ target: mapped.target }, mapped].map((each) => withRetarget(next, each)) : []
  return retries.find(({ refused }) => !refused) ?? next
}

/** Puts a file that has been read again in its own place, and keeps all that the user has chosen. */
export function withReread(show: Show, old: Source, source: Source): Show {
  const twin = (clip: Clip): Clip =>
    old.model.clips.includes(clip) ? source.model.clips[old.model.clips.indexOf(clip)] : clip
  const donors = show.donors.map((donor) =>
    donor.model === old.model ? { ...donor, ...source, tried: donor.tried.map(twin).filter(Boolean) } : donor,
  )
  const staged = show.body.model === old.model ? showModel(source) : show
  const chosen = chosenClip(show)
  return withClip({ ...staged, donors, orientation: show.orientation }, chosen && twin(chosen))
}
