import type { Mesh, WebGLRenderer } from 'three'
import { eightWeightGeometry, hasSecondSet } from './eight-weights'
import type { Part } from './part'
import { skinOnCpu } from './soft-skin'
import { drawStandIns } from './stand-ins'

/** Each target takes one of WebGL's uniform vectors, of which most GPUs have 1,024. */
const MOST_WEBGL_MORPHS = 800
/** WebGPU's default limit on a texture's layers. */
const MOST_WEBGPU_MORPHS = 256

const HOOKS = ['onBeforeRender', 'onBeforeShadow'] as const
type Hook = ((renderer: WebGLRenderer, ...rest: unknown[]) => void) & { handler?: Hook }

/** A mesh's callback, without what {@link fitToRenderer} has put round it. */
export const handlerOf = (hook: unknown): unknown => (hook as Hook).handler ?? hook

const morphCount = (mesh: Mesh): number => mesh.morphTargetInfluences?.length ?? 0

export const hasTooManyMorphs = (mesh: Mesh): boolean => morphCount(mesh) > MOST_WEBGL_MORPHS

/** Calls `prepare` before each draw, whatever callbacks the program gives the mesh. Returns what undoes it. */
function beforeDrawing(mesh: Mesh, prepare: (renderer: WebGLRenderer) => void): () => void {
  const handlers = HOOKS.map((name) => mesh[name] as Hook)
  HOOKS.forEach((name, i) => {
    let hook: Hook
    const set = (handler: Hook): void => {
      handlers[i] = handler
      hook = (renderer, a, b, c, d, e, f) => {
        prepare(renderer)
        handler.call(mesh, renderer, a, b, c, d, e, f)
      }
      hook.handler = handler
    }
    set(handlers[i])
    Object.defineProperty(mesh, name, { get: () => hook, set, configurable: true })
  })
  return () =>
    HOOKS.forEach((name, i) => Object.defineProperty(mesh, name, { value: handlers[i], writable: true }))
}

/**
 * Sees that a mesh with more than 4 weights a vertex, or very many morph targets, is drawn right. What the
 * renderer that meets it can't do moves to the CPU. Returns what undoes it.
 */
export function fitToRenderer(part: Part): (() => void) | undefined {
  const mesh = part.object as Mesh
  const eight = part.palette && hasSecondSet(mesh.geometry)
  if (!eight && morphCount(mesh) <= MOST_WEBGPU_MORPHS) return
  if (eight) part.drawWith(eightWeightGeometry(mesh))
  let onCpu = false
  return beforeDrawing(mesh, (renderer) => {
    if (onCpu) return
    if ('isWebGLRenderer' in renderer && !('isNodeMaterial' in mesh.material)) {
      if (eight) drawStandIns(renderer)
      return
    }
    onCpu = true
    skinOnCpu(part)
    part.renderer.poseFully()
  })
}
