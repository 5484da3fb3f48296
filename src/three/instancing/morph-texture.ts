import type { BufferGeometry } from 'three'
import { heap } from '../../kernel/heap'
import { FloatTexture } from './float-texture'

/** For each vertex and then each of `count` morph targets, a texel of position offset and one of normal offset. */
export function morphTexture(
  geometry: BufferGeometry,
  count: number,
  texture = new FloatTexture(),
): FloatTexture {
  const vertices = geometry.getAttribute('position').count
  texture.reserve(vertices * count * 2)
  for (const [texel, name] of (['position', 'normal'] as const).entries()) {
    const base = geometry.morphTargetsRelative ? undefined : geometry.getAttribute(name)
    geometry.morphAttributes[name]?.slice(0, count).forEach((target, morph) => {
      for (let vertex = 0; vertex < vertices; vertex++) {
        const at = texture.address + ((vertex * count + morph) * 2 + texel) * 4
        for (let c = 0; c < 3; c++)
          heap.f32[at + c] = target.getComponent(vertex, c) - (base?.getComponent(vertex, c) ?? 0)
      }
    })
  }
  return texture
}
