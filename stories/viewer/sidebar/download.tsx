import { useState, type ReactElement } from 'react'
import { counted } from '../../../src/inspector/words'
import { explain } from '../messages'
import { toGlb } from '../output/to-glb'
import type { Show } from '../show'
import { Button } from './buttons'
import { Notes } from './notes'

/** Some browsers read the URL well after the click. */
const URL_LIFE = 60_000

function save(file: File): void {
  const href = URL.createObjectURL(file)
  Object.assign(document.createElement('a'), { href, download: file.name }).click()
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFE)
}

/** Saves the model as a GLB, and lists what the export warned of. */
export function Download({ show }: { show: Show }): ReactElement {
  const [isBusy, setBusy] = useState(false)
  const [result, setResult] = useState<{ status: string; warnings: string[] }>()
  const onClick = async (): Promise<void> => {
    setBusy(true)
    setResult({ status: 'Writing…', warnings: [] })
    try {
      const { file, clips, warnings } = await toGlb(show)
      save(file)
      setResult({
        status: `Saved ${file.name}, with ${counted(clips.length, 'clip')}.`,
        warnings: [...new Set(warnings.map(explain))],
      })
    } catch (error) {
      setResult({ status: `Nothing was saved. ${explain(error)}`, warnings: [] })
    }
    setBusy(false)
  }
  const { status = 'With its own clips, and those that you have tried on it.', warnings = [] } = result ?? {}
  return (
    <section>
      <Button disabled={isBusy} onClick={onClick}>
        Download GLB
      </Button>
      <small role="status">{status}</small>
      <Notes label="Export warnings" summary={counted(warnings.length, 'export warning')} notes={warnings} />
    </section>
  )
}
