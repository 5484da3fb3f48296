import type { ReactElement } from 'react'
import { AnimationTrack, Outfit, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'
import { skirt } from '../../parts/skirt'

interface Props {
  worn?: boolean
}

const clothes = skirt()

/** The skirt is a model of its own, with three bones that are named as the mannequin's are. */
export default function WearAnOutfit({ worn = true }: Props): ReactElement {
  return (
    <Studio>
      <Skeleton model={mannequin()} castShadow>
        <AnimationTrack clip="Walk" />
        {worn && <Outfit model={clothes} />}
      </Skeleton>
    </Studio>
  )
}
