import { heap } from '../../../kernel/heap'
import { POSE_GROUP, ROTATION } from '../../../kernel/layout'
import type { Animator } from '../../animator'
import { laneOf } from '../../posing/workspace'
import { Skeleton } from '../../skeleton'
import type { Clock } from '../../time/clock'
import type { Track } from '../../track'
import { newStretch } from '../membership'
import { findHalfTurns } from './half-turns'
import { PoseOffset, type Trail } from './pose-offset'
import { FOR_BONES, Probe } from './probe'
import type { Step } from './step'

/** What a smoother needs of a transition. */
export interface Carrier {
  readonly clock: Clock
  /** The clock's time at the last tick. */
  readonly time: number
  /** The step that is under way just now. */
  readonly carrying: Step | undefined
  /** Those of all its states. */
  readonly tracks: readonly Track[]
}

/** What one step does to one skeleton, besides weighing its states. */
interface Carry {
  step: Step
  /** The bones that mixing would flick. They turn with the new state alone, as all do in an inertial step. */
  apart: number[]
  /** Missing where the mix is all there is to it. */
  offset: PoseOffset | undefined
}

/** How far apart the poses are from which a velocity is taken. */
const INTERVAL = 1 / 240

/** A crowd's instances stand at different times, so no one offset would fit them. They only mix. */
export const canSmooth = (animator: Animator<never>): animator is Skeleton<never> =>
  animator instanceof Skeleton && !animator.isCrowd

/** Blends for one skeleton while transitions are under way, carrying its old pose over where mixing would jump. */
export class Smoother {
  readonly #skeleton: Skeleton<never>
  readonly #probe: Probe
  /** The address of room for a pose. */
  readonly #kept: number
  readonly #entries: { carrier: Carrier; carry: Carry | undefined }[] = []

  static attach(skeleton: Skeleton<never>, carrier: Carrier): void {
    const entries = ((skeleton.poser.smoother ??= new Smoother(skeleton)) as Smoother).#entries
    if (entries.some((entry) => entry.carrier === carrier)) return
    entries.push({ carrier, carry: undefined })
    // Where two transitions set one bone apart, the upper layer's has the last word.
    const height = ({ tracks }: Carrier): number =>
      skeleton.poser.plans.findLastIndex(({ layer }) => tracks.some((track) => track.layer === layer))
    entries.sort((a, b) => height(a.carrier) - height(b.carrier))
  }

  private constructor(skeleton: Skeleton<never>) {
    this.#skeleton = skeleton
    this.#probe = new Probe(skeleton)
    const { workspace } = skeleton
    this.#kept = workspace.share(Smoother, () => workspace.claim(workspace.groups * POSE_GROUP))
  }

  blend(): void {
    const { poser } = this.#skeleton
    const entries = this.#entries
    let hasOffset = false
    for (let i = entries.length - 1; i >= 0; i--) {
      const { carrier, carry } = entries[i]
      if (!carrier.carrying) {
        entries.splice(i, 1)
        continue
      }
      if (carry?.step !== carrier.carrying) entries[i].carry = this.#catchUp(carrier, carry)
      if (entries[i].carry!.offset) hasOffset = true
    }
    if (entries.length === 0) poser.smoother = undefined
    if (hasOffset) this.#blendWithOffsets()
    else poser.blend()
  }

  #blendWithOffsets(): void {
    const { poser, workspace } = this.#skeleton
    const entries = this.#entries
    this.#probe.save()
    for (let i = 0; i < entries.length; i++) {
      FOR_BONES.time = FOR_BONES.within = entries[i].carrier.time
      this.#probe.evaluate(entries[i].carrier.clock, undefined, 'as planned')
    }
    poser.blend()
    for (let i = 0; i < entries.length; i++) {
      FOR_BONES.time = FOR_BONES.within = entries[i].carrier.time
      this.#setApart(entries[i].carrier.clock, entries[i].carry!)
    }
    for (let i = 0; i < entries.length; i++) {
      FOR_BONES.time = entries[i].carrier.time
      entries[i].carry!.offset?.addTo(workspace.pose, FOR_BONES)
    }
    this.#probe.restore()
  }

  /** Works through every step that interrupted another, from the last one that is known or that began at rest. */
  #catchUp(carrier: Carrier, known: Carry | undefined): Carry {
    const interrupts = (step: Step): boolean => step.carries!.isCarrying(newStretch(step.time))
    const chain = [carrier.carrying!]
    for (let [step] = chain; step.carries !== known?.step && interrupts(step);)
      chain.push((step = step.carries!))
    let carry = interrupts(chain.at(-1)!) ? known : undefined
    this.#probe.save()
    for (const step of chain.reverse()) carry = this.#carry(carrier, step, carry)
    this.#probe.restore()
    return carry!
  }

  #carry(carrier: Carrier, step: Step, interrupted: Carry | undefined): Carry {
    const carry: Carry = {
      step,
      apart: step.isInertial ? [] : this.#findApart(carrier, step),
      offset: undefined,
    }
    const turned = step.carriesAll
      ? undefined
      : new Set([...carry.apart, ...(interrupted?.offset?.turned ?? [])])
    if (turned?.size === 0) return carry
    const interval = Math.min(INTERVAL, step.span / 8)
    const before = interrupted ?? { step: step.carries!, apart: [], offset: undefined }
    const old = this.#trail(carrier.clock, before, step.time, -interval)
    const next = this.#trail(carrier.clock, carry, step.time, interval)
    carry.offset = new PoseOffset(step, this.#skeleton.rig.size, turned, old, next)
    return carry
  }

  #findApart({ clock, tracks }: Carrier, step: Step): number[] {
    const { poser } = this.#skeleton
    const found = new Set<number>()
    const evaluate = (elapsed: number): void => {
      FOR_BONES.time = step.time + elapsed
      FOR_BONES.within = step.time
      this.#probe.evaluate(clock, step, 'halfway')
    }
    for (const plan of poser.plans) {
      if (plan.layer.blend === 'mix' && plan.samples.some(({ track }) => tracks.includes(track)))
        findHalfTurns(poser, plan, step.span, evaluate, found)
    }
    return [...found]
  }

  /** The poses around a moment, as one step would give them if no other came. */
  #trail(clock: Clock, carry: Carry, time: number, interval: number): Trail {
    const { poser, workspace } = this.#skeleton
    const poseAt = (i: number): Float32Array => {
      FOR_BONES.time = time + i * interval
      FOR_BONES.within = time
      this.#probe.evaluate(clock, carry.step, 'as planned')
      poser.blend()
      this.#setApart(clock, carry)
      carry.offset?.addTo(workspace.pose, FOR_BONES)
      return heap.f32.slice(workspace.pose, workspace.pose + workspace.groups * POSE_GROUP)
    }
    return { poses: [0, 1, 2].map(poseAt), interval }
  }

  /** Gives the bones that are apart the new state's rotations, in the pose that has just been blended. */
  #setApart(clock: Clock, { step, apart }: Carry): void {
    if (apart.length === 0) return
    const { poser, workspace } = this.#skeleton
    const { pose } = workspace
    const kept = this.#kept
    workspace.copyPose(pose, kept)
    this.#probe.evaluate(clock, step, 'arrived')
    poser.blend()
    this.#probe.evaluate(clock, step, 'as planned')
    for (let i = 0; i < apart.length; i++) {
      for (let c = 0, at = laneOf(apart[i]) + ROTATION; c < 4; c++, at += 4)
        heap.f32[kept + at] = heap.f32[pose + at]
    }
    workspace.copyPose(kept, pose)
  }
}
