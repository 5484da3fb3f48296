import type { Character } from './character'
import { partAt } from './find-part'

/** A character's own node or controller with an M3G user id. */
export function findByUserId(character: Character, userId: number): object | undefined {
  const { model, renderer } = character
  const node = model.nodes.findIndex((each) => each.userData.userId === userId)
  if (node < 0) return model.clips.map((clip) => clip.findController(userId, character)).find(Boolean)
  return partAt(renderer, node)?.object ?? character.bone(node)
}
