/** A place in a blend space. In 1D, y is 0. */
export type Point = readonly [x: number, y: number]

type Edge = [a: number, b: number]

/** Points that are nearer a line than this share of its length count as on it. */
const FLAT = 1e-9

let latest: { key: string; layout: BlendLayout } | undefined

const distance = (a: Point, b: Point): number => Math.hypot(b[0] - a[0], b[1] - a[1])

/** Which side of the line from `a` to `b` a point is on: 1, -1, or 0 on it. */
function side(a: Point, b: Point, p: Point): number {
  const area = (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])
  return Math.abs(area) <= FLAT * distance(a, b) ** 2 ? 0 : Math.sign(area)
}

/** Joins the nearest points first, with every edge that crosses no earlier one and runs through no point. */
function join(points: readonly Point[]): Edge[] {
  const length = ([a, b]: Edge): number => distance(points[a], points[b])
  // Ties go by place, so that the order of the clips makes no difference.
  const sorted = [...points.keys()].sort((a, b) => points[a][0] - points[b][0] || points[a][1] - points[b][1])
  const pairs = sorted.flatMap((a, i) => sorted.slice(i + 1).map((b): Edge => [a, b]))
  const edges: Edge[] = []
  for (const pair of pairs.sort((a, b) => length(a) - length(b))) {
    const [a, b] = pair.map((i) => points[i])
    const blocks = (p: Point): boolean =>
      side(a, b, p) === 0 && (p[0] - a[0]) * (p[0] - b[0]) + (p[1] - a[1]) * (p[1] - b[1]) < 0
    const crosses = ([i, j]: Edge): boolean =>
      side(a, b, points[i]) * side(a, b, points[j]) < 0 &&
      side(points[i], points[j], a) * side(points[i], points[j], b) < 0
    if (!points.some(blocks) && !edges.some(crosses)) edges.push(pair)
  }
  return edges
}

/** The triples of joined points that have no point inside. */
function findTriangles(points: readonly Point[], edges: Edge[]): number[] {
  const joined = new Set(edges.map(String))
  return edges.flatMap(([a, b]) =>
    [...points.keys()].flatMap((c) => {
      if (!joined.has(`${a},${c}`) || !joined.has(`${b},${c}`)) return []
      const [p, q, r] = [points[a], points[b], points[c]]
      const holds = (each: Point): boolean =>
        Math.abs(side(p, q, each) + side(q, r, each) + side(r, p, each)) === 3
      return side(p, q, r) === 0 || points.some(holds) ? [] : [a, b, c]
    }),
  )
}

/**
 * Shares a weight of 1 among distinct points: between the corners of the triangle that holds a value, or else
 * between the ends of the nearest edge. Points on one line have edges only, which is all that 1D needs.
 */
export class BlendLayout {
  readonly #x: Float64Array
  readonly #y: Float64Array
  readonly #edges: Int32Array
  readonly #triangles: Int32Array

  /** Characters that are spawned alike share one, which then stays in the cache. */
  static of(points: readonly Point[]): BlendLayout {
    const key = points.join(';')
    if (latest?.key !== key) latest = { key, layout: new BlendLayout(points) }
    return latest.layout
  }

  private constructor(points: readonly Point[]) {
    const edges = join(points)
    this.#x = Float64Array.from(points, ([x]) => x)
    this.#y = Float64Array.from(points, ([, y]) => y)
    this.#edges = Int32Array.from(edges.flat())
    this.#triangles = Int32Array.from(findTriangles(points, edges))
  }

  /** Writes each point's share of `value` (x, y) to `shares`, from `at` on. */
  weigh(value: Float64Array, shares: Float64Array, at: number): void {
    const count = this.#x.length
    for (let i = 0; i < count; i++) shares[at + i] = count === 1 ? 1 : 0
    if (count > 1 && !this.#weighInside(value, shares, at)) this.#weighOnEdge(value, shares, at)
  }

  #weighInside(value: Float64Array, shares: Float64Array, at: number): boolean {
    const x = this.#x
    const y = this.#y
    const corners = this.#triangles
    for (let i = 0; i < corners.length; i += 3) {
      const a = corners[i]
      const b = corners[i + 1]
      const c = corners[i + 2]
      const area = (x[b] - x[a]) * (y[c] - y[a]) - (y[b] - y[a]) * (x[c] - x[a])
      const u = ((value[0] - x[a]) * (y[c] - y[a]) - (value[1] - y[a]) * (x[c] - x[a])) / area
      const v = ((x[b] - x[a]) * (value[1] - y[a]) - (y[b] - y[a]) * (value[0] - x[a])) / area
      // On an edge, the edge decides, so that the third clip's share is exactly 0.
      if (!(u > FLAT && v > FLAT && u + v < 1 - FLAT)) continue
      shares[at + a] = 1 - u - v
      shares[at + b] = u
      shares[at + c] = v
      return true
    }
    return false
  }

  #weighOnEdge(value: Float64Array, shares: Float64Array, at: number): void {
    const x = this.#x
    const y = this.#y
    const ends = this.#edges
    let nearest = 0
    let share = 0
    let least = Infinity
    for (let i = 0; i < ends.length; i += 2) {
      const dx = x[ends[i + 1]] - x[ends[i]]
      const dy = y[ends[i + 1]] - y[ends[i]]
      const px = value[0] - x[ends[i]]
      const py = value[1] - y[ends[i]]
      const ratio = (px * dx + py * dy) / (dx * dx + dy * dy)
      const along = ratio > 0 ? (ratio < 1 ? ratio : 1) : 0
      const gap = (px - along * dx) ** 2 + (py - along * dy) ** 2
      if (!(gap < least)) continue
      least = gap
      nearest = i
      share = along
    }
    shares[at + ends[nearest]] = 1 - share
    shares[at + ends[nearest + 1]] = share
  }
}
