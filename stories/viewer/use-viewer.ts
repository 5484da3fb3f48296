import { useRef, useState } from 'react'
import type { Clip, Decoders } from 'react-three-sinew/three'
import { listModels, sameName, type Files } from './files'
import { openFile, type Progress, type Source } from './open-file'
import { showAnything, showMannequin, showModel, withClip, withDonor, type Show } from './show'

export interface ViewerState {
  show: Show
  /** The last files that gave a model. */
  files: Files
  progress: Progress | undefined
  /** Why the last thing that was asked for failed. What was on screen stays. */
  problem: string | undefined
  open(files: Files | Promise<Files>): void
  addClips(files: Files | Promise<Files>): void
  /** Shows another of the same files. */
  choose(path: string): void
  play(clip: Clip | undefined): void
  /** Shows the second file by itself. */
  showDonor(): void
}

interface Request {
  files: Files
  path: string
  present: (source: Source, current: Show) => Show
}

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

export function useViewer(decoders: Decoders): ViewerState {
  const [show, setShow] = useState(showMannequin)
  const [files, setFiles] = useState<Files>(new Map())
  const [progress, setProgress] = useState<Progress>()
  const [problem, setProblem] = useState<string>()
  /** The last request, and the files that it asked for in vain. */
  const last = useRef<Request & { missing: string[] }>(undefined)
  const turn = useRef(0)

  /** Only the latest task is heard, so a slow file can't replace one that was dropped after it. */
  async function run(task: (report: (progress: Progress) => void) => Promise<[Show, Files?]>): Promise<void> {
    const mine = ++turn.current
    setProblem(undefined)
    try {
      const [next, from] = await task((now) => mine === turn.current && setProgress(now))
      if (mine !== turn.current) return
      setShow(next)
      if (from) setFiles(from)
    } catch (error) {
      if (mine === turn.current) setProblem(messageOf(error))
    }
    if (mine === turn.current) setProgress(undefined)
  }

  const load = (prepare: () => Promise<Request>): void =>
    void run(async (onProgress) => {
      onProgress({ label: 'Looking through the files' })
      const request = await prepare()
      const missing: string[] = []
      last.current = { ...request, missing }
      const onMissing = (name: string): void => void missing.push(name)
      const source = await openFile(request.files, request.path, { decoders, onProgress, onMissing })
      const next = request.present(source, show)
      return [next, next.body === source ? request.files : undefined]
    })

  const take = (given: Files | Promise<Files>, present: Request['present']): void =>
    load(async () => {
      const files = await given
      const [path] = listModels(files)
      if (!path) throw new Error('There was no file in that. Drop a model, or a folder with one in it.')
      // A skeleton or texture that the last model lacked completes it.
      const before = last.current
      const isWanted = (each: string): boolean =>
        before?.missing.some((name) => sameName(name, each)) ?? false
      if (!before || !isWanted(path)) return { files, path, present }
      return { ...before, files: new Map([...before.files, ...files]) }
    })

  return {
    show,
    files,
    progress,
    problem,
    open: (given) => take(given, showAnything),
    addClips: (given) => take(given, (source, current) => withDonor(current, source)),
    choose: (path) => load(async () => ({ files, path, present: (source) => showModel(source) })),
    play: (clip) => void run(async () => [withClip(show, clip)]),
    showDonor: () => void run(async () => [showModel(show.donor!), new Map()]),
  }
}
