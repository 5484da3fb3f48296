import { LoadingManager } from 'three'
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js'
import { startsWith } from '../../../formats/detect-format'
import type { ReadContext } from '../../../formats/model-data'
import type { ModelOptions } from '../../model/model'
import { FbxTextures } from './fbx-textures'
import { runLoader } from './run-loader'
import { Survey } from './survey'
import { surveyBinary } from './survey-binary'
import { tidyText } from './tidy-text'

/** Opens binary and text FBX through three's loader, which trusts its input, after checking it. */
export async function openFbx(bytes: Uint8Array, context: ReadContext): Promise<ModelOptions> {
  const survey = new Survey(context.name)
  const isBinary = startsWith(bytes, 'Kaydara FBX Binary')
  if (isBinary) surveyBinary(bytes, context.name, survey)
  const checked = isBinary ? bytes : tidyText(new TextDecoder().decode(bytes), context.name, survey)

  const textures = new FbxTextures()
  try {
    const loader = new FBXLoader(new LoadingManager().addHandler(/./, textures))
    const scene = runLoader(loader, checked.slice().buffer, context)
    await textures.fill(scene, survey.imagePaths, context)
    return { scene, animations: scene.animations }
  } finally {
    textures.release()
  }
}
