import type { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import type { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js'
import { SinewError } from '../../../core/errors'
import { startsWith } from '../../../formats/detect-format'
import { canDecodeImages } from '../images'
import type { Decoders } from '../load-options'
import { meshoptRange, type GltfJson } from './gltf-json'

const DRACO = 'KHR_draco_mesh_compression'
const KTX2 = 'KHR_texture_basisu'

/** A loader for the decoder in `folder`, or else for the copy that a bundler takes from three itself. */
async function createDraco(file: string, folder: string | undefined): Promise<DRACOLoader> {
  const refuse = (cause: string): SinewError => {
    const way = `Serve three/examples/jsm/libs/draco/gltf, and give its URL as "decoders: { draco: '/draco/' }".`
    return new SinewError('unsupported', `"${file}" is compressed with Draco, but ${cause}. ${way}`)
  }
  if (typeof Worker === 'undefined') {
    const way = 'Load it in a browser, or give a loader of your own as "decoders.draco".'
    throw new SinewError(
      'unsupported',
      `"${file}" is compressed with Draco, whose decoder needs web workers. ${way}`,
    )
  }
  const { DRACOLoader } = await import('three/addons/loaders/DRACOLoader.js')
  const loader: DRACOLoader & { decoderPaths?: { wasm: string } } = new DRACOLoader()
  const path = folder?.replace(/\/?$/, '/')
  if (path) loader.setDecoderPath(path)
  const wasm = path ? `${path}draco_decoder.wasm` : loader.decoderPaths?.wasm
  if (!wasm) throw refuse('no decoder is set up')
  // Given an error page for a decoder, the loader's worker would fail unheard and never answer.
  const found = await fetch(wasm).then(
    (response) => response.arrayBuffer(),
    () => new ArrayBuffer(0),
  )
  if (!startsWith(new Uint8Array(found), '\0asm')) throw refuse(`there is no decoder at "${wasm}"`)
  return loader
}

/** Gives the loader the decoders that the file needs and it lacks. Returns one to dispose of afterwards. */
export async function setDecoders(
  loader: GLTFLoader,
  json: GltfJson,
  file: string,
  { draco, ktx2 }: Decoders = {},
): Promise<DRACOLoader | undefined> {
  if (!loader.meshoptDecoder && json.bufferViews?.some(meshoptRange)) {
    loader.setMeshoptDecoder((await import('three/addons/libs/meshopt_decoder.module.js')).MeshoptDecoder)
  }

  if (ktx2) loader.setKTX2Loader(ktx2)
  if (!loader.ktx2Loader && json.extensionsRequired?.includes(KTX2)) {
    if (canDecodeImages()) {
      const way = 'Give "decoders: { ktx2: new KTX2Loader().detectSupport(renderer) }".'
      throw new SinewError('unsupported', `"${file}" has KTX2 textures, but no decoder is set up. ${way}`)
    }
    json.extensionsRequired = json.extensionsRequired.filter((name) => name !== KTX2)
  }

  if (typeof draco === 'object') loader.setDRACOLoader(draco)
  if (loader.dracoLoader || !json.extensionsUsed?.includes(DRACO)) return undefined
  const created = await createDraco(file, typeof draco === 'string' ? draco : undefined)
  loader.setDRACOLoader(created)
  return created
}
