import type { GLTF, GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js'
import { SinewError } from '../../../../core/errors'
import { causeOf } from '../../../../formats/file-errors'
import type { ReadContext } from '../../../../formats/model-data'
import {
  extensionsOf,
  fieldsOf,
  isNumber,
  leaveOutOf,
  listOf,
  quote,
  textOf,
} from '../../../model/vrm/fields'
import type { Fields, VrmFile } from '../../../model/vrm/fields'
import { readHumanoid } from '../../../model/vrm/read-humanoid'
import { readVrm, type VrmParts } from '../../../model/vrm/read-vrm'
import type { ParseOptions } from '../../load-options'
import type { GltfJson } from '../gltf-json'
import type { SceneIndex } from '../scene-index'
import { MTOON, PLAIN_SHADER } from './check-materials'
import { sortForFirstPerson } from './first-person'

const HDR = 'VRMC_materials_hdr_emissiveMultiplier'

/** What VRM does before three's loader runs. Gives a plugin if the file has toon materials, and fetches it only then. */
export async function prepareVrm(
  document: GltfJson,
  { name, warn }: ReadContext,
): Promise<((parser: GLTFParser) => GLTFLoaderPlugin) | undefined> {
  const json = document as Fields
  const materials = listOf(json.materials).map((material) => fieldsOf(material, 'extensions'))
  for (const extensions of materials) {
    // An early form of glTF's own extension.
    const emissiveStrength = fieldsOf(extensions, HDR).emissiveMultiplier
    if (isNumber(emissiveStrength))
      Object.assign(extensions, { KHR_materials_emissive_strength: { emissiveStrength } })
  }
  const shaders = listOf(extensionsOf(json).old?.materialProperties).map(({ shader }) => shader)
  if (!materials.some((each) => MTOON in each) && shaders.every((each) => each === PLAIN_SHADER))
    return undefined
  const { toonPlugin } = await import('./toon-plugin').catch((cause: unknown) => {
    const message = `The code that shades "${name}" did not load: ${causeOf(cause)}. Check the connection.`
    throw new SinewError('load-failed', message, { cause })
  })
  return toonPlugin(json, leaveOutOf(name, warn))
}

async function readThumbnail({ parser }: GLTF): Promise<Blob | undefined> {
  const json = parser.json as Fields
  const { old, modern } = extensionsOf(json)
  const pick = (list: unknown, index: unknown): Fields => (isNumber(index) && listOf(list)[index]) || {}
  const image = old
    ? pick(json.textures, fieldsOf(old, 'meta').texture).source
    : fieldsOf(modern, 'meta').thumbnailImage
  const { bufferView, mimeType } = pick(json.images, image)
  if (!('buffer' in pick(json.bufferViews, bufferView))) return undefined
  const bytes = (await parser.getDependency('bufferView', bufferView as number)) as ArrayBuffer
  // The file must not choose a type that a browser would run, such as HTML or SVG.
  return new Blob([bytes], { type: mimeType === 'image/jpeg' ? mimeType : 'image/png' })
}

/** Reads VRM's extensions from the loaded scene. `known` are the extensions that are read without three's loader. */
export async function openVrm(
  gltf: GLTF,
  index: SceneIndex,
  { name, warn }: ReadContext,
  { faceForward, firstPerson }: NonNullable<ParseOptions['vrm']>,
  known: readonly string[],
): Promise<VrmParts> {
  const { scene, parser } = gltf
  const file: VrmFile = {
    ...index,
    json: index.json as Fields,
    name,
    scene,
    leaveOut: leaveOutOf(name, warn),
  }
  const { extensionsUsed = [], extensionsRequired = [] } = index.json
  for (const used of extensionsUsed) {
    const isRead =
      [...known, ...extensionsRequired].includes(used) || (textOf(used) ?? '') in parser.extensions
    if (!isRead) file.leaveOut(`the extension ${quote(used)}`, 'it is not supported')
  }
  const { old, modern } = extensionsOf(file.json)
  if (old && faceForward) scene.quaternion.set(0, 1, 0, 0)
  if (old ?? modern)
    sortForFirstPerson(file, firstPerson ? readHumanoid(file)?.head : undefined, !!firstPerson)
  const parts = readVrm(file)
  return { ...parts, meta: parts.meta && { ...parts.meta, thumbnail: await readThumbnail(gltf) } }
}
