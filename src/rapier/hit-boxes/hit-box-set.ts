import type { CollisionPayload, CollisionTarget, RapierRigidBody } from '@react-three/rapier'
import { Matrix4, Vector3 } from 'three'
import { readInput, type Input } from '../../core/time/input'
import type { BoneShape, BoneShapes, Outline } from '../../react/binding/bone-shapes'
import type { Character } from '../../three/character/character'
import { matrixWithin, poseCarriers } from '../../three/modifiers/scene-matrices'
import { BoneFrame } from '../bodies/bone-frame'
import { boneOf, noteBone, type BodyBone } from '../bodies/bone-of'
import { describeCollider } from '../bodies/collider-shape'
import { carriersOf, ignoreContacts } from '../bodies/contacts'
import { putToSleep, travelTo } from '../bodies/kinematic'
import type { BodyPlan } from '../bodies/plan-bodies'
import { removerOf } from '../bodies/remover'
import type { Physics } from '../physics'
import { ragdolls } from '../ragdoll/ragdolls'

/** Something has begun to touch a hit box. */
export interface Hit extends BodyBone {
  /** What touched it, as in Rapier's own events. If that is a hit box too, `boneOf(other.collider)` names it. */
  readonly other: CollisionTarget
}

export interface HitBoxSettings {
  readonly enabled: Input<boolean>
  readonly onHit: ((hit: Hit) => void) | undefined
}

/** A collider is made again when its bone has grown or shrunk by this share. */
const RESCALE = 0.02

/** They are put to sleep after this many steps with no move. */
const STILL_STEPS = 10

const frame = new BoneFrame()
const toWorld = new Matrix4()

/** Keeps a kinematic body on each of some bones. */
export class HitBoxSet implements BoneShapes {
  settings: HitBoxSettings = { enabled: true, onHit: undefined }
  readonly #physics: Physics
  readonly character: Character
  readonly #plans: readonly BodyPlan[]
  readonly #options: { sensor: boolean; collisionGroups: number | undefined }
  readonly #bodies: RapierRigidBody[]
  /** Each body's collider, the scale that it was made for, and the matrix at which it was last put. */
  readonly shapes: (BoneShape & { scale: Vector3 })[]
  readonly #remove: () => void
  #isEnabled = false
  #isSolid = false
  #ignoresCarriers = false
  #stillSteps = 0

