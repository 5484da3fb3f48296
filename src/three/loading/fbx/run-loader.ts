import type { Group } from 'three'
import type { FBXLoader } from 'three/addons/loaders/FBXLoader.js'
import type { ReadContext } from '../../../formats/model-data'

/** Puts what the loader would print, such as `'THREE.FBXLoader: %s map ...', type`, into one sentence. */
function toSentence([format, ...values]: unknown[]): string {
  const text = String(format).replace(/^(THREE\.)?FBXLoader: /, '')
  return text.replaceAll('%s', () => String(values.shift())).replace(/\.?$/, '.')
}

/**
 * Parses with stand-ins for two globals. The loader sizes a camera by the window, and says what it leaves out
 * on the console alone. Parsing is synchronous, so nothing else sees them.
 */
export function runLoader(loader: FBXLoader, buffer: ArrayBuffer, context: ReadContext): Group {
  const { warn, error } = console
  const report = (...parts: unknown[]): void => context.warn(`In "${context.name}": ${toSentence(parts)}`)
  const hasWindow = 'window' in globalThis
  Object.assign(console, { warn: report, error: report })
  if (!hasWindow) Reflect.set(globalThis, 'window', { innerWidth: 1, innerHeight: 1, URL })
  try {
    return loader.parse(buffer, '')
  } finally {
    Object.assign(console, { warn, error })
    if (!hasWindow) Reflect.deleteProperty(globalThis, 'window')
  }
}
