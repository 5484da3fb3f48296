import type { Texture } from 'three'

function updateMatrix(this: Texture): void {
  const { offset, repeat, rotation, center } = this
  const cos = Math.cos(rotation)
  const sin = Math.sin(rotation)
  // Written in place, since this runs for each draw. The order is column-major.
  const { elements } = this.matrix
  elements[0] = repeat.x * cos
  elements[1] = -repeat.x * sin
  elements[3] = repeat.y * sin
  elements[4] = repeat.y * cos
  elements[6] = offset.x + center.x - elements[0] * center.x - elements[3] * center.y
  elements[7] = offset.y + center.y - elements[1] * center.x - elements[4] * center.y
}

function clone(this: Texture): Texture {
  return keepGltfOrder((Object.getPrototypeOf(this) as Texture).clone.call(this))
}

/**
 * Makes a texture, and the copies that characters animate, follow its offset, rotation and repeat as
 * KHR_texture_transform says: T R S. three has T S R, which its loader gets round by freezing the matrix.
 */
export function keepGltfOrder(texture: Texture): Texture {
  return Object.assign(texture, { matrixAutoUpdate: true, updateMatrix, clone })
}
