import { Frustum, Matrix4, Scene } from 'three'
import { expect } from 'vitest'

export const rootOf = (crowd, instance) => crowd.boneMatrix(instance, 'Root', []).slice(12, 15)

/** The root's x in the texture that is drawn from. Reading it poses nothing. */
export function drawnRoot({ instances: { records, layout }, meshes }, instance) {
  const { matricesAt } = meshes.find((mesh) => mesh.name === 'Body').piece
  return records.value.image.data[(instance * layout.texels + matricesAt) * 4 + 9]
}

export function expectNear(actual, expected) {
  expect([...actual]).toEqual([...expected].map((number) => expect.closeTo(number, 4)))
}

/** Calls what WebGLRenderer calls on the meshes below an object, for each camera. */
export function draw(root, ...cameras) {
  const renderer = {
    isWebGLRenderer: true,
    capabilities: { maxTextureSize: 4096 },
    properties: { get: (texture) => ({ __version: texture.version }) },
    state: { useProgram() {} },
  }
  root.updateMatrixWorld()
  for (const camera of cameras) {
    camera.updateMatrixWorld()
    const frustum = new Frustum().setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    )
    root.traverseVisible((mesh) => {
      if (!mesh.isMesh || (mesh.frustumCulled && !mesh.intersectsFrustum(frustum))) return
      mesh.skeleton?.update()
      mesh.onBeforeRender(renderer, new Scene(), camera)
    })
  }
}
