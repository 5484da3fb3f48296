import { SinewError } from '../../core/errors'
import { checkLimit, MAX_NESTING } from '../../core/limits'
import { damaged } from '../file-errors'
import type { ReadContext } from '../model-data'
import type { OgreSkeleton } from './ogre-data'
import { parseFile } from './parse-file'

/** A skeleton whose animations a model plays, with the factor on their movement. */
export interface AnimationSource {
  skeleton: OgreSkeleton
  factor: number
}

/** Exporters name "a.skeleton" in XML and write "a.skeleton.xml", so either form stands in for the other. */
export async function loadSkeleton(name: string, user: string, context: ReadContext): Promise<OgreSkeleton> {
  for (const path of [name, /\.xml$/i.test(name) ? name.slice(0, -4) : `${name}.xml`]) {
    const bytes = await context.resolve(path)
    if (!bytes) continue
    const file = parseFile(bytes, path)
    if (file.kind === 'skeleton') return file
    throw damaged(user, `its skeleton "${path}" is a mesh`)
  }
  const fix = 'Put it beside the model, or return it from "resolve"'
  throw new SinewError('missing-file', `"${user}" needs the skeleton "${name}", which is missing. ${fix}.`)
}

const identity = (path: string): string =>
  path
    .toLowerCase()
    .replaceAll('\\', '/')
    .replace(/\.xml$/, '')

/** The skeleton and all that it links to, in the order in which Ogre searches them for an animation. */
export async function loadSources(root: OgreSkeleton, context: ReadContext): Promise<AnimationSource[]> {
  const sources: AnimationSource[] = []
  const visited = new Set<string>()
  const visit = async (skeleton: OgreSkeleton, factor: number, trail: string[]): Promise<void> => {
    const count = sources.push({ skeleton, factor })
    checkLimit(`The number of skeletons that "${root.file}" links to`, count, MAX_NESTING)
    for (const link of skeleton.links) {
      const id = identity(link.name)
      if (trail.includes(id)) {
        const cycle = `"${skeleton.file}" links to "${link.name}", which leads back to it`
        throw new SinewError('corrupt-file', `${cycle}. Remove one of the links.`)
      }
      if (visited.has(id)) continue
      visited.add(id)
      const linked = await loadSkeleton(link.name, skeleton.file, context)
      await visit(linked, skeleton === root ? link.factor : factor, [...trail, id])
    }
  }
  await visit(root, 1, [identity(root.file)])
  return sources
}
