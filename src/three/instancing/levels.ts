import { Matrix4, type BufferGeometry, type Mesh, type SkinnedMesh } from 'three'
import { SinewError } from '../../core/errors'
import type { Character } from '../character/character'
import { skinByName } from '../character/outfit'
import { eightWeightGeometry, hasSecondSet } from '../meshes/eight-weights'
import type { Part } from '../meshes/part'
import { isDrawable } from '../meshes/plain-mesh'
import type { Model } from '../model/model'
import type { PartSource } from '../model/read-scene'
import type { Skin } from '../model/skin'
import { sharedModel, type ModelSource } from '../model/to-model'

/** A level of detail. */
export interface Level {
  /** A simpler model, whose bones have the same names. It needs no clips. */
  model: Model | ModelSource
  /** From this far from the camera, it is drawn in place of the model's own meshes. */
  distance: number
}

export interface CheckedLevel {
  model: Model
  distance: number
}

/** The distances at which a mesh is drawn: from `near`, and short of `far`. */
export interface Range {
  readonly near: number
  readonly far: number
}

export const ANY_DISTANCE: Range = { near: 0, far: Infinity }

/** One mesh of a level, bound to a model's rig. */
export interface LevelMesh extends Range {
  readonly source: Mesh
  readonly geometry: BufferGeometry
  /** For a rigid mesh, one joint. */
  readonly skin: Skin
  readonly isSkinned: boolean
  readonly mirrored: boolean
  /** The index of the model's mesh of the same name, whose state it shows, or -1. */
  readonly counterpart: number
  /** For each of its morph targets, that mesh's of the same name, or -1. */
  readonly morphs: readonly number[]
}

/** Returns them nearest first. */
export function checkLevels<T extends Level>(levels: readonly T[]): (T & CheckedLevel)[] {
  if (!Array.isArray(levels))
    throw new SinewError('invalid-value', '"levels" is not a list. Give [{ model, distance }].')
  const checked = levels.map((level: T) => {
    if (level?.distance > 0) return { ...level, model: sharedModel(level.model) }
    throw new SinewError('invalid-value', `A level's distance is ${level?.distance}. Give a number above 0.`)
  })
  const empty = checked.find(({ model }) => !model.parts.some(({ object }) => isDrawable(object)))
  if (empty)
    throw new SinewError('invalid-value', `"${empty.model.name}" has no mesh, so it can't be a level.`)
  return checked.sort((a, b) => a.distance - b.distance)
}

/** Throws `unmapped-rig` if a level has a bone that the character lacks. */
export function bindLevels(character: Character, levels: readonly CheckedLevel[]): LevelMesh[] {
  return levels.flatMap(({ model, distance }, i) =>
    model.parts
      .filter(({ object }) => isDrawable(object))
      .map((part) => ({
        ...bindMesh(character, model, part),
        near: distance,
        far: levels[i + 1]?.distance ?? Infinity,
      }))
      .filter(({ source, counterpart }) => source.visible || counterpart >= 0),
  )
}

/** A level's own material, unless its counterpart's has been changed or replaced. */
export function levelMaterial({ source }: LevelMesh, counterpart: Part | undefined): Mesh['material'] {
  if (!counterpart) return source.material
  const { material } = counterpart.object as Mesh
  const original = (counterpart.source as Mesh).material
  if (!Array.isArray(material)) return material === original ? source.material : material
  if (!Array.isArray(original) || !Array.isArray(source.material)) return source.material
  for (let i = 0; i < material.length; i++) if (material[i] !== original[i]) return material
  return source.material
}

function bindMesh(character: Character, level: Model, part: PartSource): Omit<LevelMesh, keyof Range> {
  const source = part.object as Mesh
  const counterpart = character.model.parts.findIndex(
    ({ object }) => isDrawable(object) && object.name === source.name,
  )
  const theirs = (character.model.parts[counterpart]?.object as Mesh | undefined)?.morphTargetDictionary
  const morphs = (source.geometry.morphAttributes.position ?? []).map(() => -1)
  for (const [name, index] of Object.entries(source.morphTargetDictionary ?? {}))
    if (theirs && Object.hasOwn(theirs, name) && index in morphs) morphs[index] = theirs[name]
  return {
    source,
    geometry: part.skin && hasSecondSet(source.geometry) ? eightWeightGeometry(source) : source.geometry,
    skin: part.skin ? skinByName(character, source as SkinnedMesh) : rigidSkin(character, level, part.node),
    isSkinned: part.skin !== undefined,
    mirrored: part.rest.determinant() < 0,
    counterpart,
    morphs,
  }
}

/** A rigid mesh rides on the nearest node above it that the character has too. */
function rigidSkin({ rig }: Character, { rig: own }: Model, node: number): Skin {
  let above = node
  while (above >= 0 && rig.find(own.names[above]) < 0) above = own.parents[above]
  const place = new Matrix4().fromArray(own.restMatrix(node))
  if (above >= 0) place.premultiply(new Matrix4().fromArray(own.restMatrix(above)).invert())
  const joints = Int32Array.of(above < 0 ? -1 : rig.find(own.names[above]))
  return { joints, inverseBinds: Float64Array.from(place.elements), bones: [] }
}
