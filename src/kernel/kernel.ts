import { heap } from './heap'
import type { Operations } from './operations'
import { accumulate, addResting } from './twin/accumulate'
import { addDifference, blend, resolve } from './twin/blend'
import { bounds, localMatrices, modelMatrices, palette } from './twin/matrices'
import { morph, skin } from './twin/vertices'

/** Which of the two equal kernels runs. */
export type KernelKind = 'webassembly' | 'typescript'

const twin: Operations = {
  accumulate,
  addResting,
  addDifference,
  blend,
  resolve,
  bounds,
  localMatrices,
  modelMatrices,
  palette,
  morph,
  skin,
}

/** The operations in use. Call {@link startKernel} first. */
export let kernel = twin
let chosen: KernelKind | undefined
let binary: string | undefined

function instantiate(): Operations {
  try {
    const bytes = Uint8Array.from(binary!.match(/../g)!, (pair) => parseInt(pair, 16))
    const module = new WebAssembly.Module(bytes)
    const { exports } = new WebAssembly.Instance(module, { env: { memory: heap.memory! } })
    return { ...exports } as unknown as Operations
  } catch {
    // A strict CSP, an engine with no SIMD, or no WebAssembly at all: the twin gives the same results.
    return twin
  }
}

/**
 * Chooses the kernel, at any time. `'typescript'` before the first character keeps a page with a strict CSP
 * from even trying WebAssembly. `'webassembly'`, the default, falls back where it is blocked.
 */
export function selectKernel(kind: KernelKind): void {
  heap.open()
  kernel = kind === 'typescript' || !binary ? twin : instantiate()
  chosen = kind
}

/** Gives it the WebAssembly module, in hex. Until then the twin runs. */
export function provideBinary(hex: string): void {
  if (binary) return
  binary = hex
  if (chosen) selectKernel(chosen)
}

export function startKernel(): void {
  if (!chosen) selectKernel('webassembly')
}

/** Which kernel runs, and how much of its memory living characters hold. */
export function kernelInfo(): { kind: KernelKind; bytesInUse: number } {
  startKernel()
  return { kind: kernel === twin ? 'typescript' : 'webassembly', bytesInUse: heap.wordsInUse * 4 }
}
