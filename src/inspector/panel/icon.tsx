import type { ReactElement } from 'react'

const PATHS = {
  bone: 'M2 14 3 9l11-7-7 11zM3 9l4 4',
  close: 'M4 4l8 8M12 4l-8 8',
  open: 'M4 6l4 4 4-4',
  reset: 'M3 3v4h4M3.5 7A5 5 0 1 1 4 11.5',
  play: 'M5 3v10l8-5z',
  reverse: 'M11 3v10L3 8z',
  pause: 'M5 3v10M11 3v10',
  back: 'M4 4v8M12 4 8 8l4 4',
  forward: 'M12 4v8M4 4l4 4-4 4',
}

export function Icon({ name }: { name: keyof typeof PATHS }): ReactElement {
  return (
    <svg viewBox="0 0 16 16" aria-hidden>
      <path d={PATHS[name]} />
    </svg>
  )
}
