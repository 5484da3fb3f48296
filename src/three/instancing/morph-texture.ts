import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from 'three'
import { heap } from '../../kernel/heap'
import { FloatTexture } from './float-texture'

type Attribute = BufferAttribute | InterleavedBufferAttribute | undefined

const NAMES = ['position', 'normal'] as const

const versionOf = (attribute: Attribute): number =>
  !attribute ? 0 : 'data' in attribute ? attribute.data.version : attribute.version

/**
 * For each vertex and then each morph target, a texel of position offset and one of normal offset. Like three, it
 * reads the targets once, and again after their geometry has been disposed of.
 */
export class MorphTexture extends FloatTexture {
  readonly #source: BufferGeometry
  readonly #count: number
  /** What absolute targets were measured from. Empty while it holds nothing. */
  #bases: { attribute: Attribute; version: number }[] = []

  constructor(source: BufferGeometry, count: number) {
    super()
    this.#source = source
    this.#count = count
    this.follow(source)
  }

  /** Fills it, unless it is right for the geometry that is about to be drawn. */
  follow(drawn: BufferGeometry): void {
    const bases = this.#bases
    if (this.#count === 0) return
    let isCurrent = bases.length > 0
    for (let i = 0; i < bases.length && !this.#source.morphTargetsRelative; i++) {
      const attribute = drawn.getAttribute(NAMES[i])
      if (attribute !== bases[i].attribute || versionOf(attribute) !== bases[i].version) isCurrent = false
    }
    if (!isCurrent) this.#fill(drawn)
  }

  /** It fills again when it next follows. */
  override dispose(): void {
    super.dispose()
    this.#bases = []
  }

  #fill(drawn: BufferGeometry): void {
    const { morphAttributes, morphTargetsRelative } = this.#source
    const count = this.#count
    const vertices = drawn.getAttribute('position').count
    this.reserve(vertices * count * 2)
    this.touch(0, vertices * count * 2)
    this.#bases = NAMES.map((name, texel) => {
      const attribute: Attribute = drawn.getAttribute(name)
      const base = morphTargetsRelative ? undefined : attribute
      morphAttributes[name]?.slice(0, count).forEach((target, morph) => {
        for (let vertex = 0; vertex < vertices; vertex++) {
          const at = this.address + ((vertex * count + morph) * 2 + texel) * 4
          for (let c = 0; c < 3; c++)
            heap.f32[at + c] = target.getComponent(vertex, c) - (base?.getComponent(vertex, c) ?? 0)
        }
      })
      return { attribute, version: versionOf(attribute) }
    })
  }
}
