import type { ReactElement } from 'react'
import { mannequin } from 'react-three-sinew/mannequin'
import { hasMesh } from '../loading/open-file'
import { chosenClip, donorOf, showMannequin, showModel, withClip, withDonor, withRetarget } from '../show'
import type { ViewerState } from '../use-viewer'
import { BoneMapEditor } from './bone-map-editor'
import { Button, FileButton } from './buttons'

/** Chooses the clip, borrows others, and fits them to the model. */
export function Clips({ session: { show }, change, give }: ViewerState): ReactElement {
  const { body, donors, refused } = show
  const models = [body, ...donors].map(({ model }) => model)
  const clips = models.flatMap((model) => model.clips)
  const clip = chosenClip(show)
  const donor = donorOf(show, clip)
  const guest = donor ?? (clip && !hasMesh(body.model) ? body : undefined)
  return (
    <>
      <select
        aria-label="Clip"
        value={clips.indexOf(clip!)}
        onChange={({ target }) => change(() => withClip(show, clips[Number(target.value)]))}
      >
        <option value={-1}>Rest pose</option>
        {models.map((model, m) => (
          <optgroup key={m} label={model.name}>
            {model.clips.map((each, i) => (
              <option key={i} value={clips.indexOf(each)}>
                {m > 0 && `${model.name} · `}
                {each.name} · {each.duration.toFixed(2)} s
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      {refused && <small className="lacking">This clip does not fit, and is not playing.</small>}
      <FileButton onFiles={(files) => give(files, 'clips')}>Try another file’s clips</FileButton>
      {!models.includes(mannequin()) && (
        <Button
          className="link"
          onClick={() => change(() => withDonor(show, { model: mannequin() }, mannequin().clip('Walk')))}
        >
          Try the mannequin’s clips
        </Button>
      )}
      {guest?.origin && body.origin && (
        <Button className="link" onClick={() => change(() => withDonor(showMannequin(), guest, clip))}>
          Play it on the mannequin
        </Button>
      )}
      {donor?.origin && (
        <Button className="link" onClick={() => change(() => showModel(donor, clip))}>
          Show that file by itself
        </Button>
      )}
      {donor && (
        <BoneMapEditor
          key={show.opening}
          models={{ target: body.model, source: donor.model }}
          value={donor.retarget}
          isNeeded={refused !== undefined}
          onChange={(retarget) => change(() => withRetarget(show, retarget))}
        />
      )}
    </>
  )
}
