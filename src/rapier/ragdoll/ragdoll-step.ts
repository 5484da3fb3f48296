import type { PoseStep } from '../../core/modifiers/modifier'
import type { Solve } from '../../core/modifiers/solve'
import { BONE_FLOATS } from '../../core/rig/rig'
import { LAST_FRAME, Moment } from '../../core/time/moment'
import type { Character } from '../../three/character/character'
import { ModelSpace } from '../../three/modifiers/model-space'
import { BoneFrame } from '../bodies/bone-frame'
import type { BodyPlan } from '../bodies/plan-bodies'
import { BodyMotion } from './body-motion'
import type { HeldPose } from './held-pose'

const local = new Float64Array(BONE_FLOATS)

/** A ragdoll's turn among a character's modifiers: it shows the held poses, and notes what goes in and comes out. */
export class RagdollStep implements PoseStep {
  readonly space = 'model'
  /** After looks and reaches, which it overrules, and before a VRM's constraints and springs, which follow it. */
  readonly order = 2.25
  /** The pose before the simulation is laid over it, and after. */
  readonly animated: BodyMotion
  readonly shown: BodyMotion
  /** Every bone's transform in `shown`. */
  readonly locals: Float64Array
  readonly modelSpace: ModelSpace
  readonly #character: Character
  readonly #plans: readonly BodyPlan[]
  #live: HeldPose | undefined = undefined
  /** Poses whose bodies are gone, on their way back to the animation. */
  #fading: { pose: HeldPose; elapsed: number; fade: number }[] = []
  #placeVersion = -1
  #isRecording = false
  #foreseen: BoneFrame[] | undefined = undefined

  constructor(character: Character, plans: readonly BodyPlan[]) {
    this.#character = character
    this.#plans = plans
    this.animated = new BodyMotion(plans)
    this.shown = new BodyMotion(plans)
    this.locals = new Float64Array(character.rig.size * BONE_FLOATS)
    this.modelSpace = ModelSpace.of(character)
    this.modelSpace.add(this)
  }

  get turnsOnly(): boolean {
    return !this.#live && this.#fading.length === 0
  }

  /** Shows a simulation's pose. One that was showing fades out below it. */
  show(pose: HeldPose | undefined, fade: number): void {
    if (this.#live && fade > 0) this.#fading.push({ pose: this.#live, elapsed: 0, fade })
    this.#live = pose
    this.#character.edit()
    this.#character.restructure()
  }

  /** Moves the fades on. */
  advance({ delta }: { delta: number }): void {
    if (this.#fading.length === 0) return
    let hasEnded = false
    for (let i = 0; i < this.#fading.length; i++) {
      const each = this.#fading[i]
      const progress = Math.min(1, (each.elapsed += delta) / each.fade)
      each.pose.weight = 1 - progress * progress * (3 - 2 * progress)
      hasEnded ||= progress === 1
    }
    if (hasEnded) this.#dropFaded()
    this.#character.invalidate()
  }

  /** Brings `animated`, `shown` and `locals` up to date. */
  record(): void {
    const character = this.#character
    character.refresh()
    character.recheck()
    this.modelSpace.update()
    this.#isRecording = true
    try {
      character.solve(character.workspace.allBones)
    } finally {
      this.#isRecording = false
    }
  }

  /** Where the animation alone will have the bodies some seconds from now, if the character stays where it is. */
  foresee(seconds: number): BoneFrame[] {
    const character = this.#character
    const clock = character.clock ?? character.director.clock
    const time = clock.time + seconds * clock.rate
    const frames = (this.#foreseen = this.#plans.map(() => new BoneFrame()))
    try {
      character.refresh()
      this.modelSpace.update()
      character.evaluate(Object.assign(new Moment(), { clock, time, within: time }))
      character.solve(character.workspace.allBones)
    } finally {
      this.#foreseen = undefined
      character.evaluate(LAST_FRAME)
    }
    return frames
  }

  poll(): boolean {
    if (this.turnsOnly) return false
    const before = this.#placeVersion
    this.modelSpace.update()
    return (this.#placeVersion = this.modelSpace.version) !== before
  }

  apply({ workspace }: Solve): void {
    const { toWorld } = this.modelSpace
    const foreseen = this.#foreseen
    if (foreseen) {
      for (let i = 0; i < foreseen.length; i++) foreseen[i].read(workspace, this.#plans[i].bone, toWorld)
      return
    }
    for (let i = 0; i < this.#fading.length; i++) this.#fading[i].pose.apply(workspace, toWorld)
    if (this.#isRecording) this.animated.read(workspace, toWorld)
    this.#live?.apply(workspace, toWorld)
    if (!this.#isRecording) return
    this.shown.read(workspace, toWorld)
    for (let bone = 0; bone < workspace.rig.size; bone++) {
      workspace.readLocal(bone, local)
      this.locals.set(local, bone * BONE_FLOATS)
    }
  }

  steadyFor(): number {
    if (this.#fading.length > 0) return 0
    return Infinity
  }

  dispose(): void {
    this.#character.edit()
    this.modelSpace.remove(this)
  }

  #dropFaded(): void {
    this.#fading = this.#fading.filter(({ pose }) => pose.weight > 0)
    this.#character.restructure()
  }
}
