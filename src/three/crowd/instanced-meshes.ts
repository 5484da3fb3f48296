import { Matrix4, type Mesh, type Object3D } from 'three'
import { warn } from '../../core/logger'
import { ANY_DISTANCE, type LevelMesh } from '../instancing/levels'
import type { Part } from '../meshes/part'
import { isDrawable } from '../meshes/plain-mesh'
import { matrixWithin } from '../modifiers/scene-matrices'
import { CrowdParts } from './crowd-parts'
import type { CrowdDraw } from './crowd-draw'
import { CrowdMesh } from './crowd-mesh'
import type { Instances } from './instances'
import { levelDraw } from './level-draw'
import { assignChoices, type PartChoices } from './part-choices'
import { Submesh } from './submesh'

const matrix = /* @__PURE__ */ new Matrix4()

/** A mesh that the program has hung on a bone, or on a part. */
interface Prop {
  source: Mesh
  bone: number
  host: Part | undefined
}

/** Where a prop stands on its bone. */
const placeOf = ({ source, host }: Prop): Matrix4 =>
  host ? matrixWithin(source, host.object, matrix) : source.matrixWorld

/** Keeps one instanced mesh in the scene for each of the model's meshes and each prop. */
export class InstancedMeshes {
  meshes: readonly CrowdMesh[] = []
  /** Those, and the meshes of its levels of detail. */
  draws: readonly CrowdDraw[] = []
  readonly parts: CrowdParts
  choices: PartChoices = {}
  readonly #instances: Instances
  #levels: readonly LevelMesh[] = []
  /** What was wrong with the names in `choices`. An outfit may yet bring them before the next frame. */
  #faults: string[] = []
  #listed: readonly Part[] | undefined = undefined
  /** The props that the last look found. */
  readonly #props: Prop[] = []
  #found = 0
  #changed = false

  constructor(instances: Instances) {
    this.#instances = instances
    this.parts = new CrowdParts(instances.skeleton, instances.object)
  }

  /** Looks for meshes that came, went or moved on their bone. */
  update(): void {
    const { sockets, hosts, renderer } = this.#instances.skeleton
    this.#found = 0
    this.#changed = renderer.parts !== this.#listed
    for (let i = 0; i < sockets.length; i++) {
      sockets[i].object.updateMatrixWorld()
      this.#visit(sockets[i].object, sockets[i].bone, undefined)
    }
    for (let i = 0; i < hosts.length; i++)
      if (renderer.parts.includes(hosts[i])) this.#visitChildren(hosts[i].object, hosts[i].node, hosts[i])
    if (this.#changed || this.#found !== this.#props.length) this.#rebuild()
  }

  setLevels(levels: readonly LevelMesh[]): void {
    if (levels.length === 0 && this.#levels.length === 0) return
    this.#levels = levels
    this.#listed = undefined
    this.update()
  }

  setChoices(choices: PartChoices): void {
    const { skeleton, layout } = this.#instances
    this.choices = choices
    this.#faults = assignChoices(choices, skeleton, layout.submeshes)
  }

  warnOfFaults(): void {
    while (this.#faults.length > 0) warn(`A crowd's "parts" are wrong. ${this.#faults.pop()}`)
  }

  dispose(): void {
    for (const draw of this.draws) draw.free()
    this.parts.dispose()
    this.draws = this.meshes = []
  }

  #visit(object: Object3D, bone: number, host: Part | undefined): void {
    if (!object.visible) return
    if (isDrawable(object)) {
      const index = this.#found++
      const known: Prop | undefined = this.#props[index]
      const isKnown = known?.source === object && known.bone === bone && known.host === host
      this.#changed ||= !isKnown || !this.#isCurrent(index)
      if (!isKnown) this.#props[index] = { source: object, bone, host }
    }
    this.#visitChildren(object, bone, host)
  }

  #visitChildren({ children }: Object3D, bone: number, host: Part | undefined): void {
    for (let i = 0; i < children.length; i++) this.#visit(children[i], bone, host)
  }

  #isCurrent(prop: number): boolean {
    const { shape, submesh } = this.meshes[this.meshes.length - this.#props.length + prop]
    if (shape !== submesh.geometry) return false
    if (submesh.isSkinned) return true
    const { elements } = placeOf(this.#props[prop])
    for (let i = 0; i < 16; i++) if (elements[i] !== submesh.skin.inverseBinds[i]) return false
    return true
  }

  #rebuild(): void {
    const { skeleton, layout } = this.#instances
    const before = this.draws
    this.#listed = skeleton.renderer.parts
    this.#props.length = this.#found
    this.meshes = [
      ...this.#listed.flatMap((part) =>
        isDrawable(part.object) ? this.#meshFor(new Submesh(part.object, part.node, { part })) : [],
      ),
      ...this.#props.map((prop) => this.#meshForProp(prop)),
    ]
    this.draws = [...this.meshes, ...this.#drawLevels()]
    for (const draw of before) if (!this.draws.includes(draw)) draw.free()
    layout.arrange(this.draws.map((draw) => draw.submesh))
    this.parts.nest(this.draws)
    this.setChoices(this.choices)
  }

  /** Levels take the place of the model's own meshes, and of what hangs on those. */
  #drawLevels(): CrowdDraw[] {
    const { meshes } = this
    const levels = meshes.length > 0 ? this.#levels : []
    const nearest = levels.length > 0 ? { near: 0, far: levels[0].near } : ANY_DISTANCE
    for (const mesh of meshes) mesh.range = (mesh.submesh.owner?.node ?? -1) >= 0 ? nearest : ANY_DISTANCE
    return levels.map(
      (level) => this.draws.find(({ submesh }) => submesh.level === level) ?? levelDraw(level, meshes),
    )
  }

  #meshForProp(prop: Prop): CrowdMesh {
    const wanted = new Submesh(prop.source, prop.bone, prop)
    if (wanted.isSkinned) return this.#meshFor(wanted)
    wanted.skin.inverseBinds.set(placeOf(prop).elements)
    const mesh = this.#meshFor(wanted)
    mesh.submesh.skin.joints[0] = prop.bone
    mesh.submesh.skin.inverseBinds.set(wanted.skin.inverseBinds)
    return mesh
  }

  /** The mesh that draws such a submesh already, or else a new one. */
  #meshFor(wanted: Submesh): CrowdMesh {
    const { source, host, geometry } = wanted
    return (
      this.meshes.find(
        ({ submesh, shape }) => submesh.source === source && submesh.host === host && shape === geometry,
      ) ?? new CrowdMesh(wanted, this.#instances)
    )
  }
}
