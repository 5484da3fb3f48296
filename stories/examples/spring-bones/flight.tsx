import { AnimationTrack } from 'react-three-sinew'

const TIMES = [0, 0.5, 1, 1.5, 2, 2.5]
const FLIGHT = [0, 1.6, 0, 0.9, 2, 0, 0.7, 1.4, 0.3, 0, 1.6, 0, -0.9, 2, 0, -0.7, 1.4, 0.3]

/** Flies its parent round a figure of eight. */
export const flight = (
  <AnimationTrack property="position" times={TIMES} values={FLIGHT} duration={3} interpolation="spline" />
)
