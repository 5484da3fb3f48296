import { SinewError, type Clip } from 'react-three-sinew'
import { collectWarnings } from '../collect-warnings'
import { rehearse } from '../rehearse'
import type { Show } from '../show'

const stemOf = (name: string): string => name.replace(/\.(mesh\.xml|skeleton\.xml|\w+)$/i, '')

/** The borrowed clips, each fitted with its own file's map of bones. One that does not fit is a warning. */
function fitTried({ body, donors }: Show, warnings: string[]): Clip[] {
  const taken = new Set(body.model.clips.map(({ name }) => name))
  return donors.flatMap(({ model, tried, retarget }) =>
    tried.flatMap((clip) => {
      try {
        const { fitted } = rehearse(body.model, clip, retarget)
        // These are the names of every capture, and of every clip from Mixamo.
        const isUnnamed = /^(animation_\d+|(.*\|)?mixamo\.com.*|Take \d+)$/.test(clip.name)
        const wanted = isUnnamed ? stemOf(model.name) : clip.name
        let name = wanted
        for (let copy = 2; taken.has(name); copy++) name = `${wanted} ${copy}`
        taken.add(name)
        return fitted!.with({ name })
      } catch (error) {
        if (!(error instanceof SinewError)) throw error
        warnings.push(
          `Clip "${clip.name}" of "${model.name}" is left out, because it does not fit the model.`,
        )
        return []
      }
    }),
  )
}

/** The model with its own clips and those that were tried on it, and what the export warned of. */
export async function toGlb(show: Show): Promise<{ file: File; clips: string[]; warnings: string[] }> {
  const { exportGLB } = await import('react-three-sinew/export')
  const { model } = show.body
  const warnings: string[] = []
  const clips = [...model.clips, ...fitTried(show, warnings)]
  const stopCollecting = collectWarnings(warnings)
  const bytes = await exportGLB(model, { clips, retarget: false }).finally(stopCollecting)
  const file = new File([bytes], `${stemOf(model.name)}.glb`, { type: 'model/gltf-binary' })
  return { file, clips: clips.map(({ name }) => name), warnings }
}
