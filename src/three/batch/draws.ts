import { Group, type BufferGeometry, type Event, type Material } from 'three'
import { conceal } from '../instancing/conceal'
import { BatchDraw, isSameKey, type DrawKey, type Instance } from './batch-draw'
import { MaterialMatch } from './material-match'
import { Origin } from './origin'
import { MOST_TEXELS, Records } from './records'

/** Instances' texels are compared on every frame, which is slow if they are strewn among the palettes. */
const INSTANCES_TOGETHER = 64

/** A batch's draw calls, and the texture that they share. */
export class Draws {
  /** Holds those that have instances. */
  readonly object = conceal(new Group())
  readonly records: Records
  readonly origin = new Origin()
  /** Counts the times that the batch has read its characters. */
  update = 0
  #all: BatchDraw[] = []
  readonly #matches = new WeakMap<Material, MaterialMatch>()
  /** For what is not the model's own: the last update in which a mesh asked for a material with each geometry. */
  readonly #asked = new WeakMap<Material, WeakMap<BufferGeometry, number>>()

  /** `onMove` is called when the texture has moved in the kernel's memory. */
  constructor(onMove: () => void) {
    this.records = new Records(onMove)
  }

  /** The same object for all who ask about the same two materials, as long as they do so in a row. */
  matchOf(material: Material, original: Material): MaterialMatch {
    const known = this.#matches.get(material)
    if (known?.original === original) return known
    const match = new MaterialMatch(
      material,
      material === original ? undefined : this.matchOf(original, original),
    )
    this.#matches.set(material, match)
    return match
  }

  /** Moves an instance to the draw call of a key, if there is room, and if it would not be alone there for good. */
  enter(instance: Instance, key: DrawKey, isModels: boolean): void {
    this.exit(instance)
    const draw = this.#find(key) ?? (isModels || this.#isShared(key) ? this.#make(key) : undefined)
    instance.at = draw ? this.records.claim(draw.texels, INSTANCES_TOGETHER) : -1
    if (!draw || instance.at < 0) return
    if (!draw.parent) this.object.add(draw)
    instance.draw = draw
    draw.enter(instance)
  }

  exit(instance: Instance): void {
    const { draw } = instance
    if (!draw) return
    instance.draw = undefined
    draw.exit(instance)
    this.records.release(instance.at, draw.texels)
  }

  /** Begins an update. The characters then say which draw calls cast shadows. */
  begin(): void {
    const { children } = this.object
    this.update++
    this.origin.begin()
    for (let i = 0; i < children.length; i++) children[i].castShadow = false
  }

  end(): void {
    const children = this.object.children as BatchDraw[]
    for (let i = 0; i < children.length; i++) children[i].follow()
  }

  useNodes(): void {
    for (const draw of this.#all) draw.useNodes()
  }

  dispose(): void {
    for (const { key } of this.#all)
      for (const target of [key.geometry, key.material]) this.#forget({ target })
    this.object.removeFromParent()
    this.origin.forget()
  }

  #find(key: DrawKey): BatchDraw | undefined {
    const all = this.#all
    for (let i = 0; i < all.length; i++) if (isSameKey(all[i].key, key)) return all[i]
    return undefined
  }

  #make(key: DrawKey): BatchDraw | undefined {
    if (key.geometry.attributes.position.count * key.morphs * 2 > MOST_TEXELS) return undefined
    key.geometry.addEventListener('dispose', this.#forget)
    key.material.addEventListener('dispose', this.#forget)
    return this.#all[this.#all.push(new BatchDraw({ ...key }, this.records.texture, this.origin)) - 1]
  }

  #isShared({ material, geometry }: DrawKey): boolean {
    const asked = this.#asked.get(material) ?? new WeakMap()
    const isShared = asked.get(geometry) === this.update
    this.#asked.set(material, asked.set(geometry, this.update))
    return isShared
  }

  readonly #forget = ({ target }: Pick<Event<'dispose', BufferGeometry | Material>, 'target'>): void => {
    const uses = ({ key }: BatchDraw): boolean => key.geometry === target || key.material === target
    const freed = this.#all.filter(uses)
    ;(target as Material).removeEventListener('dispose', this.#forget)
    this.#all = this.#all.filter((draw) => !uses(draw))
    for (const draw of freed) draw.free()
  }
}
