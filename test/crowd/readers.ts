import { Frustum, Matrix4, Scene, Vector3 } from 'three'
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

const renderer = {
  isWebGLRenderer: true,
  capabilities: { maxTextureSize: 4096 },
  shadowMap: { enabled: false },
  properties: { get: (texture) => ({ __version: texture.version }) },
  state: { useProgram() {} },
}

/** Calls what WebGLRenderer calls on the meshes below an object. Returns those that draw, with their instances. */
export function pass(root, camera) {
  camera.updateMatrixWorld()
  const frustum = new Frustum().setFromProjectionMatrix(
    new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
  )
  const isSeen = (mesh) =>
    mesh.isMesh && mesh.layers.test(camera.layers) && (!mesh.frustumCulled || mesh.intersectsFrustum(frustum))
  const list = (object) =>
    object.visible ? [...(isSeen(object) ? [object] : []), ...object.children.flatMap(list)] : []
  return list(root).flatMap((mesh) => {
    mesh.skeleton?.update()
    mesh.onBeforeRender(renderer, new Scene(), camera)
    const count = mesh.geometry.instanceCount ?? 1
    const instances = mesh.shading?.uniforms.crowdList.value.image.data.slice(0, count)
    return count > 0 ? { mesh, count, instances: [...(instances ?? [])] } : []
  })
}

export function drawCalls(root, camera) {
  root.updateMatrixWorld()
  return pass(root, camera)
}

/** One frame, with a pass for each camera. */
export function draw(root, ...cameras) {
  root.updateMatrixWorld()
  for (const camera of cameras) pass(root, camera)
}

/** A vertex in the world as the shader of a batch works it out, from the texture alone. */
export function shadedVertex({ mesh, instances }, instance, vertex) {
  const { data } = mesh.shading.uniforms.crowdRecords.value.image
  const { position, skinIndex, skinWeight } = mesh.geometry.attributes
  const at = instances[instance] * 4
  const affine = (first) =>
    new Matrix4().fromArray(
      [0, 3, 6, 9].flatMap((c) => [...data.subarray(first + c, first + c + 3), c === 9 ? 1 : 0]),
    )
  const base = new Vector3().fromBufferAttribute(position, vertex)
  const point = base.clone()
  mesh.key.geometry.morphAttributes.position?.forEach((target, i) =>
    point.addScaledVector(new Vector3().fromBufferAttribute(target, vertex).sub(base), data[at + 21 + i]),
  )
  const sum = new Vector3()
  for (let k = 0; k < (skinIndex ? 4 : 1); k++) {
    const joint = affine(data[at + 15] * 4 + 12 * (skinIndex?.getComponent(vertex, k) ?? 0))
    sum.addScaledVector(point.clone().applyMatrix4(joint), skinWeight?.getComponent(vertex, k) ?? 1)
  }
  return sum.applyMatrix4(affine(at)).add(new Vector3().setFromMatrixPosition(mesh.matrixWorld))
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
