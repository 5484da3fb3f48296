import { mat4 } from 'gl-matrix'
import { heap } from '../kernel/heap'
import { Animator, type Binding } from './animator'
import type { Route } from './blending/value'
import type { Channel, Clip } from './clip'
import { Director } from './director'
import { clipFor } from './humanoid/retarget'
import { bindClip, describeChannel } from './posing/bind-clip'
import { bindPoseOf } from './posing/bind-pose'
import type { Constraint } from './posing/constraint'
import { Poser, type Frame } from './posing/poser'
import { Workspace, type Table } from './posing/workspace'
import { BONE_FLOATS, type Rig } from './rig/rig'
import type { Track, TrackSettings } from './track'
import { unknownName } from './unknown-name'

/** Where a column-major 4x4 matrix can be written: an array of 16 numbers, or a three.js `Matrix4`. */
export type MatrixOut = number[] | Float32Array | Float64Array | { elements: number[] }

const local = /* @__PURE__ */ new Float64Array(BONE_FLOATS)
const rotation = /* @__PURE__ */ local.subarray(3, 7)
const scale = /* @__PURE__ */ local.subarray(7)
const NONE: never[] = []

const elementsOf = (out: MatrixOut): number[] => ('elements' in out ? out.elements : out) as number[]

/**
 * One posable copy of a rig, with no renderer behind it.
 *
 * @example
 * const skeleton = new Skeleton(rig)
 * skeleton.play(walk)
 * skeleton.animate(0.4)
 * skeleton.boneMatrix('Head', new Float32Array(16))
 */
export class Skeleton<ClipLike = Clip, Bone extends string = string> extends Animator<ClipLike> {
  /** Its bones and their rest pose. */
  readonly rig: Rig
  /** @internal */
  readonly workspace: Workspace
  /** @internal */
  readonly poser: Poser
  /** @internal Local ones, then model ones, each in order. */
  constraints: readonly Constraint[] = NONE
  #atBindPose = false

  /** With no director it has a clock of its own. */
  constructor(rig: Rig, director = new Director()) {
    super(director)
    this.rig = rig
    this.workspace = Workspace.retain(rig)
    this.poser = new Poser(this.workspace)
  }

  /** A bone's current matrix in model space. Returns `out`. */
  boneMatrix<Out extends MatrixOut>(bone: Bone | number, out: Out): Out {
    const at = this.workspace.modelOf(this.rig.indexOf(bone))
    const elements = elementsOf(out)
    this.solveForReading()
    for (let i = 0; i < 16; i++) elements[i] = heap.f32[at + i]
    return out
  }

  /** A bone's current matrix relative to its parent. Returns `out`. */
  localMatrix<Out extends MatrixOut>(bone: Bone | number, out: Out): Out {
    this.solveForReading()
    this.workspace.readLocal(this.rig.indexOf(bone), local)
    mat4.fromRotationTranslationScale(elementsOf(out), rotation, local, scale)
    return out
  }

  /** What a bone does to the vertices that it carries: its model-space matrix times its inverse bind matrix. */
  skinMatrix<Out extends MatrixOut>(bone: Bone | number, out: Out): Out {
    const elements = elementsOf(this.boneMatrix(bone, out))
    mat4.multiply(elements, elements, this.inverseBindOf(this.rig.indexOf(bone)))
    return out
  }

  /** Returns to the bind pose, and stays there until a frame in which a track plays. */
  pose(): void {
    this.refresh()
    this.#atBindPose = true
    this.invalidate()
  }

  override dispose(): void {
    if (this.disposed) return
    super.dispose()
    this.invalidate()
    this.workspace.release()
  }

  /** @internal */
  addConstraint(constraint: Constraint): void {
    const rank = (each: Constraint): number => Number(each.space === 'model')
    this.constraints = [...this.constraints, constraint].sort(
      (a, b) => rank(a) - rank(b) || a.order - b.order,
    )
    this.restructure()
  }

  /** @internal */
  removeConstraint(constraint: Constraint): void {
    this.constraints = this.constraints.filter((each) => each !== constraint)
    this.restructure()
  }

  /** @internal The pose is out of date. */
  invalidate(): void {
    if (this.workspace.owner === this) this.workspace.owner = undefined
  }

