import { Frustum, Matrix4, Scene } from 'three'
import { expect } from 'vitest'

export const rootOf = (crowd, instance) => crowd.boneMatrix(instance, 'Root', []).slice(12, 15)

/** The root's x in the texture that is drawn from. Reading it poses nothing. */
export function drawnRoot({ instances: { records, layout }, meshes }, instance) {
  const { matricesAt } = meshes.find((mesh) => mesh.name === 'Body').submesh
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

/** The root's position as the shader of a sampled crowd works it out, from the textures alone. */
export function shadedRoot({ instances, meshes }, instance) {
  const { layout, slots } = instances
  const [records, lookup, clocks] = [instances.records, instances.lookup, instances.clocks].map(
    ({ value }) => value.image.data,
  )
  const { matricesAt } = meshes.find((mesh) => mesh.name === 'Body').submesh
  const sum = [0, 0, 0]
  for (let slot = 0; slot < slots; slot++) {
    const [clip, origin, speed, share, from, to, since, span] = lookup.subarray((instance * slots + slot) * 8)
    const [time, offset, influence, now, first, steps, duration, loop] = clocks.subarray(clip * 8)
    const progress = span > 0 ? Math.min(Math.max((now - since) / span, 0), 1) : 1
    const laps = (offset + origin + speed * time) / duration
    const frame = steps * (loop === 0 ? Math.min(Math.max(laps, 0), 1) : laps - Math.floor(laps))
    const at = Math.min(Math.floor(frame), steps - 1)
    const read = (step, c) => records[((first + step) * layout.texels + matricesAt) * 4 + 9 + c]
    for (let c = 0; c < 3; c++) {
      const value = read(at, c) + (read(at + 1, c) - read(at, c)) * (frame - at)
      sum[c] += influence * share * (from + (to - from) * progress) * value
    }
  }
  return sum
}
