import { interactionGroups, useRapier, type RapierContext, type RapierRigidBody } from '@react-three/rapier'
import { useEffect, useState } from 'react'
import { MathUtils, Object3D, Vector3 } from 'three'

/** What meets what. The scenery is in every group, as Rapier has it by default. */
export const GROUPS = {
  capsule: interactionGroups(0, [0]),
  ragdoll: interactionGroups(1, [1]),
  strike: interactionGroups(2, [3]),
  target: interactionGroups(3, [2]),
}
/** The gap that the controller keeps round a capsule. */
const GAP = 0.01
/** The props of a `<CapsuleCollider>` that stands on its body's origin. */
export const CAPSULE = {
  args: [0.5, 0.35] as [number, number],
  position: [0, 0.85 + GAP, 0] as [number, number, number],
  collisionGroups: GROUPS.capsule,
}

const GRAVITY = 14
/** In radians a second. */
const FASTEST_TURN = 10
const step = new Vector3()

/** Turns an object towards a direction, by no more than an angle. */
export function turnTowards({ rotation }: Object3D, x: number, z: number, most: number): void {
  const turn = MathUtils.euclideanModulo(Math.atan2(x, z) - rotation.y + Math.PI, 2 * Math.PI) - Math.PI
  rotation.set(0, rotation.y + MathUtils.clamp(turn, -most, most), 0)
}

/** Moves a kinematic capsule with Rapier's character controller. */
class Walker {
  /** In metres a second: over the ground as obstacles allow, and upwards. */
  speed = 0
  rise = 0
  isGrounded = true
  controller?: ReturnType<RapierContext['world']['createCharacterController']>
  readonly #facing = new Object3D()
  #pace = 0

  /** Takes one physics step: turns towards `x` and `z`, and goes ahead at a speed that nears `wanted`. */
  move(body: RapierRigidBody, { x, z }: { x: number; z: number }, wanted: number, delta: number): void {
    const { controller } = this
    if (!controller) return
    if (x || z) turnTowards(this.#facing, x, z, FASTEST_TURN * delta)
    this.#pace = MathUtils.damp(this.#pace, wanted, this.isGrounded ? 10 : 2, delta)
    // Pressed against the ground, the controller now and then lets a capsule sink into it.
    if (!this.isGrounded) this.rise -= GRAVITY * delta
    step.set(0, this.rise, this.#pace).applyQuaternion(this.#facing.quaternion).multiplyScalar(delta)
    controller.computeColliderMovement(body.collider(0), step, undefined, GROUPS.capsule)
    step.copy(controller.computedMovement())
    this.speed = Math.hypot(step.x, step.z) / delta
    // It calls a capsule grounded a little early, so a fall goes on until something stops it.
    const isBorne = this.isGrounded || step.y > 0.99 * this.rise * delta
    this.isGrounded = controller.computedGrounded() && this.rise <= 0 && isBorne
    if (this.isGrounded) this.rise = 0
    body.setNextKinematicTranslation(step.add(body.translation()))
    body.setNextKinematicRotation(this.#facing.quaternion)
  }
}

export function useWalker(): Walker {
  const { world } = useRapier()
  const [walker] = useState(() => new Walker())
  useEffect(() => {
    const controller = (walker.controller = world.createCharacterController(GAP))
    controller.enableSnapToGround(0.1)
    return () => world.removeCharacterController(controller)
  }, [world, walker])
  return walker
}
