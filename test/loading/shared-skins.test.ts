import { Bone, BufferAttribute, BufferGeometry, Group, Matrix4, Skeleton, SkinnedMesh } from 'three'
import { expect, test } from 'vitest'
import { toModel } from 'react-three-sinew/three'

function meshOn(skeleton, bindMatrix = new Matrix4()) {
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(new Float32Array(3), 3))
    .setAttribute('skinIndex', new BufferAttribute(new Uint16Array(4), 4))
    .setAttribute('skinWeight', new BufferAttribute(new Float32Array([1, 0, 0, 0]), 4))
  const mesh = new SkinnedMesh(geometry)
  mesh.bind(skeleton, bindMatrix)
  return mesh
}

test('meshes share a skin only when their joints, inverses and bind matrices agree', () => {
  const bones = [new Bone(), new Bone()]
  const skeletonOf = (bone, x) => new Skeleton([bones[bone]], [new Matrix4().makeTranslation(x, 0, 0)])
  const shared = skeletonOf(0, 1)
  const meshes = [
    meshOn(shared),
    meshOn(shared, new Matrix4().makeTranslation(2, 0, 0)),
    meshOn(shared),
    meshOn(skeletonOf(0, 1)),
    meshOn(skeletonOf(0, 5)),
    meshOn(skeletonOf(1, 1)),
  ]
  const skins = toModel(new Group().add(...bones, ...meshes)).parts.map(({ skin }) => skin)
  expect(skins.map((skin) => skins.indexOf(skin))).toEqual([0, 1, 0, 0, 4, 5])
  expect(skins.map((skin) => skin.inverseBinds[12])).toEqual([1, 3, 1, 1, 5, 1])
})
