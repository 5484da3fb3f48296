import { Matrix4, type Camera, type Scene } from 'three'
import type { Character } from '../../character/character'
import { isShadowPass } from '../../character/pace'

const seen = /* @__PURE__ */ new Matrix4()

/** How the camera that draws a character is turned, in the character's own space. */
export class Viewpoint {
  readonly rotation = new Matrix4()
  /** False until the character is first drawn. */
  known = false

  /** Poses the character again just before it is drawn from a new angle, so billboards never lag. */
  watch(character: Character): void {
    const { display, object } = character
    const look = (_renderer: unknown, scene: Scene, camera: Camera): void => {
      if (isShadowPass(scene)) return
      // This takes the place of the hook that tells the pace.
      display.pace?.drawnBy(camera, scene)
      seen.extractRotation(seen.copy(object.matrixWorld).invert().multiply(camera.matrixWorld))
      if (this.known && seen.equals(this.rotation)) return
      this.known = true
      this.rotation.copy(seen)
      character.invalidate()
      display.poseFully()
      for (let i = 0; i < display.palettes.length; i++) display.palettes[i].update()
    }
    for (const part of display.parts) part.object.onBeforeRender = look
  }
}
