import {
  Bone,
  CylinderGeometry,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  MathUtils,
  MeshStandardMaterial,
  Skeleton as ThreeSkeleton,
  SkinnedMesh,
  Uint16BufferAttribute,
} from 'three'

/** A skirt as a loader would give it: a skinned mesh, on the three of the mannequin's bones that it needs. */
export function skirt(): { scene: Group } {
  const [hips, left, right] = ['Hips', 'LeftUpLeg', 'RightUpLeg'].map((name) =>
    Object.assign(new Bone(), { name }),
  )
  hips.position.set(0, 0.83, 0)
  left.position.set(0.088, -0.05, 0)
  right.position.set(-0.088, -0.05, 0)
  const scene = new Group().add(hips.add(left, right))
  scene.updateMatrixWorld()

  const geometry = new CylinderGeometry(0.18, 0.3, 0.36, 32, 6, true).scale(1, 1, 0.85).translate(0, 0.66, 0)
  const { position } = geometry.attributes
  const weights = Array.from({ length: position.count }, (_, i) => {
    const legs = 0.8 * MathUtils.smoothstep(-position.getY(i), -0.85, -0.6)
    const leftward = MathUtils.smoothstep(position.getX(i), -0.12, 0.12)
    return [1 - legs, legs * leftward, legs * (1 - leftward), 0]
  })
  geometry.setAttribute('skinWeight', new Float32BufferAttribute(weights.flat(), 4))
  geometry.setAttribute(
    'skinIndex',
    new Uint16BufferAttribute(
      weights.flatMap(() => [0, 1, 2, 0]),
      4,
    ),
  )
  const mesh = new SkinnedMesh(geometry, new MeshStandardMaterial({ color: '#8e5bd9', side: DoubleSide }))
  mesh.name = 'Skirt'
  mesh.bind(new ThreeSkeleton([hips, left, right]))
  return { scene: scene.add(mesh) }
}
