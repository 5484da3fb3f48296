import { useStore } from '@react-three/fiber'
import { createContext, useContext, useMemo, type ReactElement, type ReactNode } from 'react'
import type { Layer } from '../../core/blending/layer'
import { SinewError } from '../../core/errors'
import type { BlendSpace } from '../../core/motion/blend-space/blend-space'
import type { BlendPoint } from '../../core/motion/blend-space/blend-space-options'
import type { Pose } from '../../core/pose'
import type { Clock } from '../../core/time/clock'
import type { Controller } from '../../core/time/controller'
import type { Character } from '../../three/character/character'
import { CanvasStage } from './canvas-stage'
import type { Host } from './host'

/** What the components above have declared. */
export interface Scope {
  /** The enclosing character, or the one that stands in for each instance of the enclosing crowd. */
  performer?: Host<Character>
  controller?: Controller
  layer?: Layer
  clock?: Clock
  poses?: Readonly<Record<string, Pose>>
  /** Enrols a controller or blend space in the transition or blend space above it. Returns what undoes that. */
  enrol?: (
    member: Controller | BlendSpace,
    place: Partial<Omit<BlendPoint, 'controller'>> & { name: string | undefined },
  ) => () => void
}

const ScopeContext = /* @__PURE__ */ createContext<Scope>({})

export const useScope = (): Scope => useContext(ScopeContext)

/** Declares some things for the components below, and passes the rest on. */
export function ScopeProvider({ children, ...changes }: Scope & { children?: ReactNode }): ReactElement {
  const { performer, controller, layer, clock, poses, enrol } = { ...useScope(), ...changes }
  const scope = useMemo(
    () => ({ performer, controller, layer, clock, poses, enrol }),
    [performer, controller, layer, clock, poses, enrol],
  )
  return <ScopeContext value={scope}>{children}</ScopeContext>
}

export function missingParent(component: string, parent: string): SinewError {
  return new SinewError('missing-parent', `<${component}> has no ${parent} above it. Put it inside one.`)
}

/** The stage of the enclosing canvas. */
export function useCanvasStage(component: string): CanvasStage {
  try {
    return CanvasStage.of(useStore())
  } catch {
    throw missingParent(component, '<Canvas>')
  }
}

/** The clock that controllers here run on. */
export function useClock(component: string): Clock {
  const stage = useCanvasStage(component)
  return useScope().clock ?? stage.clock
}

export function usePerformer(component: string): Host<Character> {
  const { performer } = useScope()
  if (!performer) throw missingParent(component, '<Skeleton> or <Crowd>')
  return performer
}
