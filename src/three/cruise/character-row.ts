import type { Layer } from '../../core/blending/layer'
import { isHeavier } from '../../core/blending/precedence'
import type { LayerPlan, TrackSample } from '../../core/posing/poser'
import type { Character } from '../character/character'
import type { Aim, Rule } from '../constraints/rule'
import { jointTable } from '../meshes/palette'
import { AIM, MOST_AIMS, SETTINGS } from './aims'
import { planBones, type BonePlan } from './bone-plan'
import { LAW, WINDOW } from './lane'
import { listMasks, type Playing } from './masks'

export const MOST_SAMPLES = 4
const MOST_LAYERS = 3
const MOST_PALETTES = 3

/** Whether it is waiting to be posed. */
export const WANTED = WINDOW
/** How many looks and reaches it has. With any, it is posed just before drawing, once their targets have moved. */
export const AIM_COUNT = WANTED + 1
/** Its root's `plainChildren`. */
export const CHILDREN = AIM_COUNT + 1
/** A count, then for each palette the address and length of its table of joints, and its own address. */
export const PALETTES = CHILDREN + 1
/** A count, then for each layer how many samples it has, and the three numbers of its `Opacity`. */
export const LAYERS = PALETTES + 1 + MOST_PALETTES * 3
export const LAYER = 4
/** Each sample's weight and law, from the bottom layer up. */
export const SAMPLES = LAYERS + 1 + MOST_LAYERS * LAYER
export const SAMPLE = 1 + LAW
export const AIMS = SAMPLES + MOST_SAMPLES * SAMPLE
export const ROW = AIMS + MOST_AIMS * AIM

function playing(plan: LayerPlan): Playing {
  const samples = plan.samples.filter(({ at }) => at.influence > 0)
  return { plan, samples: samples.sort((a, b) => (isHeavier(a.track, b.track) ? -1 : 1)) }
}

/** Two samples of one clip and weight would change places as time passes. */
const hasTie = ({ samples }: Playing): boolean =>
  samples.some(
    ({ track, at }, i) =>
      track.rank === samples[i + 1]?.track.rank && at.influence === samples[i + 1].at.influence,
  )

const isSteadyMix = ({ blend, clock, fader }: Layer): boolean =>
  blend === 'mix' && clock === clock.root && fader.settledAt <= clock.time

/** Whether clips alone, mixed in layers of fixed weight, make its pose, and a few palettes alone show it. */
export const isSimple = ({ slots, poser, layers, display }: Character): boolean =>
  slots.length === 0 &&
  !poser.smoother &&
  layers.every(isSteadyMix) &&
  display.palettes.length <= MOST_PALETTES &&
  display.isPlain

/** Its constraints as aims, if that is all that they are, narrowing the row's window to where that holds. */
function toAims(
  { constraints, placement, director }: Character,
  rows: Float64Array,
  at: number,
): Aim[] | undefined {
  const all: Aim[] = []
  for (const rule of constraints.filter((each) => each !== placement) as Partial<Rule>[]) {
    const { settledAt = Infinity } = rule
    const aims = settledAt <= director.time && rule.toAims?.()
    if (!aims) return undefined
    rows[at] = Math.max(rows[at], settledAt)
    all.push(...aims)
  }
  return all.length <= MOST_AIMS ? all : undefined
}

/** What stands beside a character's row. */
interface Description {
  samples: TrackSample[]
  aims: Aim[]
  bones: BonePlan
}

/** Writes a character's row, but for its samples' numbers; or returns nothing, if no row can stand for it. */
export function describeCharacter(
  character: Character,
  rows: Float64Array,
  at: number,
): Description | undefined {
  const { display, poser, workspace, layers } = character
  const aims = toAims(character, rows, at)
  if (!aims) return undefined
  const stack = poser.plans
    .map(playing)
    .filter(({ plan, samples }) => plan.layer.fader.value > 0 && samples.length > 0)
  const samples = stack.flatMap((layer) => layer.samples)
  const moves = samples.some(({ clip, track }) => clip.moves && track.controller.rate !== 0)
  const fits = stack.length <= MOST_LAYERS && samples.length <= MOST_SAMPLES
  if (!moves || !fits || stack.some(hasTie) || samples.some(({ track }) => track.runsOn)) return undefined

  const { children, matrixWorld } = display.object
  const plain = children.every((child) => child.matrixWorld === matrixWorld && child.children.length === 0)
  const palettes = display.palettes.flatMap(({ skin, address }) => {
    const joints = jointTable(workspace, skin)
    return [joints.address, joints.count, address]
  })
  const masks = listMasks(stack, workspace)
  const layered = stack.flatMap(({ plan, samples }, i) => [
    samples.length,
    plan.layer.fader.value,
    masks[i],
    Number(plan.isSharp),
  ])
  rows[at] = Math.max(rows[at], ...layers.map(({ fader }) => fader.settledAt))
  rows.set([aims.length, plain ? children.length : -1], at + AIM_COUNT)
  rows.set([display.palettes.length, ...palettes], at + PALETTES)
  rows.set([stack.length, ...layered], at + LAYERS)
  aims.forEach(({ settings }, i) => rows.set(settings, at + AIMS + i * AIM + SETTINGS))
  return { samples, aims, bones: planBones(workspace, display.parts, aims) }
}
