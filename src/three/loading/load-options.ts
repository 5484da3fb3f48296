import type { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js'
import type { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js'
import type { FormatOptions } from '../../formats/model-data'

/** What compressed glTF files need. Meshopt needs no set-up. */
export interface Decoders {
  /** The folder where you serve the Draco decoder, such as `'/draco/'`, or a loader that you have set up. */
  draco?: string | DRACOLoader
  /** A loader on which you have called `detectSupport(renderer)`. */
  ktx2?: KTX2Loader
}

/** What to make of a VRM. */
interface VrmOptions {
  /** Turns a 0.x model, which is authored facing -Z, to face +Z as a 1.0 model does. */
  faceForward?: boolean
  /**
   * Sorts its meshes for a camera in its head, as the file says. What only that camera should see is on layer 9, and
   * what only others should, such as the head, on layer 10: enable one of the two on each camera.
   */
  firstPerson?: boolean
}

/** How to read a model's bytes. */
export interface ParseOptions extends FormatOptions {
  /** The file's name, for messages and for finding files named after it. It never decides the format. */
  name?: string
  /**
   * The bytes of a file that the model refers to, or undefined if there is none. It is asked for a few
   * spellings of each path, all with forward slashes. The paths come from the file: treat them as untrusted.
   */
  resolve?: (
    path: string,
  ) => Promise<Uint8Array | ArrayBuffer | undefined> | Uint8Array | ArrayBuffer | undefined
  /** For Draco geometry and KTX2 textures in glTF files. */
  decoders?: Decoders
  /** For VRM files. */
  vrm?: VrmOptions
  /** Called with three's loader before it reads a glTF file, to register plugins or set decoders. */
  extendLoader?: (loader: GLTFLoader) => void
}

/** How to fetch and read a model. */
export interface LoadOptions extends ParseOptions {
  /** Called as the model's own file arrives, in bytes. `total` is 0 while it is not known. */
  onProgress?: (progress: { loaded: number; total: number }) => void
  /** Passed to `fetch` for the model and the files that it refers to: headers, credentials, a signal. */
  request?: RequestInit
}
