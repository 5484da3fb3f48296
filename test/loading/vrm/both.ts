import { VRMLoaderPlugin, type VRM } from '@pixiv/three-vrm'
import { VRMAnimationLoaderPlugin } from '@pixiv/three-vrm-animation'
import { Matrix4, Quaternion, Texture, type Mesh, type MeshBasicMaterial, type Object3D } from 'three'
import { GLTFLoader, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js'
import { vi } from 'vitest'
import { parseModel, Stage, type Character, type ParseOptions } from '../../../src/three/index'
import { listCorpus } from '../../support/corpus'

export const AVATARS = ['avatars', 'vrm']
  .flatMap((folder) => listCorpus(folder))
  .filter((path) => path.endsWith('.vrm'))

/** Node decodes no images, and an expression may move a texture. */
const withBlankTextures = (loader: GLTFLoader) =>
  loader.register(() => ({ name: 'blank', loadTexture: async () => new Texture() }))

/** three-vrm throws on a collider that has only an extended shape. */
function withFallbackShapes(parser: GLTFParser) {
  for (const collider of parser.json.extensions?.VRMC_springBone?.colliders ?? []) collider.shape ??= {}
  return parser
}

export async function loadTheirs(bytes: Uint8Array, withPlugins = true) {
  const quiet = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const loader = withBlankTextures(new GLTFLoader())
  if (withPlugins) loader.register((parser) => new VRMLoaderPlugin(withFallbackShapes(parser)))
  loader.register((parser) => new VRMAnimationLoaderPlugin(parser))
  try {
    return await loader.parseAsync(bytes.slice().buffer, '')
  } finally {
    quiet.mockRestore()
  }
}

export async function spawn(bytes: Uint8Array, options?: ParseOptions) {
  const model = await parseModel(bytes, { extendLoader: withBlankTextures, ...options })
  const stage = new Stage()
  return { model, stage, character: stage.spawn(model) }
}

/** One file in Sinew and in three-vrm. */
export async function both(bytes: Uint8Array) {
  return { ...(await spawn(bytes)), vrm: (await loadTheirs(bytes)).userData.vrm as VRM }
}

export function meshesOf(root: Object3D) {
  return root.getObjectsByProperty('isMesh', true) as Mesh[]
}

/** Every number that an expression can change. */
export function faceOf(root: Object3D) {
  return meshesOf(root).flatMap(({ morphTargetInfluences = [], material }) => {
    const { color, opacity, map } = [material].flat()[0] as MeshBasicMaterial
    return [...morphTargetInfluences, ...color, opacity, ...(map ? [...map.offset, ...map.repeat] : [])]
  })
}

export const weightsOf = (character: Character) => meshesOf(character.object)[0].morphTargetInfluences!

export function rotationOf(character: Character, bone: string) {
  return new Quaternion().setFromRotationMatrix(character.localMatrix(bone, new Matrix4()))
}

/** In degrees. Unlike three's `angleTo`, it is exact near 0. */
export function degreesBetween(a: Quaternion, b: Quaternion) {
  const { x, y, z, w } = a.clone().invert().multiply(b)
  return (Math.atan2(Math.hypot(x, y, z), Math.abs(w)) * 360) / Math.PI
}
