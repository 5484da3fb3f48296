import { useState, type ReactElement, type ReactNode } from 'react'

interface SectionProps {
  title: string
  note?: ReactNode
  defaultOpen?: boolean
  children: ReactNode
}

/** A part of the panel that folds. Folded, its content is not mounted and costs nothing. */
export function Section({ title, note, defaultOpen = false, children }: SectionProps): ReactElement {
  const [open, setOpen] = useState(defaultOpen)
  return (
    <section aria-label={title}>
      <button type="button" className="sinew-heading" aria-expanded={open} onClick={() => setOpen(!open)}>
        {title} <small>{note}</small>
      </button>
      {open && <div className="sinew-content">{children}</div>}
    </section>
  )
}
