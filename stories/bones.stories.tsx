import type { Meta, StoryObj } from '@storybook/react-vite'
import { useCallback, useState, type ReactElement } from 'react'
import { SkeletonHelper } from 'three'
import { AnimationTrack, Attach, Bone, Outfit, Skeleton, type Character } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { choice, slider } from './parts/controls'
import { Studio } from './parts/studio'
import { Sword } from './parts/sword'
import { skirt } from './parts/skirt'

export default { title: 'Components/Bones' } satisfies Meta

/** The walk goes on beneath a lean that is added to it, and an arm and a head that are set outright. */
export const BonesByHand: StoryObj<{ lean: number; armWeight: number; headScale: number }> = {
  args: { lean: 0.25, armWeight: 1, headScale: 1.2 },
  argTypes: { lean: slider(-0.5, 0.8), armWeight: slider(0, 1), headScale: slider(0.5, 2) },
  render: ({ lean, armWeight, headScale }) => (
    <Studio>
      <Skeleton model={mannequin()} castShadow>
        <AnimationTrack clip="Walk" />
        <Bone name="Spine" mode="add" rotation={[lean, 0, 0]} />
        <Bone name="LeftArm" rotation={[0, 0, 0.7]} weight={armWeight} />
        <Bone name="Head" scale={headScale} />
      </Skeleton>
    </Studio>
  ),
}

/** Any JSX can hang on a bone. */
export const AttachAProp: StoryObj<{ clip: string }> = {
  args: { clip: 'Walk' },
  argTypes: { clip: choice('Idle', 'Walk', 'Run', 'Punch') },
  render: ({ clip }) => (
    <Studio>
      <Skeleton model={mannequin()} castShadow>
        <AnimationTrack clip={clip} />
        <Attach bone="RightHand" position={[-0.085, -0.03, 0]} rotation-x={-0.8}>
          <Sword />
        </Attach>
      </Skeleton>
    </Studio>
  ),
}

const clothes = skirt()

/** The skirt is a model of its own, with three bones that are named as the mannequin's are. */
export const WearAnOutfit: StoryObj<{ worn: boolean }> = {
  args: { worn: true },
  render: ({ worn }) => (
    <Studio>
      <Skeleton model={mannequin()} castShadow>
        <AnimationTrack clip="Walk" />
        {worn && <Outfit model={clothes} />}
      </Skeleton>
    </Studio>
  ),
}

function WithHelper(): ReactElement {
  const [helper, setHelper] = useState<SkeletonHelper>()
  const show = useCallback((character: Character) => {
    const made = new SkeletonHelper(character.threeBones()[0])
    setHelper(made)
    return () => made.dispose()
  }, [])
  return (
    <>
      <Skeleton ref={show} model={mannequin()} castShadow>
        <AnimationTrack clip="Run" />
      </Skeleton>
      {helper && <primitive object={helper} />}
    </>
  )
}

/** Real three.js bones, for whatever needs them: here, three's own `SkeletonHelper`. */
export const ThreeBones: StoryObj = {
  render: () => (
    <Studio>
      <WithHelper />
    </Studio>
  ),
}
