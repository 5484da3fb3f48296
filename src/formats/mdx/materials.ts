import type { model as war3 } from 'war3-model'
import { checkNumber } from '../../core/errors'
import type { MaterialData, ReadContext } from '../model-data'
import { toLinear } from '../srgb'
import { damagedIn, lookUp, type Source } from './source'
import { loadTextures, TEAM_COLOR, TEAM_GLOW } from './textures'
import { isTrack } from './tracks'

/** By filter mode: None, Transparent, Blend, Additive, AddAlpha, Modulate, Modulate2x. */
const BLENDINGS = ['opaque', 'opaque', 'alpha', 'add', 'add', 'multiply', 'multiply2x'] as const
const CUT_OUT = 1
const [UNSHADED, TWO_SIDED, NO_DEPTH_TEST, NO_DEPTH_SET] = [1, 16, 64, 128]
/** With no picture to shape it, added light is a bare quad: keep it from outshining the model. */
const PLAIN_GLOW = 0.15

/** Makes a material for each layer that is drawn, and then loads the textures of those alone. */
export class Materials {
  readonly #made: [MaterialData, war3.Texture | undefined][] = []
  readonly #untinted = new Map<war3.Layer, MaterialData>()
  readonly #source: Source
  readonly #context: ReadContext
  readonly #team: number[]

  constructor(source: Source, context: ReadContext) {
    const team = checkNumber('mdx.teamColor', context.options.mdx?.teamColor ?? 0xff0000, 0)
    this.#source = source
    this.#context = context
    this.#team = [16, 8, 0].map((shift) => toLinear(((team >> shift) & 255) / 255))
  }

  /** A layer's material, shared by all that use it as it is. */
  shared(layer: war3.Layer, place: string): MaterialData {
    const material = this.#untinted.get(layer) ?? this.create(layer, place)
    this.#untinted.set(layer, material)
    return material
  }

  /** A material of its own, for a geoset that tints it. */
  create(layer: war3.Layer, place: string): MaterialData {
    const { file, model } = this.#source
    const { FilterMode: mode = 0, Shading: shading = 0, TextureID } = layer
    if (!(mode in BLENDINGS)) throw damagedIn(file, place, `filter mode ${mode} is not one of 0 to 6`)
    const id = (isTrack(TextureID) ? TextureID.Keys.at(0)?.Vector[0] : TextureID) ?? -1
    const texture = id === -1 ? undefined : lookUp(file, place, 'texture', model.Textures, id)
    const team = texture?.ReplaceableId === TEAM_COLOR || texture?.ReplaceableId === TEAM_GLOW
    const material: MaterialData = {
      name: team ? 'Team color' : place,
      color: team ? this.#team : [1, 1, 1],
      blending: BLENDINGS[mode],
      alphaTest: Number(mode) === CUT_OUT ? 0.75 : undefined,
      unlit: Boolean(shading & UNSHADED),
      side: shading & TWO_SIDED ? 'double' : 'front',
      depthTest: !(shading & NO_DEPTH_TEST),
      depthWrite: BLENDINGS[mode] === 'opaque' && !(shading & NO_DEPTH_SET),
    }
    this.#made.push([material, texture])
    return material
  }

  async loadTextures(): Promise<void> {
    const loaded = await loadTextures(
      new Set(this.#made.flatMap(([, texture]) => texture ?? [])),
      this.#context,
    )
    for (const [material, texture] of this.#made) {
      material.map = texture && loaded.get(texture)
      const missing = texture && texture.ReplaceableId !== TEAM_COLOR && !material.map
      if (missing && material.blending === 'add') material.opacity = PLAIN_GLOW
    }
  }
}
