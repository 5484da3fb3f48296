import type { RapierRigidBody } from '@react-three/rapier'
import { Quaternion, Vector3 } from 'three'
import type { Triple } from '../../core/constraints/triple'
import { readInput, type Input } from '../../core/time/input'
import { bodyCarrying } from '../bodies/plan-bodies'
import { readVector } from '../bodies/read-vector'
import { limpBodies, type Anatomy } from './anatomy'
import { isFaceUp, moveInWorld, moveToRagdoll } from './get-up'
import type { RagdollSettings } from './ragdoll-options'
import { RagdollStep } from './ragdoll-step'
import { ragdolls } from './ragdolls'
import { Simulation, type StepInputs } from './simulation'

/** For how many frames an impulse waits for the ragdoll to go limp, since React may take some to set `active`. */
const PATIENCE = 10

const readShare = (input: Input<number>): number => Math.max(0, Math.min(1, readInput(input) || 0))

/** Starts and ends a character's simulations as its settings change, and keeps them in step with its frames. */
export class RagdollRunner {
  readonly #anatomy: Anatomy
  readonly #step: RagdollStep
  readonly #inputs: StepInputs = { drive: 0, pin: 0, delta: 0.5, ahead: 0.5 }
  /** The world time of the last frame, and the time since. */
  readonly #frame = { time: NaN, delta: 0.5 }
  #settings!: RagdollSettings
  #limp: readonly number[] = []
  #simulation: Simulation | undefined = undefined
  /** Whether the simulation no longer fits the settings, or the place where the character is. */
  #isOutdated = false
  /** How far the frames have run past the step before last, as `<Physics>` counts it for its own interpolation. */
  #lag = 0
  #wasAtRest = false
  #impulses: { body: number; impulse: Vector3; point: Vector3 | undefined; frames: number }[] = []

  constructor(anatomy: Anatomy, settings: RagdollSettings) {
    this.#anatomy = anatomy
    this.set(settings)
    this.#step = new RagdollStep(anatomy.character, anatomy.plans)
    ragdolls.set(anatomy.character, this)
  }

