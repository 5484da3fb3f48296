import { Object3D } from 'three'
import { heap } from '../../kernel/heap'

const LAZY = ['matrix', 'position', 'rotation', 'quaternion', 'scale'] as const
type Lazy = Pick<Object3D, (typeof LAZY)[number]>

/** `out` becomes `left` times the affine matrix at an address in the kernel. */
function multiplyAffine(left: number[], right: number, out: number[]): void {
  const { f32 } = heap
  for (let row = 0; row < 4; row++) {
    const x = left[row]
    const y = left[row + 4]
    const z = left[row + 8]
    out[row] = x * f32[right] + y * f32[right + 1] + z * f32[right + 2]
    out[row + 4] = x * f32[right + 4] + y * f32[right + 5] + z * f32[right + 6]
    out[row + 8] = x * f32[right + 8] + y * f32[right + 9] + z * f32[right + 10]
    out[row + 12] = x * f32[right + 12] + y * f32[right + 13] + z * f32[right + 14] + left[row + 12]
  }
}

/**
 * A scene node that follows a bone. The kernel writes its matrix, as it does a palette. To copy that out and take it
 * apart costs more than posing, so it is done only once somebody has asked for `matrix`, `position` or the like.
 */
export class BoneHandle extends Object3D {
  /** Where in the kernel its matrix is; 0 once its character is gone. */
  declare address: number
  declare lazy: Lazy
  /** Called when one of those is first asked for, since the program may hold on to it. */
  declare onAsked: (() => void) | undefined

  /** three's constructor makes the lazy ones plain fields, so this moves the others to an object that lacks them. */
  static make(onAsked: () => void): BoneHandle {
    const node = new Object3D()
    const lazy = Object.fromEntries(LAZY.map((name) => [name, node[name]]))
    defineLazyFields()
    // With `Object.create`, V8 would have no room for so many fields, and would keep them in a hash table.
    const handle = Object.assign(Reflect.construct(Object, [], BoneHandle) as BoneHandle, {
      address: 0,
      onAsked,
      lazy,
    })
    for (const [name, field] of Object.entries(Object.getOwnPropertyDescriptors(node)))
      if (!(name in lazy)) Object.defineProperty(handle, name, field)
    return handle
  }

  /** Brings `matrix`, `position` and the like up to date. */
  follow(): void {
    const { matrix, position, quaternion, scale } = this.lazy
    if (this.address !== 0) matrix.fromArray(heap.f32, this.address).decompose(position, quaternion, scale)
  }

  /** The pose writes `matrix`, so it must not be composed again; but a moved parent must still be followed. */
  override updateMatrix(): void {
    this.matrixWorldNeedsUpdate = true
  }

  override updateMatrixWorld(force?: boolean): void {
    const { parent, children } = this
    if (!this.onAsked || !parent) return super.updateMatrixWorld(force)
    multiplyAffine(parent.matrixWorld.elements, this.address, this.matrixWorld.elements)
    for (let i = 0; i < children.length; i++) children[i].updateMatrixWorld(true)
  }

  /** A copy is a plain node, since it belongs to no character. */
  override clone(recursive?: boolean): this {
    return new Object3D().copy(this, recursive) as this
  }
}

/** TypeScript does not let an accessor replace a field, so they are defined here. */
function defineLazyFields(): void {
  const { prototype } = BoneHandle
  for (const name of 'matrix' in prototype ? [] : LAZY) {
    const get = function (this: BoneHandle): Lazy[typeof name] {
      if (this.onAsked) this.follow()
      this.onAsked?.()
      this.onAsked = undefined
      return this.lazy[name]
    }
    Object.defineProperty(prototype, name, { get })
  }
}
