// How the kernel's memory is laid out. The AssemblyScript source, its twin and their callers all read this
// file. Addresses and sizes count 4-byte words. Bones come in groups of four, one to a SIMD lane.

/** Fractions are passed through memory, because V8 would box them as arguments. */
export const FRACTION = 0
export const WEIGHT = 1
export const MARGIN = 2
/** Where `bounds` leaves its least corner (4 words) and its greatest (4 words). */
export const BOX = 4
export const IDENTITY = 16
export const RESERVED = 32

/** A pose's group: position x, y, z, rotation x, y, z, w and scale x, y, z, four lanes each. */
export const POSE_GROUP = 40
export const ROTATION = 12
export const SCALE = 28

/** A blend's group: a pose's weighted sums, the three channels' weights, then the heaviest rotations. */
export const SUMS_GROUP = 68
export const WEIGHTS = 40
export const HEAVIEST = 52

/** A group of local matrices: four columns of x, y, z, four lanes each. */
export const LOCALS_GROUP = 48

/**
 * A packed clip starts with how many blocks it has of moving rotations, moving vectors, still rotations and
 * still vectors, then the size of a frame, where the first frame is, and how many of the last still vectors are
 * resting: equal to the rest pose. A block is one channel of one group.
 * The blocks' entries follow, then the still blocks' values, then the frames.
 */
export const CLIP_HEADER = 8
/** Flags for `accumulate`. */
export const ALIGN = 1
export const SKIP_RESTING = 2
/** Where a block's values and weights go in the sums, its first bone, a spare word, and a 1 for each lane that it has. */
export const BLOCK_ENTRY = 8

/** A joint of a skin: its inverse bind matrix's four columns of x, y, z, then where its model matrix is. */
export const JOINT_ENTRY = 13
/** A bone to place: where its local matrix, its parent's model matrix and its own model matrix are. */
export const BONE_ENTRY = 3
/** The vertices that a joint moves: their box's centre, its half size, and the joint's index. */
export const BOX_ENTRY = 7
