import { loadModel, SinewError, type Decoders, type Model } from 'react-three-sinew/three'
import { baseName, type Files } from './files'
import { findOgreScripts, isOgreMesh, isOgreScript } from './ogre-scripts'
import { answersTo, findReference, referenceTo } from './references'

/** How a file was read: enough to read it again with more files, or to write the `useModel` that does. */
export interface Origin {
  path: string
  /** Those that it could choose from. */
  files: Files
  /** Each path that it asked for, and the file that answered. */
  references: Map<string, string | undefined>
  /** The Ogre scripts that it was given. */
  materials: string[]
  hasKtx2: boolean
}

export interface Source {
  model: Model
  /** Missing for the mannequin. */
  origin?: Origin
}

export interface Failure {
  error: SinewError
  origin: Origin
}

export interface Progress {
  label: string
  /** From 0 to 1, where it is known. */
  done?: number
}

export interface OpenOptions {
  decoders: Decoders
  onProgress(progress: Progress): void
}

/** Reads one of the files as a model, with its references found among the others. Nothing leaves the page. */
export async function openFile(files: Files, path: string, options: OpenOptions): Promise<Source | Failure> {
  const { decoders, onProgress } = options
  const name = baseName(path)
  onProgress({ label: `Reading ${name}`, done: 0 })
  const materials = (await findOgreScripts(files, path)).map((script) => referenceTo(path, script))
  const origin: Origin = { path, files, references: new Map(), materials, hasKtx2: false }
  const url = URL.createObjectURL(files.get(path)!)
  try {
    const model = await loadModel(url, {
      name,
      decoders,
      ogre: { materials },
      onProgress: ({ loaded, total }) =>
        onProgress(
          loaded < total ? { label: `Reading ${name}`, done: loaded / total } : { label: `Building ${name}` },
        ),
      resolve: (reference) => {
        const found = findReference(files, path, reference)
        origin.references.set(reference, found)
        if (!found) return undefined
        onProgress({ label: `Reading ${baseName(found)}` })
        return files.get(found)!.arrayBuffer()
      },
      extendLoader: (loader) =>
        loader.register(({ json }) => {
          origin.hasKtx2 = json.extensionsUsed?.includes('KHR_texture_basisu') === true
          return { name: 'viewer' }
        }),
    })
    return { model, origin }
  } catch (error) {
    if (!(error instanceof SinewError)) throw error
    return { error, origin }
  } finally {
    URL.revokeObjectURL(url)
  }
}

/** Whether the model asked for a file of this name, with or without luck. An Ogre mesh may need any script. */
export const asksFor = ({ path, references }: Origin, given: string): boolean =>
  (isOgreMesh(path) && isOgreScript(given)) || [...references.keys()].some((each) => answersTo(given, each))

/** The paths of the model's own file and of all that it read. */
export const pathsRead = (origin: Origin): string[] =>
  [origin.path, ...origin.references.values()].filter((path) => path !== undefined)

export const hasMesh = ({ scene }: Model): boolean => scene.getObjectByProperty('isMesh', true) !== undefined
