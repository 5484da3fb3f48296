import type { Vector3 } from 'three'

export type Influence = [joint: number, weight: number]

/** A skin's matrices in some of the poses that it takes, and how far a vertex may stray in them. */
export interface SkinPoses {
  palettes: Float32Array[]
  tolerance: number
}

/** Lighter joints than these are never among the best four. */
const CANDIDATES = 8
const SWEEPS = 24

/** Every way to choose four of the candidates, the heaviest four first. */
const CHOICES = /* @__PURE__ */ Array.from({ length: 1 << CANDIDATES }, (_, bits) =>
  Array.from({ length: CANDIDATES }, (_, rank) => rank).filter((rank) => (bits >> rank) & 1),
).filter(({ length }) => length === 4)

/** Where each joint alone would put the vertex in each pose, from where all of them together do. */
function listStrays(influences: Influence[], { x, y, z }: Vector3, palettes: Float32Array[]): number[][] {
  const places = influences.map(([joint]) =>
    palettes.flatMap((m) =>
      [16 * joint, 16 * joint + 1, 16 * joint + 2].map(
        (at) => m[at] * x + m[at + 4] * y + m[at + 8] * z + m[at + 12],
      ),
    ),
  )
  const blend = places[0].map((_, i) =>
    influences.reduce((sum, [, weight], j) => sum + weight * places[j][i], 0),
  )
  return places.map((place) => place.map((value, i) => value - blend[i]))
}

/** The furthest that some of the influences, with these weights, put the vertex from its place. */
function furthest(strays: number[][], ranks: number[], weights: number[]): number {
  const along = (i: number): number => ranks.reduce((sum, rank, j) => sum + weights[j] * strays[rank][i], 0)
  let worst = 0
  for (let i = 0; i < strays[0].length; i += 3)
    worst = Math.max(worst, Math.hypot(along(i), along(i + 1), along(i + 2)))
  return worst
}

/** Least squares, by moving weight between two joints at a time, so that it adds up to 1 and none is negative. */
function refit(strays: number[][], ranks: number[], weights: number[]): number[] {
  const fitted = [...weights]
  const products = ranks.map((a) =>
    ranks.map((b) => strays[a].reduce((sum, value, i) => sum + value * strays[b][i], 0)),
  )
  for (let step = 0; step < 16 * SWEEPS; step++) {
    const [a, b] = [step & 3, (step >> 2) & 3]
    const slope = fitted.reduce((sum, weight, j) => sum + weight * (products[a][j] - products[b][j]), 0)
    const curvature = products[a][a] + products[b][b] - 2 * products[a][b]
    if (!(curvature > 0)) continue
    const moved = Math.min(Math.max(slope / curvature, -fitted[b]), fitted[a])
    fitted[a] -= moved
    fitted[b] += moved
  }
  return fitted
}

/**
 * three.js and many other players read four joints for a vertex, and scale their weights up. Where that would put it too
 * far from its place, this gives four weights that are fitted to the poses instead, if there are any that do better.
 * `influences` come heaviest first, and add up to 1.
 */
export function fitToFour(
  influences: Influence[],
  vertex: Vector3,
  { palettes, tolerance }: SkinPoses,
): Influence[] {
  if (influences.length <= 4 || palettes.length === 0) return influences
  const strays = listStrays(influences, vertex, palettes)
  const scaledUp = (ranks: number[]): number[] => {
    const total = ranks.reduce((sum, rank) => sum + influences[rank][1], 0)
    return ranks.map((rank) => influences[rank][1] / total)
  }
  const unfitted = furthest(strays, CHOICES[0], scaledUp(CHOICES[0]))
  if (unfitted <= tolerance) return influences

  // Players that read every joint get the fitted ones too, so those have to be close.
  let [best, least] = [influences, Math.min(unfitted, 2 * tolerance)]
  for (const ranks of CHOICES) {
    if (ranks[3] >= influences.length || least <= tolerance / 2) break
    const weights = refit(strays, ranks, scaledUp(ranks))
    const error = furthest(strays, ranks, weights)
    if (error >= least) continue
    least = error
    best = ranks.map((rank, j): Influence => [influences[rank][0], weights[j]])
  }
  return best === influences ? best : best.filter(([, weight]) => weight > 1e-9).sort((a, b) => b[1] - a[1])
}
