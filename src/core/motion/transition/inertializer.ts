import { heap } from '../../../kernel/heap'
import { POSE_GROUP, ROTATION } from '../../../kernel/layout'
import { compareLayers } from '../../blending/layer'
import { blendLayers } from '../../frame/blend-layers'
import type { Program } from '../../frame/program'
import { listSamples, sizeOfSamples } from '../../frame/row'
import { claimCells } from '../../memory/cells'
import { laneOf } from '../../posing/workspace'
import { Skeleton } from '../../skeleton'
import type { Clock, Dependent } from '../../time/clock'
import { SINCE, SPAN } from '../../time/fade'
import { topGroupOf } from '../../time/group'
import { evaluated, LAST_FRAME, Moment, WHOLE } from '../../time/moment'
import type { Track } from '../../track'
import { findHalfTurns, NO_BONES } from './half-turns'
import { Measurement } from './measurement'
import { CARRIES_ALL, ID, IS_INERTIAL, MEMORY, type Plan } from './plan'
import type { PlanSet } from './plan-set'
import { PoseOffset, TRAIL } from './pose-offset'

/** What an inertializer needs of a transition. */
export interface Carrier {
  readonly clock: Clock
  readonly plans: PlanSet
  readonly isCarrying: boolean
}

/** What one step does to one skeleton or instance, besides weighing its states. */
class Carry {
  /** The step's id, or 0; and its index in the plan. */
  id = 0
  step = 0
  /** The bones that mixing would flick. They turn with the new state alone, as all do in an inertial step. */
  apart: readonly number[] = NO_BONES
  /** Missing where the mix is all there is to it. */
  offset: PoseOffset | undefined = undefined
  /** Stands for the weights of everything else when the offset was measured. */
  weights = 0.5
  /** For snapshots: of each step that has gone into the offset, oldest first. A crowd keeps none. */
  measurements: Measurement[] | undefined = undefined
}

/** One transition's carries: for the whole, and then for each instance. */
interface Entry {
  carrier: Carrier
  carries: (Carry | undefined)[]
}

/** How far apart the poses are from which a velocity is taken. */
const INTERVAL = 1 / 240
const inertializers = /* @__PURE__ */ new WeakMap<Dependent, Inertializer>()

/** A sampled crowd's poses are the shader's, which only mixes. */
export const canInertialize = (animator: Dependent): animator is Skeleton<never> =>
  animator instanceof Skeleton && !animator.instanceSet?.isSampled

const isIn = ({ controller }: Track, carrier: object): boolean => topGroupOf(controller) === carrier

const isKnown = ({ carrier, carries }: Entry): boolean =>
  !carrier.isCarrying || (carries.length > 0 && carries[0]?.id === carrier.plans.whole.shownId)

/** Blends for one skeleton while transitions are under way, carrying its old pose over where mixing would jump. */
export class Inertializer {
  readonly #skeleton: Skeleton<never>
  /** The moment that is shown, and the other moments that are looked at. */
  readonly #now = new Moment('bones')
  readonly #probe = new Moment('bones')
  #entries: Entry[] = []
  #program: Program | undefined = undefined
  /** The address of a list of samples of its own, and how many tracks it has room for. */
  #samples = 0
  #room = -1
  /** The address of room for one pose, and then for two trails. */
  readonly #poses: number

  static attach(skeleton: Dependent, carrier: Carrier): void {
    if (!canInertialize(skeleton) || skeleton.disposed) return
    if (!inertializers.has(skeleton)) inertializers.set(skeleton, new Inertializer(skeleton))
    const inertializer = (skeleton.inertializer = inertializers.get(skeleton)!)
    const entries = inertializer.#entries
    for (let i = 0; i < entries.length; i++) if (entries[i].carrier === carrier) return
    entries.push({ carrier, carries: [] })
    inertializer.#program = undefined
  }

  static of(skeleton: Dependent): Inertializer | undefined {
    return inertializers.get(skeleton)
  }

