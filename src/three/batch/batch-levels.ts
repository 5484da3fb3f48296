import { SinewError } from '../../core/errors'
import { warn } from '../../core/logger'
import { remember } from '../../core/remember'
import type { Character } from '../character/character'
import { bindLevels, checkLevels, type CheckedLevel, type Level, type LevelMesh } from '../instancing/levels'
import type { Model } from '../model/model'
import { sharedModel, type ModelSource } from '../model/to-model'

/** A level of detail in a batch. */
export interface BatchLevel extends Level {
  /** The model that it stands for, in a batch of several. Default: every one. */
  replaces?: Model | ModelSource
}

/** A batch's levels of detail, bound once to each model that it meets. */
export class BatchLevels {
  readonly given: readonly BatchLevel[]
  readonly #levels: readonly (CheckedLevel & { replaces: Model | undefined })[]
  readonly #bound = new WeakMap<Model, readonly LevelMesh[]>()

  constructor(levels: readonly BatchLevel[]) {
    this.given = levels
    this.#levels = checkLevels(levels).map(({ replaces, ...level }) => ({
      ...level,
      replaces: replaces && sharedModel(replaces),
    }))
  }

  meshesFor(character: Character): readonly LevelMesh[] {
    return remember(this.#bound, character.model, () => this.#bind(character))
  }

  /** A character is first met while the scene is being drawn, where an error would cost all the others their frame. */
  #bind(character: Character): LevelMesh[] {
    const { model } = character
    try {
      return bindLevels(
        character,
        this.#levels.filter(({ replaces = model }) => replaces === model),
      )
    } catch (error) {
      if (!(error instanceof SinewError)) throw error
      const way = 'If the level is for another model, name that one in its "replaces"'
      warn(`A batch draws "${model.name}" in full at any distance. ${error.message} ${way}.`)
      return []
    }
  }
}
