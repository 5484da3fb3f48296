import type { ReactElement } from 'react'

interface SearchProps {
  /** What it finds, as in "bone". */
  noun: string
  text: string
  hasMatch: boolean
  onChange(text: string): void
}

export function Search({ noun, text, hasMatch, onChange }: SearchProps): ReactElement {
  return (
    <div>
      <input
        type="search"
        aria-label={`Find a ${noun}`}
        placeholder={`Find a ${noun}`}
        value={text}
        onChange={({ target }) => onChange(target.value)}
      />
      <small role="status" className="sinew-no-match">
        {!hasMatch && text.trim() && `No ${noun} matches “${text.trim()}”.`}
      </small>
    </div>
  )
}