  private constructor(skeleton: Skeleton<never>) {
    const { workspace } = skeleton
    this.#skeleton = skeleton
    this.#poses = workspace.share(Inertializer, (claim) =>
      claim((1 + 2 * TRAIL) * workspace.groups * POSE_GROUP),
    )
  }

  /** Whether an instance's pose moves although its samples do not. It lets go of the skeleton once nothing does. */
  isCarrying(instance: number): boolean {
    const entries = this.#entries
    let isNeeded = false
    for (let i = 0; i < entries.length; i++) {
      const { carrier, carries } = entries[i]
      if (carries[instance + 1]?.offset) return true
      if (!carrier.isCarrying) continue
      isNeeded = true
      const plan = carrier.plans.of(instance)
      evaluated.time = evaluated.within = carrier.clock.time
      if (plan.isCarrying(plan.find())) return true
    }
    if (!isNeeded && instance === WHOLE) this.#skeleton.inertializer = undefined
    return false
  }

  blend(moment: Moment): void {
    const skeleton = this.#skeleton
    const { workspace } = skeleton
    const now = this.#now
    if (this.#program !== skeleton.program) this.#review()
    now.clock = moment === LAST_FRAME ? skeleton.director.clock : moment.clock
    now.time = now.within = moment === LAST_FRAME ? skeleton.time : moment.time
    now.held = moment.held
    now.instance = this.#probe.instance = moment.instance
    const entries = this.#entries
    let hasOffset = false
    for (let i = 0; i < entries.length; i++) if (this.#update(entries[i])) hasOffset = true
    // The mix is all there is to this step, and a transition attaches itself again for the next.
    if (!hasOffset && moment === LAST_FRAME && entries.every(isKnown)) skeleton.inertializer = undefined
    if (!hasOffset) return blendLayers(workspace, skeleton.program, skeleton.samples)

    this.#blendAt(now)
    // Offsets go on once every transition has set its bones apart.
    for (let pass = 0; pass < 2; pass++) {
      for (let i = 0; i < entries.length; i++) {
        const { carrier, carries } = entries[i]
        const carry = carries[now.instance + 1]
        if (!carry?.offset) continue
        carrier.clock.locate(now)
        this.#probe.time = this.#probe.within = evaluated.time
        if (pass === 0) this.#setApart(carrier, carry)
        else carry.offset.addTo(workspace.pose, this.#probe)
      }
    }
  }

  /** What has gone into the offset that a transition is carrying over. */
  measurementsOf(carrier: Carrier): readonly Measurement[] {
    const carry = this.#entries.find((entry) => entry.carrier === carrier)?.carries[0]
    return (carry?.offset && carry.measurements) ?? []
  }

  /** Measures a step now, with the bones that a snapshot says were apart. Those that it interrupted go first. */
  measure(carrier: Carrier, step: number, apart: readonly number[]): void {
    if (this.#program !== this.#skeleton.program) this.#review()
    const { carries } = this.#entries.find((entry) => entry.carrier === carrier)!
    this.#catchUp(carrier, carrier.plans.whole, step, (carries[0] ??= new Carry()), apart)
  }

  /** Takes the weights as they are now for those that the offsets were measured with. */
  keepOffsets(): void {
    for (const { carrier, carries } of this.#entries) {
      evaluated.time = carrier.clock.time
      if (carries[0]) carries[0].weights = this.#sumWeights(carrier)
    }
  }

  #review(): void {
    const { tracks, program } = this.#skeleton
    const stacked = tracks.toSorted((a, b) => compareLayers(a.layer, b.layer))
    const height = ({ carrier }: Entry): number => stacked.findLastIndex((track) => isIn(track, carrier))
    // Where two transitions set one bone apart, the upper layer's has the last word.
    this.#entries = this.#entries
      .filter((entry) => entry.carrier.isCarrying || height(entry) >= 0)
      .sort((a, b) => height(a) - height(b))
    this.#program = program
    if (tracks.length > this.#room)
      this.#samples = claimCells(this, sizeOfSamples((this.#room = tracks.length)))
  }

  /** Brings the instance's carry to the step that is under way. Returns whether it has an offset. */
  #update({ carrier, carries }: Entry): boolean {
    const { instance } = this.#now
    const plan = carrier.plans.of(instance)
    carrier.clock.locate(this.#now)
    const step = plan.find()
    let carry = carries[instance + 1]
    if (!plan.isCarrying(step)) {
      if (!carry?.offset) return false
      carry.offset = undefined
      carry.id = 0
      return false
    }
    while (carries.length <= instance + 1) carries.push(undefined)
    carry ??= carries[instance + 1] = new Carry()
    // The offset is a difference of whole poses, so it holds only for the weights that it was measured with.
    if (carry.offset && carry.weights !== this.#sumWeights(carrier)) carry.id = 0
    if (carry.id !== plan.get(step, ID)) this.#catchUp(carrier, plan, step, carry)
    carry.step = step
    return carry.offset !== undefined
  }

  /** Weights that fade have a past, which the offset is measured from. These have none. */
  #sumWeights(carrier: Carrier): number {
    const { tracks } = this.#skeleton
    let sum = 0
    for (let i = 0; i < tracks.length; i++) {
      const { controller, layer } = tracks[i]
      for (let side = isIn(tracks[i], carrier) && !controller.isOverridden ? 1 : 0; side < 2; side++) {
        const { fader } = side === 0 ? controller : layer
        fader.evaluate(this.#now.instance)
        const isSkipped = fader.fade > 0 || (side === 0 && !controller.enabled)
        const weight =
          fader.override !== undefined ? 1 + fader.override : isSkipped ? 0 : evaluated.fade - side
        sum += weight * Math.sqrt(2 * controller.serial + side + Math.E)
      }
    }
    return sum
  }

  /** Works through every step that interrupted another, from the last one that is known or that began at rest. */
  #catchUp(carrier: Carrier, plan: Plan, step: number, carry: Carry, known?: readonly number[]): void {
    const before = plan.before(step)
    if (!plan.interrupts(step)) {
      carry.apart = NO_BONES
      carry.offset = undefined
    } else if (carry.id !== plan.get(before, ID)) this.#catchUp(carrier, plan, before, carry)

    const probe = this.#probe
    probe.clock = carrier.clock
    probe.held = carrier
    probe.heldStep = step
    probe.within = plan.get(step, SINCE)
    const apart =
      known ??
      (plan.get(step, IS_INERTIAL) ? NO_BONES : findHalfTurns(this.#skeleton, probe, plan, this.#samples))
    const carried = carry.offset?.turned ?? NO_BONES
    const isAll = plan.get(step, CARRIES_ALL) === 1
    const isMixed = !isAll && apart.length + carried.length === 0
    const interval = Math.min(INTERVAL, plan.get(step, SPAN) / 8)
    const earlier = carry.offset && carry.measurements
    carry.step = before
    if (!isMixed) this.#trail(carrier, carry, -interval, 1)
    carry.id = plan.get(step, ID) | 0
    carry.step = step
    carry.apart = apart
    carry.offset = undefined
    if (isMixed) return
    this.#trail(carrier, carry, interval, 1 + TRAIL)
    const turned = isAll ? undefined : [...new Set([...apart, ...carried])]
    const trails = this.#poses + this.#skeleton.workspace.groups * POSE_GROUP
    const span = plan.get(step, SPAN)
    carry.offset = new PoseOffset(this.#skeleton.workspace, trails, turned, {
      time: probe.within,
      span,
      interval,
    })
    carry.weights = this.#sumWeights(carrier)
    if (this.#skeleton.instanceSet) return
    carry.measurements = earlier ?? []
    if (carry.measurements.push(new Measurement(this.#skeleton.tracks, plan, step, apart)) > MEMORY)
      carry.measurements.shift()
  }

  /** Keeps the poses around the probe's `within`, as one step would give them if no other came. */
  #trail(carrier: Carrier, carry: Carry, interval: number, first: number): void {
    const { workspace } = this.#skeleton
    const probe = this.#probe
    for (let i = 0; i < TRAIL; i++) {
      probe.time = probe.within + i * interval
      probe.heldStep = carry.step
      probe.heldProgress = NaN
      this.#blendAt(probe)
      this.#setApart(carrier, carry)
      carry.offset?.addTo(workspace.pose, probe)
      workspace.copyPose(workspace.pose, this.#poses + (first + i) * workspace.groups * POSE_GROUP)
    }
  }

  /** Gives the bones that are apart the new state's rotations, in the pose that has just been blended. */
  #setApart(carrier: Carrier, { step, apart }: Carry): void {
    if (apart.length === 0) return
    const { workspace } = this.#skeleton
    const { pose } = workspace
    const probe = this.#probe
    const kept = this.#poses
    probe.clock = carrier.clock
    probe.held = carrier
    probe.heldStep = step
    probe.heldProgress = 1
    workspace.copyPose(pose, kept)
    this.#blendAt(probe)
    for (let i = 0; i < apart.length; i++) {
      for (let c = 0, at = laneOf(apart[i]) + ROTATION; c < 4; c++, at += 4)
        heap.f32[kept + at] = heap.f32[pose + at]
    }
    workspace.copyPose(kept, pose)
  }

  #blendAt(moment: Moment): void {
    const skeleton = this.#skeleton
    listSamples(skeleton, moment, this.#samples)
    blendLayers(skeleton.workspace, skeleton.program, this.#samples)
  }
}
