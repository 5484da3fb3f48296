import {
  AnimationMixer,
  Scene,
  Vector3,
  type Mesh,
  type Object3D,
  type Skeleton,
  type SkinnedMesh,
} from 'three'
import { clone } from 'three/addons/utils/SkeletonUtils.js'
import { Stage, type Character } from 'react-three-sinew/three'
import type { Work } from './measure'
import { CLIPS, FRAME, phaseOf, type Subject } from './subject'

/** Many characters, and all that a frame does for them on the CPU before it draws. */
export interface Cast {
  scene: Scene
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

export function place(object: Object3D, index: number): Object3D {
  object.position.set((index % 100) * 1.5, 0, Math.floor(index / 100) * 1.5)
  return object
}

export function spawnWithThree({ scene, clips }: Subject, index: number): AnimationMixer {
  const mixer = new AnimationMixer(clone(scene))
  for (const clip of clips)
    mixer.clipAction(clip).setEffectiveWeight(0.5).play().time = phaseOf(index) % clip.duration
  return mixer
}

export function spawnWithSinew({ model }: Subject, stage: Stage, index: number): Character {
  const character = stage.spawn(model)
  for (const clip of CLIPS) character.play(clip, { weight: 0.5, offset: phaseOf(index) })
  return character
}

export function threeCast(subject: Subject, count: number): Cast {
  const scene = new Scene()
  const mixers = Array.from({ length: count }, (_, i) => spawnWithThree(subject, i))
  mixers.forEach((mixer, i) => scene.add(place(mixer.getRoot() as Object3D, i)))
  const prepare = beforeDrawing(scene)
  const frame = (): void => {
    for (let i = 0; i < mixers.length; i++) mixers[i].update(FRAME)
    prepare()
  }
  return { scene, frame, dispose() {} }
}

/** `spawn` makes each character; by default, two clips at half weight. */
export function sinewCast(subject: Subject, count: number, spawn = spawnWithSinew): Cast {
  const scene = new Scene()
  const stage = new Stage()
  for (let i = 0; i < count; i++) scene.add(place(spawn(subject, stage, i).object, i))
  const prepare = beforeDrawing(scene)
  let frames = 0
  const frame = (): void => {
    stage.animate(++frames * FRAME)
    prepare()
  }
  return { scene, frame, dispose: () => stage.dispose() }
}

/** Some of each mesh's posed vertices, in world space. */
function sampleVertices(scene: Scene): Vector3[] {
  const points: Vector3[] = []
  scene.traverse((object) => {
    const mesh = object as Mesh
    for (let i = 0; mesh.isMesh && i < mesh.geometry.attributes.position.count; i += 97) {
      points.push(mesh.getVertexPosition(i, new Vector3()).applyMatrix4(mesh.matrixWorld))
    }
  })
  return points
}

/** Plays two fresh casts for the same frames, and throws unless they stand alike to a millimetre. */
export function checkAgreement(ours: Cast, theirs: Cast): void {
  for (let frame = 0; frame < 25; frame++) for (const cast of [ours, theirs]) cast.frame(frame)
  const [a, b] = [ours, theirs].map((cast) => sampleVertices(cast.scene))
  const gap = Math.max(...a.map((point, i) => point.distanceTo(b[i])))
  if (a.length !== b.length || !(gap < 1e-3))
    throw new Error(`The poses differ by ${gap}, so timing them would mean nothing.`)
  ours.dispose()
  theirs.dispose()
}
