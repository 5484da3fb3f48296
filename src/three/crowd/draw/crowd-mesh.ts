import { Box3, Matrix4, Mesh, Object3D, Vector4 } from 'three'
import type {
  BufferGeometry,
  Camera,
  Frustum,
  Intersection,
  JSONMeta,
  Raycaster,
  Scene,
  Vector3,
} from 'three'
import { warn } from '../../../core/logger'
import { hasSecondSet } from '../../meshes/eight-weights'
import { drawStandIns, standIns } from '../../meshes/stand-ins'
import { disposeSharedGeometry } from '../../three-versions'
import type { Instances } from '../instances'
import { pick } from '../pick'
import { posedMaterial } from '../posed-copy'
import { PosedShape } from '../posed-shape'
import type { Submesh } from '../submesh'
import { CrowdGeometry } from './crowd-geometry'
import { MaterialVariants } from './material-variants'
import { morphTexture } from './morph-texture'
import { loadNodeSupport } from './node-support'
import { isWebGLRenderer, textureLimit, type AnyRenderer } from './renderers'
import type { Shading } from './shading'

const matrix = /* @__PURE__ */ new Matrix4()

/** What it reads from, and writes to, the mesh that it was made from. */
const FORWARDED = [
  'castShadow',
  'receiveShadow',
  'renderOrder',
  'customDepthMaterial',
  'customDistanceMaterial',
] as const

/** Draws one mesh of every instance, in one call. */
export class CrowdMesh extends Mesh<CrowdGeometry> {
  readonly submesh: Submesh
  /** The geometry that it was made from. */
  readonly shape: BufferGeometry
  readonly #instances: Instances
  readonly #shading: Shading
  readonly #variants: MaterialVariants
  readonly #posed: PosedShape
  /** Leads from the crowd's space to its own, and back. */
  readonly #flip: Matrix4
  readonly #box = new Box3()

  constructor(submesh: Submesh, instances: Instances, sampled: boolean) {
    const { source, geometry, skin, owner, morphs, isSkinned: skinned } = submesh
    const node = instances.skeleton.rig.restMatrix(Math.max(0, skin.joints[0]))
    const rest = new Matrix4().fromArray(node).multiply(new Matrix4().fromArray(skin.inverseBinds))
    const mirrored = skinned ? owner!.mirrored : rest.determinant() < 0
    const posed = new PosedShape(instances, submesh)
    const flip = new Matrix4().makeScale(mirrored ? -1 : 1, 1, 1)
    super(new CrowdGeometry(posed, flip), [])
    this.#posed = posed
    this.#flip = flip
    this.submesh = submesh
    this.shape = geometry
    this.#instances = instances
    this.#shading = {
      sampled,
      sets: !skinned ? 0 : hasSecondSet(geometry) ? 2 : 1,
      morphs,
      mirrored,
      follows: submesh.host !== undefined,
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
    for (const key of FORWARDED)
      Object.defineProperty(this, key, {
        get: () => source[key],
        set: (value) => Reflect.set(source, key, value),
      })
    this.layers.mask = source.layers.mask
    this.#variants = new MaterialVariants(this.#shading)
    this.#variants.forward(this, source)
    standIns.set(this.geometry, (material, object, renderer) => {
      // Another mesh has borrowed the geometry, as drei's <Clone> does. It stands elsewhere, so nothing is culled.
      if (object !== this) this.#prepare(renderer, false)
      return this.#variants.standInFor(material)
    })
  }

  /** Whether it is scaled by -1 in x, for three to turn its faces. */
  get isMirrored(): boolean {
    return this.#shading.mirrored
  }

  /** Around every instance, in its current pose. */
  get boundingBox(): Box3 {
    return this.#posed.roughBox(this.#flip, this.#box)
  }

  /**
   * A precise `Box3` asks for as many vertices as one instance has, in order, so they can't all be given. It is
   * given the two corners of the box that they would have made.
   */
  override getVertexPosition(index: number, target: Vector3): Vector3 {
    const box = this.#box
    if (index === 0) this.#posed.exactBox(matrix.multiplyMatrices(this.matrixWorld, this.#flip), box)
    if (box.isEmpty()) return target.set(0, 0, 0)
    return target.copy(index === 0 ? box.min : box.max).applyMatrix4(matrix.copy(this.matrixWorld).invert())
  }

  override intersectsFrustum(frustum: Frustum): boolean {
    return this.#show(frustum)
  }

  override onBeforeRender(renderer: AnyRenderer, scene: Scene, camera: Camera): void {
    this.#prepare(renderer, this.frustumCulled)
    this.#instances.updateRate.drawnBy(camera, scene)
  }

  override onBeforeShadow(renderer: AnyRenderer): void {
    this.#prepare(renderer, this.frustumCulled)
  }

  override raycast(raycaster: Raycaster, hits: Intersection[]): void {
    const { host, isSkinned } = this.submesh
    // A second skin on a part, such as an outline, leaves the hits to that part, as does all that hangs on an outfit.
    if (host && (isSkinned || host.node < 0)) return
    if (!this.#instances.skeleton.disposed) pick(this.#instances, this, raycaster, hits)
  }

  /** A copy is one plain mesh of every instance as it stands, since it belongs to no crowd. */
  override clone(recursive?: boolean): this {
    const copy = new Mesh(this.geometry.clone(), posedMaterial(this.#posed))
    return Object3D.prototype.copy.call(copy, this, recursive) as this
  }

  override toJSON(meta?: JSONMeta): ReturnType<Mesh['toJSON']> {
    return Object.assign(this.clone(), { uuid: this.uuid }).toJSON(meta)
  }

  /** From now on its materials are for WebGPURenderer too. Call it once the support has loaded. */
  useNodes(): void {
    this.#variants.useNodes()
  }

  free(): void {
    this.removeFromParent()
    this.#variants.dispose()
    this.#posed.dispose()
    // A mesh that has borrowed its geometry draws nothing from now on.
    this.geometry.instanceCount = 0
    standIns.delete(this.geometry)
    this.#shading.uniforms.crowdMorphs.dispose()
    disposeSharedGeometry(this.geometry)
  }

  #show(frustum: Frustum | undefined): boolean {
    const instances = this.#instances
    const shown = !instances.skeleton.disposed && instances.show(frustum)
    this.#shading.uniforms.crowdFades.value = Number(this.submesh.fades)
    return shown
  }

  #prepare(renderer: AnyRenderer, isCulled: boolean): void {
    const instances = this.#instances
    const { textures, layout } = instances
    if (instances.skeleton.disposed) return void (this.geometry.instanceCount = 0)
    if (!isCulled) this.#show(undefined)
    this.#shading.uniforms.crowdLayout.value.set(
      layout.texels,
      this.submesh.matricesAt,
      this.submesh.valuesAt,
      instances.slots,
    )
    this.geometry.instanceCount = 0
    if (isWebGLRenderer(renderer)) drawStandIns(renderer)
    else if (!this.#variants.hasNodes) return this.#fetchNodes()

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
