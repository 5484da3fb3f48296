export type LivePoseOptions = object
export class LivePose {}
