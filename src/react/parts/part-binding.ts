import { applyProps } from '@react-three/fiber'
import { Object3D } from 'three'
import { SinewError } from '../../core/errors'
import type { Character } from '../../three/character/character'
import { findPart } from '../../three/character/find-part'
import type { CrowdSkeleton } from '../../three/crowd/crowd-skeleton'
import type { Part } from '../../three/meshes/part'
import type { BoneProps } from '../components/modifiers/bone'
import { CrowdOverrides } from './crowd-overrides'
import { Overrides } from './overrides'

/** Fiber keeps one set of handlers and children for an object. */
const taken = /* @__PURE__ */ new WeakSet<Object3D>()

/** One `<Part>`'s hold on its object. It is inert until an effect opens it. */
export class PartBinding {
  overrides: Overrides | undefined = undefined
  readonly #name: string
  #character: Character | undefined = undefined
  /** -1 for an outfit's mesh. */
  #node = -1
  /** The last that it had. StrictMode and Suspense take effects down and put them up while the children stay. */
  #last: Overrides | undefined = undefined

  constructor(name: string) {
    this.#name = name
  }

  get object(): Object3D | undefined {
    return this.overrides?.object
  }

  /** Returns what closes it. `onChange` is called when outfits may have come or gone. */
  open(character: Character, onChange: () => void): () => void {
    this.#character = character
    character.object.addEventListener('childadded', onChange)
    character.object.addEventListener('childremoved', onChange)
    this.find(false)
    return () => {
      character.object.removeEventListener('childadded', onChange)
      character.object.removeEventListener('childremoved', onChange)
      this.#letGo()
      this.#character = undefined
    }
  }

  /** Looks the name up. One that was there before may be missing, since its outfit can be taken off. */
  find(mustExist: boolean): void {
    const character = this.#character
    if (!character || character.disposed) return
    let found: ReturnType<typeof findPart>
    try {
      found = findPart(character.renderer, this.#name)
    } catch (error) {
      if (mustExist && !this.#last) throw error
      return this.#letGo()
    }
    const object = character.part(this.#name)
    if (object !== this.object) {
      this.#letGo()
      const part = typeof found === 'number' || found.object !== object ? undefined : found
      if (taken.has(object) || part?.source === object) {
        const cause = `"${this.#name}" is already declared by another <Part>, or by an element of your own`
        throw new SinewError('invalid-value', `${cause}. Put all of its props and children on one.`)
      }
      this.overrides = this.#last =
        this.#last?.object === object ? this.#last : this.#overridesFor(character, object, part)
    }
    taken.add(object)
    this.#node = typeof found === 'number' ? found : found.node
  }

  /** The pose places every part, so a transform is set on its node's bone. What a prop leaves out is the model's. */
  boneFor(transform: Record<string, unknown>): BoneProps | undefined {
    const source = this.#character?.model.nodes[this.#node]
    const names = Object.keys(transform).filter((name) => transform[name] !== undefined)
    if (!source || names.length === 0) return undefined
    const node = new Object3D()
    applyProps(node, { position: source.position, rotation: source.rotation, scale: source.scale })
    applyProps(node, transform)
    const has = (pattern: RegExp): boolean => names.some((name) => pattern.test(name))
    return {
      name: this.#node,
      position: has(/^position/) ? node.position.toArray() : undefined,
      rotation: has(/^(rotation|quaternion)/) ? node.quaternion.toArray() : undefined,
      scale: has(/^scale/) ? node.scale.toArray() : undefined,
    }
  }

  #overridesFor(character: Character, object: Object3D, part: Part | undefined): Overrides {
    const { crowd } = character as Partial<CrowdSkeleton>
    if (!crowd) return new Overrides(object, part)
    return new CrowdOverrides(object, part, crowd.part(this.#name), crowd.mode === 'sampled')
  }

  #letGo(): void {
    if (!this.overrides) return
    taken.delete(this.overrides.object)
    this.overrides.restore()
    this.overrides = undefined
  }
}
