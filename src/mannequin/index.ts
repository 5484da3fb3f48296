export { mannequin } from './mannequin'
export type { MannequinClip } from './motion/clips'
export { MANNEQUIN_SPEEDS } from './motion/gaits'
export type { MannequinBone } from './skeleton'
