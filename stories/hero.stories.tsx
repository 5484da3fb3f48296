import { Canvas } from '@react-three/fiber'
import type { Meta, StoryObj } from '@storybook/react-vite'
import type { CSSProperties } from 'react'
import { Meadow } from './parts/meadow'

const HINT: CSSProperties = {
  position: 'fixed',
  inset: 'auto 0 0',
  margin: 0,
  padding: 10,
  textAlign: 'center',
  font: '14px/1.5 system-ui, sans-serif',
  color: '#17301a',
  background: '#ffffffb0',
  pointerEvents: 'none',
}

export default { title: 'Hero' } satisfies Meta

/** A small game on Rapier. Its source is `hero.tsx`, `enemy.tsx` and `meadow.tsx` in `stories/parts`. */
export const Playable: StoryObj = {
  render: () => (
    <>
      <Canvas shadows="percentage" camera={{ fov: 35 }} style={{ height: '100vh' }}>
        <Meadow />
      </Canvas>
      <p style={HINT}>
        Click here first · <b>W A S D</b> or <b>arrows</b> walk · <b>Shift</b> run · <b>Space</b> jump
        <br />
        <b>F</b> jab, <b>F</b> again hook, <b>F</b> again kick · three blows knock an enemy down
      </p>
    </>
  ),
}
