import type { Node, Scene, Skin as GltfSkin, vec3, vec4 } from '@gltf-transform/core'
import { remember } from '../../core/remember'
import { BONE_FLOATS } from '../../core/rig/rig'
import { normalizeRotation } from '../../core/rotation'
import type { Character } from '../../three/character/character'
import type { Part } from '../../three/meshes/part'
import type { Skin } from '../../three/model/skin'
import type { Baked } from '../baking/bake-clips'
import { extrasOf } from './extras'
import type { Output } from './output'

const IDENTITY = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1]

function topOf(node: Node): Node {
  while (node.getParentNode()) node = node.getParentNode()!
  return node
}

/**
 * The skinned meshes that go at the top of the scene, as glTF advises, since their joints alone place them. Only those
 * that come before or after all other parts do, so that meshes keep their order.
 */
function listLifted({ rig, renderer }: Character): [before: Part[], after: Part[]] {
  const parents = new Set(rig.parents)
  const parts = renderer.parts.filter(({ object }) => 'geometry' in object)
  const stays = ({ palette, node, mirrored }: Part): boolean =>
    !palette || mirrored || rig.joints[node] || parents.has(node)
  const [first, last] = [parts.findIndex(stays), parts.findLastIndex(stays)]
  return [parts.slice(0, Math.max(first, 0)), parts.slice(last + 1)]
}

/** The file's nodes and skins. */
export class Nodes {
  /** By bone of the rig. One that is missing has no transform of its own in the file. */
  readonly moved: (Node | undefined)[]
  readonly #all: (Node | undefined)[] = []
  readonly #output: Output
  readonly #scene: Scene
  readonly #lifted: [Node[], Node[]]
  readonly #tops: Node[] = []
  readonly #skins = new Map<Skin, GltfSkin>()

  constructor(character: Character, { parents, rest, clips }: Baked, output: Output) {
    const { rig, model, renderer } = character
    const { document } = output
    const lifted = listLifted(character)
    const isLifted = new Set(lifted.flat().map(({ node }) => node))
    const used = new Set(renderer.parts.map(({ node }) => node))
    for (const { probe } of clips.flatMap(({ channels }) => channels))
      if ('node' in probe) used.add(probe.node)
    this.#output = output
    this.#scene = document.createScene(model.scene.name || model.name)
    document.getRoot().setDefaultScene(this.#scene)

    for (const bone of rig.order) {
      const numbers = Array.from(rest.subarray(bone * BONE_FLOATS, (bone + 1) * BONE_FLOATS))
      const source = model.nodes[bone]
      // The scene is a bone of the rig, and needs a node only if it does something.
      if (source === model.scene && !used.has(bone) && !rig.joints[bone] && `${numbers}` === `${IDENTITY}`) {
        this.#scene.setExtras(extrasOf(source))
        continue
      }
      const node = (this.#all[bone] = document.createNode(rig.names[bone]))
      if (source) node.setExtras(extrasOf(source))
      if (source?.userData.billboard) output.omit('has billboards stand still', rig.names[bone])
      if (isLifted.has(bone)) continue
      const rotation = numbers.slice(3, 7) as vec4
      normalizeRotation(rotation)
      node
        .setTranslation(numbers.slice(0, 3) as vec3)
        .setRotation(rotation)
        .setScale(numbers.slice(7) as vec3)
      if (this.#all[parents[bone]]) this.#all[parents[bone]]!.addChild(node)
      else this.#tops.push(node)
    }
    this.moved = this.#all.map((node, bone) => (isLifted.has(bone) ? undefined : node))
    this.#lifted = [lifted[0].map((part) => this.of(part)), lifted[1].map((part) => this.of(part))]
  }

  of({ node }: Part): Node {
    return this.#all[node]!
  }

  /** The node that is first in the file, for a channel that has to go somewhere. */
  get first(): Node {
    return (this.#tops[0] ??= this.#output.document.createNode())
  }

  skinOf(skin: Skin): GltfSkin {
    return remember(this.#skins, skin, () => {
      const { document } = this.#output
      const written = document.createSkin()
      const seen = new Set<number>()
      for (const joint of skin.joints) {
        let node = this.#all[joint]
        // glTF lets a skin name a node only once, and has no way to name none.
        if (!node || seen.has(joint)) {
          const standIn = document.createNode()
          if (node) node.addChild(standIn)
          else this.#tops.push(standIn)
          node = standIn
        }
        seen.add(joint)
        written.addJoint(node)
      }
      const matrices = Float32Array.from(skin.inverseBinds, (value, i) =>
        i % 4 < 3 ? value : Number(i % 16 === 15),
      )
      return written.setInverseBindMatrices(this.#output.accessor('MAT4', matrices))
    })
  }

  /** Puts the top nodes in the scene: under a new one, if a skin's joints would otherwise have no root in common. */
  finish(): void {
    const isSplit = [...this.#skins.values()].some((skin) => new Set(skin.listJoints().map(topOf)).size > 1)
    const root = isSplit && this.#output.document.createNode('Root')
    if (root) for (const top of this.#tops) root.addChild(top)
    // A scene may not be empty.
    const tops = root ? [root] : [this.first, ...this.#tops.slice(1)]
    const [before, after] = this.#lifted
    for (const node of [...before, ...tops, ...after]) this.#scene.addChild(node)
  }
}
