// The smallest model that shows a fault: bones at the origin, and clips that move them along x.
import {
  Bone,
  BoxGeometry,
  Float32BufferAttribute,
  Group,
  Matrix4,
  MeshBasicMaterial,
  Skeleton,
  SkinnedMesh,
  Uint16BufferAttribute,
} from 'three'
import { Clip, toModel } from 'react-three-sinew/three'

/** A unit box whose vertices all follow one joint. */
export function skinnedBox(joint = 0) {
  const geometry = new BoxGeometry()
  const { count } = geometry.attributes.position
  const repeat = (numbers) => Array.from({ length: count }, () => numbers).flat()
  geometry.setAttribute('skinIndex', new Uint16BufferAttribute(repeat([joint, 0, 0, 0]), 4))
  geometry.setAttribute('skinWeight', new Float32BufferAttribute(repeat([1, 0, 0, 0]), 4))
  return geometry
}

/** A scene of sibling bones, each carrying a box named "<bone>Box". */
export function boneScene(names = ['bone']) {
  const bones = names.map((name) => Object.assign(new Bone(), { name }))
  const skeleton = new Skeleton(bones)
  const material = new MeshBasicMaterial()
  const meshes = names.map((name, joint) => {
    const mesh = Object.assign(new SkinnedMesh(skinnedBox(joint), material), { name: `${name}Box` })
    mesh.bind(skeleton, new Matrix4())
    return mesh
  })
  return new Group().add(...bones, ...meshes)
}

export const boneModel = (names?) => toModel({ scene: boneScene(names) })

/** A channel that takes a bone through these values of x, a second apart unless `times` says otherwise. */
export function slide(target, xs, times = xs.map((_, i) => i)) {
  return { target, property: 'position', sequence: { times, values: xs.flatMap((x) => [x, 0, 0]) } }
}

export const slideClip = (xs, options = {}) =>
  new Clip({ name: 'slide', channels: [slide('bone', xs)], ...options })

/** One second long, from x = 0 to x = 10. */
export const ramp = slideClip([0, 10], { name: 'ramp' })

export const xOf = (skeleton, bone = 'bone') => skeleton.boneMatrix(bone, [])[12]
