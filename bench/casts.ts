import {
  AnimationMixer,
  Scene,
  type AnimationAction,
  type Object3D,
  type Skeleton,
  type SkinnedMesh,
} from 'three'
import { clone } from 'three/addons/utils/SkeletonUtils.js'
import { Stage, type Character } from 'react-three-sinew/three'
import type { Work } from './measure'
import { FRAME, phaseOf, type Subject } from './subject'

/** Many characters, and all that a frame does for them on the CPU before it draws. */
export interface Cast {
  scene: Scene
  /** Moves on by one frame. */
  animate: Work
  /** `animate`, then what a renderer would do before its first draw call. */
  frame: Work
  dispose(): void
}

/** What a renderer does before it draws: world matrices, then each skeleton once. */
export function beforeDrawing(scene: Scene): () => void {
  const found = new Set<Skeleton>()
  scene.traverse((object) => (object as SkinnedMesh).skeleton && found.add((object as SkinnedMesh).skeleton))
  const skeletons = [...found]
  return () => {
    scene.updateMatrixWorld()
    for (let i = 0; i < skeletons.length; i++) skeletons[i].update()
  }
}

export const placeOf = (index: number): [number, number, number] => [
  (index % 100) * 1.5,
  0,
  Math.floor(index / 100) * 1.5,
]

function place(object: Object3D, index: number): Object3D {
  object.position.fromArray(placeOf(index))
  return object
}

/** Two weights for each character, which `change` moves on every frame. They stay near a half, where rivals agree. */
export function liveWeights(count: number): { weights: { current: number }[][]; change(): void } {
  const weights = Array.from({ length: count }, () => [{ current: 0.5 }, { current: 0.5 }])
  let frames = 0
  const change = (): void => {
    frames++
    for (let i = 0; i < count; i++) {
      weights[i][0].current = 0.45 + 0.1 * ((frames / 300 + phaseOf(i)) % 1)
      weights[i][1].current = 1 - weights[i][0].current
    }
  }
  return { weights, change }
}

export function spawnWithThree({ scene, clips }: Subject, index: number): AnimationMixer {
  const mixer = new AnimationMixer(clone(scene))
  for (const clip of clips)
    mixer.clipAction(clip).setEffectiveWeight(0.5).play().time = phaseOf(index) % clip.duration
  return mixer
}

export function spawnWithSinew({ model, clips }: Subject, stage: Stage, index: number): Character {
  const character = stage.spawn(model)
  for (const { name } of clips) character.play(name, { weight: 0.5, offset: phaseOf(index) })
  return character
}

export function threeCast(subject: Subject, count: number, onMixer?: (mixer: AnimationMixer) => void): Cast {
  const scene = new Scene()
  const mixers = Array.from({ length: count }, (_, i) => spawnWithThree(subject, i))
  mixers.forEach((mixer, i) => scene.add(place(mixer.getRoot() as Object3D, i)))
  if (onMixer) mixers.forEach(onMixer)
  const prepare = beforeDrawing(scene)
  const animate = (): void => {
    for (let i = 0; i < mixers.length; i++) mixers[i].update(FRAME)
  }
  const frame = (): void => {
    animate()
    prepare()
  }
  return { scene, animate, frame, dispose() {} }
}

/** As {@link threeCast}, with {@link liveWeights}. */
export function threeLiveCast(subject: Subject, count: number): Cast {
  const { weights, change } = liveWeights(count)
  const actions: AnimationAction[][] = []
  const cast = threeCast(subject, count, (mixer) =>
    actions.push(subject.clips.map((clip) => mixer.clipAction(clip))),
  )
  const animate: Work = (frame) => {
    change()
    for (let i = 0; i < count; i++) for (let c = 0; c < 2; c++) actions[i][c].weight = weights[i][c].current
    cast.animate(frame)
  }
  return { ...cast, animate }
}

export function stageCast(stage: Stage, scene: Scene, prepare = beforeDrawing(scene)): Cast {
  let frames = 0
  const animate = (): void => void stage.animate(++frames * FRAME)
  const frame = (): void => {
    animate()
    prepare()
  }
  return { scene, animate, frame, dispose: () => stage.dispose() }
}

/** `spawn` makes each character; by default, two clips at half weight. */
export function sinewCast(subject: Subject, count: number, spawn = spawnWithSinew): Cast {
  const scene = new Scene()
  const stage = new Stage()
  for (let i = 0; i < count; i++) scene.add(place(spawn(subject, stage, i).object, i))
  return stageCast(stage, scene)
}
