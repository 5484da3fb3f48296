import { Matrix4, type Camera, type Scene } from 'three'
import { isShadowPass } from '../character/update-rate'
import type { PartOwner } from '../meshes/part'

const seen = /* @__PURE__ */ new Matrix4()

/** How the camera that draws a character is turned, in the character's own space. */
export class Viewpoint {
  readonly rotation = new Matrix4()
  /** False until the character is first drawn. */
  known = false

  /** Poses the character again just before it is drawn from a new angle, so billboards never lag. */
  watch(renderer: PartOwner): void {
    const { character, object } = renderer
    const look = (_renderer: unknown, scene: Scene, camera: Camera): void => {
      if (isShadowPass(scene)) return
      // This takes the place of the hook that tells the update rate.
      renderer.updateRate?.drawnBy(camera, scene)
      seen.extractRotation(seen.copy(object.matrixWorld).invert().multiply(camera.matrixWorld))
      if (this.known && seen.equals(this.rotation)) return
      this.known = true
      this.rotation.copy(seen)
      character.invalidate()
      renderer.poseFully()
      for (let i = 0; i < renderer.palettes.length; i++) renderer.palettes[i].update()
    }
    for (const part of renderer.parts) part.object.onBeforeRender = look
  }
}
