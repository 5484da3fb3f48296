import { BASE_LAYER, compareLayers } from '../blending/layer'
import { maskWeights } from '../blending/mask'
import { Sequence } from '../curves/sequence'
import type { BlendEvaluator } from '../motion/blend-space/blend-evaluator'
import type { TransitionEvaluator } from '../motion/transition/transition-evaluator'
import type { Skeleton } from '../skeleton'
import type { Controller } from '../time/controller'
import { topGroupOf, type Group, type Member } from '../time/group'
import type { Track } from '../track'
import type { Playback } from './format'
import { recordedBlend } from './recorded-blend'
import { recordedController } from './recorded-controller'
import { recordedLayer } from './recorded-layer'
import { recordedTransition } from './recorded-transition'
import type { Instant, Recorded } from './records'

/**
 * All that a character plays, by the names that a snapshot has for them, in the order in which they are written.
 * `outline` says what a twin's must have in common with each. Names and outlines are a part of the stored format.
 */
export type Roster = ReadonlyMap<string, Recorded & { readonly outline: string }>

// Classes are told apart by a field, since to import them would put them in the download of apps that use none.
export const isTransition = (subject: object): subject is TransitionEvaluator => 'planner' in subject
export const isBlend = (subject: object): subject is BlendEvaluator => 'points' in subject

/** Live poses and lip sync from sound add tracks as they go, which have no keys and no time. */
const isFed = ({ clip }: Track): boolean =>
  !clip.isPoseWeights &&
  clip.duration === 0 &&
  clip.channels.length > 0 &&
  !clip.channels.some(({ sequence }) => sequence instanceof Sequence)

const distinct = <T>(items: T[]): T[] => [...new Set(items)]
const compareText = (a: string, b: string): number => Number(a > b) - Number(a < b)
const membersOf = (group: Group): readonly Member[] => (group as TransitionEvaluator).members
const stateOf = ({ group, place }: Member): string | undefined =>
  group && isTransition(group) ? group.planner.states[place].name! : undefined

export function listRoster(skeleton: Skeleton<never>): Roster {
  const tracks = skeleton.tracks.filter((track) => !isFed(track))
  const tops = distinct(tracks.flatMap(({ controller }) => topGroupOf(controller) ?? []))
  const members = tops.flatMap(membersOf)
  const blends = [...tops, ...members].filter(isBlend)
  const steered = [...members, ...blends.flatMap(membersOf)].filter((each) => !isBlend(each)) as Controller[]
  // The order of tracks is that in which React last mounted them, so that of creation settles a tie.
  const controllers = distinct([...tracks.map(({ controller }) => controller), ...steered]).sort(
    (a, b) => a.serial - b.serial,
  )
  const layers = distinct(tracks.map(({ layer }) => layer).filter((layer) => layer !== BASE_LAYER)).sort(
    compareLayers,
  )

  const roster = new Map<string, Recorded & { outline: string }>()
  const names = new Map<object, string>()
  const enter = (list: [name: string, outline: string, recorded: Recorded][]): void => {
    for (const [wanted, outline, recorded] of list.sort(
      (a, b) => compareText(a[0], b[0]) || compareText(a[1], b[1]),
    )) {
      let name = wanted
      for (let count = 2; roster.has(name); count++) name = `${wanted} ${count}`
      roster.set(name, { ...recorded, outline: `${recorded.kind} ${outline}` })
      names.set(recorded.subject, name)
    }
  }
  const outlineOf = (parts: string[]): string => distinct(parts).sort().join()

  for (const layer of layers) {
    const weights = Array.from(layer.mask ? maskWeights(layer.mask, skeleton.rig) : [], (weight) =>
      weight.toFixed(3),
    )
    enter([['layer', [layer.blend, ...weights].join(' '), recordedLayer(layer)]])
  }
  enter(
    controllers.map((controller) => {
      const own = tracks.filter((track) => track.controller === controller)
      const clips = own.map(
        ({ clip, layer }) => `${clip.name} ${clip.duration.toFixed(3)} ${names.get(layer) ?? ''}`,
      )
      const name =
        stateOf(controller) ?? controller.name ?? own.map(({ clip }) => clip.name).sort()[0] ?? 'controller'
      return [String(name), outlineOf(clips), recordedController(controller)]
    }),
  )
  enter(
    blends.map((blend) => {
      const points = blend.points.map(
        ({ controller, point, sync }) => `${names.get(controller)} ${point.join(' ')} ${sync}`,
      )
      return [stateOf(blend) ?? 'blend', outlineOf(points), recordedBlend(blend)]
    }),
  )
  enter(
    tops.filter(isTransition).map((transition) => {
      const states = transition.members.map((member) => `${stateOf(member)} ${names.get(member)}`)
      return ['transition', outlineOf(states), recordedTransition(transition, skeleton.rig.size)]
    }),
  )
  return roster
}

export const readPlayback = (roster: Roster, instant: Instant): Playback =>
  Object.fromEntries([...roster].map(([name, recorded]) => [name, recorded.read(instant)]))
