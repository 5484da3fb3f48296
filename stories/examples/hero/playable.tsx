import { Canvas } from '@react-three/fiber'
import type { ReactElement } from 'react'
import { Meadow } from '../../game/meadow'
import { Hint } from '../../parts/hint'

/** A small game on Rapier, with locked feet, a jump in three states, a combo, hit boxes and ragdolls. */
export default function Playable(): ReactElement {
  return (
    <>
      <Canvas shadows="percentage" camera={{ fov: 35 }} style={{ height: '100vh' }}>
        <Meadow />
      </Canvas>
      <Hint>
        Click here first · <b>W A S D</b> or <b>arrows</b> walk · <b>Shift</b> run · <b>Space</b> jump
        <br />
        <b>F</b> jab, <b>F</b> again hook, <b>F</b> again kick · three blows knock an enemy down
      </Hint>
    </>
  )
}
