import { lineage, type Hierarchy } from '../rig/hierarchy'
import { fingerParts, FINGERS, SIDES, type HumanBone } from './human-bones'

/**
 * Each limb from the body outwards: a part, then the endings that name it, best first. One word means
 * different parts in different rigs ("leg", "shoulder"), so a bone goes to the first part that asks for it.
 */
const LIMBS = [
  [
    'UpperArm arm(up(per)?)?|shldr|humerus shoulder',
    'LowerArm forearm|low(er)?arm|armlow(er)?|elbow|ulna|radius arm',
    'Hand hand|wrist|fist palm|arm',
  ],
  [
    'UpperLeg up(per)?leg|legup(per)?|thigh|femur hip leg',
    'LowerLeg shin|calf|knee|tibia|leglow(er)? leg',
    'Foot foot|ankle leg',
    'Toes toes?|toebase|ball foot|footthumb|leg',
  ],
  ['Shoulder shoulder|clavicle|collar'],
]
const FINGER_WORDS = ['thumb(metacarpal)?', 'index', 'mid(dle)?', 'ring', 'little|pinky']
/** MMD's words, each before any that is a part of it. A `D` after one marks a bone that deforms. */
const JAPANESE =
  '左left 右right 捩roll 手首wrist 足首ankle つま先toe ひじelbow ひざknee 肘elbow 膝knee 首neck 頭head 目eye 肩shoulder ' +
  '腕arm 足leg 親指thumb 人指index 人差指index 中指middle 薬指ring 小指little'

/**
 * A bone's side, if any, and its other words run together, less numbers and filler. Of two bones with those
 * words the lower rank wins: bones that say they deform come first, and controls and correctives last.
 */
function readName(name: string): { side?: string; word: string; rank: number } {
  const spaced = JAPANESE.split(' ')
    .reduce(
      (all, entry) => all.replace(entry.replace(/\w+/, ''), ` ${entry.replace(/\W+/, '')} `),
      name.normalize('NFKC').replace(/([^ -~])D\b/, '$1 def'),
    )
    // FBX spells the characters that a tool can't keep in a name by their codes.
    .replace(/FBXASC(\d{3})/g, (_, code: number) => String.fromCharCode(code))
    .replace(/^.*[:|]/, '')
    // Rigify numbers its whole trunk, and Biped its fingers.
    .replace(/DEF.spine$/, 'def hips')
    .replace(/spine\.004/, 'neck')
    .replace(/spine\.006/, 'head')
    .replace(/[LR][ _]?Finger([0-4])/, (all, finger: number) => `${all[0]} ${FINGERS[finger]}`)
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[A-Z][a-z]/g, ' $&')
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ')
  return {
    side: (/^.*\b(left|right|[lr]\b)/.exec(spaced) ?? /^([lr])/.exec(spaced))?.[1][0],
    rank: /\b(ik|fk|mch|org|twist|roll|aim|in hand)\b|hip ?joint/.test(spaced) ? 1 : -/\bdef\b/.test(spaced),
    word: spaced.replace(/\b(left|right|([lrcx]|jnt|joint|bone|bind|def|bend|stretch)\b)| /g, ''),
  }
}

/** Fills in the parts that `parts` lacks, from the names and hierarchy of `candidates`. */
export function guessBones(
  rig: Hierarchy,
  parts: Map<HumanBone, number>,
  candidates: number[],
): Map<HumanBone, number> {
  const names = rig.names.map(readName)
  const worth = (bone: number): number => +rig.skinned[bone] + +rig.joints[bone]
  const seen = new Set<string>()
  // FBX files repeat a bone for each skin, and rigid parts are often named after their bone.
  const bones = [...candidates]
    .sort((a, b) => worth(b) - worth(a) || names[a].rank - names[b].rank)
    .filter((bone) => !rig.names[bone] || seen.size < seen.add(rig.names[bone]).size)
  const below = (top = -1): number[] => {
    if (top < 0) return []
    const inside = new Set(rig.subtree(top))
    return bones.filter((bone) => inside.has(bone))
  }
  const named = (among: number[], ending: string, side?: string): number[] => {
    const pattern = RegExp(`(${ending})$`)
    const taken = [...parts.values()]
    return among.filter(
      (bone) =>
        pattern.test(names[bone].word) && (!side || names[bone].side === side[0]) && !taken.includes(bone),
    )
  }
  const give = (part: string, bone?: number): number | undefined => {
    if (bone !== undefined && !parts.has(part as HumanBone)) parts.set(part as HumanBone, bone)
    return parts.get(part as HumanBone)
  }

  const head = give('head', named(bones, '^(?!.*fore).*head')[0])
  give('jaw', named(below(head), 'jaw')[0])
  for (const side of SIDES) {
    give(`${side}Eye`, named(below(head), 'eye', side)[0])
    for (const limb of LIMBS) {
      let previous: number | undefined
      for (const line of limb) {
        const [part, ...endings] = line.split(' ')
        const among = previous === undefined ? bones : below(previous)
        // A bone may hang outside its limb, as a foot that was an IK target does.
        const [bone] = [
          ...endings.flatMap((ending) => named(among, ending, side)),
          ...named(bones, endings[0], side),
        ]
        previous = give(side + part, bone)
      }
    }
    const hand = below(parts.get(`${side}Hand`))
    for (const [index, finger] of FINGERS.entries()) {
      const found = named(hand, `(${FINGER_WORDS[index]})(finger|proximal|intermediate|distal)?`)
      if (found.length > 1) fingerParts(side, finger).forEach((part, i) => give(part, found[i]))
    }
  }

  const above = (bone?: number): number[] => lineage(rig, bone).slice(1).reverse()
  const trunk = above(head)
  const legs = SIDES.map((side) => lineage(rig, parts.get(`${side}UpperLeg`)))
  // The hips carry both legs, except in Rigify's exports, whose limbs may hang from the root.
  const forks = trunk.filter((bone) => legs.every((leg) => leg.includes(bone)))
  const fits = (bone: number): boolean => !forks.length || forks.includes(bone) || names[bone].rank < 0
  const hips = give('hips', named(trunk, 'hips?|pelvis').find(fits) ?? forks.at(-1))
  if (hips === undefined) return parts
  const neck = give('neck', named(trunk, 'neck.*')[0])
  const spine = named(above(neck ?? head), '^(?!.*pelvis$).*').filter((bone) => !above(hips).includes(bone))
  give('spine', spine.shift())
  if (spine.length > 1) give('upperChest', spine.pop())
  give('chest', spine[(spine.length - 1) >> 1])
  return parts
}
