import { mat4 } from 'gl-matrix'
import type { HumanBone } from './humanoid/human-bones'
import { heap } from '../kernel/heap'
import { Animator, NONE, type Binding } from './animator'
import type { Route } from './blending/slot'
import type { Channel, Clip } from './clip'
import { deferred } from './deferred'
import { Director } from './director'
import { SinewError } from './errors'
import { blendLayers } from './frame/blend-layers'
import { compileProgram } from './frame/program'
import { CHECKSUM, listSamples, sizeOfRow, sizeOfSamples, TIME } from './frame/row'
import { clipFor } from './humanoid/retarget'
import { holdBlocks, releaseBlocks } from './memory/block'
import { cells } from './memory/cells'
import type { Modifier, PoseStep } from './modifiers/modifier'
import { ModifierStack } from './modifiers/modifier-stack'
import { bindClip, describeChannel } from './posing/bind-clip'
import { bindPoseOf } from './posing/bind-pose'
import { BoneBinding, type ReferencePose } from './posing/bone-binding'
import type { PackedClip } from './posing/packed-clip'
import { Workspace, type Table } from './posing/workspace'
import { BONE_FLOATS, type Rig } from './rig/rig'
import type { RestoreOptions, Snapshot } from './snapshot/format'
import { LAST_FRAME, PRESENT, WHOLE, type Moment } from './time/moment'
import type { Track, TrackSettings } from './track'
import { unknownName } from './unknown-name'

/** Where a column-major 4x4 matrix can be written: an array of 16 numbers, or a three.js `Matrix4`. */
export type MatrixOut = number[] | Float32Array | Float64Array | { elements: number[] }

const local = /* @__PURE__ */ new Float64Array(BONE_FLOATS)
const rotation = /* @__PURE__ */ local.subarray(3, 7)
const scale = /* @__PURE__ */ local.subarray(7)

const elementsOf = (out: MatrixOut): number[] => ('elements' in out ? out.elements : out) as number[]

