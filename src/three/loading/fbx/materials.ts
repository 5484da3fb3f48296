import { Loader, MeshLambertMaterial, MeshPhongMaterial, type Material } from 'three'
import { remember } from '../../../core/remember'
import type { FbxObject } from '../../../formats/fbx/file/fbx-object'
import { textOf } from '../../../formats/fbx/file/record'
import type { ReadContext } from '../../../formats/model-data'
import { statedColor, statedNumber } from './stated'
import type { FbxTextures, Slot } from './textures'

/** The map that a texture becomes, by the property that it is connected to. */
const SLOTS = new Map<string | undefined, Slot>([
  ['Bump', 'bumpMap'],
  ['DiffuseColor', 'map'],
  ['DisplacementColor', 'displacementMap'],
  ['EmissiveColor', 'emissiveMap'],
  ['NormalMap', 'normalMap'],
  ['ReflectionColor', 'envMap'],
  ['SpecularColor', 'specularMap'],
  ['TransparencyFactor', 'alphaMap'],
  ['TransparentColor', 'alphaMap'],
  ['Maya|TEX_ao_map', 'aoMap'],
  ['Maya|TEX_color_map', 'map'],
  ['Maya|TEX_normal_map', 'normalMap'],
])

const FACTORS = {
  bumpScale: 'BumpFactor',
  displacementScale: 'DisplacementFactor',
  emissiveIntensity: 'EmissiveFactor',
  reflectivity: 'ReflectionFactor',
  shininess: 'Shininess',
}

/** The FBX SDK writes each colour times its factor under the short name. Blender writes only the long one. */
const COLORS = { color: 'Diffuse', emissive: 'Emissive', specular: 'Specular' }

/** A factor of 0 or 1 says nothing, as exporters pair it with a transparent colour of either black or white. */
function readOpacity(object: FbxObject): number {
  const factor = statedNumber(object, 'TransparencyFactor') ?? 0
  return factor === 0 || factor === 1 ? (statedNumber(object, 'Opacity') ?? 1) : 1 - factor
}

/** Makes a file's materials, with the looks that three's loader gives them. */
export class FbxMaterials {
  readonly #textures: FbxTextures
  readonly #context: ReadContext
  readonly #plain = new Map<FbxObject | undefined, Material>()
  readonly #colored = new Map<FbxObject | undefined, Material>()

  constructor(textures: FbxTextures, context: ReadContext) {
    this.#textures = textures
    this.#context = context
  }

  /** With no object, a plain grey. */
  get(object: FbxObject | undefined, vertexColors: boolean): Material {
    return remember(vertexColors ? this.#colored : this.#plain, object, () => {
      const material = object
        ? this.#build(object)
        : new MeshPhongMaterial({ name: Loader.DEFAULT_MATERIAL_NAME, color: 0xcccccc })
      return Object.assign(material, { vertexColors })
    })
  }

  #build(object: FbxObject): Material {
    const shading = String(object.values('ShadingModel')?.[0] ?? textOf(object.record, 'ShadingModel'))
    if (!/^(phong|lambert|)$/i.test(shading)) this.#warn(`the shading "${shading}" is drawn as Phong`)
    const material = /^lambert$/i.test(shading) ? new MeshLambertMaterial() : new MeshPhongMaterial()
    const set = (key: string, value: unknown): void => {
      if (value !== undefined && key in material) Reflect.set(material, key, value)
    }
    for (const [key, name] of Object.entries(FACTORS)) set(key, statedNumber(object, name))
    for (const [key, name] of Object.entries(COLORS)) {
      // On a PBR material, 3ds Max writes a white highlight of this type that it does not draw.
      const isUnused = key === 'specular' && object.typeOf('SpecularColor') === 'ColorRGB'
      set(key, statedColor(object, name) ?? (isUnused ? undefined : statedColor(object, `${name}Color`)))
    }
    material.name = object.name
    material.opacity = readOpacity(object)
    material.transparent = material.opacity < 1

    for (const { object: input, property } of object.inputs) {
      const texture = this.#firstLayer(input)
      if (!texture) continue
      const slot = SLOTS.get(property)
      if (slot) this.#textures.request(material, slot, texture)
      else this.#warn(`${property ?? 'an unnamed'} map is not supported, so its texture is left out`)
      material.transparent ||= slot === 'alphaMap'
    }
    return material
  }

  #firstLayer(input: FbxObject): FbxObject | undefined {
    if (input.kind !== 'LayeredTexture') return input.kind === 'Texture' ? input : undefined
    const layers = input.inputsOf('Texture')
    if (layers.length > 1) this.#warn(`only the first layer of the texture "${input.name}" is used`)
    return layers[0]
  }

  #warn(message: string): void {
    this.#context.warn(`In "${this.#context.name}": ${message}.`)
  }
}
