// How the kernel's memory is laid out. The AssemblyScript source, its twin and their callers all read this
// file. Addresses and sizes count 4-byte words. Bones come in groups of four, one to a SIMD lane.

/** Fractions are passed through memory, because V8 would box them as arguments. */
export const FRACTION = 0
export const WEIGHT = 1
export const MARGIN = 2
/** Holds 1e-18. */
export const TINY = 3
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

/**
 * A table of springs starts with what its caller writes for each run: the matrix from the last step's model space to
 * the present one, three columns that turn the world's axes into the model's, and a push in world space for every
 * tail, whose fourth number scales the joints' own gravity. Then come a count, and that many addresses of records.
 */
export const CARRY = 0
export const TURN = 16
export const PUSH = 28
export const RECORDS = 32

/** What `swing` does: shows the springs FRACTION of a step on, takes a step, or starts them from the pose. */
export const SHOW = 0
export const STEP = 1
export const START = 2

/** A record starts with its kind, and then a bone's entry. A follower only goes where a joint above takes it. */
export const SPRING_RECORD = 24
export const FOLLOWER = 0
export const JOINT = 1
export const CAPSULE = 2
export const PLANE = 3
export const LOCAL_AT = 1
export const PARENT_AT = 2
export const MODEL_AT = 3
/** Where a joint's bone is in the pose, and where the matrices of its centre and its anchor are, or 0. */
export const POSE_AT = 4
export const CENTER_AT = 5
export const ANCHOR_AT = 6
/** Where there is a count, and that many addresses of colliders' records. */
export const COLLIDERS_AT = 7
/** A joint's tail in its bone's space, and the unit vector towards it. Forces are for one step. */
export const TAIL = 8
export const AXIS = 12
export const GRAVITY = 16
export const STIFFNESS = 20
export const INERTIA = 21
export const HIT_RADIUS = 22
/** A collider keeps tails outside (1) or inside (-1). A sphere is a capsule of no length. */
export const SIDE = 4
export const RADIUS = 5
/** Its offset and its line, which is a plane's normal: in its bone's space, and then in model space. */
export const OFFSET = 8
export const LINE = 12
export const PLACED_OFFSET = 16
export const PLACED_LINE = 20

/**
 * A joint's state after a step, in its centre's space or in that step's model space: its head, the way from there to
 * its tail, and how far the tail moved. Last comes the tip of its bone, in its anchor's space.
 */
export const JOINT_STATE = 16
export const REACH = 4
export const VELOCITY = 8
export const TIP = 12
