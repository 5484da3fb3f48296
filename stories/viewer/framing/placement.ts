import { Euler, Matrix4, Vector3, type Box3 } from 'three'
import { longestSide, unite } from './boxes'
import type { Orientation } from './orientation'

type Triple = [number, number, number]

/** The props that stand a model of any units on the studio's floor. */
export interface Placement {
  scale: number
  position: Triple
  rotation: Triple
}

const HEIGHT = 1.8

export const toMatrix = ({ scale, position, rotation }: Placement): Matrix4 =>
  new Matrix4()
    .makeRotationFromEuler(new Euler(...rotation))
    .scale(new Vector3().setScalar(scale))
    .setPosition(...position)

/** From the model's boxes through a clip. The numbers have few digits, since they end up in the copied JSX. */
export function place(boxes: readonly Box3[], { zUp, turns }: Orientation): Placement {
  const turn = ((turns === 3 ? -1 : turns) * Math.PI) / 2
  const rotation: Triple = zUp ? [-Math.PI / 2, 0, turn] : [0, turn, 0]
  const turned = toMatrix({ scale: 1, position: [0, 0, 0], rotation })
  const upright = boxes.filter((box) => !box.isEmpty()).map((box) => box.clone().applyMatrix4(turned))
  if (upright.length === 0) return { scale: 1, position: [0, 0, 0], rotation }

  const size = upright.map(longestSide).sort((a, b) => a - b)[upright.length >> 1]
  const scale = size === 0 || (size > 0.5 && size < 4) ? 1 : Number((HEIGHT / size).toPrecision(2))
  const { x, z } = upright[0].getCenter(new Vector3())
  // A model that stands near its origin was meant to.
  const shift = (by: number, leeway: number): number =>
    Math.abs(by * scale) < leeway ? 0 : Number((-by * scale).toFixed(2))
  return { scale, position: [shift(x, 1), shift(unite(upright).min.y, 0.1), shift(z, 1)], rotation }
}
