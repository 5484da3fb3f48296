/** The hot loops. Every argument is an address or a count; `layout.ts` gives the shapes behind them. */
export interface Operations {
  /**
   * Adds a packed clip, FRACTION of the way from `frame` to the next, times WEIGHT. ALIGN flips rotations to the
   * first one added. `mask` is 0, or the address of a factor for each bone.
   */
  accumulate(clip: number, frame: number, sums: number, flags: number, mask: number): void
  /** Adds what SKIP_RESTING left out, but only to blocks that have some weight: the rest pose fills the others. */
  addResting(clip: number, sums: number, mask: number): void
  /**
   * Turns sums into a pose and clears them. With `mix`, weights above 1 divide, and `below` fills any shortfall.
   * A lane with no weight is `below`'s, bit for bit.
   */
  resolve(sums: number, below: number, out: number, groups: number, mix: number): void
  /** Lays one sample's difference from `reference` on `pose`, times WEIGHT, and clears the sums. */
  addDifference(sums: number, reference: number, pose: number, groups: number): void
  /** Moves from pose `from` towards `to` by WEIGHT times each bone's number in `mask`. */
  blend(from: number, to: number, out: number, groups: number, mask: number): void
  localMatrices(pose: number, locals: number, groups: number): void
  /** Multiplies each listed bone by its parent. Parents come first. */
  modelMatrices(bones: number, count: number): void
  /** Writes skin matrices as four columns of `rows` numbers: 4, or 3 to leave out the constant row. */
  palette(joints: number, count: number, out: number, rows: number): void
  /** Leaves in BOX the box around the listed boxes, each grown by MARGIN and moved by its skin matrix. */
  bounds(boxes: number, count: number, palette: number): void
  /** Adds WEIGHT times each offset (x, y, z, and the vertex's index as a float) to vectors of 4 words. */
  morph(offsets: number, count: number, vectors: number): void
  /**
   * Skins vectors of 4 words into vectors of 3, writing one word past the end. `influences` holds, for each
   * vertex, a count and that many pairs of joint and weight. `normals` may be 0.
   */
  skin(
    positions: number,
    normals: number,
    influences: number,
    count: number,
    palette: number,
    out: number,
    outNormals: number,
  ): void
  /**
   * Runs a table of springs on the pose and its model matrices, with a state for each joint, and leaves the joints'
   * local matrices behind. Returns 1 if a STEP has moved a tail. Its twin comes with the springs, to keep it out of
   * the base download.
   */
  swing?(table: number, state: number, mode: number): number
}
