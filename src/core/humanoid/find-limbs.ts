import { vec3 } from 'gl-matrix'
import { lineage, type Hierarchy } from '../rig/hierarchy'
import { SIDES, type HumanBone } from './human-bones'
import type { Place } from './places'
import { cosine, cross, FORWARD, minus, mix, plus, type Vector } from './vectors'

type Parts = Map<HumanBone, number>
/** Bones from one down towards a leaf. */
type Chain = number[]

const LIMBS = [
  ['UpperLeg', 'LowerLeg', 'Foot', 'Toes'],
  ['UpperArm', 'LowerArm', 'Hand'],
]
/** How many of a bone's longest branches are compared with each other. */
const MOST_BRANCHES = 8

/** The item with the greatest score; the first of equals. */
const best = <Item>(items: Item[], score: (item: Item) => number): Item =>
  [...items].sort((a, b) => score(b) - score(a))[0]

/**
 * Finds the limbs and the head of an upright body from its shape: two pairs of chains whose bones have the same
 * lengths, and one more chain above the arms. `named` settles which side is which, where it can.
 */
export function findLimbs(rig: Hierarchy, places: Place[], bones: number[], named: Parts): Parts | undefined {
  const at = (bone: number): Vector => places[bone].position
  const gap = (a: number, b = a): number => (a >= 0 ? vec3.distance(at(a), at(b)) : 0)
  const kind = [rig.skinned, rig.joints].find((flags) => bones.some((bone) => flags[bone]))

  // For each bone: its children, the one with the longest way to a leaf first.
  const children = places.map((): number[] => [])
  const reach = places.map(() => 0)
  const chainOf = (bone: number): Chain => {
    const chain = [bone]
    // A node at the same place as the one above is no further joint.
    while ((bone = children[bone][0]) >= 0) if (gap(bone, chain.at(-1)) > 0) chain.push(bone)
    return chain
  }
  const forks: { fork: number; chains: Chain[]; size: number }[] = []
  for (const fork of [...bones].reverse()) {
    const below = children[fork].sort((a, b) => reach[b] - reach[a]).slice(0, MOST_BRANCHES)
    const twins = below.flatMap((a, i) => below.slice(0, i).map((b) => [chainOf(a), chainOf(b)]))
    // A prop may lengthen one chain, so only the bones that both have count.
    const sized = twins.map(([a, b]) => {
      const chains = [a.slice(0, b.length), b.slice(0, a.length)]
      const steps = chains[0].map((_, i) => chains.map((chain) => gap(chain[i], chain[i + 1])))
      return { fork, chains, size: steps.reduce((sum, [x, y]) => sum + x + y - 6 * Math.abs(x - y), 0) }
    })
    if (sized.length) forks.push(best(sized, ({ size }) => size))
    reach[fork] = gap(fork, below[0]) + (reach[below[0]] ?? 0)
    if (below.length || (kind?.[fork] ?? true)) children[rig.parents[fork]]?.push(fork)
  }
  const end = (chains: Chain[], i: number): Vector => mix(at(chains[0].at(i)!), at(chains[1].at(i)!))
  const [legs, arms] = forks
    .filter(({ size }) => size > 0)
    .sort((a, b) => b.size - a.size)
    .slice(0, 2)
    .sort(
      (a, b) =>
        lineage(rig, a.fork).length - lineage(rig, b.fork).length ||
        end(a.chains, -1)[1] - end(b.chains, -1)[1],
    )
  if (!arms) return

  const [pelvis, feet] = [end(legs.chains, 0), end(legs.chains, -1)]
  const necks = children[arms.fork].filter((bone) => !arms.chains.flat().includes(bone)).map(chainOf)
  const neck = best(necks, (chain) => vec3.distance(at(chain.at(-1)!), feet))
  const up = neck && minus(at(neck.at(-1)!), pelvis)
  if (!up || cosine(up, minus(pelvis, feet)) < 0.6) return

  /** A limb's chain from its upper bone on. Its two long bones are the neighbours with the greatest product. */
  const limbOf = (chain: Chain, [a, b]: Chain[]): Chain => {
    const step = (i: number): number => gap(chain[i], chain[i + 1])
    // Three joints that start with a short bone near the middle are a shoulder, and an arm with no hand.
    if (chain.length === 3 && step(0) < 0.65 * step(1) && gap(a[0], b[0]) < 2 * step(0)) return chain.slice(1)
    // A twist bone in the middle of each makes four bones of the two.
    const halved = (i: number): boolean => Math.abs(step(i) - step(i + 1)) < 0.02 * step(i)
    const tails = chain.map((_, i) =>
      chain.slice(i).filter((_, k) => !((k === 1 || k === 3) && halved(i) && halved(i + 2))),
    )
    return best(tails, ([upper, lower, last]) => gap(upper, lower) * gap(lower, last))
  }
  const leg = limbOf(legs.chains[0], legs.chains)
  if (leg.length < 3) return
  // Toes point forwards, and so do knees. With neither to go by, the body faces +Z.
  const [hip, knee, ankle] = leg.map(at)
  const forward = plus(minus(at(leg.at(-1)!), ankle), minus(knee, mix(hip, ankle)))
  const left = cross(up, plus(forward, FORWARD, 0.02 * gap(leg[0], leg[1])))

  const parts: Parts = new Map()
  for (const [i, { chains }] of [legs, arms].entries()) {
    const isNamed = (chain: Chain, side: string): boolean =>
      [...named].some(([part, bone]) => part.startsWith(side) && chain.includes(bone))
    const leftness = (chain: Chain): number =>
      2 * (+isNamed(chain, 'left') - +isNamed(chain, 'right')) + cosine(minus(at(chain[1]), pelvis), left)
    const sides = [...chains].sort((a, b) => leftness(b) - leftness(a))
    sides.forEach((chain, side) => {
      const limb = limbOf(chain, chains)
      const give = (name: string, bone: number): unknown =>
        bone >= 0 && parts.set((SIDES[side] + name) as HumanBone, bone)
      if (i) give('Shoulder', chain[chain.indexOf(limb[0]) - 1])
      LIMBS[i].forEach((name, k) => give(name, limb[k]))
    })
  }

  // The head is where the neck forks or ends, unless its last joint only marks the top of the skull.
  const [top, below, lower] = [...neck].reverse()
  const marker = lower >= 0 && gap(top, below) > 1.2 * gap(below, lower)
  const head = named.get('head') ?? neck.find((bone) => children[bone].length > 1) ?? (marker ? below : top)
  if (neck.indexOf(head) > 0) parts.set('neck', neck[0])
  return parts.set('head', head)
}
