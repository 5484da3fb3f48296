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

/** A white cape as a loader would give it: a skinned mesh named "Cape", on the mannequin's chest and hips. */
export function cape(): { scene: Group } {
  const [hips, chest] = ['Hips', 'Spine2'].map((name) => Object.assign(new Bone(), { name }))
  const scene = new Group().add(hips.translateY(0.83), chest.translateY(1.11))
  scene.updateMatrixWorld()

  // Open at the front.
  const geometry = new CylinderGeometry(0.17, 0.46, 0.9, 24, 6, true, 0.45 * Math.PI, 1.1 * Math.PI)
  const { position } = geometry.scale(1, 1, 0.75).translate(0, 0.83, -0.07).attributes
  const held = Array.from({ length: position.count }, (_, i) =>
    MathUtils.smoothstep(position.getY(i), 0.4, 1.1),
  )
  geometry.setAttribute(
    'skinWeight',
    new Float32BufferAttribute(
      held.flatMap((share) => [1 - share, share, 0, 0]),
      4,
    ),
  )
  geometry.setAttribute(
    'skinIndex',
    new Uint16BufferAttribute(
      held.flatMap(() => [0, 1, 0, 0]),
      4,
    ),
  )
  const mesh = new SkinnedMesh(geometry, new MeshStandardMaterial({ side: DoubleSide }))
  mesh.name = 'Cape'
  mesh.bind(new ThreeSkeleton([hips, chest]))
  return { scene: scene.add(mesh) }
}
