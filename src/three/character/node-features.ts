import { Quaternion, Vector3, type LOD, type Object3D } from 'three'
import { warn } from '../../core/logger'
import type { PoseStep } from '../../core/modifiers/modifier'
import { PoseView } from '../../core/modifiers/pose-view'
import type { Solve } from '../../core/modifiers/solve'
import { remember } from '../../core/remember'
import type { Model } from '../model/model'
import { objectOf } from './find-part'
import { warnOfRigidSprings } from './rigid-springs'
import type { SkinnedRenderer } from './skinned-renderer'

const position = /* @__PURE__ */ new Vector3()
const offset = /* @__PURE__ */ new Vector3()
const rotation = /* @__PURE__ */ new Quaternion()
const views = /* @__PURE__ */ new WeakMap<Solve, PoseView>()
const pivotRules = /* @__PURE__ */ new WeakMap<Model, PoseStep[]>()

/** The rule that has nodes turn and scale about their `pivot`, if any has one. A matrix set by hand holds it already. */
function pivotRule(nodes: readonly Object3D[]): PoseStep[] {
  const pivots = nodes.flatMap(({ pivot, matrixAutoUpdate }, bone) =>
    pivot && matrixAutoUpdate ? { bone, pivot: pivot.clone() } : [],
  )
  const apply: PoseStep['apply'] = (solve) => {
    const pose = views.get(solve) ?? new PoseView(solve)
    views.set(solve, pose)
    for (let i = 0; i < pivots.length; i++) {
      const { bone, pivot } = pivots[i]
      pose.getScale(bone, offset).multiply(pivot).applyQuaternion(pose.getQuaternion(bone, rotation))
      pose.setPosition(bone, pose.getPosition(bone, position).add(pivot).sub(offset))
    }
  }
  return pivots.length > 0 ? [{ space: 'local', order: Number.MAX_VALUE, poll: () => false, apply }] : []
}

/** Has each LOD among a character's parts switch between the character's own objects. */
function followLevels(renderer: SkinnedRenderer, model: Model): void {
  const { character, parts } = renderer
  for (const { source, object } of parts) {
    ;(source as Partial<LOD>).levels?.forEach((level, i) => {
      const node = model.nodes.indexOf(level.object)
      if (character.instanceSet) {
        // A crowd has no one distance, and keeps the nearest level.
        const below = new Set(model.rig.subtree(node))
        for (const part of parts) if (below.has(part.node)) part.object.visible = i === 0
      } else (object as LOD).levels[i].object = Object.assign(objectOf(renderer, node), { visible: i === 0 })
    })
  }
}

function warnOfBareVrm({ meta, rig, name }: Model): void {
  if (meta || rig.find('VRMHumanoidRig') < 0) return
  const cause = `"${name}" is only the scene of a VRM that three-vrm loaded, so it has no expressions or gaze`
  warn(`${cause}. Give the whole gltf as the model.`)
}

/** Gives a character what its model's nodes do besides a transform, and warns of what it will go without. */
export function applyNodeFeatures(renderer: SkinnedRenderer, model: Model): void {
  const { character } = renderer
  if (character.disposed) return
  for (const step of remember(pivotRules, model, () => pivotRule(model.nodes))) character.addStep(step)
  followLevels(renderer, model)
  warnOfRigidSprings(renderer, model)
  warnOfBareVrm(model)
}
