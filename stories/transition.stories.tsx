import type { Meta, StoryObj } from '@storybook/react-vite'
import { useRef } from 'react'
import { AnimationTrack, Controller, Layer, Skeleton, Transition } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { choice, slider } from './parts/controls'
import { Studio } from './parts/studio'

export default { title: 'Components/Transition' } satisfies Meta

interface Args {
  to: string
  duration: number
  mode: 'fade' | 'inertial'
  easing: 'linear' | 'ease-in' | 'ease-out' | 'ease-in-out'
  sync: boolean
}

/** Change state as quickly as you can: nothing jumps. The jump is a one-shot, and hands back by itself. */
export const States: StoryObj<Args> = {
  args: { to: 'run', duration: 0.4, mode: 'fade', easing: 'linear', sync: true },
  argTypes: {
    to: choice('idle', 'walk', 'run', 'jump'),
    duration: slider(0, 2),
    mode: choice('fade', 'inertial'),
    easing: choice('linear', 'ease-in', 'ease-out', 'ease-in-out'),
  },
  render: (args) => (
    <Studio from={[2.6, 1.5, 3.8]} at={[0, 1.05, 0]}>
      <Skeleton model={mannequin()} castShadow>
        <Transition {...args} pairs={[{ to: 'jump', duration: 0.15 }]}>
          <Controller name="idle">
            <AnimationTrack clip="Idle" />
          </Controller>
          <Controller name="walk">
            <AnimationTrack clip="Walk" />
          </Controller>
          <Controller name="run">
            <AnimationTrack clip="Run" />
          </Controller>
          <Controller name="jump" loop={false}>
            <AnimationTrack clip="Jump" />
          </Controller>
        </Transition>
      </Skeleton>
    </Studio>
  ),
}

/** Click anywhere to punch while walking, and again before the punch is over. React renders nothing for it. */
export const OneShotOnALayer: StoryObj = {
  render: function Boxer() {
    const arms = useRef<Transition>(null)
    return (
      <Studio from={[-2.6, 1.5, 3.4]} onPointerDown={() => arms.current?.play('punch')}>
        <Skeleton model={mannequin()} castShadow>
          <AnimationTrack clip="Walk" />
          <Layer mask={{ from: 'Spine' }}>
            <Transition ref={arms} to="punch" next={{ punch: null }} duration={0.15}>
              <Controller name="punch" loop={false}>
                <AnimationTrack clip="Punch" />
              </Controller>
            </Transition>
          </Layer>
        </Skeleton>
      </Studio>
    )
  },
}
