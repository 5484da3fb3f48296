import { MToonMaterialLoaderPlugin } from '@pixiv/three-vrm-materials-mtoon'
import { VRMMaterialsV0CompatPlugin } from '@pixiv/three-vrm-materials-v0compat'
import type { Mesh } from 'three'
import type { GLTF, GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js'
import { extensionsOf, fieldsOf, type Fields, type VrmFile } from '../../../model/vrm/fields'
import { checkOldMaterials, checkToonMaterials } from './check-materials'
import { ToonMaterial } from './toon-material'

/** pixiv's plugin, given only what it can read. */
class ToonPlugin extends MToonMaterialLoaderPlugin {
  readonly #settings: Fields[]

  constructor(parser: GLTFParser, settings: Fields[]) {
    super(parser, { materialType: ToonMaterial })
    this.#settings = settings
  }

  /** Its own would put out a plugin of that name that the program has registered. */
  override get name(): string {
    return 'SINEW_mtoon'
  }

  override async beforeRoot(): Promise<void> {
    await super.beforeRoot()
    // The loader has named what is lost already, and in Node every image is skipped.
    const dropIfLost = async (settings: Fields, key: string): Promise<void> => {
      const texture: unknown = await this.parser.getDependency(
        'texture',
        fieldsOf(settings, key).index as number,
      )
      if (!texture) Reflect.deleteProperty(settings, key)
    }
    const texturesIn = (settings: Fields): string[] =>
      Object.keys(settings).filter((key) => key.endsWith('Texture') && settings[key])
    await Promise.all(this.#settings.flatMap((each) => texturesIn(each).map((key) => dropIfLost(each, key))))
  }

  override async afterRoot({ scene }: GLTF): Promise<void> {
    const pending = [scene as unknown as Mesh]
    for (const { geometry, material, children } of pending) {
      for (const child of children) pending.push(child as Mesh)
      if (!Array.isArray(material)) continue
      // It gives a mesh with no index a third of its faces, and a shared geometry its groups again for each use.
      const { count } = geometry.index ?? geometry.attributes.position
      geometry.groups = material.map((_, materialIndex) => ({ start: 0, count, materialIndex }))
    }
  }
}

/** Rewrites a file's materials as MToon 1.0, and gives what makes three's loader build them so. */
export async function toonPlugin(
  json: Fields,
  leaveOut: VrmFile['leaveOut'],
): Promise<(parser: GLTFParser) => GLTFLoaderPlugin> {
  if (extensionsOf(json).old) {
    const extensions = { VRM: { materialProperties: checkOldMaterials(json, leaveOut) } }
    // It only rewrites JSON, and adds to the list of extensions.
    const converted = { materials: json.materials, extensionsUsed: json.extensionsUsed, extensions }
    await new VRMMaterialsV0CompatPlugin({ json: converted } as GLTFParser).beforeRoot()
    Object.assign(json, { extensionsUsed: converted.extensionsUsed })
  }
  const settings = checkToonMaterials(json, leaveOut)
  return (parser) => new ToonPlugin(parser, settings)
}
