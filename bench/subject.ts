import type { AnimationClip, Object3D } from 'three'
import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js'
import { parseModel, type Model } from 'react-three-sinew/three'

/** The character that everyone animates: a .glb file, and what Sinew and three each make of it. */
export interface Subject {
  bytes: Uint8Array
  model: Model
  scene: Object3D
  animations: AnimationClip[]
  /** Walk and Run. */
  clips: AnimationClip[]
}

export const CLIPS = ['Walk', 'Run']
export const FRAME = 1 / 60

/** Each character's own place in its clips, in seconds. */
export const phaseOf = (index: number): number => (index * 0.6180339887) % 1

export const counted = (count: number): string =>
  count === 1 ? '1 character' : `${count.toLocaleString('en')} characters`

/** Stock GLTFLoader. In Node it leaves out the images, as Sinew does. */
export function loadWithThree(bytes: Uint8Array): Promise<GLTF> {
  const loader = new GLTFLoader()
  if (typeof document === 'undefined')
    loader.register(() => ({ name: 'no images', loadTexture: () => Promise.resolve(null!) }))
  return loader.parseAsync(bytes.buffer as ArrayBuffer, '')
}

export async function loadSubject(bytes: Uint8Array): Promise<Subject> {
  const { scene, animations } = await loadWithThree(bytes)
  const clips = CLIPS.map((name) => animations.find((clip) => clip.name === name)!)
  return { bytes, model: await parseModel(bytes, { name: 'subject.glb' }), scene, animations, clips }
}
