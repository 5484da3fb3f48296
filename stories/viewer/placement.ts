import { Box3, Matrix4, Vector3 } from 'three'
import type { Source } from './open-file'

/** The props that stand a model of any units on the studio's floor. */
export interface Placement {
  scale: number
  position: [number, number, number]
  zUp: boolean
}

const HEIGHT = 1.8

/** M3G has no up but its camera's. The other formats either say, or give nothing to go by. */
export function seemsZUp({ model, path = '' }: Source): boolean {
  let camera = /\.m3g$/i.test(path) ? model.scene.getObjectByProperty('isCamera', true) : undefined
  const up = new Vector3(0, 1, 0)
  for (; camera; camera = camera.parent ?? undefined) up.applyQuaternion(camera.quaternion)
  return up.z > up.y
}

/** Few digits, since they end up in the copied JSX. */
export function place(bounds: Box3, zUp: boolean): Placement {
  const upright = toWorld(bounds, { scale: 1, position: [0, 0, 0], zUp })
  const size = Math.max(...upright.getSize(new Vector3()))
  const scale = size === 0 || (size > 0.5 && size < 4) ? 1 : Number((HEIGHT / size).toPrecision(2))
  if (upright.isEmpty()) return { scale, position: [0, 0, 0], zUp }
  const { x, z } = upright.getCenter(new Vector3())
  // A model that stands near its origin was meant to.
  const shift = (by: number, leeway: number): number =>
    Math.abs(by * scale) < leeway ? 0 : Number((-by * scale).toFixed(2))
  return { scale, position: [shift(x, 1), shift(upright.min.y, 0.1), shift(z, 1)], zUp }
}

export function toWorld(bounds: Box3, { scale, position, zUp }: Placement): Box3 {
  const matrix = new Matrix4().makeRotationX(zUp ? -Math.PI / 2 : 0)
  return bounds.clone().applyMatrix4(matrix.scale(new Vector3().setScalar(scale)).setPosition(...position))
}
