import { Logger, VertexLayout, WebIO, type Extension } from '@gltf-transform/core'
import type { Material, Mesh } from 'three'
import { Director } from '../core/director'
import { SinewError } from '../core/errors'
import { isEmptyPose } from '../core/pose'
import { remember } from '../core/remember'
import type { TrackSettings } from '../core/track'
import { Character, type ClipSource } from '../three/character/character'
import { completeThree } from '../three/complete'
import { texturesAside } from '../three/loading/image-files'
import type { Model } from '../three/model/model'
import { toModel, type ModelSource } from '../three/model/to-model'
import { markShared } from '../three/properties/private-copies'
import { bakeClips } from './baking/bake-clips'
import { writeAnimations } from './gltf/animations'
import { Nodes } from './gltf/nodes'
import { Output } from './gltf/output'
import { writeParts } from './gltf/parts'

/** What {@link exportGLB} writes besides the model. */
export interface ExportOptions<ClipName extends string = string> {
  /** The model's clips by name or index, recorded ones, or those of other rigs. Default: all of the model's own. */
  clips?: readonly ClipSource<ClipName>[]
  /** For clips of other rigs, as in `play`: `false` binds by name, and a map names the bones that can't be guessed. */
  retarget?: TrackSettings['retarget']
}

/** Gives each part its model's materials, with the textures that those are without where images are skipped. */
function resetMaterials({ renderer }: Character): void {
  const restored = new Map<Material, Material>()
  const restore = (material: Material): Material => {
    const textures = material && texturesAside(material)
    return textures ? remember(restored, material, () => Object.assign(material.clone(), textures)) : material
  }
  for (const { object, source } of renderer.parts) {
    const { material } = source as Partial<Mesh>
    if (!material) continue
    ;(object as Mesh).material = Array.isArray(material) ? material.map(restore) : restore(material)
    markShared(object)
  }
}

function noteOmissions({ poses, meta, springs }: Model, output: Output): void {
  for (const [name, pose] of Object.entries(poses))
    if (!isEmptyPose(pose))
      output.omit('leaves out named poses, but not the morph targets that they move', name)
  if (meta) output.omit("is plain glTF, with none of a VRM's humanoid map, gaze or licence")
  if (springs) output.omit('leaves out the springs. Record a character to keep their swing')
}

/**
 * Writes a model and clips as one binary glTF file, in Node or in a browser. Whatever glTF has no place for is named in a
 * warning. The model is left as it is.
 *
 * @example
 * const bytes = await exportGLB(avatar, { clips: [dance.clips[0], record(hero)] })
 */
export async function exportGLB<ClipName extends string = string>(
  model: Model<ClipName> | ModelSource,
  options: ExportOptions<NoInfer<ClipName>> = {},
): Promise<Uint8Array<ArrayBuffer>> {
  if (model instanceof Character) {
    const way = 'Give character.model, and { clips: [record(character)] } for what it does'
    throw new SinewError('invalid-value', `exportGLB was given a character. ${way}.`)
  }
  completeThree()
  const subject = toModel(model as ModelSource)
  const { clips = subject.clips, retarget } = options
  if (!Array.isArray(clips))
    throw new SinewError(
      'invalid-value',
      `The clips to export are ${String(clips)}. Give an array of clips or their names.`,
    )

  const output = new Output()
  const character = new Character(subject, new Director())
  try {
    resetMaterials(character)
    character.director.seek(0)
    const baked = bakeClips(character, clips, { retarget }, output)
    resetMaterials(character)
    const nodes = new Nodes(character, baked, output)
    writeAnimations(baked.clips, nodes, await writeParts(character, baked, nodes, output), output)
    nodes.finish()
  } finally {
    character.dispose()
  }
  noteOmissions(subject, output)
  output.report(subject.name)

  const root = output.document.getRoot()
  root.getAsset().generator = 'react-three-sinew'
  return new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .setVertexLayout(VertexLayout.SEPARATE)
    .registerExtensions(root.listExtensionsUsed().map((each) => each.constructor as typeof Extension))
    .writeBinary(output.document)
}
