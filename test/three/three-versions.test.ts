import { BoxGeometry, Frustum, Matrix4, Mesh, Object3D, OrthographicCamera } from 'three'
import { expect, test } from 'vitest'

// As before 0.186, when renderers asked the frustum. Each test file has its own three.
for (const { prototype } of [Mesh, Object3D]) Reflect.deleteProperty(prototype, 'intersectsFrustum')
const { Stage } = await import('react-three-sinew/three')
const { rope } = await import('../crowd/figures')

/** Sees 5 to each side of `x`. */
const frustumAt = (x: number) =>
  new Frustum().setFromProjectionMatrix(new OrthographicCamera(x - 5, x + 5, 5, -5, -5, 5).projectionMatrix)

test("without intersectsFrustum, a crowd still learns which instances a renderer's frustum holds", () => {
  const stage = new Stage()
  const crowd = stage.spawnCrowd(rope(2), 3)
  for (const [i, x] of [100, 102, 200].entries()) crowd.setMatrixAt(i, new Matrix4().setPosition(x, 0, 0))
  stage.animate(0)
  expect(frustumAt(0).intersectsObject(crowd.meshes[0])).toBe(false)
  expect(frustumAt(100).intersectsObject(crowd.meshes[0])).toBe(true)
  expect(crowd.instances.drawn).toBe(2)
})

test('without intersectsFrustum, a character still learns that it is off screen, and other meshes are tested as ever', () => {
  const stage = new Stage()
  const hero = stage.spawn(rope(2))
  for (const x of [100, 0]) {
    for (const mesh of [hero.object.children[0], new Mesh(new BoxGeometry())])
      expect(frustumAt(x).intersectsObject(mesh)).toBe(x === 0)
    stage.animate(1 + 1 / (x + 1))
    expect(hero.renderer.isOffScreen).toBe(x === 100)
  }
})
