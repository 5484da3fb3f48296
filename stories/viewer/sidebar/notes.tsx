import type { ReactElement } from 'react'

const MOST_LISTED = 200

interface NotesProps {
  label: string
  summary: string
  notes: readonly string[]
  /** For what is merely worth knowing. */
  quiet?: boolean
}

/** A list that can be folded away, and is not there when it is empty. */
export function Notes({ label, summary, notes, quiet }: NotesProps): ReactElement | null {
  if (notes.length === 0) return null
  return (
    // The key unfolds it again for other notes.
    <details key={notes.join()} open={!quiet}>
      <summary>{summary}</summary>
      <ul aria-label={label} tabIndex={0} className={quiet ? 'quiet' : undefined}>
        {notes.slice(0, MOST_LISTED).map((note) => (
          <li key={note}>{note}</li>
        ))}
        {notes.length > MOST_LISTED && <li>and {notes.length - MOST_LISTED} more</li>}
      </ul>
    </details>
  )
}
