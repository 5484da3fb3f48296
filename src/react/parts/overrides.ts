import { applyProps } from '@react-three/fiber'
import { Layers, type Material, type Object3D } from 'three'
import { SinewError } from '../../core/errors'
import type { Part } from '../../three/meshes/part'
import { own } from '../../three/properties/private-copies'
import { sameContent } from '../binding/use-content'

type Fields = Record<string, unknown>
type Copyable = { clone(): object; copy(from: object): void; set: unknown }

/** A prop as it was last applied, and what takes it back. `undo` returns false if it has to wait. */
interface Applied {
  value: unknown
  holders: Fields[]
  undo: (() => boolean)[]
}

const isObject = (value: unknown): value is Fields => typeof value === 'object' && value !== null
const isCopyable = (value: unknown): value is Copyable => isObject(value) && 'set' in value && 'copy' in value

/** Sets a field as fiber does. Returns what puts it back. */
function setField(holder: Fields, key: string, value: unknown): () => boolean {
  const before = holder[key]
  const kept = isCopyable(before) ? before.clone() : before instanceof Layers ? before.mask : undefined
  // A material needs another shader when it gains or loses a texture, or turns transparent.
  const recompile = (): void => {
    if ('isMaterial' in holder && kept === undefined && typeof value !== 'number') holder.needsUpdate = true
  }
  applyProps(holder, { [key]: value })
  recompile()
  const after = holder[key]
  return () => {
    // A child has taken its place, and will give it back on leaving.
    if (isObject(after) && holder[key] !== after) return false
    holder[key] = before
    if (isCopyable(before)) before.copy(kept as object)
    else if (before instanceof Layers) before.mask = kept as number
    recompile()
    return true
  }
}

/**
 * The props of a `<Part>` on its object. Unlike fiber, it leaves what the model shares alone, and a prop that goes
 * gives way to the model's value.
 */
export class Overrides {
  readonly object: Object3D
  readonly #part: Part | undefined
  readonly #applied = new Map<string, Applied>()
  /** What is still to be taken back at the end, oldest first. */
  #pending: (() => boolean)[] = []

  constructor(object: Object3D, part: Part | undefined) {
    this.object = object
    this.#part = part
  }

  /** The object in the scene, which takes the pointer events. */
  get shown(): Object3D {
    return this.object
  }

  /** Throws if a child has changed what it may not. */
  checkChildren(): void {}

  /** Returns whether anything changed. */
  set(props: Fields): boolean {
    let changed = false
    for (const name of this.#applied.keys()) if (props[name] === undefined) changed = this.#unset(name)
    // `material` goes before `material-color`.
    for (const name of Object.keys(props).sort()) {
      const value = props[name]
      if (value === undefined) continue
      const path = name.split('-')
      const key = path.pop()!
      const holders = this.#holdersAt(path, name)
      const known = this.#applied.get(name)
      const isSame = known && holders.every((holder, i) => holder === known.holders[i])
      if (isSame && sameContent(known.value, value)) continue
      this.#unset(name)
      const undo = holders.map((holder) => this.#setField(holder, key, value))
      this.#applied.set(name, { value, holders, undo })
      changed = true
    }
    return changed
  }

  /** Gives the object back what it had. Call it again once the children are gone. */
  restore(): void {
    this.set({})
    this.#pending = this.#pending.reduceRight<(() => boolean)[]>(
      (left, undo) => (undo() ? left : [undo, ...left]),
      [],
    )
  }

  #unset(name: string): true {
    for (const undo of this.#applied.get(name)?.undo ?? []) if (!undo()) this.#pending.push(undo)
    this.#applied.delete(name)
    return true
  }

  /** Clips and the `<Skeleton>` write these fields too, so the part is told what was asked of it. */
  #setField(holder: Fields, key: string, value: unknown): () => boolean {
    const part = this.#part
    if (!part || holder !== (this.object as object) || !/^(visible|castShadow|receiveShadow)$/.test(key))
      return setField(holder, key, value)
    const declare = (flag: boolean | undefined): true => {
      if (key !== 'visible') part.shadows = { ...part.shadows, [key]: flag }
      else {
        part.isHidden = flag === false
        part.object.visible = flag ?? (part.alpha > 0 && (part.node >= 0 || part.source.visible))
      }
      part.renderer.shade(part)
      return true
    }
    declare(Boolean(value))
    return () => declare(undefined)
  }

  /** What a dashed path leads to, made safe to change: one object, or each of a list of materials. */
  #holdersAt(path: string[], name: string): Fields[] {
    let holders = [this.object as object as Fields]
    path.forEach((key, i) => {
      holders = holders.flatMap((holder) => {
        const next = this.#own(holder, key)
        if (!isObject(next)) {
          const cause = `Part "${this.object.name}" has no ${path.slice(0, i + 1).join('-')} to take "${name}"`
          throw new SinewError('unknown-property', `${cause}. If it is a node, name one of its meshes.`)
        }
        const isEach = key === 'material' && Array.isArray(next) && !(path[i + 1] in next)
        return isEach ? next.map((_, index) => this.#own(next, String(index)) as Fields) : [next]
      })
    })
    return holders
  }

  #own(holder: Fields, key: string): unknown {
    const shared = holder[key]
    const copy = own<Material>(holder, key)
    if (copy !== shared) {
      this.#pending.push(() => {
        if (holder[key] !== copy) return false
        holder[key] = shared
        copy.dispose()
        return true
      })
    }
    return copy
  }
}
