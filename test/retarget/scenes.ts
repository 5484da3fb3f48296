import { Stage, toModel } from 'react-three-sinew/three'
import {
  AnimationClip,
  BufferGeometry,
  Float32BufferAttribute,
  Group,
  Matrix4,
  Quaternion,
  QuaternionKeyframeTrack,
  Skeleton,
  SkinnedMesh,
  Vector3,
  VectorKeyframeTrack,
} from 'three'
import { LIMBS } from './figures'

export const degrees = (radians) => (radians * 180) / Math.PI

/** Binds a triangle to a figure's nodes as they stand now. */
export function skin({ root, parts }) {
  const geometry = new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute([0, 0, 0, 0, 1, 0, 1, 0, 0], 3))
    .setAttribute('skinIndex', new Float32BufferAttribute(new Array(12).fill(0), 4))
    .setAttribute('skinWeight', new Float32BufferAttribute([1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0], 4))
  const mesh = new SkinnedMesh(geometry)
  root.add(mesh).updateMatrixWorld(true)
  mesh.bind(new Skeleton(Object.values(parts)))
}

/** A model of figures' nodes as they stand now. */
export const modelOf = (figures, animations = []) =>
  toModel({ scene: new Group().add(...[figures].flat().map(({ root }) => root)), animations })

/** A clip of `count` keys over a second, of what `pose(time)` does to the parts. It leaves them as they were. */
export function record({ parts }, pose, count = 31) {
  const nodes = Object.values(parts)
  const saved = nodes.map((node) => [node.position.clone(), node.quaternion.clone()])
  const times = Array.from({ length: count }, (_, i) => i / (count - 1))
  const keys = nodes.map(() => [[], []])
  for (const time of times) {
    pose(parts, time)
    nodes.forEach((node, i) => {
      keys[i][0].push(...node.position.toArray())
      keys[i][1].push(...node.quaternion.toArray())
      node.position.copy(saved[i][0])
      node.quaternion.copy(saved[i][1])
    })
  }
  const tracks = nodes.flatMap(({ uuid }, i) => [
    new VectorKeyframeTrack(`${uuid}.position`, times, keys[i][0]),
    new QuaternionKeyframeTrack(`${uuid}.quaternion`, times, keys[i][1]),
  ])
  return new AnimationClip('Move', 1, tracks)
}

/** Turns a node about one of the world's axes, whatever its own are. */
export function bend(node, axis, radians) {
  const toParent = node.parent.getWorldQuaternion(new Quaternion()).invert()
  const about = new Vector3(...{ x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1] }[axis]).applyQuaternion(toParent)
  node.quaternion.premultiply(new Quaternion().setFromAxisAngle(about, radians))
}

/** Bends the legs of a figure that faces +Z, and lowers its hips so that the feet stay flat on the floor. */
export function crouch(parts, radians) {
  for (const side of ['left', 'right']) {
    bend(parts[`${side}UpperLeg`], 'x', -radians)
    bend(parts[`${side}LowerLeg`], 'x', 2 * radians)
    bend(parts[`${side}Foot`], 'x', -radians)
  }
  parts.hips.position.y -= 0.84 * (1 - Math.cos(radians))
}

/** Goes 2 m along Z on flat feet, dipping at the knees, with the arms down and swinging. */
export function shuffle(parts, time) {
  crouch(parts, 0.5 * Math.sin(Math.PI * time))
  parts.hips.position.z += 2 * time
  for (const [side, sign] of Object.entries({ left: 1, right: -1 })) {
    bend(parts[`${side}LowerArm`], 'y', -sign * (0.3 + time))
    bend(parts[`${side}UpperArm`], 'z', -sign * 1.3)
    bend(parts[`${side}UpperArm`], 'x', sign * 0.5 * Math.sin(6 * time))
  }
}

/** A character of `model` that stands still at one time of a clip, with ways to measure it. */
export function posed(model, clip, time, options) {
  const stage = new Stage()
  const character = stage.spawn(model)
  if (clip) character.play(clip, { loop: false, ...options })
  stage.animate(time)
  const matrix = (bone) => character.boneMatrix(bone, new Matrix4())
  const at = (bone) => new Vector3().setFromMatrixPosition(matrix(bone))
  return {
    character,
    at,
    direction: ([from, to]) => at(to).sub(at(from)).normalize(),
    rotation: (bone) => new Quaternion().setFromRotationMatrix(new Matrix4().extractRotation(matrix(bone))),
  }
}

/** The widest angle, in degrees, between the same limb of two posed characters. */
export const limbError = (a, b, limbs = LIMBS) =>
  degrees(Math.max(...limbs.map((limb) => a.direction(limb).angleTo(b.direction(limb)))))

/** The widest angle, in degrees, between the same bones of two characters that have the same axes. */
export const boneError = (a, b, bones) =>
  degrees(Math.max(...bones.map((bone) => a.rotation(bone).angleTo(b.rotation(bone)))))
