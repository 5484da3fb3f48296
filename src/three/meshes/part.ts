import { Box3, Matrix4, Sphere, Vector3 } from 'three'
import type { Bone, BufferGeometry, Frustum, Mesh, Object3D, SkinnedMesh } from 'three'
import type { Table } from '../../core/posing/workspace'
import type { Skeleton } from '../../core/skeleton'
import { heap } from '../../kernel/heap'
import { kernel } from '../../kernel/kernel'
import { BOX, BOX_ENTRY, IDENTITY, MARGIN } from '../../kernel/layout'
import type { CharacterObject } from '../character/character-object'
import type { UpdateRate } from '../character/update-rate'
import { attachToRoot } from './attached-mesh'
import { Deformer } from './deformer'
import { extentsOf, type Extents } from './extents'
import type { Palette } from './palette'

const UNMOVED = /* @__PURE__ */ new Matrix4()

export type Shadows = Partial<Pick<Object3D, 'castShadow' | 'receiveShadow'>>

/** A mesh that is deformed on the CPU. */
export interface Deformed {
  readonly part: Part
  update(): void
  dispose(): void
}

/** A character's renderer, as its parts see it. */
export interface PartOwner {
  readonly character: Skeleton<never> & { release(): void }
  readonly object: CharacterObject
  /** Counts the poses that it has taken. */
  readonly version: number
  readonly updateRate: UpdateRate | undefined
  readonly parts: readonly Part[]
  readonly palettes: readonly Palette[]
  softSkins: readonly Deformed[]
  /** By bone of the rig, once `threeBones` has made them. */
  realBones: readonly Bone[] | undefined
  /** A renderer is about to draw it. */
  poseForDrawing(): void
  /** Brings one part up to date, whether or not it is shown. */
  poseFor(part: Part): void
  /** Brings everything up to date, for a reader. A renderer leaves a distant character to wait for its turn. */
  poseFully(forRenderer?: boolean): void
  poseForWorldMatrices(): void
  isInFrustum(part: Part, frustum: Frustum): boolean
  restructure(): void
  shade(part: Part): void
}

/** One scene object of a character, and what moves it: a palette, or else its node. */
export class Part {
  readonly renderer: PartOwner
  /** -1 for a mesh that came from outside the model. */
  readonly node: number
  readonly palette: Palette | undefined
  /** What `object` was made from; for a mesh that the program made, `object` itself. */
  readonly source: Object3D
  /** Where its node rests, in model space. */
  rest = UNMOVED
  /** Whether a skinned mesh has a space of its own, which `bindMatrixInverse` leads to from model space. */
  isPlaced = false
  /** Whether the program has hidden it, so that a clip must not show it. */
  isHidden = false
  /** What it was told by itself, which counts for more than what the character was. */
  shadows: Shadows | undefined = undefined
  /** The alpha of its node, times that of the nodes above. */
  alpha = 1
  object: Object3D
  #swapped: { authored: BufferGeometry; drawn: BufferGeometry } | undefined = undefined
  #box: Box3 | undefined = undefined
  #sphere: Sphere | undefined = undefined
  #boxes: { extents: Extents; table: Table } | undefined = undefined
  #boundsVersion = -1
  #boundsMargin = 0

  constructor(renderer: PartOwner, node: number, source: Object3D, palette: Palette | undefined) {
    this.renderer = renderer
    this.node = node
    this.source = this.object = source
    this.palette = palette
  }

  /** As it was authored, whatever {@link drawWith} has put in its place. */
  get geometry(): BufferGeometry {
    const { geometry } = this.object as Mesh
    return geometry === this.#swapped?.drawn ? this.#swapped.authored : geometry
  }

  /** Has the mesh drawn with a geometry that was made from the authored one. */
  drawWith(drawn: BufferGeometry): void {
    this.#swapped = { authored: this.geometry, drawn }
    ;(this.object as Mesh).geometry = drawn
  }

  /** A skinned mesh whose node mirrors it keeps the mirror, for three to turn its faces the right way out. */
  get mirrored(): boolean {
    return this.palette !== undefined && this.node >= 0 && this.rest.determinant() < 0
  }