  constructor(
    physics: Physics,
    character: Character,
    plans: readonly BodyPlan[],
    options: { sensor: boolean; collisionGroups: number | undefined },
  ) {
    const { world, rapier } = (this.#physics = physics)
    this.character = character
    this.#plans = plans
    this.#options = options
    this.#bodies = plans.map(() => world.createRigidBody(rapier.RigidBodyDesc.kinematicVelocityBased()))
    this.shapes = plans.map(({ bone }) => ({
      bone,
      handle: NaN,
      scale: new Vector3(),
      matrix: new Matrix4(),
    }))
    this.#remove = removerOf(physics, this.#bodies)
  }

  /** A step is about to be taken. A solid box travels through it, so as to push what it meets. */
  beforeStep(): void {
    // A ragdoll's bodies stand where these do, and are solid in their stead.
    const isSolid = !this.#options.sensor && !ragdolls.get(this.character)?.isActive
    if (isSolid !== this.#isSolid) this.#setSolid(isSolid)
    this.#follow(isSolid)
    if (++this.#stillSteps % STILL_STEPS !== 0) return
    for (let i = 0; i < this.#bodies.length; i++) putToSleep(this.#physics, this.#bodies[i])
  }

  /** The program and the physics have moved the character, and it is about to be drawn. */
  endFrame(): void {
    if (!this.#isSolid && this.#follow(false)) this.#physics.world.propagateModifiedBodyPositionsToColliders()
  }

  outlineOf(i: number): Outline {
    const { points, radius } = this.#plans[i]
    if (radius > 0) return { ends: points, radius }
    // The hull is Rapier's own, since that is what gets hit.
    const collider = this.#bodies[i].collider(0)
    const scale = this.shapes[i].scale.toArray()
    return {
      vertices: collider.vertices().map((value, c) => value / scale[c % 3]),
      indices: collider.indices()!,
    }
  }

  dispose(): void {
    for (const { handle } of this.shapes) this.#physics.colliderEvents.delete(handle)
    this.#remove()
  }

  #setSolid(isSolid: boolean): void {
    const physics = this.#physics
    const carriers = this.#ignoresCarriers ? [] : carriersOf(physics, this.character.object)
    this.#isSolid = isSolid
    this.#ignoresCarriers = true
    for (const body of this.#bodies) {
      for (const carrier of carriers) ignoreContacts(physics, carrier, body)
      if (body.numColliders() > 0) body.collider(0).setSensor(!isSolid)
    }
  }

  /** Returns whether any has moved. */
  #follow(travels: boolean): boolean {
    const character = this.character
    const { object, workspace } = character
    const wasEnabled = this.#isEnabled
    this.#isEnabled = !character.disposed && !!readInput(this.settings.enabled)
    // A new collider reports what is inside it already, as a blade must when its window opens.
    for (let i = 0; i < this.shapes.length && wasEnabled && !this.#isEnabled; i++) this.#removeCollider(i)
    if (!this.#isEnabled) return false
    poseCarriers(object, object)
    matrixWithin(object, null, toWorld)
    character.solveForReading()
    let hasMoved = false
    for (let i = 0; i < this.shapes.length; i++) {
      const body = this.#bodies[i]
      const { scale, matrix } = this.shapes[i]
      frame.read(workspace, this.#plans[i].bone, toWorld)
      if (scale.distanceToSquared(frame.scale) > RESCALE ** 2 * scale.lengthSq()) this.#makeCollider(i)
      else if (matrix.equals(frame.matrix)) continue
      matrix.copy(frame.matrix)
      hasMoved = true
      this.#stillSteps = 0
      if (travels && wasEnabled) travelTo(this.#physics, body, frame.position, frame.rotation)
      else {
        body.setTranslation(frame.position, true)
        body.setRotation(frame.rotation, true)
      }
    }
    return hasMoved
  }

  #makeCollider(i: number): void {
    const { world, rapier, colliderEvents } = this.#physics
    const { collisionGroups } = this.#options
    const character = this.character
    const plan = this.#plans[i]
    this.#removeCollider(i)
    if (frame.matrix.determinant() === 0) return
    const { DEFAULT, KINEMATIC_KINEMATIC } = rapier.ActiveCollisionTypes
    const description = describeCollider(rapier, plan, frame.scale)
      .setSensor(!this.#isSolid)
      .setActiveEvents(rapier.ActiveEvents.COLLISION_EVENTS)
      .setActiveCollisionTypes(DEFAULT | KINEMATIC_KINEMATIC)
    if (collisionGroups !== undefined) description.setCollisionGroups(collisionGroups)
    const collider = world.createCollider(description, this.#bodies[i])
    const bone = noteBone(collider, character, plan)
    const report = ({ other }: CollisionPayload): void => {
      const { onHit } = this.settings
      if (!onHit || boneOf(other.collider)?.character === character) return
      if (!carriersOf(this.#physics, character.object).includes(other.rigidBody!)) onHit({ ...bone, other })
    }
    colliderEvents.set(collider.handle, { onIntersectionEnter: report, onCollisionEnter: report })
    this.shapes[i].handle = collider.handle
    this.shapes[i].scale.copy(frame.scale)
  }

  #removeCollider(i: number): void {
    const { world, colliderEvents } = this.#physics
    const box = this.shapes[i]
    if (colliderEvents.delete(box.handle)) world.removeCollider(this.#bodies[i].collider(0), true)
    box.handle = NaN
    box.scale.setScalar(0)
  }
}
