import { useRef, useState, type ReactElement } from 'react'
import type { Transition } from 'react-three-sinew'
import { Inspector } from 'react-three-sinew/inspector'
import { MANNEQUIN_SPEEDS } from 'react-three-sinew/mannequin'
import { Studio } from '../parts/studio'
import { Audience } from './audience'
import { Hero } from './hero'
import { STYLES } from './styles'

/** Stories are drawn in a frame, beside Storybook's own page. */
const pageUrl = (path: string): string => `./?path=/${path}`

const sample = (speed: number, waving: boolean): string => `<Skeleton model={hero}>
  <BlendSpace value={${speed.toFixed(1)}}>…</BlendSpace>
  <Layer mask={rightArm} weight={${waving ? 1 : 0}}>
    <AnimationTrack clip="Wave" />
  </Layer>
  <LookAt target={pointer} />
  <PoseBlend weights={{ smile: 0.8 }} />
</Skeleton>`

export function Landing(): ReactElement {
  const [speed, setSpeed] = useState(MANNEQUIN_SPEEDS.Walk as number)
  const [waving, setWaving] = useState(true)
  const states = useRef<Transition>(null)
  return (
    <div className="welcome">
      <style>{STYLES}</style>
      <header>
        <h1>Sinew</h1>
        <p>
          Animated 3D characters, declared in React. Every pose is a function of time, from one hero to a
          crowd.
        </p>
        <pre>{sample(speed, waving)}</pre>
        <nav>
          <a className="primary" href={pageUrl('story/tools-viewer--open-your-model')} target="_top">
            Try your own model
          </a>
          <a href={pageUrl('docs/components-skeleton--docs')} target="_top">
            See the components
          </a>
        </nav>
        <small>Opens glTF, VRM, FBX, BVH, M3G, Ogre, MDX and DirectX .x.</small>
      </header>
      <main>
        <Studio
          from={[0, 2.35, 4.7]}
          at={[0, 1.1, 0]}
          reach={2}
          dpr={[1, 1.5]}
          style={{ position: 'absolute', height: '100%' }}
        >
          <fog attach="fog" args={['#e9edf5', 6, 38]} />
          <Hero speed={speed} waving={waving} states={states} />
          <Audience />
        </Studio>
        <div className="controls" role="group" aria-label="The hero">
          <label>
            Speed
            <input
              type="range"
              max={MANNEQUIN_SPEEDS.Run}
              step={0.1}
              value={speed}
              onChange={({ target }) => setSpeed(target.valueAsNumber)}
            />
          </label>
          <button aria-pressed={waving} onClick={() => setWaving(!waving)}>
            Wave
          </button>
          <button onClick={() => states.current?.play('jump')}>Jump</button>
          <button onClick={() => states.current?.play('punch')}>Punch</button>
        </div>
      </main>
      <Inspector defaultOpen={false} />
    </div>
  )
}
