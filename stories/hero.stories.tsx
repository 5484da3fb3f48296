import type { Meta, StoryObj } from '@storybook/react-vite'
import type { CSSProperties } from 'react'
import { Meadow } from './parts/meadow'
import { Studio } from './parts/studio'

const HINT: CSSProperties = {
  position: 'fixed',
  inset: 'auto 0 12px',
  textAlign: 'center',
  font: '14px system-ui, sans-serif',
  color: '#17301a',
  pointerEvents: 'none',
}

export default { title: 'Hero' } satisfies Meta

/** A third-person hero on the keyboard. All of him is in `stories/parts/hero.tsx`. */
export const Playable: StoryObj = {
  render: () => (
    <>
      <Studio from={[0.8, 2.2, 6.5]} at={[0, 0.7, 0]} reach={7} floor={false}>
        <Meadow />
      </Studio>
      <p style={HINT}>
        Click here first · <b>W A S D</b> walk · <b>Shift</b> run · <b>Space</b> jump · <b>F</b> punch ·{' '}
        <b>E</b> pick up the apple
      </p>
    </>
  ),
}