function snapshots(): NonNullable<typeof deferred.snapshots> {
  if (deferred.snapshots) return deferred.snapshots
  throw new SinewError('unsupported', 'Snapshots have not loaded yet. Import useStage.')
}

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
  /** @internal The address of the samples that the next solve blends. */
  samples = 0
  /** @internal There once it has had a modifier. */
  stack: ModifierStack | undefined = undefined
  /** @internal Blends in its place while a transition carries the old pose over. */
  inertializer: { blend(moment: Moment): void; isCarrying(instance: number): boolean } | undefined = undefined
  /** @internal Gives the clip that a track really samples, when root motion has taken the travel out. */
  adapt: ((track: Track, clip: PackedClip) => PackedClip) | undefined = undefined
  /** What the samples were listed for. */
  #moment = LAST_FRAME
  #atBindPose = false

  /** With no director it has a clock of its own. */
  constructor(rig: Rig, director = new Director()) {
    // First, since it may be refused, and the stage must not be left with half a skeleton.
    const workspace = Workspace.retain(rig)
    super(director)
    this.rig = rig
    this.workspace = workspace
  }

  /** A bone's current matrix in model space. Returns `out`. */
  boneMatrix<Out extends MatrixOut>(bone: Bone | HumanBone | number, out: Out): Out {
    const at = this.workspace.modelOf(this.rig.indexOf(bone))
    const elements = elementsOf(out)
    this.solveForReading()
    for (let i = 0; i < 16; i++) elements[i] = heap.f32[at + i]
    return out
  }

  /** A bone's current matrix relative to its parent. Returns `out`. */
  localMatrix<Out extends MatrixOut>(bone: Bone | HumanBone | number, out: Out): Out {
    this.solveForReading()
    this.workspace.readLocal(this.rig.indexOf(bone), local)
    mat4.fromRotationTranslationScale(elementsOf(out), rotation, local, scale)
    return out
  }

  /** What a bone does to the vertices that it carries: its model-space matrix times its inverse bind matrix. */
  skinMatrix<Out extends MatrixOut>(bone: Bone | HumanBone | number, out: Out): Out {
    const elements = elementsOf(this.boneMatrix(bone, out))
    mat4.multiply(elements, elements, this.inverseBindOf(this.rig.indexOf(bone)))
    return out
  }

  /** Returns to the bind pose, and stays there until a frame in which a track plays. */
  pose(): void {
    this.refresh()
    this.edit()
    this.#atBindPose = true
    this.invalidate()
  }

  /** Adds a step of your own between the blend and the palette. Returns what removes it. */
  addModifier(modifier: Modifier<Bone>): () => void {
    this.checkAlive()
    if (deferred.addModifier) return deferred.addModifier(this, modifier)
    let remove: (() => void) | null | undefined
    void deferred.arrival?.then(() => {
      if (remove !== null && !this.disposed) remove = deferred.addModifier?.(this, modifier)
    })
    return () => {
      remove?.()
      remove = null
    }
  }

  /**
   * Its playback now, as small plain JSON: controllers, fades, layers, blend spaces, transitions and root motion.
   *
   * @example
   * twin.restore(JSON.parse(JSON.stringify(hero.snapshot())))
   */
  snapshot(): Snapshot {
    return snapshots().take(this)
  }

  /**
   * Goes on from a snapshot of itself, or of a character that was built with the same calls, whatever their clocks say.
   * It fires no events on the way. Refs and getters count again from the next frame, and props when they change. It
   * throws `invalid-snapshot`, `mismatched-snapshot` or `unknown-version` before it changes anything.
   */
  restore(snapshot: Snapshot, options?: RestoreOptions): void {
    snapshots().restore(this, snapshot, options)
  }

  override dispose(): void {
    if (this.disposed) return
    super.dispose()
    for (const step of this.modifiers) step.free?.()
    this.stack = this.inertializer = undefined
    this.invalidate()
    this.workspace.release()
  }

  /** @internal */
  get modifiers(): readonly PoseStep[] {
    return this.stack?.steps ?? NONE
  }

  /** @internal Whether it is reading its inputs or running its modifiers, so that the caller is one of those. */
  get isBusy(): boolean {
    return this.isUpdating || !!this.stack?.solve.isOpen
  }

  /** @internal Every modifier comes in here, the built-in ones too. */
  addStep(step: PoseStep): void {
    this.stack ??= new ModifierStack(this)
    this.stack.set([...this.modifiers, step])
  }

  /** @internal */
  removeStep(step: PoseStep): void {
    this.stack?.set(this.modifiers.filter((each) => each !== step))
  }

  /** @internal The pose is out of date. */
  invalidate(): void {
    if (this.workspace.owner === this) this.workspace.owner = undefined
  }

  /** @internal */
  override restructure(): void {
    super.restructure()
    this.invalidate()
  }

  /** @internal */
  override advance(isFrame: boolean): void {
    super.advance(isFrame)
    const before = cells[this.samples + CHECKSUM]
    const leavesBindPose = this.#atBindPose && isFrame && this.tracks.length > 0
    if (leavesBindPose) this.#atBindPose = false
    this.#list(LAST_FRAME)
    const isCarrying = this.inertializer?.isCarrying(WHOLE)
    if (cells[this.samples + CHECKSUM] !== before || leavesBindPose || isCarrying) this.invalidate()
  }

  /** @internal */
  override applyValues(): void {
    super.applyValues()
    if (this.stack?.poll(PRESENT)) this.invalidate()
  }

  /** @internal */
  override present(): void {
    this.stack?.advance()
  }

  /** @internal Makes the next solve give the pose at another moment, or of one instance. It edits nothing. */
  evaluate(moment: Moment): void {
    this.#list(moment)
    this.invalidate()
    const { slots, stack, isUpdating } = this
    if (slots.length === 0 && !stack) return
    // Morph weights, visibility and the modifiers' weights are a part of the pose.
    this.isUpdating = true
    try {
      for (let i = 0; i < slots.length; i++) if (slots[i].isPosed) slots[i].apply(moment)
      stack?.poll(moment === LAST_FRAME ? PRESENT : moment)
    } finally {
      this.isUpdating = isUpdating
    }
  }

  /** @internal Leaves the pose in the workspace. Only the listed bones get matrices; modifiers need all. */
  solve(bones: Table): void {
    const { workspace, stack } = this
    if (this.disposed) return
    if (stack?.solve.isOpen) return stack.solve.resume()
    if (!this.isCompiled) this.#list(this.#moment)
    workspace.solving?.suspend()
    workspace.owner = undefined
    holdBlocks()
    try {
      if (this.#atBindPose) workspace.copyPose(bindPoseOf(workspace), workspace.pose)
      else if (this.inertializer) this.inertializer.blend(this.#moment)
      else blendLayers(workspace, this.program, this.samples)
      if (stack && !this.#atBindPose) bones = stack.apply(bones, this.#moment)
      else workspace.localToModel(bones)
      workspace.owner = bones === workspace.allBones && !this.disposed ? this : undefined
    } finally {
      releaseBlocks()
    }
  }

  /** @internal Leaves the complete current pose in the workspace. */
  solveForReading(): void {
    this.checkAlive()
    this.refresh()
    this.recheck()
    this.checkAlive()
    if (this.workspace.owner !== this) this.solve(this.workspace.allBones)
  }

  /** @internal Reads again what the program may have moved since the frame. */
  recheck(): void {}

  /** @internal */
  override steadyFor(): number {
    let steady = super.steadyFor()
    if (steady > 0 && this.stack) steady = Math.min(steady, this.stack.steadyFor())
    if (steady === Infinity) return Infinity
    return steady
  }

  /** @internal The world time of its last frame. */
  get time(): number {
    return cells[this.row + TIME]
  }

  /** @internal */
  toClip(clip: ClipLike | Clip | string, { retarget }: TrackSettings): Clip {
    if (typeof clip === 'string') throw unknownName('clip', clip, `"${this.rig.name}"`, [])
    return clipFor(clip as Clip, this.rig, retarget).instanceFor(this)
  }

  /** @internal */
  protected override compile(): void {
    super.compile()
    const { workspace, tracks } = this
    // The old program goes first. Others that share it keep it, and making one takes no kernel memory.
    workspace.leave(this)
    this.program = tracks.length > 0 ? compileProgram(workspace, tracks, this) : NONE
  }

  /** @internal */
  protected override reserve(tracks: number): void {
    super.reserve(tracks, sizeOfSamples(tracks))
    this.samples = this.row + sizeOfRow(tracks)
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
  override attach(track: Track, reference: ReferencePose): void {
    const { bones } = bindClip(track.clip, this.rig)
    const before = track.bones
    if (!bones) return
    track.bones = new BoneBinding(
      this.workspace,
      this.adapt?.(track, bones) ?? bones,
      track.layer.mask,
      reference,
    )
    before?.release()
  }

  #list(moment: Moment): void {
    if (!this.isCompiled) this.compile()
    this.#moment = moment
    listSamples(this, moment, this.samples)
  }
}
