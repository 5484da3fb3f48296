import { resolveTexture } from '../../lost-texture'
import type { MaterialData, ReadContext, TextureData } from '../../model-data'
import { toLinear } from '../../srgb'
import type { DataObject } from '../syntax/data-object'
import { Fields } from '../syntax/fields'
import type { References } from '../syntax/references'

const WHITE = [1, 1, 1]
const GREY = [0.5, 0.5, 0.5]

const isBlack = (color: ArrayLike<number> = []): boolean => !Array.from(color).some(Boolean)

/** Makes each of a file's materials once, and fetches each texture once. */
export class Materials {
  readonly #references: References
  readonly #context: ReadContext
  readonly #plain = new Map<DataObject | undefined, MaterialData>()
  readonly #underVertexColors = new Map<DataObject | undefined, MaterialData>()
  /** By texture path. */
  readonly #textured = new Map<string, MaterialData[]>()

  constructor(references: References, context: ReadContext) {
    this.#references = references
    this.#context = context
  }

  /** The material of a Material, or the default. As in Direct3D, vertex colours take the place of its own. */
  get(object: DataObject | undefined, vertexColors: boolean): MaterialData {
    const made = vertexColors ? this.#underVertexColors : this.#plain
    const material = made.get(object) ?? this.#read(object, vertexColors)
    made.set(object, material)
    return material
  }

  /** Gives the materials made so far their textures. */
  async fetchTextures(): Promise<void> {
    const context = this.#context
    const fetches = [...this.#textured].map(async ([name, users]) => ({
      name,
      users,
      bytes: await resolveTexture(context, name),
    }))
    for (const { name, users, bytes } of await Promise.all(fetches)) {
      if (!bytes) continue
      const map: TextureData = { name, image: { bytes } }
      for (const material of users) {
        material.map = map
        // Black would hide the texture; exporters write it when the texture is meant to replace the colour.
        if ([material.color, material.emissive].every(isBlack)) material.color = WHITE
        // The format has no blend modes, and game art relies on the texture's alpha to cut out shapes.
        if (material.opacity === 1) material.alphaTest = 0.5
      }
    }
  }

  #read(object: DataObject | undefined, vertexColors: boolean): MaterialData {
    if (!object) return { color: vertexColors ? WHITE : GREY.map(toLinear) }
    const fields = new Fields(object)
    const [red, green, blue, alpha] = fields.list(4, 'the colour')
    const power = fields.number('the specular power')
    const specular = [...fields.list(3, 'the specular colour')]
    const emissive = [...fields.list(3, 'the emissive colour')]
    const diffuse = vertexColors ? WHITE : [red, green, blue]
    const material: MaterialData = {
      name: object.name.text,
      color: diffuse.map(toLinear),
      emissive: emissive.map(toLinear),
      ...(power > 0 && { specular: specular.map(toLinear), shininess: power }),
      // Direct3D ignores alpha until a program asks for blending, so exporters get away with writing 0.
      opacity: alpha > 0 ? Math.min(alpha, 1) : 1,
    }

    const [texture] = this.#references.all(object, 'TextureFilename')
    const path = texture?.strings[0]?.text.trim().replaceAll('\\\\', '\\')
    if (path) {
      const users = this.#textured.get(path) ?? []
      users.push(material)
      this.#textured.set(path, users)
    }
    return material
  }
}
