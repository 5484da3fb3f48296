import { Material, type Mesh, type ShaderMaterial } from 'three'
import type { PartOwner } from '../meshes/part'
import { materialsOf, ownMaterials } from '../properties/private-copies'
import { isToon } from './toon-materials'

const scrolls = (material: Material): boolean =>
  isToon(material) &&
  (material.uvAnimationScrollXSpeedFactor !== 0 ||
    material.uvAnimationScrollYSpeedFactor !== 0 ||
    material.uvAnimationRotationSpeedFactor !== 0)

const SCROLLED = ['uvAnimationScrollXOffset', 'uvAnimationScrollYOffset', 'uvAnimationRotationPhase']

/** three's uniforms hold any kind of value, so V8 would allocate for each fraction that is written to one. */
class NumberUniform {
  value = 0.5
}

/** Moves one character's scrolling textures to where they are at a time. */
export class Scroller {
  readonly #meshes: Mesh[]

  constructor({ parts }: PartOwner) {
    this.#meshes = parts.map(({ object }) => object as Mesh).filter((mesh) => materialsOf(mesh).some(scrolls))
    // Another character may stand in another timeline.
    for (const material of this.#meshes.flatMap(ownMaterials)) {
      const { uniforms = {} } = material as Partial<ShaderMaterial>
      for (const name of SCROLLED) if (name in uniforms) uniforms[name] = new NumberUniform()
    }
  }

  get isEmpty(): boolean {
    return this.#meshes.length === 0
  }

  scrollTo(clock: { readonly time: number }): void {
    for (let i = 0; i < this.#meshes.length; i++) {
      const { material } = this.#meshes[i]
      if (!Array.isArray(material)) scroll(material, clock)
      else for (let m = 0; m < material.length; m++) scroll(material[m], clock)
    }
  }
}

function scroll(material: Material, clock: { readonly time: number }): void {
  if (!material || !isToon(material)) return
  const { uniforms } = material
  if (uniforms) {
    // Its setters do the same, but each would be handed a boxed number.
    uniforms.uvAnimationScrollXOffset.value = clock.time * material.uvAnimationScrollXSpeedFactor
    uniforms.uvAnimationScrollYOffset.value = clock.time * material.uvAnimationScrollYSpeedFactor
    uniforms.uvAnimationRotationPhase.value = clock.time * material.uvAnimationRotationSpeedFactor
    return
  }
  material.uvAnimationScrollXOffset = clock.time * material.uvAnimationScrollXSpeedFactor
  material.uvAnimationScrollYOffset = clock.time * material.uvAnimationScrollYSpeedFactor
  material.uvAnimationRotationPhase = clock.time * material.uvAnimationRotationSpeedFactor
}
