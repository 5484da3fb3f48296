import { Vector3, type Box3 } from 'three'
import type { Show } from '../show'
import { boxOf, longestSide, unite } from './boxes'
import { toMatrix, type Placement } from './placement'

/** A clip is followed once its path is this many times the size of whoever takes it. */
const FAR = 1.8

/** What the camera frames, in world space. */
export interface View {
  bounds: Box3
  /** A bone to keep above the origin. */
  follows?: number
}

/** A view of everything, and a closer one where scenery or a long path would make a speck of the subject. */
export function findViews(
  { samples, scenery, size }: Show,
  placement: Placement,
): { whole: View; close?: View } {
  const matrix = toMatrix(placement)
  const toWorld = (box: Box3): Box3 => box.clone().applyMatrix4(matrix)
  // A clip may hide every mesh.
  const start = size.slice(0, 1).map(toWorld)
  const whole = { bounds: unite([...start, ...samples.map((sample) => toWorld(boxOf(sample)))]) }
  const boxes = samples.map((sample) => toWorld(boxOf(sample, scenery)))
  const path = { bounds: unite([...start, ...boxes]) }

  const following = (bone: number): View => ({
    follows: bone,
    bounds: unite(
      samples.map(({ bones }, i) => {
        const { x, z } = bones[bone].clone().applyMatrix4(matrix)
        return boxes[i].clone().translate(new Vector3(-x, 0, -z))
      }),
    ),
  })
  const spread = ({ bounds }: View): number => bounds.getSize(new Vector3()).length()
  // Bones come parents first, and the trunk is steadier to watch than a limb that does a little better.
  const steadiest = samples[0].bones
    .map((_, bone) => following(bone))
    .reduce((best, view) => (spread(view) < 0.9 * spread(best) ? view : best))
  // Something that only slides would seem to stand still if it were followed.
  const sizes = boxes.map((box) => box.getSize(new Vector3()))
  const changesShape = sizes.some((each) => each.distanceTo(sizes[0]) > 0.01 * sizes[0].length())
  const travels = changesShape && longestSide(path.bounds) > FAR * longestSide(steadiest.bounds)
  return { whole, close: travels ? steadiest : scenery.size > 0 ? path : undefined }
}
