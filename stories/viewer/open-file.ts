import { loadModel, type Decoders, type Model } from 'react-three-sinew/three'
import { baseName, findReference, isOgreScript, type Files } from './files'

/** A model, and what `useModel` needs to load it again. */
export interface Source {
  model: Model
  /** Missing for the mannequin. */
  path?: string
  /** The Ogre scripts that it was given. */
  materials?: string[]
}

export interface Progress {
  label: string
  /** From 0 to 1, where it is known. */
  done?: number
}

export interface OpenOptions {
  decoders: Decoders
  onProgress(progress: Progress): void
  /** Told of each file that the model asks for in vain. */
  onMissing(reference: string): void
}

/** Reads one of the files as a model, with its references found among the others. Nothing leaves the page. */
export async function openFile(files: Files, path: string, options: OpenOptions): Promise<Source> {
  const { decoders, onProgress, onMissing } = options
  const name = baseName(path)
  const folder = path.slice(0, -name.length)
  // Ogre reads every script that it can find, and a mesh does not say which it needs.
  const scripts = /\.mesh(\.xml)?$/i.test(name) ? [...files.keys()].filter(isOgreScript) : []
  const beside = scripts.filter((each) => each === folder + baseName(each))
  const materials = [...new Set((beside.length > 0 ? beside : scripts).map(baseName))]

  const url = URL.createObjectURL(files.get(path)!)
  onProgress({ label: `Reading ${name}`, done: 0 })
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
        if (!found) return void onMissing(reference)
        onProgress({ label: `Reading ${baseName(found)}` })
        return files.get(found)!.arrayBuffer()
      },
    })
    return { model, path, materials }
  } finally {
    URL.revokeObjectURL(url)
  }
}

export const hasMesh = ({ scene }: Model): boolean => scene.getObjectByProperty('isMesh', true) !== undefined
