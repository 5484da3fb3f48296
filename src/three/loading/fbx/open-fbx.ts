import { LoadingManager, type Group } from 'three'
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js'
import { startsWith } from '../../../formats/detect-format'
import type { ReadContext } from '../../../formats/model-data'
import type { ModelOptions } from '../../model/model'
import { FbxTextures } from './fbx-textures'
import { Survey } from './survey'
import { surveyBinary } from './survey-binary'
import { tidyText } from './tidy-text'

/** The loader sizes a camera by the window. Parsing is synchronous, so nothing else sees the stand-in. */
function parseWithWindow(loader: FBXLoader, buffer: ArrayBuffer): Group {
  if ('window' in globalThis) return loader.parse(buffer, '')
  Reflect.set(globalThis, 'window', { innerWidth: 1, innerHeight: 1, URL })
  try {
    return loader.parse(buffer, '')
  } finally {
    Reflect.deleteProperty(globalThis, 'window')
  }
}

/** Opens binary and text FBX through three's loader, which trusts its input, after checking it. */
export async function openFbx(bytes: Uint8Array, context: ReadContext): Promise<ModelOptions> {
  const survey = new Survey(context.name)
  const isBinary = startsWith(bytes, 'Kaydara FBX Binary')
  if (isBinary) surveyBinary(bytes, context.name, survey)
  const checked = isBinary ? bytes : tidyText(new TextDecoder().decode(bytes), context.name, survey)

  const textures = new FbxTextures()
  try {
    const loader = new FBXLoader(new LoadingManager().addHandler(/./, textures))
    const scene = parseWithWindow(loader, checked.slice().buffer)
    await textures.fill(scene, survey.imagePaths, context)
    return { scene, animations: scene.animations }
  } finally {
    textures.release()
  }
}
