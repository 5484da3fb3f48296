import { Sphere, type BufferGeometry, type Event, type InstancedBufferGeometry } from 'three'
import { remember } from '../../core/remember'
import { disposeSharedGeometry } from '../meshes/dispose-shared'
import { guardBuffers } from '../three-versions'
import type { AnyRenderer } from './renderers'

/** The geometries that draw one source's buffers. */
class Sharers {
  readonly all = new Set<SharedBuffers>()
  /** The renderers that have a keeper among them. */
  renderers = new WeakSet<AnyRenderer>()
}

const sharers = /* @__PURE__ */ new WeakMap<BufferGeometry, Sharers>()

function onSourceDisposed({ target }: Event<'dispose', BufferGeometry>): void {
  const known = sharers.get(target)!
  known.renderers = new WeakSet()
  for (const each of known.all) each.unload()
}

/**
 * Has a geometry draw another's buffers, which then last as if the source were drawn itself. Morph targets are left to
 * the instancing shader.
 *
 * A renderer frees buffers only for a geometry that it has drawn, which the source may never be. So the first that it
 * draws is its keeper: that one outlives its mesh, to be disposed of when the source is.
 */
export class SharedBuffers {
  readonly #geometry: InstancedBufferGeometry
  readonly #source: BufferGeometry
  readonly #sharers: Sharers
  /** Missing once its mesh is gone. */
  #onUnload: (() => void) | undefined
  #isKeeper = false

  /** `onUnload` is called when the source has been disposed of, after which it may hold other data. */
  constructor(geometry: InstancedBufferGeometry, source: BufferGeometry, onUnload: () => void) {
    this.#geometry = geometry
    this.#source = source
    this.#onUnload = onUnload
    this.#sharers = remember(sharers, source, () => new Sharers())
    this.#sharers.all.add(this)
    source.addEventListener('dispose', onSourceDisposed)
    Object.assign(geometry, { boundingSphere: new Sphere(undefined, Infinity), instanceCount: 0 })
    this.#share()
  }

  drawnBy(renderer: AnyRenderer): void {
    const { renderers } = this.#sharers
    if (renderers.has(renderer)) return
    renderers.add(renderer)
    guardBuffers(renderer)
    this.#isKeeper = true
  }

  /** Frees the buffers. Like any geometry's, they are uploaded again if it is drawn again. */
  unload(): void {
    this.#isKeeper = false
    this.#geometry.dispose()
    this.#share()
    if (this.#onUnload) this.#onUnload()
    else this.#leave()
  }

  /** Its mesh is gone. The buffers stay, since they are the source's. */
  free(): void {
    this.#onUnload = undefined
    if (this.#isKeeper) return
    this.#leave()
    this.#geometry.attributes = { ...this.#geometry.attributes }
    disposeSharedGeometry(this.#geometry)
  }

  #share(): void {
    const { attributes, index, groups, drawRange } = this.#source
    Object.assign(this.#geometry.attributes, attributes)
    Object.assign(this.#geometry, { index, groups, drawRange })
  }

  #leave(): void {
    const { all } = this.#sharers
    all.delete(this)
    if (all.size === 0) this.#source.removeEventListener('dispose', onSourceDisposed)
  }
}
