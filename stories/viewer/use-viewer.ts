import { useRef, useState } from 'react'
import type { Clip, Decoders } from 'react-three-sinew/three'
import { isOgreScript, listModels, sameName, type Files } from './files'
import { openFile, type OpenOptions, type Progress } from './open-file'
import { openFiles, type Opened } from './open-files'
import { showMannequin, showModel, showOpened, withClip, withDonor, type Show } from './show'

export interface ViewerState {
  show: Show
  /** The last files that were opened. */
  files: Files
  progress: Progress | undefined
  /** Why the last thing that was asked for failed. What was on screen stays. */
  problem: string | undefined
  open(files: Files | Promise<Files>): void
  addClips(files: Files): void
  /** Opens another of the same files. */
  choose(path: string): void
  play(clip: Clip | undefined): void
  /** Shows the second file by itself. */
  showDonor(): void
}

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

export function useViewer(decoders: Decoders): ViewerState {
  const [show, setShow] = useState(showMannequin)
  const [files, setFiles] = useState<Files>(new Map())
  const [progress, setProgress] = useState<Progress>()
  const [problem, setProblem] = useState<string>()
  /** The last files that were tried, and those that their model asked for in vain. */
  const last = useRef({ files, missing: [] as string[] })
  const turn = useRef(0)

  function change(next: () => Show): void {
    try {
      setShow(next())
      setProblem(undefined)
    } catch (error) {
      setProblem(messageOf(error))
    }
  }

  /** Only the latest is heard, so a slow file can't replace one that was dropped after it. */
  async function load(
    given: Files | Promise<Files>,
    read: (files: Files, options: OpenOptions) => Promise<Opened>,
    present: (opened: Opened, files: Files) => Show,
  ): Promise<void> {
    const mine = ++turn.current
    const missing: string[] = []
    const onProgress = (now: Progress | undefined): void => void (mine === turn.current && setProgress(now))
    setProblem(undefined)
    onProgress({ label: 'Looking through the files' })
    try {
      const files = await given
      const opened = await read(files, {
        decoders,
        onProgress,
        onMissing: (name) => missing.push(name),
      }).finally(() => {
        if (mine === turn.current && missing.length > 0) last.current = { files, missing }
      })
      if (mine !== turn.current) return
      if (missing.length === 0) last.current = { files, missing }
      change(() => present(opened, files))
    } catch (error) {
      if (mine === turn.current) setProblem(messageOf(error))
    }
    onProgress(undefined)
  }

  /** A skeleton, script or texture that the last model lacked is added to its files, and does not replace them. */
  function complete(given: Files): Files {
    const { files, missing } = last.current
    const models = listModels(given)
    const isWanted = (path: string): boolean =>
      missing.some((name) => sameName(name, path) || [name, path].every(isOgreScript))
    return models.length > 0 && isWanted(models[0]) ? new Map([...files, ...given]) : given
  }

  function showFiles(opened: Opened, from: Files): Show {
    const next = showOpened(opened, show)
    setFiles(from)
    return next
  }

  const only = (path: string) => async (files: Files, options: OpenOptions) => ({
    best: await openFile(files, path, options),
    problems: [],
  })

  return {
    show,
    files,
    progress,
    problem,
    open: (given) => load(Promise.resolve(given).then(complete), openFiles, showFiles),
    addClips: (given) => load(given, openFiles, ({ best, moves }) => withDonor(show, moves ?? best)),
    choose: (path) => load(files, only(path), showFiles),
    play: (clip) => change(() => withClip(show, clip)),
    showDonor: () => change(() => showModel(show.donor!)),
  }
}
