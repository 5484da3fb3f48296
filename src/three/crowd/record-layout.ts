import { Block } from '../../core/memory/block'
import type { Table } from '../../core/posing/workspace'
import { heap } from '../../kernel/heap'
import { kernel } from '../../kernel/kernel'
import { JOINT_ENTRY } from '../../kernel/layout'
import { looseRadius } from '../character/loose-radius'
import { boneTable, withAncestors } from '../character/used-bones'
import { extentsOf } from '../meshes/extents'
import { writeJoints } from '../meshes/palette'
import type { CrowdSkeleton } from './crowd-skeleton'
import type { Submesh } from './submesh'

/** The layout of one pose in a texture: a 3x4 matrix for each joint of each skin, then the meshes' values. */
export class RecordLayout {
  submeshes: readonly Submesh[] = []
  /** The size of a record, in texels of four floats. */
  texels = 0
  /** Counts changes to the layout. */
  version = 0
  readonly #skeleton: CrowdSkeleton
  #joints: Block | undefined = undefined
  #jointCount = 0
  #bones: Table = { address: 0, count: 0 }

  constructor(skeleton: CrowdSkeleton) {
    this.#skeleton = skeleton
  }

  arrange(submeshes: readonly Submesh[]): void {
    const { workspace, rig } = this.#skeleton
    const skins = [...new Set(submeshes.map((submesh) => submesh.skin))]
    this.submeshes = submeshes
    this.version++
    this.#jointCount = skins.reduce((sum, skin) => sum + skin.joints.length, 0)
    const table = new Block(this.#jointCount * JOINT_ENTRY)
    this.#joints?.free()
    this.#joints = table

    let row = 0
    for (const skin of skins) {
      for (const submesh of submeshes) if (submesh.skin === skin) submesh.matricesAt = row * 3
      writeJoints(workspace, skin, this.#joints.address + row * JOINT_ENTRY)
      row += skin.joints.length
    }
    let floats = row * 12
    for (const submesh of submeshes) {
      submesh.valuesAt = floats
      floats += 1 + submesh.morphs
    }
    this.texels = Math.ceil(floats / 4)
    const joints = skins.flatMap((skin) => [...skin.joints])
    this.#bones = boneTable(workspace, `joints ${joints}`, () => withAncestors(rig, joints), this)
  }

  /** Solves the skeleton as it stands, and writes its matrices to the record at `address`. */
  writePose(address: number): void {
    this.#skeleton.solve(this.#bones)
    // A callback may have disposed of the crowd.
    if (!this.#skeleton.disposed) kernel.palette(this.#joints!.address, this.#jointCount, address, 3)
  }

  /** Writes the meshes' alphas and morph weights. Returns whether any differs from what was there. */
  writeValues(address: number): boolean {
    const { submeshes } = this
    const { f32 } = heap
    let changed = false
    for (let p = 0; p < submeshes.length; p++) {
      const submesh = submeshes[p]
      const { source, owner, morphs, level } = submesh
      const at = address + submesh.valuesAt
      const alpha = !submesh.isShownBy(this.#skeleton) ? 0 : owner ? Math.fround(owner.alpha) : 1
      if (alpha > 0 && alpha < 1) submesh.fades = true
      if (f32[at] !== alpha) changed = true
      f32[at] = alpha
      for (let m = 0; m < morphs; m++) {
        const from = level ? level.morphs[m] : m
        const weight = from < 0 ? 0 : Math.fround(source.morphTargetInfluences![from])
        if (f32[at + 1 + m] !== weight) changed = true
        f32[at + 1 + m] = weight
      }
    }
    return changed
  }

  /** How far from its origin an instance can reach, with morph weights up to 1. Infinity if there is no telling. */
  measureRadius(): number {
    if (!this.#skeleton.modifiers.every(({ turnsOnly }) => turnsOnly)) return Infinity
    const meshes = this.submeshes.map(({ geometry, skin, isSkinned }) => ({
      extents: extentsOf(geometry, isSkinned),
      skin,
      node: -1,
    }))
    const { radius, perMorph } = looseRadius(this.#skeleton, meshes)
    const morphed = meshes.map(({ extents }) => extents.morphReach.reduce((sum, reach) => sum + reach, 0))
    const reach = radius + perMorph * Math.max(0, ...morphed)
    return reach >= 0 ? reach : Infinity
  }

  dispose(): void {
    this.#skeleton.workspace.leave(this)
    this.#joints?.free()
  }
}
