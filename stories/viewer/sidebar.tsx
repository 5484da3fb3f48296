import { useRef, useState, type ReactElement, type ReactNode } from 'react'
import { fromInput, listModels, type Files } from './files'
import { hasMesh } from './open-file'
import type { ViewerState } from './use-viewer'

function FileButton(props: {
  folder?: boolean
  onFiles(files: Files): void
  children: string
}): ReactElement {
  return (
    <label className="button">
      {props.children}
      <input
        type="file"
        multiple
        {...(props.folder && { webkitdirectory: '' })}
        onChange={({ target }) => {
          if (target.files?.length) props.onFiles(fromInput(target.files))
          // So that choosing the same file again, once it is mended, counts as a change.
          target.value = ''
        }}
      />
    </label>
  )
}

function Clips({ show: { body, donor, clip }, play }: ViewerState): ReactElement {
  const models = [body.model, ...(donor ? [donor.model] : [])]
  const clips = models.flatMap((model) => model.clips)
  return (
    <select
      aria-label="Clip"
      value={clips.indexOf(clip!)}
      onChange={({ target }) => play(clips[Number(target.value)])}
    >
      <option value={-1}>Rest pose</option>
      {models.map((model, m) => (
        <optgroup key={m} label={model.name}>
          {model.clips.map((each, i) => (
            <option key={i} value={clips.indexOf(each)}>
              {each.name} · {each.duration.toFixed(2)} s
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  )
}

function Code({ code }: { code: string }): ReactElement {
  const [copy, setCopy] = useState<{ code: string; result: string }>()
  const text = useRef<HTMLPreElement>(null)
  const onClick = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(code)
      setCopy({ code, result: 'Copied' })
    } catch {
      getSelection()?.selectAllChildren(text.current!)
      setCopy({ code, result: 'The browser refused. It is selected: press Ctrl+C.' })
    }
  }
  return (
    <section>
      <button type="button" className="button primary" onClick={onClick}>
        Copy JSX
      </button>
      <small role="status">{copy?.code === code && copy.result}</small>
      <pre ref={text} tabIndex={0} role="group" aria-label="JSX">
        {code}
      </pre>
    </section>
  )
}

const count = ({ length }: readonly unknown[], thing: string): string =>
  `${length} ${thing}${length === 1 ? '' : 's'}`

export function Sidebar(props: { viewer: ViewerState; code: string; children: ReactNode }): ReactElement {
  const { viewer, code, children } = props
  const { show, files } = viewer
  const { model, path } = show.body
  const choices = listModels(files)
  const warnings = [...new Set([...model.warnings, ...(show.donor?.model.warnings ?? []), ...show.warnings])]
  return (
    <div className="sidebar">
      <section>
        <h1>
          Viewer <small>Nothing is uploaded</small>
        </h1>
        <div className="drop-hint">
          <b>Drop files or a folder</b>
          <small>glTF, VRM, FBX, BVH, M3G, Ogre, MDX, MDL or .x.</small>
          <div className="row">
            <FileButton onFiles={viewer.open}>Open files</FileButton>
            <FileButton onFiles={viewer.open} folder>
              Open folder
            </FileButton>
          </div>
        </div>
      </section>
      <section>
        <h2>{model.name}</h2>
        <small>
          {count(model.boneNames, 'bone')}, {count(model.clips, 'clip')}, {count(model.poseNames, 'pose')}
          {!hasMesh(model) && ', no mesh'}
        </small>
        {choices.length > 1 && (
          <select
            aria-label="Model"
            value={choices.includes(path!) ? path : show.donor?.path}
            onChange={({ target }) => viewer.choose(target.value)}
          >
            {choices.map((each) => (
              <option key={each} value={each}>
                {each}
              </option>
            ))}
          </select>
        )}
        <Clips {...viewer} />
        <FileButton onFiles={viewer.addClips}>Try another file’s clips</FileButton>
        {show.donor && (
          <button type="button" className="button" onClick={viewer.showDonor}>
            Show that file by itself
          </button>
        )}
        {children}
      </section>
      {warnings.length > 0 && (
        <section>
          <h2>{count(warnings, 'warning')}</h2>
          <ul aria-label="Warnings" tabIndex={0}>
            {warnings.map((warning) => (
              <li key={warning}>{warning}</li>
            ))}
          </ul>
        </section>
      )}
      <Code code={code} />
    </div>
  )
}
