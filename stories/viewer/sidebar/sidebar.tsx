import type { ReactElement, ReactNode } from 'react'
import { jointsOf } from '../../../src/inspector/bone-rows'
import { counted } from '../../../src/inspector/words'
import type { Orientation } from '../framing/orientation'
import { hasMesh } from '../loading/open-file'
import { explain } from '../messages'
import { listChoices, listUnused } from '../session'
import { chosenClip, donorOf } from '../show'
import type { ViewerState } from '../use-viewer'
import { Button, FileButton } from './buttons'
import { Clips } from './clips'
import { Code } from './code'
import { Download } from './download'
import { Notes } from './notes'

function FileChoice({ session, choose }: ViewerState): ReactElement | null {
  const { show } = session
  const choices = listChoices(session)
  const open = [show.body, donorOf(show, chosenClip(show))].map((source) => source?.origin?.path)
  if (choices.every((path) => open.includes(path))) return null
  return (
    <select
      aria-label="Model"
      value={open.find((path) => choices.includes(path!)) ?? ''}
      onChange={({ target }) => choose(target.value)}
    >
      <option value="" disabled>
        Choose a file
      </option>
      {choices.map((path) => (
        <option key={path} value={path}>
          {path}
        </option>
      ))}
    </select>
  )
}

function Turn({ session, change }: ViewerState): ReactElement {
  const { zUp, turns } = session.show.orientation
  const set = (orientation: Orientation): void => change((show) => ({ ...show, orientation }))
  return (
    <div className="row halves">
      <label className="row">
        <input type="checkbox" checked={zUp} onChange={() => set({ zUp: !zUp, turns })} />Z is up
      </label>
      <Button onClick={() => set({ zUp, turns: (turns + 1) % 4 })}>Turn 90°</Button>
    </div>
  )
}

export function Sidebar(props: { viewer: ViewerState; code: string; children: ReactNode }): ReactElement {
  const { viewer, code, children } = props
  const { session, previous } = viewer
  const { show } = session
  const { model } = show.body
  const donor = donorOf(show, chosenClip(show))
  const warnings = [
    ...new Set([...model.warnings, ...(donor?.model.warnings ?? []), ...show.warnings].map(explain)),
  ]
  const unused = listUnused(session)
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
            <FileButton onFiles={viewer.give}>Open files</FileButton>
            <FileButton onFiles={viewer.give} folder>
              Open folder
            </FileButton>
          </div>
        </div>
        {previous && (
          <Button className="link" onClick={viewer.back}>
            Back to {previous.show.body.model.name}
          </Button>
        )}
      </section>
      <section>
        <h2>{model.name}</h2>
        <small>
          {counted(jointsOf(model).size, 'bone')}, {counted(model.clips.length, 'clip')},{' '}
          {counted(model.poseNames.length, 'pose')}
          {!hasMesh(model) && ', no mesh'}
        </small>
        <FileChoice {...viewer} />
        <Notes label="Warnings" summary={counted(warnings.length, 'warning')} notes={warnings} />
        <Notes
          label="Unused files"
          summary={`${counted(unused.length, 'file')} not used`}
          notes={unused}
          quiet
        />
        <Turn {...viewer} />
        {children}
      </section>
      <section>
        <Clips {...viewer} />
      </section>
      <Download key={show.opening} show={show} />
      <Code code={code} />
    </div>
  )
}
