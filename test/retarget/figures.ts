import { Matrix4, Object3D, Quaternion, Vector3 } from 'three'
import { Clip, Rig } from '../../src/core'

// A T-pose in metres, Y up, facing +Z, with the hips 1 m above the floor: part, parent, place.
const TRUNK = [
  ['hips', '', 0, 1, 0],
  ['spine', 'hips', 0, 1.1, 0],
  ['chest', 'spine', 0, 1.22, 0],
  ['upperChest', 'chest', 0, 1.34, 0],
  ['neck', 'upperChest', 0, 1.5, 0],
  ['head', 'neck', 0, 1.6, 0],
]
const LEFT = [
  ['Shoulder', 'upperChest', 0.05, 1.45, 0],
  ['UpperArm', 'Shoulder', 0.2, 1.45, 0],
  ['LowerArm', 'UpperArm', 0.48, 1.45, 0],
  ['Hand', 'LowerArm', 0.74, 1.45, 0],
  ...Object.entries({ Index: 0.03, Middle: 0, Little: -0.04 }).flatMap(([finger, z]) => [
    [`${finger}Proximal`, 'Hand', 0.83, 1.45, z],
    [`${finger}Intermediate`, `${finger}Proximal`, 0.87, 1.45, z],
  ]),
  ['UpperLeg', 'hips', 0.1, 0.94, 0],
  ['LowerLeg', 'UpperLeg', 0.1, 0.52, 0],
  ['Foot', 'LowerLeg', 0.1, 0.1, 0],
  ['Toes', 'Foot', 0.1, 0.02, 0.13],
]
const JOINTS = [
  ...TRUNK,
  ...['left', 'right'].flatMap((side) =>
    LEFT.map(([part, parent, x, y, z]) => [
      side + part,
      /^[A-Z]/.test(parent) ? side + parent : parent,
      side === 'left' ? x : -x,
      y,
      z,
    ]),
  ),
]

export const LIMBS = ['left', 'right'].flatMap((side) =>
  ['UpperArm LowerArm', 'LowerArm Hand', 'UpperLeg LowerLeg', 'LowerLeg Foot'].map((ends) =>
    ends.split(' ').map((end) => side + end),
  ),
)

export const turn = (x, y, z, degrees) =>
  new Quaternion().setFromAxisAngle(new Vector3(x, y, z).normalize(), (degrees * Math.PI) / 180)

/**
 * A humanoid of three.js nodes, with its rig. Three's own matrices give its poses, as an independent reference.
 * `shape` changes the T-pose, `finish` the nodes once their axes are set; `axes` seeds arbitrary bone axes.
 */
export function figure({ size = 1, without = [], shape, finish, axes = 0, rename = (part) => part } = {}) {
  const root = new Object3D()
  const parts = {}
  for (const [part, parent, ...place] of JOINTS) {
    parts[part] = Object.assign(new Object3D(), { name: rename(part) })
    parts[part].position.fromArray(place).multiplyScalar(size)
    ;(parts[parent] ?? root).attach(parts[part])
  }
  for (const part of without) {
    for (const child of [...parts[part].children]) parts[part].parent.attach(child)
    parts[part].removeFromParent()
    delete parts[part]
  }
  shape?.(parts, root)
  Object.values(axes ? parts : {}).forEach((node, i) => {
    const children = [...node.children]
    for (const child of children) root.attach(child)
    node.quaternion.multiply(turn(Math.sin(axes + i), Math.cos(axes * i), 0.3, 47 * (i + axes)))
    for (const child of children) node.attach(child)
  })
  finish?.(parts, root)

  const nodes = []
  root.traverse((node) => nodes.push(node))
  const bones = nodes.map((node) => ({
    name: node.name,
    parent: nodes.indexOf(node.parent),
    position: node.position.toArray(),
    quaternion: node.quaternion.toArray(),
    scale: node.scale.toArray(),
  }))
  const rig = new Rig({ name: 'figure', bones })

  function pose(clip, time = 0) {
    nodes.forEach((node, i) => {
      for (const key of ['position', 'quaternion', 'scale']) node[key].fromArray(bones[i][key])
    })
    for (const { target, property, sequence } of clip?.channels ?? []) {
      nodes[rig.indexOf(clip.rig.names[clip.rig.indexOf(target)])][property].fromArray(sequence.sample(time))
    }
    root.updateMatrixWorld(true)
  }
  const at = (part) => parts[part].getWorldPosition(new Vector3())
  const direction = ([from, to]) => at(to).sub(at(from)).normalize()
  const rotation = (part) =>
    new Quaternion().setFromRotationMatrix(new Matrix4().extractRotation(parts[part].matrixWorld))
  return { rig, root, parts, pose, at, direction, rotation }
}

/** A one-second clip in which each part turns from its rest pose by a quaternion, or moves to a position. */
export function motion({ rig, parts, pose }, changes, interpolation = 'linear') {
  pose()
  const channels = Object.entries(changes).flatMap(([part, list]) =>
    [list].flat().map((change) => {
      const property = change.isQuaternion ? 'quaternion' : 'position'
      const start = parts[part][property]
      const end = change.isQuaternion ? start.clone().multiply(change) : change
      const values = [...start.toArray(), ...end.toArray()]
      return { target: parts[part].name, property, sequence: { times: [0, 1], values, interpolation } }
    }),
  )
  return new Clip({ name: 'Move', rig, channels })
}

/** Turns every part about an axis of its own. */
export function flail(source) {
  const changes = Object.keys(source.parts).map((part, i) => [
    part,
    turn(Math.sin(i), Math.cos(3 * i), 0.5, 25 + i),
  ])
  return motion(source, Object.fromEntries(changes))
}

/** The widest angle, in degrees, between the same limb of two figures. `facing` turns the source's into the target's space. */
export function widestAngle(source, target, facing = new Quaternion(), limbs = LIMBS) {
  const angles = limbs.map((limb) =>
    source.direction(limb).applyQuaternion(facing).angleTo(target.direction(limb)),
  )
  return (Math.max(...angles) * 180) / Math.PI
}
