import { Material, type ShaderMaterial } from 'three'
import type { Clock } from '../../core/time/clock'

/** What is used of MToon, from whichever of pixiv's packages it came. */
export interface Toon extends Material {
  uvAnimationScrollXSpeedFactor: number
  uvAnimationScrollYSpeedFactor: number
  uvAnimationRotationSpeedFactor: number
  uvAnimationScrollXOffset: number
  uvAnimationScrollYOffset: number
  uvAnimationRotationPhase: number
  /** There unless it is a node material. */
  uniforms?: ShaderMaterial['uniforms']
  update(delta: number): void
}

export const isToon = (material: Material): material is Toon => 'uvAnimationScrollXSpeedFactor' in material

function update(this: Toon): void {
  this.update(0)
}

/** For a material that another loader made: MToon takes in its opacity, its cut-off and its textures' transforms only when it is updated. */
export function updateWhenDrawn(material: Material): void {
  if (isToon(material) && material.onBeforeRender === Material.prototype.onBeforeRender)
    material.onBeforeRender = update
}

/** The clocks of the stages that have drawn an avatar, which are not kept alive for it. */
const clocks = /* @__PURE__ */ new WeakSet<Clock>()
let held: WeakRef<Clock>[] = []

export function noteToonStage(clock: Clock): void {
  if (clocks.has(clock)) return
  clocks.add(clock)
  held = [...held.filter((each) => each.deref()), new WeakRef(clock)]
}

/** Has demand canvases draw again, since a shader has arrived. */
export function wakeToonStages(): void {
  for (const each of held) each.deref()?.edit()
}
