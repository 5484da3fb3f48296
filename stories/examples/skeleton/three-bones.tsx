import { useCallback, useState, type ReactElement } from 'react'
import { SkeletonHelper } from 'three'
import { AnimationTrack, Skeleton, type Character } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'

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
export default function ThreeBones(): ReactElement {
  return (
    <Studio>
      <WithHelper />
    </Studio>
  )
}
