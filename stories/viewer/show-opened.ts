import { hasMesh, type Source } from './loading/open-file'
import { moves } from './loading/open-files'
import { chosenClip, donorOf, showMannequin, showModel, withDonor, type Show } from './show'

export const hasClips = ({ model }: Source): boolean => model.clips.length > 0

/** The first of them is the one that plays. */
export const withDonors = (show: Show, donors: Source[]): Show =>
  donors.reduceRight((next, donor) => withDonor(next, donor), show)

/** A model with no motion of its own takes that of the files that came with it, or just before it. */
export function showBody(body: Source, bare: Source[], before: Show): Show {
  const show = showModel(body)
  if (body.model.clips.some(moves)) return show
  const onMannequin = before.body.origin ? undefined : donorOf(before, chosenClip(before))
  const borrowed = withDonors(show, [...bare.filter(hasClips), ...(onMannequin ? [onMannequin] : [])])
  return borrowed.refused && bare.length === 0 ? show : borrowed
}

/** Files with no mesh play on the user's model, or else on the mannequin, or else show their own bones. */
export function showBare(bare: Source[], before: Show): Show {
  const donors = bare.filter(hasClips)
  if (donors.length === 0) return showModel(bare[0])
  const host = hasMesh(before.body.model) ? before : showMannequin()
  const show = withDonors(host, donors)
  return show.refused && !host.body.origin ? showModel(donors[0]) : show
}
