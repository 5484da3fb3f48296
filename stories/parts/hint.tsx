import type { CSSProperties, ReactElement, ReactNode } from 'react'

const HINT_STYLE: CSSProperties = {
  position: 'fixed',
  inset: 'auto 0 0',
  margin: 0,
  padding: 10,
  textAlign: 'center',
  font: '14px/1.5 system-ui, sans-serif',
  color: '#1c2236',
  background: '#ffffffb0',
  pointerEvents: 'none',
}

/** A line of text along the foot of the picture. */
export function Hint({ children }: { children: ReactNode }): ReactElement {
  return (
    <p role="note" style={HINT_STYLE}>
      {children}
    </p>
  )
}