  get isActive(): boolean {
    return !!(this.#simulation ?? readInput(this.#settings.active))
  }

  get faceUp(): boolean {
    return isFaceUp(this.#anatomy, this.#step.shown.frames)
  }

  get isAtRest(): boolean {
    return this.#simulation?.isAtRest ?? false
  }

  isFor(character: object | undefined, shape: object): boolean {
    return character === this.#anatomy.character && shape === this.#anatomy.shape
  }

  set(settings: RagdollSettings): void {
    const limp = limpBodies(this.#anatomy, settings.only)
    this.#isOutdated ||= limp.join() !== this.#limp.join()
    this.#limp = limp
    this.#settings = settings
  }

  body(bone: string | number): RapierRigidBody | undefined {
    const body = this.#bodyOf(bone)
    return this.#simulation?.bodies[body].rigidBody
  }

  applyImpulse(bone: string | number, impulse: Triple, point?: Triple): void {
    this.#impulses.push({
      body: this.#bodyOf(bone),
      impulse: readVector('The impulse', impulse),
      point: point && readVector("The impulse's point", point),
      frames: PATIENCE,
    })
    this.#anatomy.character.edit()
  }

  beforeStep(): void {
    const { character, physics } = this.#anatomy
    const { active, drive, pin } = this.#settings
    if (character.disposed || !readInput(active)) return
    const inputs = this.#inputs
    inputs.delta = physics.world.timestep
    if (!this.#simulation || this.#isOutdated) this.#start()
    if (!this.#simulation || !(inputs.delta > 0)) return
    inputs.drive = readShare(drive)
    inputs.pin = readShare(pin)
    inputs.ahead += inputs.delta
    if (this.#impulses.length > 0) this.#strike(this.#simulation)
    this.#simulation.beforeStep(inputs)
  }

  afterStep(): void {
    const { character, physics } = this.#anatomy
    if (!this.#simulation || character.disposed) return
    this.#lag -= this.#inputs.delta = physics.world.timestep
    if (this.#simulation.afterStep(this.#inputs)) character.invalidate()
  }

  /** The physics and the program have had their turns, and the character is about to be drawn. */
  endFrame(): void {
    const { character } = this.#anatomy
    if (character.disposed) return
    const frame = this.#frame
    const step = this.#step
    const simulation = this.#simulation
    frame.delta = Math.max(0, character.director.time - frame.time) || 0
    frame.time = character.director.time
    step.advance(frame)
    if (simulation) {
      this.#lag = Math.max(0, Math.min(this.#inputs.delta, this.#lag + frame.delta))
      simulation.pose.alpha = this.#lag / this.#inputs.delta || 0
      if (!simulation.isAtRest) character.invalidate()
    }
    this.#record()
    if (this.#impulses.length > 0) this.#ageImpulses()
    if (!simulation) return
    if (!readInput(this.#settings.active)) return this.#stop()
    this.#isOutdated ||= step.animated.hasTeleported && !simulation.isWhole
    const hasSettled = simulation.isAtRest && !this.#wasAtRest
    this.#wasAtRest = simulation.isAtRest
    if (hasSettled) this.#settings.onRest?.({ faceUp: this.faceUp })
  }

  dispose(): void {
    this.#simulation?.remove()
    this.#simulation = undefined
    this.#step.dispose()
    ragdolls.delete(this.#anatomy.character)
  }

  #bodyOf(bone: string | number): number {
    const { character, plans } = this.#anatomy
    return bodyCarrying(character.rig, plans, character.rig.indexOf(bone))
  }

  #record(): void {
    this.#step.record()
    this.#step.animated.advance(this.#frame)
    this.#step.shown.advance(this.#frame)
    this.#inputs.ahead = 0
  }

  /** It starts from the pose that was last drawn, whatever the animation has cut to since. */
  #start(): void {
    const step = this.#step
    const { modelSpace } = step
    const before = new Vector3().setFromMatrixPosition(modelSpace.toWorld)
    if (this.#simulation?.isWhole && !this.#limp.includes(0)) this.#stop()
    this.#anatomy.character.recheck()
    modelSpace.update()
    const moved = before.distanceTo(new Vector3().setFromMatrixPosition(modelSpace.toWorld))
    if (Number.isNaN(this.#frame.time) || moved > step.shown.size / 2) this.#record()
    if (modelSpace.toWorld.determinant() === 0 || this.#limp.length === 0) return this.#stop()
    this.#simulation?.remove()
    this.#simulation = new Simulation(this.#anatomy, this.#limp, step, this.#settings)
    step.show(this.#simulation.pose, this.#settings.fade)
    this.#lag = this.#inputs.delta
    this.#isOutdated = this.#wasAtRest = false
  }

  #stop(): void {
    const { character } = this.#anatomy
    const { fade, move, onGetUp } = this.#settings
    const step = this.#step
    const simulation = this.#simulation
    if (!simulation) return
    const { toWorld } = step.modelSpace
    // It aims for the end of the blend, by when a transition to the get-up clip is over too.
    const shift =
      simulation.isWhole && moveToRagdoll(this.#anatomy, simulation, step.foresee(fade), step.shown, toWorld)
    simulation.remove()
    this.#simulation = undefined
    step.show(undefined, fade)
    if (!shift) return
    const [position, quaternion] = [new Vector3(), new Quaternion()]
    shift.clone().multiply(toWorld).decompose(position, quaternion, new Vector3())
    if (move) moveInWorld(character.object, shift)
    onGetUp?.({ faceUp: this.faceUp, position, quaternion })
  }

  #strike(simulation: Simulation): void {
    const { bodies } = simulation
    simulation.disturb()
    for (const { body, impulse, point } of this.#impulses.splice(0)) {
      if (point) bodies[body].rigidBody.applyImpulseAtPoint(impulse, point, true)
      else bodies[body].rigidBody.applyImpulse(impulse, true)
    }
  }

  #ageImpulses(): void {
    if (!readInput(this.#settings.active)) this.#impulses = this.#impulses.filter((each) => each.frames-- > 0)
  }
}
