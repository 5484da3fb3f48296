export { AnimationTrack, Controller, PoseBlend, Skeleton } from 'react-three-sinew'
