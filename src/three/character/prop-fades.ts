import { MathUtils, type Material, type Mesh, type Object3D } from 'three'
import { PART } from '../meshes/posed-mesh'
import { BoneHandle } from './bone-handle'
import type { PartList } from './part-list'

/** A prop while it is see-through: its own materials, and those that it is drawn with. */
interface Fade {
  mesh: Mesh
  own: Mesh['material']
  drawn: Mesh['material']
  alpha: number
  isCarried: boolean
}

/** three counts its own materials up from 0. */
let lastId = 0

/** Inherits everything from a material, now and later. Other objects may have that one, so it must not change. */
function fadedView(material: Material, fade: Fade): Material {
  return Object.create(material, {
    _listeners: { value: {} },
    id: { value: --lastId },
    uuid: { value: MathUtils.generateUUID() },
    transparent: { get: () => true, set: (value) => (material.transparent = value) },
    opacity: { get: () => material.opacity * fade.alpha, set: (value) => (material.opacity = value) },
  })
}

/** Fades what the program has hung on a character's bones and meshes along with them. */
export class PropFades {
  #fades: Fade[] = []

  update({ character, parts, liveBones }: PartList, visibility: { alphaOf(node: number): number }): void {
    // A crowd fades its props in the shader.
    if (character.instanceSet) return
    const handles = liveBones?.handles
    for (let i = 0; handles && i < handles.length; i++) {
      const alpha = visibility.alphaOf(handles[i].bone)
      if (alpha > 0 && alpha < 1) this.#fade(handles[i].object, alpha)
    }
    for (let i = 0; i < parts.length; i++) if (parts[i].alpha < 1) this.#fade(parts[i].object, parts[i].alpha)
    this.settle()
  }

  #fade({ children }: Object3D, alpha: number): void {
    for (let i = 0; i < children.length; i++) {
      const mesh = children[i] as Mesh
      if (PART in mesh || mesh instanceof BoneHandle) continue
      this.#fade(mesh, alpha)
      if (!mesh.material) continue
      const fades = this.#fades
      let at = 0
      while (at < fades.length && fades[at].drawn !== mesh.material) at++
      const fade = fades[at] ?? this.#begin(mesh)
      fade.alpha = alpha
      fade.isCarried = true
    }
  }

  /** Gives their own materials back to the props that have not been faded since the last call. */
  settle(): void {
    const fades = this.#fades
    for (let i = fades.length - 1; i >= 0; i--) {
      const { mesh, own, drawn, isCarried } = fades[i]
      fades[i].isCarried = false
      if (isCarried) continue
      fades.splice(i, 1)
      if (mesh.material === drawn) mesh.material = own
      for (const material of [drawn].flat()) material.dispose()
    }
  }

  #begin(mesh: Mesh): Fade {
    const own = mesh.material
    const fade = { mesh, own, drawn: own, alpha: 1, isCarried: true }
    mesh.material = fade.drawn = Array.isArray(own)
      ? own.map((each) => fadedView(each, fade))
      : fadedView(own, fade)
    this.#fades.push(fade)
    return fade
  }
}
