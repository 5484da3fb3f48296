import { Vector4, type Camera } from 'three'
import { heap } from '../../kernel/heap'
import { FloatTexture } from './float-texture'

/** The instances of a draw call, in a texture. Filling it as it was before uploads nothing. */
export class DrawList {
  readonly texture = new FloatTexture()
  length = 0

  /** Empties it, and makes room. */
  clear(room: number): void {
    if (room > this.texture.room * 4) this.texture.reserve(Math.ceil(room / 4))
    this.length = 0
  }

  at(index: number): number {
    return heap.f32[this.texture.address + index] | 0
  }

  push(instance: number): void {
    const index = this.length++
    if (this.at(index) === instance) return
    heap.f32[this.texture.address + index] = instance
    this.texture.touch(index >> 2, 1)
  }
}

/** One camera's list, with what it was last filled for. */
export class CameraList extends DrawList {
  camera: Camera | undefined = undefined
  version = -1
  /** How many instances it was selected from. */
  offered = 0
  readonly eye = new Vector4()
}

/** Past this many cameras, the list that has gone unused for longest is taken over. */
const MOST_CAMERAS = 16

/** A list for each camera, because WebGPU draws a pass after later passes have written their data. */
export class CameraLists {
  /** The most recently used comes first. */
  readonly #lists: CameraList[] = []

  for(camera: Camera | undefined): CameraList {
    const lists = this.#lists
    let at = 0
    while (at < lists.length && lists[at].camera !== camera) at++
    if (at === MOST_CAMERAS) lists[--at].version = -1
    const list = lists[at] ?? new CameraList()
    for (; at > 0; at--) lists[at] = lists[at - 1]
    list.camera = camera
    return (lists[0] = list)
  }

  /** It can be used again afterwards. */
  free(): void {
    for (const { texture } of this.#lists.splice(0)) texture.dispose()
  }
}
