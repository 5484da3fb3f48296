import { SinewError } from '../../core/errors'
import { checkLimit, MAX_FILE_BYTES } from '../../core/limits'
import { detectFormat, type Format } from '../../formats/detect-format'
import { causeOf, damaged } from '../../formats/file-errors'
import type { ReadContext, Reader } from '../../formats/model-data'
import { Model, type ModelOptions } from '../model/model'
import type { ParseOptions } from './load-options'
import { resolveLeniently, toBytes } from './references'

/** Turns a file into what a {@link Model} is made from. */
type Opener = (bytes: Uint8Array, context: ReadContext, options: ParseOptions) => Promise<ModelOptions>

async function throughData(reader: Promise<{ read: Reader }>): Promise<Opener> {
  const [{ read }, { buildModel }] = await Promise.all([reader, import('./data/build-model')])
  return async (bytes, context) => buildModel(await read(bytes, context), context)
}

const OPENERS: Record<Format, () => Promise<Opener>> = {
  gltf: async () => (await import('./gltf/open-gltf')).openGltf,
  fbx: async () => (await import('./fbx/open-fbx')).openFbx,
  bvh: () => throughData(import('../../formats/bvh/index')),
  m3g: () => throughData(import('../../formats/m3g/index')),
  ogre: () => throughData(import('../../formats/ogre/index')),
  mdx: () => throughData(import('../../formats/mdx/index')),
  x: () => throughData(import('../../formats/x/index')),
}

/**
 * Reads a model from a file's bytes: glTF, GLB, VRM, .vrma, FBX, BVH, M3G, Ogre, MDX, MDL or DirectX .x.
 * The content decides the format, and only that format's code is downloaded. Where there is no image
 * decoder, as in Node, textures are skipped. Rejects with a `SinewError`, and never changes the bytes.
 *
 * @example
 * const model = await parseModel(bytes, { name: 'ninja.mesh', resolve: (path) => files.get(path) })
 */
export async function parseModel<
  ClipName extends string = string,
  BoneName extends string = string,
  PartName extends string = string,
>(data: Uint8Array | ArrayBuffer, options: ParseOptions = {}): Promise<Model<ClipName, BoneName, PartName>> {
  const { name = 'model' } = options
  if (typeof data?.byteLength !== 'number') {
    const way = 'Give the bytes as a Uint8Array, or fetch a URL with loadModel.'
    throw new SinewError('invalid-value', `parseModel was given a value of type ${typeof data}. ${way}`)
  }
  checkLimit(`The size in bytes of "${name}"`, data.byteLength, MAX_FILE_BYTES)
  const bytes = toBytes(data)
  const format = detectFormat(bytes, name)
  const [open, { checkScene }, { checkSizes }, { setImagesAside }, { completeThree }] = await Promise.all([
    OPENERS[format](),
    import('./check-scene'),
    import('./check-sizes'),
    import('./image-files'),
    import('../complete'),
  ]).catch((cause: unknown) => {
    const message = `The code that reads "${name}" did not load: ${causeOf(cause)}. Check the connection.`
    throw new SinewError('load-failed', message, { cause })
  })
  completeThree()

  const warnings = new Set<string>()
  const resolve = resolveLeniently(name, options.resolve)
  const context: ReadContext = { name, options, resolve, warn: (message) => warnings.add(message) }
  try {
    const source = await open(bytes, context, options)
    checkScene(source, context)
    setImagesAside(source.scene)
    const model = new Model<ClipName, BoneName, PartName>({ ...source, name, warnings: [...warnings] })
    checkSizes(model)
    return model
  } catch (cause) {
    if (!(cause instanceof SinewError))
      throw damaged(name, `reading it failed (${causeOf(cause)})`, { cause })
    if (cause.message.includes(name)) throw cause
    throw new SinewError(cause.code, `In "${name}": ${cause.message}`, { cause })
  }
}
