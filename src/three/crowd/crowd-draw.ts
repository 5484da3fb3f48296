import { Matrix4, Vector3, Vector4, type Frustum, type InstancedBufferGeometry, type Mesh } from 'three'
import type { Camera, Scene } from 'three'
import type { CameraList, DrawList } from '../instancing/draw-list'
import { InstancedDraw } from '../instancing/instanced-draw'
import { ANY_DISTANCE, type Range } from '../instancing/levels'
import { MorphTexture } from '../instancing/morph-texture'
import type { AnyRenderer } from '../instancing/renderers'
import { unusedList, type Shading } from '../instancing/shading'
import type { View } from '../instancing/view'
import { hasSecondSet } from '../meshes/eight-weights'
import type { Instances } from './instances'
import type { Submesh } from './submesh'

const matrix = /* @__PURE__ */ new Matrix4()
const point = /* @__PURE__ */ new Vector3()
const eye = /* @__PURE__ */ new Vector4()

/** What it reads from, and writes to, the mesh that it was made from. */
const FORWARDED = [
  'castShadow',
  'receiveShadow',
  'renderOrder',
  'customDepthMaterial',
  'customDistanceMaterial',
] as const

function shadingOf(submesh: Submesh, instances: Instances): Shading {
  const { geometry, morphs } = submesh
  return {
    sampled: instances.skeleton.instanceSet.isSampled,
    batched: false,
    sets: !submesh.isSkinned ? 0 : hasSecondSet(geometry) ? 2 : 1,
    morphs,
    mirrored: submesh.isMirroredOn(instances.skeleton.rig),
    follows: submesh.host !== undefined,
    uniforms: {
      crowdList: unusedList(instances.records),
      crowdRecords: instances.records,
      crowdPlaces: instances.attributes.texture,
      crowdLookup: instances.lookup,
      crowdClocks: instances.clocks,
      crowdMorphs: new MorphTexture(geometry, morphs),
      crowdLayout: { value: new Vector4() },
      crowdFades: { value: 0 },
    },
  }
}

/** Draws one mesh of every instance that is seen, has it, and stands at the right distance. */
export class CrowdDraw<
  Geometry extends InstancedBufferGeometry = InstancedBufferGeometry,
> extends InstancedDraw<Geometry> {
  readonly submesh: Submesh
  readonly instances: Instances
  range: Range = ANY_DISTANCE

  /** `look` is where its material comes from. */
  constructor(submesh: Submesh, instances: Instances, geometry: Geometry, look: Pick<Mesh, 'material'>) {
    super(geometry, submesh.geometry, shadingOf(submesh, instances), look)
    const { source } = submesh
    this.submesh = submesh
    this.instances = instances
    for (const key of FORWARDED)
      Object.defineProperty(this, key, {
        get: () => source[key],
        set: (value) => Reflect.set(source, key, value),
      })
  }

  override intersectsFrustum(frustum: Frustum): boolean {
    return this.#show(frustum)
  }

  override onBeforeRender(renderer: AnyRenderer, scene: Scene, camera: Camera): void {
    super.onBeforeRender(renderer, scene, camera)
    this.instances.updateRate.drawnBy(camera, scene)
  }

  protected listFor(view: View | undefined): DrawList | undefined {
    const { instances, submesh, range } = this
    if (!view || !this.frustumCulled) this.#show(undefined)
    if (instances.skeleton.disposed) return undefined
    const { crowdLayout } = this.shading.uniforms
    crowdLayout.value.set(instances.layout.texels, submesh.matricesAt, submesh.valuesAt, instances.slots)
    if (range === ANY_DISTANCE && submesh.choices.length === 0) return instances.seen

    const list = this.lists.for(view?.camera)
    eye.set(0, 0, 0, 0)
    if (view && range !== ANY_DISTANCE) {
      const { matrixWorld } = instances.object
      point.copy(view.eye).applyMatrix4(matrix.copy(matrixWorld).invert())
      eye.set(point.x, point.y, point.z, view.eye.w * matrixWorld.getMaxScaleOnAxis())
    }
    const isCurrent = list.version === instances.version && list.offered === instances.drawn
    if (!isCurrent || !list.eye.equals(eye)) this.#select(list)
    return list
  }

  protected wake(): void {
    this.instances.skeleton.director.clock.edit()
  }

  #show(frustum: Frustum | undefined): boolean {
    const { instances } = this
    const shown = !instances.skeleton.disposed && instances.show(frustum)
    this.shading.uniforms.crowdFades.value = Number(this.submesh.fades)
    return shown
  }

  #select(list: CameraList): void {
    const { instances, submesh, range } = this
    const { seen, attributes } = instances
    const m = attributes.matrices.array
    list.clear(instances.count)
    list.version = instances.version
    list.offered = seen.length
    list.eye.copy(eye)
    for (let n = 0; n < seen.length; n++) {
      const i = seen.at(n)
      const x = m[i * 16 + 12] - eye.x
      const y = m[i * 16 + 13] - eye.y
      const z = m[i * 16 + 14] - eye.z
      const distance = Math.sqrt(x * x + y * y + z * z) * eye.w
      if (distance >= range.near && distance < range.far && submesh.isChosenBy(i)) list.push(i)
    }
  }
}
