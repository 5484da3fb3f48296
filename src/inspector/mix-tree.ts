import { compareLayers, type Layer } from '../core/blending/layer'
import type { BlendEvaluator } from '../core/motion/blend-space/blend-evaluator'
import type { TransitionEvaluator } from '../core/motion/transition/transition-evaluator'
import type { Controller } from '../core/time/controller'
import type { Track } from '../core/track'

export type Mixed = Controller | BlendEvaluator | TransitionEvaluator

/** A controller, or a transition or blend space with its members. */
export interface Branch {
  mixed: Mixed
  members: Branch[]
}

export const isTransition = (mixed: object | undefined): mixed is TransitionEvaluator =>
  !!mixed && 'planner' in mixed
export const isBlendSpace = (mixed: object | undefined): mixed is BlendEvaluator =>
  !!mixed && 'points' in mixed

function branchFor(mixed: Mixed, roots: Branch[]): Branch {
  const siblings = mixed.group ? branchFor(mixed.group as Mixed, roots).members : roots
  return siblings.find((each) => each.mixed === mixed) ?? siblings[siblings.push({ mixed, members: [] }) - 1]
}

/** What plays in each layer, from the bottom up, nested as the JSX is. */
export function mixTree(tracks: readonly Track[]): [Layer, Branch[]][] {
  const layers = new Map<Layer, Branch[]>()
  for (const { layer, controller } of tracks) {
    if (!layers.has(layer)) layers.set(layer, [])
    branchFor(controller, layers.get(layer)!)
  }
  return [...layers].sort(([a], [b]) => compareLayers(a, b))
}

/** The name that a transition knows it by, if it is a state. */
export const stateNameOf = ({ group, place }: Controller | BlendEvaluator): string | undefined =>
  isTransition(group) ? (group.planner.states[place].name ?? undefined) : undefined
