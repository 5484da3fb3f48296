import { Matrix4, Quaternion } from 'three'
import { Quat } from '../../core/constraints/quat'
import { readTriple, type Triple } from '../../core/constraints/triple'
import { Vec } from '../../core/constraints/vec'
import { PARENT_PARTS, type HumanBone } from '../../core/humanoid/human-bones'
import { warn } from '../../core/logger'
import { unknownName } from '../../core/unknown-name'
import { readRotation, type Rotation } from '../modifiers/read-rotation'
import { readHand } from './read-hand'
import { Signal } from './signal'
import type { HandJoints, LiveBones } from './stream'

/** The fields by which the forms of a bone are told apart. */
interface Fields {
  x?: number
  rotation?: Rotation
  position?: Triple
  worldPosition?: Triple
  transform?: { orientation: Rotation }
  data?: ArrayLike<number>
  elements?: ArrayLike<number>
}

const turn = /* @__PURE__ */ new Quat()
const offset = /* @__PURE__ */ new Vec()
const numbers = /* @__PURE__ */ new Float64Array(4)
const matrix = /* @__PURE__ */ new Matrix4()
const quaternion = /* @__PURE__ */ new Quaternion()

/** VRM 1.0's names, and Kalidokit's, which are those of 0.x with a capital. */
function listNames(): Map<string, HumanBone> {
  const names = new Map<string, HumanBone>()
  for (const part of PARENT_PARTS.keys()) {
    const capital = part[0].toUpperCase() + part.slice(1)
    const old = capital.replace('ThumbProximal', 'ThumbIntermediate').replace('Metacarpal', 'Proximal')
    for (const name of [part, capital, old, old.replace('Hand', 'Wrist')]) names.set(name, part)
  }
  return names
    .set('LeftThumbProximal', 'leftThumbMetacarpal')
    .set('RightThumbProximal', 'rightThumbMetacarpal')
}

const NAMES = /* @__PURE__ */ listNames()

function readTurn(value: Fields): boolean {
  if (typeof value !== 'object') return false
  if ('x' in value) return readRotation(value as Rotation, turn)
  const list = value.elements ?? value.data ?? (value as ArrayLike<number>)
  if (list.length !== 16) return list.length < 5 && readRotation(list, turn)
  return readRotation(quaternion.setFromRotationMatrix(matrix.extractRotation(matrix.fromArray(list))), turn)
}

/** Reads frames of a body into signals, in VRM 1.0's axes. */
export class BoneReader {
  readonly rotations = new Map([...PARENT_PARTS.keys()].map((part) => [part, new Signal(4)]))
  /** How far the hips are from their place at rest. */
  readonly travel = new Signal(3)
  readonly #axes: 'vrm0' | 'vrm1' | undefined
  readonly #refused = new Set<string>()

  constructor(axes: 'vrm0' | 'vrm1' | undefined) {
    this.#axes = axes
  }

  read(bones: LiveBones): void {
    if (Array.isArray(bones))
      return warn(
        'The live bones are a list, such as landmarks. Solve them into a rotation for each name first.',
      )
    for (const name in bones) {
      const value = bones[name as HumanBone]
      if (value === null || value === undefined) continue
      const part = NAMES.get(name)
      if (!(part && typeof value === 'object' && this.#readBone(part, name, value as Fields)))
        this.#refuse(name)
    }
  }

  #readBone(part: HumanBone, name: string, bone: Fields): boolean {
    if ('wrist' in bone && (part === 'leftHand' || part === 'rightHand')) {
      readHand(part, bone as object as HandJoints, this.rotations)
      return true
    }
    // A WebXR viewer faces -Z, as a VRM 0.x does.
    const isTurned = bone.transform || (this.#axes ? this.#axes === 'vrm0' : name !== part)
    const sign = isTurned ? -1 : 1
    const isRecord = bone.x === undefined && ('rotation' in bone || 'position' in bone)
    const rotation = bone.transform?.orientation ?? (isRecord ? bone.rotation : bone)
    if (rotation) {
      if (!readTurn(rotation as Fields)) return false
      turn.x *= sign
      turn.z *= sign
      turn.write(numbers, 0)
      this.rotations.get(part)!.give(numbers, bone)
    }
    // Kalidokit's position, which comes with a `worldPosition`, is a place in the video and no distance.
    if (part !== 'hips' || !isRecord || !bone.position || bone.worldPosition) return true
    if (!readTriple(bone.position, offset)) return false
    offset.x *= sign
    offset.z *= sign
    offset.write(numbers, 0)
    this.travel.give(numbers, bone)
    return true
  }

  #refuse(name: string): void {
    if (this.#refused.has(name)) return
    this.#refused.add(name)
    const problem = NAMES.has(name)
      ? `The live bone "${name}" is not a quaternion, Euler angles or a matrix of finite numbers.`
      : unknownName('bone', name, 'A humanoid', [...PARENT_PARTS.keys()]).message
    warn(`${problem} The live pose leaves it out.`)
  }
}
