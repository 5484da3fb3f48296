import { heap } from '../../../kernel/heap'
import { POSE_GROUP } from '../../../kernel/layout'
import type { Animator } from '../../animator'
import { Skeleton } from '../../skeleton'
import type { Clock } from '../../time/clock'
import { newStretch } from '../membership'
import { PoseOffset, type Trail } from './pose-offset'
import type { Step } from './step'

/** What a smoother needs of a transition. */
export interface Carrier {
  readonly clock: Clock
  /** The clock's time at the last tick. */
  readonly time: number
  /** The step that is carrying a pose over just now. */
  readonly carrying: Step | undefined
}

/** The moment at which bones are evaluated. At this very object, an inertial step shows its new state alone. */
export const FOR_BONES = /* @__PURE__ */ newStretch()

/** While there is a step here, the transition that it belongs to keeps to it, whatever the time. */
export const held: { step: Step | undefined } = { step: undefined }

/** How far apart the poses are from which a velocity is taken. */
const INTERVAL = 1 / 240

/** A crowd's instances stand at different times, so no one offset would fit them. They fade instead. */
export const canSmooth = (animator: Animator<never>): animator is Skeleton<never> =>
  animator instanceof Skeleton && !animator.isCrowd

/** Blends for one skeleton while transitions carry its old pose over. It is there only for that long. */
export class Smoother {
  readonly #skeleton: Skeleton<never>
  readonly #entries: { carrier: Carrier; offset: PoseOffset | undefined }[] = []
  /** Each controller's position, clip time and influence, then each layer's weight. */
  #saved = new Float64Array(0)

  static attach(skeleton: Skeleton<never>, carrier: Carrier): void {
    const entries = ((skeleton.poser.smoother ??= new Smoother(skeleton)) as Smoother).#entries
    if (!entries.some((entry) => entry.carrier === carrier)) entries.push({ carrier, offset: undefined })
  }

  private constructor(skeleton: Skeleton<never>) {
    this.#skeleton = skeleton
  }

  blend(): void {
    const { poser, workspace } = this.#skeleton
    const entries = this.#entries
    for (let i = entries.length - 1; i >= 0; i--) if (!entries[i].carrier.carrying) entries.splice(i, 1)
    if (entries.length === 0) poser.smoother = undefined
    this.#save()
    for (let i = 0; i < entries.length; i++) {
      const { carrier, offset } = entries[i]
      if (offset?.step !== carrier.carrying) entries[i].offset = this.#catchUp(carrier, offset)
    }
    for (let i = 0; i < entries.length; i++) {
      FOR_BONES.time = FOR_BONES.within = entries[i].carrier.time
      this.#evaluate(entries[i].carrier.clock)
    }
    poser.blend()
    for (let i = 0; i < entries.length; i++) {
      FOR_BONES.time = entries[i].carrier.time
      entries[i].offset!.addTo(workspace.pose, FOR_BONES)
    }
    this.#restore()
  }

  /** Works through every step that interrupted another, from the last one that is known or that began at rest. */
  #catchUp({ carrying, clock }: Carrier, known: PoseOffset | undefined): PoseOffset {
    const chain = [carrying!]
    for (
      let step = carrying!;
      step.carries !== known?.step && step.carries!.isCarrying(newStretch(step.time));
    )
      chain.push((step = step.carries!))
    const oldest = chain.at(-1)!
    let offset = oldest.carries!.isCarrying(newStretch(oldest.time)) ? known : undefined
    for (const step of chain.reverse()) {
      const interval = Math.min(INTERVAL, step.span / 8)
      const old = this.#trail(clock, step.carries!, step.time, -interval, offset)
      const next = this.#trail(clock, step, step.time, interval, undefined)
      offset = new PoseOffset(step, this.#skeleton.rig.size, old, next)
    }
    this.#restore()
    return offset!
  }

  /** The poses around a moment, as one step would give them if no other came. */
  #trail(clock: Clock, step: Step, time: number, interval: number, offset: PoseOffset | undefined): Trail {
    const { poser, workspace } = this.#skeleton
    const poseAt = (i: number): Float32Array => {
      FOR_BONES.time = time + i * interval
      FOR_BONES.within = time
      this.#evaluate(clock)
      poser.blend()
      offset?.addTo(workspace.pose, FOR_BONES)
      return heap.f32.slice(workspace.pose, workspace.pose + workspace.groups * POSE_GROUP)
    }
    held.step = step
    try {
      return { poses: [0, 1, 2].map(poseAt), interval }
    } finally {
      held.step = undefined
    }
  }

  #evaluate(clock: Clock): void {
    const { controllers, layers } = this.#skeleton
    for (let i = 0; i < controllers.length; i++)
      if (controllers[i].clock === clock) controllers[i].evaluate(FOR_BONES)
    for (let i = 0; i < layers.length; i++) if (layers[i].clock === clock) layers[i].fader.evaluate(FOR_BONES)
  }

  #save(): void {
    const { controllers, layers } = this.#skeleton
    const size = controllers.length * 3 + layers.length
    const saved = this.#saved.length === size ? this.#saved : (this.#saved = new Float64Array(size))
    let at = 0
    for (let i = 0; i < controllers.length; i++) {
      saved[at++] = controllers[i].position
      saved[at++] = controllers[i].clipTime
      saved[at++] = controllers[i].influence
    }
    for (let i = 0; i < layers.length; i++) saved[at++] = layers[i].fader.value
  }

  #restore(): void {
    const { controllers, layers } = this.#skeleton
    const saved = this.#saved
    let at = 0
    for (let i = 0; i < controllers.length; i++) {
      controllers[i].position = saved[at++]
      controllers[i].clipTime = saved[at++]
      controllers[i].influence = saved[at++]
    }
    for (let i = 0; i < layers.length; i++) layers[i].fader.value = saved[at++]
  }
}
