export type LivePoseProps = object
export const LivePose = (): null => null
