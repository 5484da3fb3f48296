import { Group, type JSONMeta, type Object3D, type Object3DJSON } from 'three'
import { standAlone } from './posed-copy'

/** A batch, or a character's seat in one. */
interface Visitor {
  visit(root: CharacterObject): void
}

/** The batch whose world matrices are being updated, which is how it learns of the characters below it. */
export const traversal: { batch?: Visitor } = {}

/** What the root asks of its character's renderer. */
interface Poser {
  readonly character: { release(): void }
  readonly bones: { tree(): unknown }
  readonly palettes: readonly object[]
  readonly seat: Visitor | undefined
  poseForScene(): void
  listTransforms(): void
  poseForWorldMatrices(): void
}

/** A skinned mesh that shares the root's world matrix has nothing to update, unless something hangs on it. */
const needsVisit = (child: Object3D, root: Object3D): boolean =>
  child.matrixWorld !== root.matrixWorld || child.matrixWorldAutoUpdate || child.children.length > 0

const NO_CHILDREN: readonly Object3D[] = []

/** A character's root in the scene. It poses a skipped character whenever three turns out to need it. */
export class CharacterObject extends Group {
  /** @internal */
  renderer: Poser | undefined = undefined
  /** @internal Set once a frame has left nothing to do, unless something on that clock has been edited since. */
  posedOn: { readonly wasEdited: boolean } | undefined = undefined
  /** @internal How many children it had when `#visited` was listed; -1 once they, or theirs, have changed. */
  listedChildren = -1
  /** Most have one at most, which is kept apart so as to be found without a list. */
  #firstVisited: Object3D | undefined = undefined
  #visited = NO_CHILDREN

  override updateMatrixWorld(force?: boolean): void {
    if (this.posedOn?.wasEdited !== false) this.renderer?.poseForScene()
    if (this.listedChildren !== this.children.length) this.#listChildren()
    const visited = this.#visited
    // As three's own, which has met so many kinds of object that it looks each field up in a table.
    const { parent, matrix, matrixWorld } = this
    if (this.matrixAutoUpdate) this.updateMatrix()
    const moves = force || this.matrixWorldNeedsUpdate
    if (moves && this.matrixWorldAutoUpdate) {
      if (parent) matrixWorld.multiplyMatrices(parent.matrixWorld, matrix)
      else matrixWorld.copy(matrix)
    }
    this.matrixWorldNeedsUpdate = false
    this.#firstVisited?.updateMatrixWorld(moves)
    for (let i = 0; i < visited.length; i++) visited[i].updateMatrixWorld(moves)
    const visitor = traversal.batch ?? this.renderer?.seat
    visitor?.visit(this)
  }

  override updateWorldMatrix(...args: Parameters<Group['updateWorldMatrix']>): void {
    this.renderer?.poseForWorldMatrices()
    super.updateWorldMatrix(...args)
  }

  /** A copy in the current pose, made of plain three.js objects and bones. The character keeps real bones from then on. */
  override clone(recursive = true): this {
    const { renderer } = this
    if (recursive) renderer?.bones.tree()
    this.updateWorldMatrix(false, true)
    const copy = new Group().copy(this, recursive)
    standAlone(this, copy, renderer?.palettes ?? [])
    return copy as this
  }

  override traverse(visit: (object: Object3D) => unknown): void {
    this.renderer?.listTransforms()
    super.traverse(visit)
  }

  override toJSON(meta?: JSONMeta): Object3DJSON {
    return Object.assign(this.clone(), { uuid: this.uuid }).toJSON(meta)
  }

  /** three and fiber both announce each child that comes or goes. */
  override dispatchEvent(...args: Parameters<Group['dispatchEvent']>): void {
    this.listedChildren = -1
    super.dispatchEvent(...args)
  }

  #listChildren(): void {
    const visited = this.children.filter((child) => needsVisit(child, this))
    this.#firstVisited = visited.shift()
    this.#visited = visited.length > 0 ? visited : NO_CHILDREN
    this.listedChildren = this.children.length
  }
}
