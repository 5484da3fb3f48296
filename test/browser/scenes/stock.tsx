import { AnimationMixer, Box3, Vector3, type AnimationClip, type Object3D } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { clone } from 'three/addons/utils/SkeletonUtils.js'
import { AnimationTrack, Controller } from '../../../src/index'

export interface Source {
  scene: Object3D
  animations: AnimationClip[]
}

/** What drei's `useGLTF` returns. */
export const loadStock = (file: string): Promise<Source> => new GLTFLoader().loadAsync(`/corpus/gltf/${file}`)

/** A copy that three's own mixer and bones have posed. */
export function stockPose({ scene, animations }: Source, clip: string, time: number) {
  const copy = clone(scene)
  const mixer = new AnimationMixer(copy)
  mixer.clipAction(animations.find(({ name }) => name === clip)!).play()
  mixer.setTime(time)
  copy.traverse((object) => Object.assign(object, { castShadow: true, frustumCulled: false }))
  return <primitive object={copy} />
}

/** Group props that make a model 2 units long, and turn it to show its side. */
export function framing({ scene }: Source) {
  scene.updateMatrixWorld()
  const size = new Box3().setFromObject(scene, true).getSize(new Vector3())
  return { scale: 2 / Math.max(...size), 'rotation-y': 1 }
}

/** One frame of a clip. */
export function Still({ clip, time }: { clip: string; time: number }) {
  return (
    <Controller time={time} loop={false}>
      <AnimationTrack clip={clip} />
    </Controller>
  )
}