  /** @internal Tracks or constraints came or went. */
  restructure(): void {
    this.wake()
    this.director.clock.edit()
    this.invalidate()
  }

  /** @internal Leaves the pose in the workspace. Only the listed bones are placed; constraints need all. */
  solve(bones: Table, until?: Constraint): void {
    const { workspace, constraints } = this
    if (this.#atBindPose) workspace.copyPose(bindPoseOf(workspace), workspace.pose)
    else (this.poser.smoother ?? this.poser).blend()
    let i = this.#atBindPose ? constraints.length : 0
    for (; i < constraints.length && constraints[i].space === 'local'; i++) constraints[i].apply(workspace)
    if (i < constraints.length) bones = workspace.allBones
    workspace.place(bones)
    for (; i < constraints.length && constraints[i] !== until; i++) constraints[i].apply(workspace)
    workspace.owner = bones === workspace.allBones ? this : undefined
  }

  /** @internal Leaves the complete current pose in the workspace. */
  solveForReading(): void {
    this.checkAlive()
    this.refresh()
    if (this.workspace.owner !== this) this.solve(this.workspace.allBones)
  }

  /** @internal */
  override update(isFrame: boolean): void {
    if (this.#atBindPose && isFrame && this.tracks.length > 0) {
      this.#atBindPose = false
      this.invalidate()
    }
    super.update(isFrame)
  }

  /** @internal */
  override steadyFor(): number {
    let steady = super.steadyFor()
    for (let i = 0; i < this.constraints.length && steady > 0; i++) {
      steady = Math.min(steady, this.constraints[i].steadyFor?.() ?? Infinity)
    }
    return steady
  }

  /** @internal */
  toClip(clip: ClipLike | Clip | string, { retarget }: TrackSettings): Clip {
    if (typeof clip === 'string') throw unknownName('clip', clip, `"${this.rig.name}"`, [])
    return clipFor(clip as Clip, this.rig, retarget).instanceFor(this)
  }

  /** @internal */
  protected override apply(edited: boolean): void {
    super.apply(edited)
    this.checkInputs(edited)
  }

  /** @internal Invalidates the pose if anything that it depends on has changed. */
  protected checkInputs(edited: boolean): void {
    const { constraints } = this
    // An edit may have changed the controllers' order, which only additive layers feel.
    let changed = this.poser.hasChanged() || (edited && this.layers.some(isAdditive))
    for (let i = 0; i < constraints.length; i++) if (constraints[i].tick()) changed = true
    if (changed) this.invalidate()
  }

  /** @internal */
  protected inverseBindOf(bone: number): Float64Array {
    return this.rig.inverseBindMatrices.subarray(bone * 16, bone * 16 + 16)
  }

  /** @internal Where a channel that is not a bone's goes. Nowhere, on a bare skeleton. */
  protected route(_node: number, channel: Channel, _settings: TrackSettings, typed: boolean): Route[] {
    if (typed) throw unknownName('property', channel.property, 'A bone', ['position', 'quaternion', 'scale'])
    return []
  }

  /** @internal A clip's channels bind by the rig's own names alone, so a humanoid name is settled here. */
  protected override nodeOf(target: string | number | undefined): string | number | undefined {
    return target === undefined || this.rig.find(target) >= 0 ? target : this.rig.indexOf(target)
  }

  /** @internal */
  protected bind({ clip }: Track, settings: TrackSettings, typed: boolean): Binding {
    const bound = bindClip(clip, this.rig)
    const binding: Binding = { routes: [], lost: [...bound.lost] }
    for (const { node, channel } of bound.others) {
      const routes = this.route(node, channel, settings, typed)
      if (routes.length === 0) binding.lost.push(describeChannel(clip, channel))
      for (const route of routes) binding.routes.push({ ...route, channel })
    }
    return binding
  }

  /** @internal */
  protected override attach(track: Track, reference: Frame | 'bind' | 'rest'): void {
    const { bones } = bindClip(track.clip, this.rig)
    if (bones) this.poser.add(track, bones, reference)
    this.restructure()
  }

  /** @internal */
  protected override detach(track: Track): void {
    this.poser.remove(track)
    this.restructure()
  }
}

const isAdditive = ({ blend }: { blend: string }): boolean => blend === 'additive'
