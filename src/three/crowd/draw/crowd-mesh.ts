import { Box3, InstancedBufferGeometry, Matrix4, Mesh, MeshDistanceMaterial, Sphere, Vector4 } from 'three'
import type { BufferGeometry, Camera, Frustum, Intersection, Raycaster, Scene } from 'three'
import { warn } from '../../../core/logger'
import { hasSecondSet } from '../../meshes/eight-weights'
import { disposeSharedGeometry, shadowDepthMaterial } from '../../three-versions'
import type { Instances } from '../instances'
import { pick } from '../pick'
import type { Submesh } from '../submesh'
import { MaterialVariants } from './material-variants'
import { morphTexture } from './morph-texture'
import { loadNodeSupport } from './node-support'
import { isWebGLRenderer, textureLimit, type AnyRenderer } from './renderers'
import type { Shading } from './shading'

const box = /* @__PURE__ */ new Box3()

/** A geometry that shares another's buffers. Morph targets are left to the crowd's own shader. */
function instanced({ attributes, index, groups, drawRange }: BufferGeometry): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry()
  return Object.assign(geometry, {
    attributes: { ...attributes },
    index,
    groups,
    drawRange,
    instanceCount: 0,
    boundingSphere: new Sphere(),
  })
}

/** Draws one mesh of every instance, in one call. */
export class CrowdMesh extends Mesh<InstancedBufferGeometry> {
  readonly submesh: Submesh
  /** The geometry that it was made from. */
  readonly shape: BufferGeometry
  readonly #instances: Instances
  readonly #shading: Shading
  readonly #variants: MaterialVariants
  readonly #box = new Box3()

  constructor(submesh: Submesh, instances: Instances, sampled: boolean) {
    const { source, geometry, skin, part, morphs, isSkinned: skinned } = submesh
    super(instanced(geometry), [])
    const node = instances.skeleton.rig.restMatrix(Math.max(0, skin.joints[0]))
    const rest = new Matrix4().fromArray(node).multiply(new Matrix4().fromArray(skin.inverseBinds))
    const mirrored = skinned ? part!.mirrored : rest.determinant() < 0
    this.submesh = submesh
    this.shape = geometry
    this.#instances = instances
    this.#shading = {
      sampled,
      sets: !skinned ? 0 : hasSecondSet(geometry) ? 2 : 1,
      morphs,
      mirrored,
      uniforms: {
        crowdRecords: instances.records,
        crowdPlaces: instances.attributes.texture,
        crowdLookup: instances.lookup,
        crowdClocks: instances.clocks,
        crowdMorphs: morphTexture(geometry, morphs),
        crowdLayout: { value: new Vector4() },
        crowdFades: { value: 0 },
      },
    }
    this.name = source.name
    for (const key of ['castShadow', 'receiveShadow', 'renderOrder'] as const)
      Object.defineProperty(this, key, {
        get: () => source[key],
        set: (value) => Reflect.set(source, key, value),
      })
    this.layers.mask = source.layers.mask
    if (mirrored) this.scale.x = -1
    this.#variants = new MaterialVariants(this.#shading)
    this.#variants.forward(this, source, 'material')
    this.#variants.forward(this, source, 'customDepthMaterial', shadowDepthMaterial())
    this.#variants.forward(this, source, 'customDistanceMaterial', new MeshDistanceMaterial())
  }

  /** Around every instance, in any pose. */
  get boundingBox(): Box3 {
    const instances = this.#instances
    const bounds = this.#box.makeEmpty()
    instances.skeleton.refresh()
    for (let i = 0; i < instances.count; i++) bounds.union(instances.sphereOf(i).getBoundingBox(box))
    return this.#shading.mirrored ? bounds.applyMatrix4(this.matrix) : bounds
  }

  override intersectsFrustum(frustum: Frustum): boolean {
    return this.#show(frustum)
  }

  override onBeforeRender(renderer: AnyRenderer, scene: Scene, camera: Camera): void {
    this.#prepare(renderer)
    this.#instances.updateRate.drawnBy(camera, scene)
  }

  override onBeforeShadow(renderer: AnyRenderer): void {
    this.#prepare(renderer)
  }

  override raycast(raycaster: Raycaster, hits: Intersection[]): void {
    if (!this.#instances.skeleton.disposed) pick(this.#instances, this, raycaster, hits)
  }

  /** A copy is one plain mesh, since it belongs to no crowd. */
  override clone(): this {
    return new Mesh(this.shape, this.submesh.source.material) as Mesh as this
  }

  /** From now on its materials are for WebGPURenderer too. Call it once the support has loaded. */
  useNodes(): void {
    this.#variants.useNodes()
  }

  free(): void {
    this.removeFromParent()
    this.#variants.dispose()
    this.#shading.uniforms.crowdMorphs.dispose()
    disposeSharedGeometry(this.geometry)
  }

  #show(frustum: Frustum | undefined): boolean {
    const instances = this.#instances
    const shown = !instances.skeleton.disposed && instances.show(frustum)
    this.#shading.uniforms.crowdFades.value = Number(this.submesh.fades)
    return shown
  }

  #prepare(renderer: AnyRenderer): void {
    const instances = this.#instances
    const { textures, layout } = instances
    if (instances.skeleton.disposed) return void (this.geometry.instanceCount = 0)
    if (!this.frustumCulled) this.#show(undefined)
    this.#shading.uniforms.crowdLayout.value.set(
      layout.texels,
      this.submesh.matricesAt,
      this.submesh.valuesAt,
      instances.slots,
    )
    this.geometry.instanceCount = 0
    if (!isWebGLRenderer(renderer) && !this.#variants.hasNodes) return this.#fetchNodes()

    let changed = false
    for (let i = 0; i < textures.length; i++) {
      if (textures[i].width > textureLimit(renderer)) return warnOfSize(instances.count)
      if (textures[i].flush(renderer)) changed = true
    }
    // Between the faces of a point light's shadow nothing else makes three look at the textures again.
    if (changed && isWebGLRenderer(renderer)) renderer.state.useProgram(null!)
    this.geometry.instanceCount = instances.drawn
  }

  #fetchNodes(): void {
    loadNodeSupport().then(
      () => {
        this.useNodes()
        // This wakes a canvas that draws on demand.
        this.#instances.skeleton.director.clock.edit()
      },
      (error: unknown) =>
        warn(`Crowds are not drawn, because their WebGPU code did not load: ${String(error)}`),
    )
  }
}

function warnOfSize(count: number): void {
  warn(
    `A crowd of ${count} does not fit this device's largest texture, and is not drawn. Split it up, or use the "sampled" mode.`,
  )
}
