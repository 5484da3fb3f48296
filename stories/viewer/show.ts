import { mannequin } from 'react-three-sinew/mannequin'
import { SinewError, type Clip } from 'react-three-sinew/three'
import type { Box3 } from 'three'
import { hasMesh, type Source } from './open-file'
import type { Opened } from './open-files'
import { rehearse, type Rehearsal } from './rehearse'

/** What is on screen. Making one throws if the clip does not fit, so one that exists can be drawn. */
export interface Show extends Rehearsal {
  body: Source
  /** A second file, whose clips can be tried on the body. */
  donor?: Source
  clip?: Clip
  /** The bounds in the first clip. They fix the scale, which then stays from clip to clip. */
  size: Box3
  /** Differs from the show before. */
  serial: number
}

let shows = 0

/** Something that moves, and if possible stands still to be looked at. */
function firstClip({ model: { clips } }: Source): Clip | undefined {
  const moving = clips.filter(({ duration }) => duration > 0.1)
  const calm = [/^(idle|stand)[\W_]*\d*$/i, /idle|stand/i].map((word) =>
    moving.find(({ name }) => word.test(name)),
  )
  return calm.find(Boolean) ?? moving[0] ?? clips[0]
}

export function showModel(body: Source, clip = firstClip(body)): Show {
  const rehearsal = rehearse(body.model, clip)
  return { body, clip, size: rehearsal.bounds, serial: shows++, ...rehearsal }
}

export const showMannequin = (): Show => showModel({ model: mannequin() }, mannequin().clip('Walk'))

export const withClip = (show: Show, clip: Clip | undefined): Show => ({
  ...show,
  clip,
  serial: shows++,
  ...rehearse(show.body.model, clip),
})

export function withDonor(show: Show, donor: Source): Show {
  const clip = firstClip(donor)
  if (!clip)
    throw new SinewError(
      'unknown-clip',
      `"${donor.model.name}" has no clips to try. Choose a file with animation.`,
    )
  return withClip({ ...show, donor }, clip)
}

/** A file with no meshes plays on the model that is there, or on the mannequin, or else shows its own bones. */
export function showOpened({ best, moves, problems }: Opened, current: Show): Show {
  const notes = [...problems]
  const tryOn = (host: Show, donor: Source): Show | undefined => {
    try {
      return withDonor(host, donor)
    } catch (error) {
      if (!(error instanceof SinewError)) throw error
      if (host.body.path !== undefined) notes.push(error.message)
    }
  }
  const isDressed = hasMesh(current.body.model) && current.body.path !== undefined
  const borrowed = hasMesh(best.model)
    ? moves && tryOn(showModel(best), moves)
    : (isDressed && tryOn(current, best)) || tryOn(showMannequin(), best)
  const show = borrowed ?? showModel(best)
  return { ...show, warnings: [...show.warnings, ...notes] }
}
