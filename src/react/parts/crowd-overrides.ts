import type { Mesh, Object3D } from 'three'
import { SinewError } from '../../core/errors'
import type { Part } from '../../three/meshes/part'
import { Overrides } from './overrides'

type Fields = Record<string, unknown>

/** What a crowd reads from the object that holds a part's material and children, and not from the one in the scene. */
const HELD = /^(material|custom(Depth|Distance)Material|castShadow|receiveShadow|morphTargetInfluences)(-|$)/
const OF_THE_CROWD = /^(geometry|count|onBeforeRender|onBeforeShadow)(-|$)/

/** The props of a `<Part>` in a crowd, which apply to all of its instances. */
export class CrowdOverrides extends Overrides {
  readonly #onShown: Overrides
  readonly #geometry: unknown
  readonly #isSampled: boolean

  constructor(holder: Object3D, part: Part | undefined, shown: Object3D, isSampled: boolean) {
    super(holder, part)
    this.#onShown = new Overrides(shown, undefined)
    this.#geometry = (holder as Mesh).geometry
    this.#isSampled = isSampled
  }

  override get shown(): Object3D {
    return this.#onShown.object
  }

  override set(props: Fields): boolean {
    const [held, shown]: Fields[] = [{}, {}]
    for (const [name, value] of Object.entries(props)) {
      if (value !== undefined) this.#check(name)
      ;(HELD.test(name) ? held : shown)[name] = value
    }
    const changed = super.set(held)
    return this.#onShown.set(shown) || changed
  }

  override restore(): void {
    super.restore()
    this.#onShown.restore()
  }

  /** A child can replace the geometry, as a prop would. */
  override checkChildren(): void {
    if ((this.object as Mesh).geometry !== this.#geometry) this.#check('geometry')
  }

  #check(prop: string): void {
    const refuse = (way: string): never => {
      throw new SinewError('unsupported', `<Part name="${this.shown.name}"> can't set "${prop}" in ${way}.`)
    }
    if (OF_THE_CROWD.test(prop))
      refuse('a crowd, which sets that itself. Use a <Skeleton>, or change the model')
    if (this.#isSampled && prop.startsWith('morphTargetInfluences'))
      refuse('a crowd whose mode is "sampled". Use "posed"')
  }
}
