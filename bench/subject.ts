import type { AnimationClip, Object3D } from 'three'
import { QuaternionKeyframeTrack, AnimationClip as ThreeClip, VectorKeyframeTrack } from 'three'
import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js'
import { mannequin } from 'react-three-sinew/mannequin'
import { parseModel, type Clip, type Model, type Sequence } from 'react-three-sinew/three'

/** The character that everyone animates, in Sinew's form and in three's. */
export interface Subject {
  name: string
  model: Model
  scene: Object3D
  /** Walk and Run. */
  clips: AnimationClip[]
  /** The file, for peers that load it themselves. */
  bytes?: Uint8Array
}

export const CLIPS = ['Walk', 'Run']
export const FRAME = 1 / 60

/** Each character's own place in its clips, in seconds. */
export const phaseOf = (index: number): number => (index * 0.6180339887) % 1

/** Stock GLTFLoader, less the images, which Node can't decode. */
export function loadWithThree(bytes: Uint8Array): Promise<GLTF> {
  const loader = new GLTFLoader().register(() => ({
    name: 'no images',
    loadTexture: () => Promise.resolve(null!),
  }))
  return loader.parseAsync(bytes.slice().buffer, '')
}

function toThreeClip({ name, duration, channels, rig }: Clip): AnimationClip {
  const tracks = channels.map(({ target, property, sequence }) => {
    const { times, values } = (sequence as Sequence).options
    const Track = property === 'quaternion' ? QuaternionKeyframeTrack : VectorKeyframeTrack
    return new Track(
      `${typeof target === 'number' ? rig?.names[target] : target}.${property}`,
      Array.from(times),
      Array.from(values),
    )
  })
  return new ThreeClip(name, duration, tracks)
}

/** Soldier.glb if its bytes are given, and else the mannequin. */
export async function loadSubject(bytes: Uint8Array | undefined): Promise<Subject> {
  if (!bytes) {
    const model: Model = mannequin()
    return {
      name: 'the mannequin',
      model,
      scene: model.scene,
      clips: CLIPS.map((name) => toThreeClip(model.clip(name))),
    }
  }
  const { scene, animations } = await loadWithThree(bytes)
  const clips = CLIPS.map((name) => animations.find((clip) => clip.name === name)!)
  return { name: 'Soldier.glb', model: await parseModel(bytes, { name: 'Soldier.glb' }), scene, clips, bytes }
}
