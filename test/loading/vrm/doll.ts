import { Euler, Matrix4, Object3D, Quaternion, Vector3 } from 'three'
import { GltfWriter } from '../write-gltf'

type Place = [name: string, parent: string | undefined, x: number, y: number, z: number]

const side = (name: string, sign: number): Place[] => [
  [`${name}Eye`, 'head', 0.03 * sign, 1.56, 0.08],
  [`${name}UpperArm`, 'spine', 0.2 * sign, 1.35, 0],
  [`${name}LowerArm`, `${name}UpperArm`, 0.45 * sign, 1.35, 0],
  [`${name}Hand`, `${name}LowerArm`, 0.7 * sign, 1.35, 0],
  [`${name}UpperLeg`, 'hips', 0.1 * sign, 0.9, 0],
  [`${name}LowerLeg`, `${name}UpperLeg`, 0.1 * sign, 0.5, 0],
  [`${name}Foot`, `${name}LowerLeg`, 0.1 * sign, 0.1, 0],
]
const HUMAN: Place[] = [
  ['hips', undefined, 0, 1, 0],
  ['spine', 'hips', 0, 1.1, 0],
  ['head', 'spine', 0, 1.5, 0],
  ...side('left', 1),
  ...side('right', -1),
]
const EXTRA: Place[] = [
  ['twist', 'leftLowerArm', 0.6, 1.35, 0],
  ['sleeve', 'spine', 0.2, 1.4, 0],
  ['cuff', 'sleeve', 0.3, 1.45, 0.02],
  ['mirror', 'hips', 0, 1, -0.1],
]
const BONES = [...HUMAN, ...EXTRA]

export const nodeOf = (name: string) => BONES.findIndex(([each]) => each === name)
export const BODY = BONES.length
export const MORPHS = ['m0', 'm1', 'm2', 'm3', 'm4', 'm5', 'm6', 'm7']

export const morph = (index: number, weight = 1) => ({ morphTargetBinds: [{ node: BODY, index, weight }] })

/** Each bone rests turned another way, so that nothing passes by the luck of its axes. */
function skeleton(ahead: number) {
  const objects = new Map<string | undefined, Object3D>([[undefined, new Object3D()]])
  BONES.forEach(([name, parent, x, y, z], i) => {
    const bone = Object.assign(new Object3D(), { name })
    const turn = new Quaternion().setFromEuler(new Euler(0.3 * i, 0.7 * i, -0.2 * i))
    bone.applyMatrix4(new Matrix4().compose(new Vector3(x * ahead, y, z * ahead), turn, new Vector3(1, 1, 1)))
    objects.get(parent)!.attach(bone)
    objects.set(name, bone)
  })
  objects.get(undefined)!.updateMatrixWorld(true)
  return BONES.map(([name]) => objects.get(name)!)
}

/**
 * A small VRM: a whole humanoid, and a mesh of two triangles, one on the hips and one on the head. `extension` is laid
 * over its `VRMC_vrm`, or over its `VRM` for version 0.
 */
export function doll(version: 0 | 1, extension: object = {}) {
  const file = new GltfWriter()
  const bones = skeleton(version ? 1 : -1)
  const corners = [1, 1.5].flatMap((y) => [-0.1, y, 0, 0.1, y, 0, 0, y + 0.2, 0])
  const six = (...numbers: number[]) => Array.from({ length: 6 }, () => numbers).flat()
  const joints = [0, 0, 0, 2, 2, 2].flatMap((joint) => [joint, 0, 0, 0])
  const bounds = { min: [-1, 0, -1], max: [1, 2, 1] }
  Object.assign(file.primitive, {
    attributes: {
      POSITION: file.accessor(corners, 'VEC3', bounds),
      NORMAL: file.accessor(six(0, 0, 1), 'VEC3'),
      JOINTS_0: file.accessor(Uint8Array.from(joints), 'VEC4'),
      WEIGHTS_0: file.accessor(six(1, 0, 0, 0), 'VEC4'),
    },
    targets: MORPHS.map(() => ({ POSITION: file.accessor(six(0, 0, 1), 'VEC3', bounds) })),
    material: 0,
  })
  file.json.meshes[0].extras = { targetNames: MORPHS }
  file.json.nodes = [
    ...bones.map(({ name, position, quaternion, children }) => ({
      name,
      translation: position.toArray(),
      rotation: quaternion.toArray(),
      children: children.map((child) => nodeOf(child.name)),
    })),
    { name: 'Body', mesh: 0, skin: 0 },
  ]
  const inverses = bones.flatMap(({ matrixWorld }) => matrixWorld.clone().invert().elements)
  const humanBones = HUMAN.map(([bone], node) => ({ bone, node }))
  const extensions = version
    ? {
        VRMC_vrm: {
          specVersion: '1.0',
          meta: { name: 'Doll', authors: ['Ann'], licenseUrl: 'https://vrm.dev/licenses/1.0/' },
          humanoid: { humanBones: Object.fromEntries(humanBones.map(({ bone, node }) => [bone, { node }])) },
          expressions: {},
          ...extension,
        },
      }
    : { VRM: { meta: { title: 'Doll' }, humanoid: { humanBones }, blendShapeMaster: {}, ...extension } }
  Object.assign(file.json, {
    scenes: [{ nodes: [0, BODY] }],
    skins: [{ joints: [...bones.keys()], inverseBindMatrices: file.accessor(inverses, 'MAT4') }],
    materials: [{ name: 'Skin' }],
    extensionsUsed: Object.keys(extensions),
    extensions,
  })
  return file
}

export function constrain(file: GltfWriter, bone: string, constraint: object) {
  file.json.nodes[nodeOf(bone)].extensions = { VRMC_node_constraint: { specVersion: '1.0', constraint } }
  file.json.extensionsUsed.push('VRMC_node_constraint')
  return file
}

export function shade(file: GltfWriter, settings: object = {}) {
  file.json.materials[0].extensions = { VRMC_materials_mtoon: { specVersion: '1.0', ...settings } }
  file.json.extensionsUsed.push('VRMC_materials_mtoon')
  return file
}
