import { useRef, useState } from 'react'
import type { Decoders } from 'react-three-sinew/three'
import { chooseFile, giveFiles } from './give-files'
import type { Files } from './loading/files'
import type { OpenOptions, Progress } from './loading/open-file'
import { explain } from './messages'
import type { Purpose, Session } from './session'
import { showMannequin, type Show } from './show'

/** Each keeps a whole model in memory. */
const MOST_REMEMBERED = 5

export interface ViewerState {
  session: Session
  /** What `back` returns to. */
  previous: Session | undefined
  progress: Progress | undefined
  give(files: Files | Promise<Files>, purpose?: Purpose): void
  /** Opens another of the same files. */
  choose(path: string): void
  /** If `next` throws, what is on screen stays, with a message. */
  change(next: (show: Show) => Show): void
  back(): void
  closeMessage(): void
}

/** The same for a model that has been read again. */
const fileOf = ({ show: { body } }: Session): File | undefined => body.origin?.files.get(body.origin.path)

export function useViewer(decoders: Decoders): ViewerState {
  const [history, setHistory] = useState<Session[]>(() => [
    { show: showMannequin(), files: new Map(), extras: new Map() },
  ])
  const [progress, setProgress] = useState<Progress>()
  const [session, previous] = history
  const turn = useRef(0)

  const go = (next: Session): void =>
    setHistory((all) =>
      [next, ...all.slice(fileOf(next) === fileOf(all[0]) ? 1 : 0)].slice(0, MOST_REMEMBERED),
    )
  const say = (message?: string): void => setHistory(([now, ...earlier]) => [{ ...now, message }, ...earlier])

  /** Only the latest is heard, so a slow file can't replace one that was dropped after it. */
  async function load(read: (options: OpenOptions) => Promise<Session>): Promise<void> {
    const mine = ++turn.current
    const onProgress = (now: Progress | undefined): void => void (mine === turn.current && setProgress(now))
    say(undefined)
    onProgress({ label: 'Looking through the files' })
    try {
      const next = await read({ decoders, onProgress })
      if (mine === turn.current) go(next)
    } catch (error) {
      if (mine === turn.current) say(explain(error))
    }
    onProgress(undefined)
  }

  function change(next: (show: Show) => Show): void {
    try {
      const show = next(session.show)
      // While bones are being mapped, the map itself says what is still missing.
      const isNews = show.refused?.clip !== session.show.refused?.clip || show.body !== session.show.body
      go({ ...session, show, message: isNews ? show.refused?.reason : undefined })
    } catch (error) {
      say(explain(error))
    }
  }

  return {
    session,
    previous,
    progress,
    give: (files, purpose = 'model') =>
      load(async (options) => giveFiles(session, await files, purpose, options)),
    choose: (path) => load((options) => chooseFile(session, path, options)),
    change,
    back: () => setHistory(([, last, ...earlier]) => [{ ...last, message: undefined }, ...earlier]),
    closeMessage: () => say(undefined),
  }
}
