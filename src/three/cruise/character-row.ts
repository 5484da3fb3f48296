import { isHeavier } from '../../core/blending/precedence'
import type { Block } from '../../core/posing/block'
import type { LayerPlan, TrackSample } from '../../core/posing/poser'
import type { Table, Workspace } from '../../core/posing/workspace'
import { heap } from '../../kernel/heap'
import type { Character } from '../character/character'
import type { Aim, Rule } from '../constraints/rule'
import { jointTable } from '../meshes/palette'
import { AIM, MOST_AIMS } from './aims'
import { LAW, WINDOW } from './lane'

export const MOST_SAMPLES = 4
const MOST_LAYERS = 3
const MOST_PALETTES = 3

/** Whether it is waiting to be posed. */
export const WANTED = WINDOW
/** How many looks and reaches it has. With any, it is posed just before drawing, once their targets have moved. */
export const AIM_COUNT = WANTED + 1
/** Its root's `plainChildren`. */
export const CHILDREN = AIM_COUNT + 1
/** The address and length of its table of bones. */
export const BONES = CHILDREN + 1
/** A count, then for each palette the address and length of its table of joints, and its own address. */
export const PALETTES = BONES + 2
/** A count, then for each layer how many samples it has, its weight, and its mask's address or 0. */
export const LAYERS = PALETTES + 1 + MOST_PALETTES * 3
/** Each sample's weight and law, from the bottom layer up. */
export const SAMPLES = LAYERS + 1 + MOST_LAYERS * 3
export const SAMPLE = 1 + LAW
export const AIMS = SAMPLES + MOST_SAMPLES * SAMPLE
export const ROW = AIMS + MOST_AIMS * AIM

/** Heaviest first. */
function playing({ samples }: LayerPlan): TrackSample[] {
  return samples.filter(({ at }) => at.influence > 0).sort((a, b) => (isHeavier(a.track, b.track) ? -1 : 1))
}

/** Two samples of one clip and weight would change places as time passes. */
const hasTie = (samples: TrackSample[]): boolean =>
  samples.some(
    ({ track, at }, i) =>
      track.rank === samples[i + 1]?.track.rank && at.influence === samples[i + 1].at.influence,
  )

/** Whether its pose comes from clips, mixed in layers of fixed weight. */
const isSimple = ({ slots, poser, layers }: Character): boolean =>
  slots.length === 0 &&
  !poser.smoother &&
  layers.every(
    ({ blend, clock, fader }) => blend === 'mix' && clock === clock.root && fader.settledAt <= clock.time,
  )

function bonesBefore({ solver }: Aim, workspace: Workspace): Table {
  if ('tip' in solver) return workspace.allBones
  const bones = solver.bonesBefore(workspace.rig)
  return workspace.share(`before a look ${bones}`, () => workspace.listBones(bones))
}

/** The address of one copy for all the characters with this mask, which stays in the cache. */
function sharedMask(mask: Block, workspace: Workspace): number {
  return workspace.share(`mask ${mask.floats}`, () => {
    const address = workspace.claim(mask.size)
    heap.f32.set(mask.floats, address)
    return address
  })
}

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

/** Writes a character's row, but for its samples' numbers; or returns nothing, if no row can stand for it. */
export function describeCharacter(
  character: Character,
  rows: Float64Array,
  at: number,
): { samples: TrackSample[]; aims: Aim[] } | undefined {
  const { display, poser, workspace, layers } = character
  const plainBones = isSimple(character) && display.palettes.length <= MOST_PALETTES && display.plainBones()
  const aims = plainBones && toAims(character, rows, at)
  if (!aims) return undefined
  const bones = aims.length > 0 ? bonesBefore(aims[0], workspace) : plainBones
  const plans = poser.plans.filter(({ layer }) => layer.fader.value > 0)
  const stack = plans.map(playing)
  const samples = stack.flat()
  const moves = samples.some(({ clip, track }) => clip.moves && track.controller.rate !== 0)
  const fits = plans.length <= MOST_LAYERS && samples.length <= MOST_SAMPLES
  if (!moves || !fits || stack.some(hasTie) || samples.some(({ track }) => track.runsOn)) return undefined

  const { children, matrixWorld } = display.object
  const plain = children.every((child) => child.matrixWorld === matrixWorld && child.children.length === 0)
  const palettes = display.palettes.flatMap(({ skin, address }) => {
    const joints = jointTable(workspace, skin)
    return [joints.address, joints.count, address]
  })
  const layered = plans.flatMap(({ layer, mask }, i) => [
    stack[i].length,
    layer.fader.value,
    mask ? sharedMask(mask, workspace) : 0,
  ])
  rows[at] = Math.max(rows[at], ...layers.map(({ fader }) => fader.settledAt))
  rows.set([aims.length, plain ? children.length : -1, bones.address, bones.count], at + AIM_COUNT)
  rows.set([display.palettes.length, ...palettes], at + PALETTES)
  rows.set([plans.length, ...layered], at + LAYERS)
  aims.forEach(({ settings }, i) => rows.set(settings, at + AIMS + i * AIM + 3))
  return { samples, aims }
}
