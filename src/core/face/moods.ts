import type { Pose } from '../pose'
import { ShapeNames, type Influences } from './shape-names'

/** The expressions that {@link moodPoses} makes. */
export type Mood = 'happy' | 'sad' | 'angry' | 'surprised' | 'afraid' | 'disgusted' | 'relaxed'

// The jaw and the lids are used lightly, which leaves room for speech and blinks to be added on top.
const MOODS: Record<Mood, Influences> = {
  happy: { mouthSmile: 0.7, cheekSquint: 0.45, eyeSquint: 0.3, mouthDimple: 0.15, browOuterUp: 0.15 },
  sad: { mouthFrown: 0.75, browInnerUp: 0.85, browDown: 0.2, mouthShrugLower: 0.35, eyeSquint: 0.2 },
  angry: { browDown: 1, eyeSquint: 0.5, noseSneer: 0.45, mouthFrown: 0.4, mouthPress: 0.3 },
  surprised: { browInnerUp: 0.8, browOuterUp: 0.8, eyeWide: 0.8, jawOpen: 0.3, mouthFunnel: 0.15 },
  afraid: { browInnerUp: 1, browDown: 0.3, eyeWide: 0.9, mouthStretch: 0.6, mouthFrown: 0.3, jawOpen: 0.12 },
  disgusted: { noseSneer: 0.85, mouthUpperUp: 0.5, browDown: 0.55, eyeSquint: 0.45, mouthFrown: 0.4 },
  relaxed: { mouthSmile: 0.3, eyeSquint: 0.35, cheekSquint: 0.15 },
}

/**
 * Moods for a face with ARKit's shapes, as poses to blend. `names` are the model's morph targets; a mood leaves out
 * any shape that the model lacks. Throws `unknown-pose` if it has none of them.
 */
export function moodPoses(names: readonly string[]): Record<Mood, Pose> {
  const shapes = new ShapeNames(names)
  const poses = Object.entries(MOODS).map(
    ([mood, usual]) => [mood, { morphs: shapes.respell(usual) }] as const,
  )
  if (poses.some(([, { morphs }]) => Object.keys(morphs).length > 0))
    return Object.fromEntries<Pose>(poses) as Record<Mood, Pose>
  throw shapes.lacking(
    'moods',
    "They are made of ARKit's, such as mouthSmileLeft. Blend the model's own by name instead.",
  )
}
