import { Sphere, type BufferGeometry, type InstancedBufferGeometry } from 'three'

/** Has a geometry draw another's buffers. Morph targets are left to the instancing shader. */
export function shareBuffers<T extends InstancedBufferGeometry>(geometry: T, source: BufferGeometry): T {
  const { attributes, index, groups, drawRange } = source
  const boundingSphere = new Sphere(undefined, Infinity)
  return Object.assign(geometry, {
    attributes: { ...attributes },
    index,
    groups,
    drawRange,
    boundingSphere,
    instanceCount: 0,
  })
}
