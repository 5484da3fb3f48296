export type SpringBonesProps = object
export const SpringBones = (): null => null
