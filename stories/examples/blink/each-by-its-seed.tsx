import type { ReactElement } from 'react'
import { AnimationTrack, Blink, Skeleton } from 'react-three-sinew'
import { mannequin } from 'react-three-sinew/mannequin'
import { Studio } from '../../parts/studio'

interface Props {
  interval?: number
  sameSeed?: boolean
}

/** Blinks are a function of time and of the seed. Characters with one seed blink together, so give each its own. */
export default function EachByItsSeed({ interval = 1.5, sameSeed = false }: Props): ReactElement {
  return (
    <Studio from={[0, 1.5, 2]} at={[0, 1.35, 0]} aspect={1.1}>
      {[-1, 1].map((side) => (
        <Skeleton key={side} model={mannequin()} position-x={0.32 * side}>
          <AnimationTrack clip="Idle" />
          <Blink seed={sameSeed ? 0 : side} interval={interval} />
        </Skeleton>
      ))}
    </Studio>
  )
}
