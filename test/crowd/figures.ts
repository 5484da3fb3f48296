import { toModel } from 'react-three-sinew/three'
import * as THREE from 'three'
import { clone } from 'three/addons/utils/SkeletonUtils.js'

function skinned(
  geometry: THREE.BufferGeometry,
  bones: THREE.Bone[],
  color: string,
  weigh: (y: number) => number[][],
) {
  const { position } = geometry.attributes
  const sets = Array.from({ length: position.count }, (_, i) => weigh(position.getY(i)))
  geometry.setAttribute(
    'skinIndex',
    new THREE.Uint16BufferAttribute(
      sets.flatMap((set) => set[0]),
      4,
    ),
  )
  geometry.setAttribute(
    'skinWeight',
    new THREE.Float32BufferAttribute(
      sets.flatMap((set) => set[1]),
      4,
    ),
  )
  const mesh = new THREE.SkinnedMesh(geometry, new THREE.MeshStandardMaterial({ color }))
  bones[0].updateWorldMatrix(true, true)
  mesh.bind(new THREE.Skeleton(bones))
  return mesh
}

const wholly = (joint: number) => [
  [joint, 0, 0, 0],
  [1, 0, 0, 0],
]

function turn(bone: string, ...angles: number[]) {
  const values = angles.flatMap((angle) => [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)])
  return new THREE.QuaternionKeyframeTrack(`${bone}.quaternion`, [...angles.keys()], values)
}

/**
 * Two skins, a rigid mesh with a morph target, and a mirrored one that a clip hides. In "Slide" the root's x is the
 * time, in "Rise" its y is, and in "Push" its z is; each lasts 2.
 */
export const puppet = () => toModel(puppetSource())

/** {@link puppet} as three's loaders would give it. */
export function puppetSource() {
  const scene = new THREE.Group()
  const [root, top] = ['Root', 'Top'].map((name) => Object.assign(new THREE.Bone(), { name }))
  scene.add(root.add(top.translateY(1)))
  const body = skinned(
    new THREE.CylinderGeometry(0.2, 0.25, 1.6, 12, 8).translate(0, 0.8, 0),
    [root, top],
    'orange',
    (y) => {
      const share = THREE.MathUtils.clamp(y - 0.5, 0, 1)
      return [
        [0, 1, 0, 0],
        [1 - share, share, 0, 0],
      ]
    },
  )
  const collar = skinned(new THREE.BoxGeometry(0.7, 0.12, 0.7).translate(0, 1.4, 0), [top], 'teal', () =>
    wholly(0),
  )

  const ball = new THREE.SphereGeometry(0.25, 12, 8)
  ball.morphAttributes.position = [
    Object.assign(ball.clone().scale(2, 1, 1).attributes.position, { name: 'wide' }),
  ]
  ball.morphAttributes.normal = [ball.clone().scale(2, 1, 1).attributes.normal]
  const head = new THREE.Mesh(ball, new THREE.MeshPhongMaterial({ color: 'crimson' })).translateY(0.8)
  const flag = new THREE.Mesh(
    new THREE.ConeGeometry(0.2, 0.6).rotateZ(1),
    new THREE.MeshLambertMaterial({ color: 'blue' }),
  )
  flag.translateX(0.5).scale.set(-1, 1.5, 1)
  top.add(Object.assign(head, { name: 'Head' }), Object.assign(flag, { name: 'Flag' }))
  scene.add(Object.assign(body, { name: 'Body' }), Object.assign(collar, { name: 'Collar' }))

  const move = (name: string, to: number[]) =>
    new THREE.AnimationClip(name, 2, [
      new THREE.VectorKeyframeTrack('Root.position', [0, 2], [0, 0, 0, ...to]),
    ])
  const sway = new THREE.AnimationClip('Sway', 2, [
    turn('Top', -0.9, 0.9, -0.9),
    new THREE.NumberKeyframeTrack('Head.morphTargetInfluences', [0, 1, 2], [0, 1, 0]),
    new THREE.BooleanKeyframeTrack('Flag.visible', [0, 1], [true, false]),
  ])
  const bend = new THREE.AnimationClip('Bend', 1, [turn('Top', 0, 1)])
  return {
    scene,
    animations: [move('Slide', [2, 0, 0]), move('Rise', [0, 2, 0]), move('Push', [0, 0, 2]), sway, bend],
  }
}

/** {@link puppet} in few triangles and other colours, with no collar, and with a flag under another name. */
export function simplePuppet() {
  const { scene } = puppetSource()
  const [body, collar, head, flag] = ['Body', 'Collar', 'Head', 'Flag'].map((name) =>
    scene.getObjectByName(name),
  )
  const simple = skinned(
    new THREE.BoxGeometry(0.5, 1.6, 0.5).translate(0, 0.8, 0),
    body.skeleton.bones,
    'purple',
    (y) => wholly(y > 1 ? 1 : 0),
  )
  scene.remove(body, collar).add(Object.assign(simple, { name: 'Body' }))
  head.geometry = new THREE.OctahedronGeometry(0.3)
  head.geometry.morphAttributes.position = [
    Object.assign(head.geometry.clone().scale(2, 1, 1).attributes.position, { name: 'wide' }),
  ]
  flag.name = 'Pennant'
  return toModel(scene)
}

/** A copy that stock three has posed and placed. */
export function stockCopy({ scene, animations }, clip: string, time: number, place: THREE.Matrix4) {
  const copy = clone(scene)
  const mixer = new THREE.AnimationMixer(copy)
  mixer.clipAction(animations.find(({ name }) => name === clip)).play()
  mixer.setTime(time)
  copy.applyMatrix4(place)
  copy.updateMatrixWorld(true)
  return copy
}

/** A column on one chain of many bones, which "Sway" curls. */
export function rope(count: number) {
  const bones = Array.from({ length: count }, (_, i) => Object.assign(new THREE.Bone(), { name: `Link${i}` }))
  bones.slice(1).forEach((bone, i) => bones[i].add(bone.translateY(2 / count)))
  const geometry = new THREE.CylinderGeometry(0.2, 0.2, 2, 8, 40).translate(0, 1, 0)
  const mesh = skinned(geometry, bones, 'orange', (y) => wholly(Math.round((y / 2) * (count - 1))))
  const tracks = bones.map(({ name }) => turn(name, -1.5 / count, 1.5 / count, -1.5 / count))
  return toModel({
    scene: new THREE.Group().add(bones[0], mesh),
    animations: [new THREE.AnimationClip('Sway', 2, tracks)],
  })
}
