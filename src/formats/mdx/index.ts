import { startsWith } from '../detect-format'
import { endsEarly } from '../file-errors'
import type { ReadContext, Reader } from '../model-data'
import { parseBinary } from './binary/parse-binary'
import { addGeosets } from './geosets'
import { readJoints } from './joints'
import { Materials } from './materials'
import { Skins } from './skins'
import type { Source } from './source'
import { parseText } from './text/parse-text'
import { Timeline } from './timeline'
import { isTrack } from './tracks'

function warnOfOmissions({ file, model, nodes, hasCameras }: Source, context: ReadContext): void {
  const layers = model.Materials.flatMap(({ Layers }) => Layers)
  const moving = layers.filter(
    ({ TVertexAnimId, TextureID }) => (TVertexAnimId ?? -1) >= 0 || isTrack(TextureID),
  )
  const omissions = {
    'particle emitter': nodes.filter(({ kind }) => kind.startsWith('ParticleEmitter')).length,
    'ribbon emitter': nodes.filter(({ kind }) => kind === 'RibbonEmitter').length,
    light: nodes.filter(({ kind }) => kind === 'Light').length,
    'texture animation': moving.length,
  }
  for (const [what, count] of Object.entries(omissions)) {
    if (count > 0)
      context.warn(`"${file}" has ${count} ${what}${count > 1 ? 's, which are' : ', which is'} left out.`)
  }
  if (hasCameras) context.warn(`The cameras of "${file}" are left out.`)
}

/** Reads a Warcraft III model, binary (MDX) or text (MDL). */
export const read: Reader = async (bytes, context) => {
  const { name } = context
  const source = startsWith(bytes, 'MDLX') ? parseBinary(bytes, name) : parseText(bytes, name)
  const timeline = new Timeline(source, context)
  const joints = readJoints(source, timeline)
  const { nodes } = joints
  const materials = new Materials(source, context)
  addGeosets({ source, nodes, timeline, materials, skins: new Skins(joints, context) })
  if (nodes.length === 0) throw endsEarly(name, `at byte ${bytes.length}, with no geoset and no node`)
  if (!nodes.some(({ mesh }) => mesh))
    context.warn(`"${name}" has no geoset with faces, so it draws nothing.`)
  warnOfOmissions(source, context)
  await materials.loadTextures()
  return { nodes, clips: timeline.toClips() }
}
