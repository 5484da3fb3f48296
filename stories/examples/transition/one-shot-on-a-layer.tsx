import { useRef, type ReactElement } from 'react'
import { AnimationTrack, Controller, Layer, Skeleton, Transition } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Hint } from '../../parts/hint'
import { Studio } from '../../parts/studio'

/** Click anywhere to punch while walking, and again before the punch is over. React renders nothing for it. */
export default function OneShotOnALayer(): ReactElement {
  const arms = useRef<Transition>(null)
  return (
    <>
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
      <Hint>Click anywhere to punch</Hint>
    </>
  )
}
