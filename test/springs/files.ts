import { GltfWriter } from '../loading/write-gltf'

const turned = [0.2, 0.1, 0, Math.sqrt(0.95)]

/**
 * A body with three chains. One has colliders of every shape, one a centre and a slanting gravity, and one meets a
 * collider that itself swings. Some of their bones rest turned, and one is scaled.
 */
export function ponytails(version: string) {
  const file = new GltfWriter()
  const { json } = file
  json.nodes.push(
    { name: 'hips', translation: [0, 1, 0], children: [2] },
    { name: 'spine', translation: [0, 0.2, 0], children: [3] },
    { name: 'head', translation: [0, 0.3, 0], children: [4, 8, 11] },
    { name: 'back1', translation: [0, 0.1, -0.12], children: [5] },
    { name: 'back2', translation: [0, -0.1, -0.02], rotation: turned, children: [6] },
    { name: 'back3', translation: [0, -0.1, 0], children: [7] },
    { name: 'back4', translation: [0.01, -0.12, 0] },
    { name: 'left1', translation: [0.12, 0.1, 0], rotation: turned, scale: [1.5, 1.5, 1.5], children: [9] },
    { name: 'left2', translation: [0.02, -0.08, 0], children: [10] },
    { name: 'left3', translation: [0, -0.08, 0] },
    { name: 'right1', translation: [-0.08, 0.1, -0.12], children: [12] },
    { name: 'right2', translation: [0, -0.15, 0] },
  )
  json.scenes[0].nodes.push(1)
  const parts = ['hips', 'spine', 'head'].map((bone, i) => ({ bone, node: i + 1 }))
  json.extensions = version === '0.x' ? { VRM: vrm0(parts) } : vrm1(parts)
  json.extensionsUsed = Object.keys(json.extensions)
  return file
}

function vrm0(humanBones) {
  const common = { dragForce: 0.4, hitRadius: 0.02, gravityPower: 0.3, center: -1 }
  const secondaryAnimation = {
    colliderGroups: [
      { node: 2, colliders: [{ offset: { x: 0.01, y: 0.1, z: 0.03 }, radius: 0.11 }] },
      { node: 5, colliders: [{ offset: { y: -0.02 }, radius: 0.06 }] },
    ],
    boneGroups: [
      { ...common, bones: [11], stiffiness: 1, colliderGroups: [1] },
      { ...common, bones: [4], stiffiness: 0.8, colliderGroups: [0] },
      { ...common, bones: [8], stiffiness: 0.6, center: 1, gravityDir: { x: 0.6, y: -0.8, z: 0 } },
    ],
  }
  return { humanoid: { humanBones }, secondaryAnimation }
}

function vrm1(parts) {
  const extended = (shape) => ({ VRMC_springBone_extended_collider: { specVersion: '1.0', shape } })
  const fallback = { sphere: { radius: 5 } }
  const joints = (nodes, more = {}) =>
    nodes.map((node, i) => ({
      node,
      stiffness: 0.8 - 0.1 * i,
      dragForce: 0.4,
      gravityPower: 0.3,
      hitRadius: 0.02,
      ...more,
    }))
  const cage = { capsule: { offset: [0, -0.2, 0], tail: [0, 0.2, 0], radius: 0.24, inside: true } }
  return {
    VRMC_vrm: {
      humanoid: { humanBones: Object.fromEntries(parts.map(({ bone, node }) => [bone, { node }])) },
    },
    VRMC_springBone: {
      specVersion: '1.0',
      colliders: [
        {
          node: 2,
          shape: { capsule: { offset: [-0.1, 0.1, -0.03], tail: [0.1, 0.1, -0.03], radius: 0.09 } },
        },
        { node: 3, shape: fallback, extensions: extended(cage) },
        {
          node: 3,
          shape: fallback,
          extensions: extended({ plane: { offset: [0.07, 0, 0], normal: [-2, 0.3, 0] } }),
        },
        { node: 5, shape: { sphere: { offset: [0, -0.02, 0], radius: 0.06 } } },
      ],
      colliderGroups: [{ colliders: [0, 1] }, { colliders: [2] }, { colliders: [3] }],
      springs: [
        { joints: joints([11, 12]), colliderGroups: [2] },
        { joints: joints([4, 5, 6, 7]), colliderGroups: [0, 1] },
        { joints: joints([8, 9, 10], { gravityDir: [0.6, -0.8, 0] }), center: 1 },
      ],
    },
  }
}