  /**
   * A skinned mesh shares its character's world matrix, which costs a frame nothing. This stands it where its node
   * is, as in three, for whatever hangs on it or measures its geometry.
   */
  place(): void {
    const mesh = this.object as SkinnedMesh
    const root = this.renderer.object
    const isOwn = mesh !== this.source
    // Vertices that were skinned on the CPU are in model space already.
    const isMoved = mesh.isSkinnedMesh || this.mirrored
    if (mesh.matrixWorld !== root.matrixWorld || !(isOwn || isMoved)) return
    mesh.matrixWorld = root.matrixWorld.clone()
    mesh.matrixAutoUpdate ||= isOwn
    mesh.matrixWorldAutoUpdate = true
    root.listedChildren = -1
    this.isPlaced = !isOwn || (isMoved && !this.rest.equals(UNMOVED) && this.rest.determinant() !== 0)
    if (!this.isPlaced) return
    if (isOwn) mesh.applyMatrix4(this.rest)
    attachToRoot(mesh, root)
    mesh.matrixWorld.multiply(mesh.matrix)
  }

  get extents(): Extents {
    return extentsOf(this.geometry, this.palette !== undefined)
  }

  /** Around the posed mesh, in its own space. */
  get box(): Box3 {
    this.#updateBounds()
    return this.#box!
  }

  get sphere(): Sphere {
    this.#updateBounds()
    return this.#sphere!
  }

  get deformer(): Deformer {
    return Deformer.for(
      this.renderer.character.workspace,
      this.geometry,
      this.palette?.skin.joints.length ?? 0,
      this,
    )
  }

  /** Leaves in the kernel's MARGIN how far the morph targets move any vertex now. */
  measureMorphs(): void {
    const weights = (this.object as Mesh).morphTargetInfluences
    let margin = 0
    if (weights) {
      const { morphReach } = this.extents
      for (let i = 0; i < morphReach.length; i++) margin += Math.abs(weights[i]) * morphReach[i]
    }
    heap.f32[MARGIN] = margin
  }

  #updateBounds(): void {
    const { renderer, palette } = this
    const box = (this.#box ??= new Box3())
    const sphere = (this.#sphere ??= new Sphere())
    if (!renderer.parts.includes(this)) return
    if (palette) renderer.poseFor(this)
    if (this.#boxes?.extents !== this.extents) this.#listBoxes()
    this.measureMorphs()
    const isKnown = this.#boundsVersion === renderer.version && this.#boundsMargin === heap.f32[MARGIN]
    if (isKnown && !this.isPlaced) return
    this.#boundsVersion = renderer.version
    this.#boundsMargin = heap.f32[MARGIN]

    const { table } = this.#boxes!
    const { f32 } = heap
    kernel.bounds(table.address, table.count, palette ? palette.address : IDENTITY)
    box.min.fromArray(f32, BOX)
    box.max.fromArray(f32, BOX + 4)
    if (this.isPlaced) box.applyMatrix4((this.object as SkinnedMesh).bindMatrixInverse)
    box.getBoundingSphere(sphere)
  }

  #listBoxes(): void {
    const { extents } = this
    const { workspace } = this.renderer.character
    const joints = this.palette?.skin.joints.length ?? 1
    const table = workspace.share(
      extents,
      (claim) => {
        const boxes = [...extents.boxes].filter(([joint]) => joint < joints)
        const address = claim(boxes.length * BOX_ENTRY)
        boxes.forEach(([joint, box], i) => {
          const at = address + i * BOX_ENTRY
          // A little over half, so that rounding never leaves a vertex outside.
          heap.f32.set(
            [...box.getCenter(new Vector3()), ...box.getSize(new Vector3()).multiplyScalar(0.5001)],
            at,
          )
          heap.i32[at + 6] = joint
        })
        return { address, count: boxes.length }
      },
      this,
    )
    this.#boxes = { extents, table }
    this.#boundsVersion = -1
  }
}
