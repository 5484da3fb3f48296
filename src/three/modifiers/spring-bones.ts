export type SpringBonesOptions = object
export class SpringBones {}
