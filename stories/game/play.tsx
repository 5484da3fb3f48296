import type { ReactElement } from 'react'
import { AnimationTrack, Controller, type Clip, type ControllerProps } from 'react-three-sinew'

/** A controller with one clip. */
export const Play = ({ clip, ...props }: ControllerProps & { clip: string | Clip }): ReactElement => (
  <Controller {...props}>
    <AnimationTrack clip={clip} />
  </Controller>
)
