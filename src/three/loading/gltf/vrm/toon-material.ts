import { MToonMaterial, type MToonMaterialParameters } from '@pixiv/three-vrm-materials-mtoon'
import { MeshBasicMaterial, type Material } from 'three'
import type { NodeBuilder, NodeMaterial } from 'three/webgpu'
import { warn } from '../../../../core/logger'
import { wakeToonStages } from '../../../vrm/toon-materials'
import type * as ToonNodes from './toon-nodes'

/** The shader for WebGPURenderer. It is a chunk of its own, which a WebGL page never fetches. */
let nodes: typeof ToonNodes | undefined
let arrival: Promise<void> | undefined

function fetchNodes(): void {
  arrival ??= import('./toon-nodes').then(
    (module) => {
      nodes = module
      wakeToonStages()
    },
    (error: unknown) => warn(`MToon is drawn unlit, because its WebGPU code did not load: ${String(error)}`),
  )
}

type Hooks = Pick<Material, 'onBeforeCompile' | 'customProgramCacheKey'>

/**
 * pixiv's MToon, which WebGPURenderer can draw as well. A model is loaded before anything knows what will draw it, so
 * this is one material for both: that renderer asks it to `build`, and the other uses its GLSL.
 */
export class ToonMaterial extends MToonMaterial {
  readonly isNodeMaterial = true
  /** pixiv's hooks hold on to one material, so they are kept from the copies that are given this one's. */
  readonly ownHooks: Hooks

  constructor(parameters?: MToonMaterialParameters) {
    super(parameters)
    const { onBeforeCompile, customProgramCacheKey } = this
    this.ownHooks = { onBeforeCompile, customProgramCacheKey }
    for (const hook of Object.keys(this.ownHooks)) Reflect.deleteProperty(this, hook)
    let { version } = this
    Object.defineProperty(this, 'version', {
      get: () => version + (nodes ? 1 : 0),
      set: (next: number) => (version = next - (nodes ? 1 : 0)),
    })
  }

  override onBeforeCompile(...args: Parameters<Hooks['onBeforeCompile']>): void {
    this.ownHooks.onBeforeCompile(...args)
  }

  override onBeforeRender(): void {
    this.update(0)
  }

  override customProgramCacheKey(): string {
    return `${this.ownHooks.customProgramCacheKey()} ${nodes !== undefined}`
  }

  /** WebGPURenderer's way of letting a material see the shadow that falls on it. */
  get receivedShadowNode(): unknown {
    return nodes?.keepShadow
  }

  /** Until its own shader has arrived it is drawn unlit, as glTF does where MToon is not known. */
  build(builder: NodeBuilder): void {
    if (nodes) return new nodes.ToonShader(this).build(builder)
    fetchNodes()
    const unlit = builder.renderer.library.fromMaterial(new MeshBasicMaterial()) as NodeMaterial
    Object.assign(unlit, { alphaTest: this.alphaTest }).build(builder)
  }
}
