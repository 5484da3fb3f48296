import type { Object3D } from 'three'
import type { SpringData } from '../../model/spring-data'
import type { SceneIndex } from './scene-index'

export function readSprings(
  _index: SceneIndex,
  _name: string,
  _warn: (message: string) => void,
): ((indexOf: (node: Object3D) => number) => SpringData) | undefined {
  return undefined
}
