import { remember } from '../core/remember'
import type { CanvasStage } from '../react/binding/canvas-stage'

/** Ragdolls finish their poses before hit boxes follow them, whichever was mounted first. */
const PHASES = { pose: 0, follow: 1 }

interface Steps {
  list: readonly { phase: number; step: () => void }[]
  stop: (() => void) | undefined
}

const stages = new WeakMap<CanvasStage, Steps>()

/** Runs `step` in each frame, after the physics and the program's `useFrame` callbacks. Returns what stops that. */
export function addLateStep(stage: CanvasStage, phase: keyof typeof PHASES, step: () => void): () => void {
  const steps = remember(stages, stage, (): Steps => ({ list: [], stop: undefined }))
  const entry = { phase: PHASES[phase], step }
  steps.list = [...steps.list, entry].sort((a, b) => a.phase - b.phase)
  // Adding it again puts it behind the callbacks that came with this character.
  steps.stop?.()
  steps.stop = stage.addLateStep(() => {
    const { list } = steps
    for (let i = 0; i < list.length; i++)
      if (list === steps.list || steps.list.includes(list[i])) list[i].step()
  })
  return () => {
    steps.list = steps.list.filter((each) => each !== entry)
    if (steps.list.length > 0) return
    steps.stop?.()
    steps.stop = undefined
  }
}
