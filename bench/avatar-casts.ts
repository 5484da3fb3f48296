import { VRMLoaderPlugin, type VRM, type VRMHumanBoneName } from '@pixiv/three-vrm'
import {
  AnimationClip,
  AnimationMixer,
  Euler,
  Quaternion,
  QuaternionKeyframeTrack,
  Scene,
  Texture,
  VectorKeyframeTrack,
  type Object3D,
} from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { SpringBones, Stage, type Model } from 'react-three-sinew/three'
import { beforeDrawing, placeOf, type Cast } from './casts'
import { FRAME, phaseOf } from './subject'

export async function loadVrm(bytes: Uint8Array): Promise<VRM> {
  const loader = new GLTFLoader()
    .register(({ json }) => {
      // three-vrm takes every gaze curve for this straight one, and would say so of each copy.
      const { firstPerson = {} } = json.extensions.VRM ?? {}
      for (const way of ['HorizontalInner', 'HorizontalOuter', 'VerticalDown', 'VerticalUp'])
        (firstPerson[`lookAt${way}`] ??= {}).curve = [0, 0, 0, 1, 1, 1, 1, 0]
      return { name: 'no images', loadTexture: async () => new Texture() }
    })
    .register((parser) => new VRMLoaderPlugin(parser))
  return (await loader.parseAsync(bytes.slice().buffer, '')).userData.vrm
}

/** Four seconds at 30 keys a second, in which the hips travel and every humanoid bone turns. */
export function danceFor({ humanoid }: VRM, bones: 'raw' | 'normalized'): AnimationClip {
  const times = Array.from({ length: 121 }, (_, i) => i / 30)
  const wave = (laps: number, time: number): number => Math.sin((laps * Math.PI * time) / 2)
  const nodeOf = (part: VRMHumanBoneName): Object3D =>
    (bones === 'raw' ? humanoid.getRawBoneNode(part) : humanoid.getNormalizedBoneNode(part))!
  const tracks = (Object.keys(humanoid.humanBones) as VRMHumanBoneName[]).map((part, i) => {
    const angles = (t: number): Euler =>
      new Euler(0.15 * wave(2 + (i % 3), t), 0.25 * wave(1 + (i % 4), t), 0.15 * wave(3 + (i % 2), t))
    const values = times.flatMap((t) => new Quaternion().setFromEuler(angles(t)).toArray())
    return new QuaternionKeyframeTrack(`${nodeOf(part).name}.quaternion`, times, values)
  })
  const { name, position } = nodeOf('hips')
  const places = times.flatMap((t) => [
    position.x + 0.2 * wave(3, t),
    position.y + 0.05 * wave(8, t),
    position.z,
  ])
  return new AnimationClip('Dance', 4, [
    ...tracks,
    new VectorKeyframeTrack(`${name}.position`, times, places),
  ])
}

/**
 * With `whole`, it is as three-vrm's manual has it: the clip on the normalised bones, and `vrm.update`. With
 * `springs`, the normalised bones are taken away, and only the springs are updated.
 */
export async function threeVrmCast(
  bytes: Uint8Array,
  count: number,
  use: 'whole' | 'springs',
): Promise<Cast> {
  const scene = new Scene()
  const vrms: VRM[] = []
  for (let i = 0; i < count; i++) vrms.push(await loadVrm(bytes))
  const dance = danceFor(vrms[0], use === 'whole' ? 'normalized' : 'raw')
  const mixers = vrms.map((vrm, i) => {
    if (use === 'springs') vrm.humanoid.normalizedHumanBonesRoot.removeFromParent()
    scene.add(vrm.scene)
    vrm.scene.position.fromArray(placeOf(i))
    const mixer = new AnimationMixer(vrm.scene)
    mixer.clipAction(dance).play().time = phaseOf(i)
    return mixer
  })
  const prepare = beforeDrawing(scene)
  const animate = (): void => {
    for (let i = 0; i < count; i++) {
      mixers[i].update(FRAME)
      if (use === 'whole') vrms[i].update(FRAME)
      else vrms[i].springBoneManager!.update(FRAME)
    }
  }
  const frame = (): void => {
    animate()
    prepare()
  }
  return { scene, animate, frame, dispose() {} }
}

/** A real canvas's frames fall between the steps, which costs a second pose. `lateBy` is how far, in frames. */
export function springCast(model: Model, dance: AnimationClip, count: number, lateBy: number): Cast {
  const scene = new Scene()
  const stage = new Stage()
  for (let i = 0; i < count; i++) {
    const dancer = stage.spawn(model)
    dancer.play(dance, { offset: phaseOf(i) })
    dancer.object.position.fromArray(placeOf(i))
    scene.add(dancer.object)
    new SpringBones(dancer)
  }
  const prepare = beforeDrawing(scene)
  let frames = 0
  const animate = (): void => void stage.animate((++frames + lateBy) * FRAME)
  const frame = (): void => {
    animate()
    prepare()
  }
  return { scene, animate, frame, dispose: () => stage.dispose() }
}
