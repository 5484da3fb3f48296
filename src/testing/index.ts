import { completeThree } from '../three/complete'

// A test must not depend on when a download arrives.
completeThree()

export {
  assertPose,
  readPose,
  type BoneSnapshot,
  type PoseSnapshot,
  type PoseTolerance,
} from './compare-poses'
export { activeClips, bonePosition, morphWeights } from './readers'
export { TestCanvas } from './test-canvas'
export { findScene, renderScene, type RenderedScene, type TestScene } from './test-scene'
