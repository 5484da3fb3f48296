import { remember } from '../../../core/remember'
import { resolveTexture } from '../../lost-texture'
import type { ReadContext } from '../../model-data'
import type { Submesh } from '../ogre-data'
import { Library } from './library'
import { toSurface, type Surface } from './to-material'

/** Ogre has these without any script. */
const BUILT_IN = ['', 'BaseWhite', 'BaseWhiteNoLighting']
/** Each guess may be several requests to a server. */
const MAX_GUESSES = 16

/**
 * A mesh names its materials but not their scripts, since Ogre reads every script in a folder. These are the
 * names that exporters and authors give them, each with the material that it is tried for, if only one.
 */
function guessScripts(file: string, materials: string[]): { stem: string; material?: string }[] {
  const stem = file
    .replace(/[?#].*/, '')
    .replace(/.*[\\/]/, '')
    .replace(/(\.mesh)?(\.xml)?$/i, '')
  const byMaterial = (toStem: (name: string) => string): { stem: string; material: string }[] =>
    materials.map((material) => ({ stem: toStem(material), material }))
  return [
    { stem },
    ...byMaterial((name) => name.split('/')[0]),
    { stem: 'Scene' },
    { stem: stem.split(/[_.\- ]/)[0] },
    ...byMaterial((name) => name.replaceAll('/', '_')),
    ...byMaterial((name) => name.slice(name.lastIndexOf('/') + 1)),
  ]
}

async function loadLibrary(names: string[], context: ReadContext): Promise<Library> {
  const library = new Library(context)
  for (const file of context.options.ogre?.materials ?? []) await library.load(file, true)
  const wanted = names.filter((name) => !BUILT_IN.includes(name))
  const missed = new Set<string>()
  for (const { stem, material } of guessScripts(context.name, wanted)) {
    const needed = material === undefined ? wanted : missed.size < MAX_GUESSES ? [material] : []
    if (!stem || needed.every((name) => library.has(name))) continue
    await library.load(`${stem}.material`, false)
    if (material !== undefined && !library.has(material)) missed.add(stem)
  }
  const missing = wanted.filter((name) => !library.has(name)).map((name) => `"${name}"`)
  if (missing.length > 0) {
    const found = `No script was found for ${missing.join(', ')} in "${context.name}", so plain white is used`
    context.warn(`${found}. List the .material files in the "ogre.materials" option.`)
    if (library.failedGuess) context.warn(library.failedGuess)
  }
  return library
}

/** The material of each submesh. Submeshes that look the same get the same object. */
export async function loadMaterials(submeshes: Submesh[], context: ReadContext): Promise<Surface[]> {
  const library = await loadLibrary([...new Set(submeshes.map((submesh) => submesh.material))], context)
  const describe = once((name): Surface => {
    const layers = library.material(name)
    if (layers) return toSurface(name, layers, library)
    return { material: { name, unlit: name === 'BaseWhiteNoLighting' }, vertexColors: true }
  })
  const loadImage = once(async (name) => {
    const bytes = await resolveTexture(context, name)
    return bytes && { bytes }
  })
  const finish = once(async (key): Promise<Surface> => {
    const [material, name] = key.split('\0\n')
    const { texture, ...surface } = describe(material)
    const image = name ? await loadImage(name) : undefined
    if (!texture || !image) return surface
    const map = { name, image, wrap: texture.wrap, nearest: texture.nearest }
    return { ...surface, material: { ...surface.material, map } }
  })
  const keys = submeshes.map(({ material, aliases }) => {
    const { texture } = describe(material)
    return `${material}\0\n${(texture && aliases.get(texture.alias)) ?? texture?.name ?? ''}`
  })
  return Promise.all(keys.map(finish))
}

/** Remembers the answer for each key. */
function once<Value>(make: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>()
  return (key) => remember(known, key, () => make(key))
}
