import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js'
import { SinewError } from '../../../core/errors'
import { causeOf } from '../../../formats/file-errors'
import type { ReadContext } from '../../../formats/model-data'
import type { ModelOptions } from '../../model/model'
import { materialsOf, texturesOf } from '../../properties/private-copies'
import type { ParseOptions } from '../load-options'
import { finishClip, readAnimations } from './animations'
import { checkDocument } from './check-document'
import { setDecoders } from './decoders'
import type { GltfJson } from './gltf-json'
import { guardDependencies } from './guard-dependencies'
import { keepJointSets } from './joint-sets'
import { readBuffers, readDocument } from './read-document'
import { indexScene } from './scene-index'
import { simplifyDocument } from './simplify-document'
import { supplyResources } from './supply-resources'
import { keepGltfOrder } from './texture-transform'
import type * as Vrm from './vrm/open-vrm'
import { readSprings } from '../../model/vrm/vrm-springs'

/** The extensions that are read here rather than by three's loader. */
const OWN_EXTENSIONS = [
  'KHR_animation_pointer',
  'KHR_node_visibility',
  'VRM',
  'VRMC_materials_hdr_emissiveMultiplier',
  'VRMC_materials_mtoon',
  'VRMC_node_constraint',
  'VRMC_springBone',
  'VRMC_springBone_extended_collider',
  'VRMC_springBone_limit',
  'VRMC_vrm',
  'VRMC_vrm_animation',
]

/** The code for VRM's extensions, if the file has any. Some files do not list those that they use. */
async function vrmCodeFor(
  { extensions, extensionsUsed }: GltfJson,
  file: string,
): Promise<typeof Vrm | undefined> {
  if (![extensionsUsed, Object.keys(extensions ?? {})].flat().some((name) => /^VRM/.test(String(name))))
    return undefined
  return import('./vrm/open-vrm').catch((cause: unknown) => {
    const message = `The code that reads "${file}" did not load: ${causeOf(cause)}. Check the connection.`
    throw new SinewError('load-failed', message, { cause })
  })
}

async function runLoader(
  json: GltfJson,
  buffers: Map<number, ArrayBuffer>,
  context: ReadContext,
  options: ParseOptions,
  toonPlugin: Parameters<GLTFLoader['register']>[0] | undefined,
): Promise<GLTF> {
  const loader = new GLTFLoader().register((parser) => {
    guardDependencies(parser)
    supplyResources(parser, buffers, context)
    const restoreWeights = keepJointSets(parser)
    return { name: 'SINEW_loading', afterRoot: async () => restoreWeights() }
  })
  try {
    options.extendLoader?.(loader)
  } catch (cause) {
    throw new SinewError('invalid-value', `extendLoader threw for "${context.name}": ${causeOf(cause)}.`, {
      cause,
    })
  }
  // After the program's own plugins, so that one of them may make the materials instead.
  if (toonPlugin) loader.register(toonPlugin)
  const draco = await setDecoders(loader, json, context.name, options.decoders)
  const extensionsRequired = json.extensionsRequired?.filter((name) => !OWN_EXTENSIONS.includes(name))
  try {
    // The loader takes parsed JSON too, though its types do not say so.
    const gltf = await loader.parseAsync(
      { ...json, extensionsRequired, animations: [] } as unknown as string,
      '',
    )
    for (const name of extensionsRequired ?? []) {
      if (name in gltf.parser.extensions) continue
      context.warn(
        `"${context.name}" requires the extension ${name}, which is not supported. It may look wrong.`,
      )
    }
    return gltf
  } finally {
    draco?.dispose()
  }
}

/**
 * Opens glTF, GLB, VRM and .vrma. three's loader builds the scene. The clips are read here, because it drops
 * pointer channels and binds the others by names that need not be unique.
 */
export async function openGltf(
  bytes: Uint8Array,
  context: ReadContext,
  options: ParseOptions,
): Promise<ModelOptions> {
  const document = readDocument(bytes, context.name)
  const { json } = document
  simplifyDocument(json, checkDocument(json, context.name))
  const [buffers, vrm] = await Promise.all([readBuffers(document, context), vrmCodeFor(json, context.name)])
  const gltf = await runLoader(json, buffers, context, options, await vrm?.prepareVrm(json, context))
  const index = await indexScene(gltf, json)
  for (const [node, { object }] of index.nodes) {
    const { name, extensions } = json.nodes![node]
    object.visible = extensions?.KHR_node_visibility?.visible ?? true
    // The node's extras are copied over the name that the loader keeps here.
    object.userData.name = name === undefined ? undefined : String(name)
  }
  // A track of the user's own may move a texture whose matrix the loader froze.
  const materials = new Set([...index.materialUsers.values()].flat().flatMap(materialsOf))
  for (const texture of [...materials].flatMap(texturesOf))
    if (!texture.matrixAutoUpdate) keepGltfOrder(texture)
  const vrmParts = await vrm?.openVrm(gltf, index, context, options.vrm ?? {}, OWN_EXTENSIONS)
  const drafts = await readAnimations(json.animations ?? [], gltf.parser, index, context)
  return {
    scene: gltf.scene,
    clips:
      drafts.length > 0
        ? (rig, _converted, indexOf) => drafts.map((draft) => finishClip(draft, indexOf, rig))
        : undefined,
    ...vrmParts,
    springs: readSprings(index, context.name, context.warn),
  }
}
