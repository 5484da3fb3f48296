// three-vrm's springs, as the reference, and a dance for both libraries to play.
import { VRMSpringBoneLoaderPlugin } from '@pixiv/three-vrm'
import {
  AnimationClip,
  AnimationMixer,
  Euler,
  Matrix4,
  Quaternion,
  QuaternionKeyframeTrack,
  Texture,
  Vector3,
  VectorKeyframeTrack,
} from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'

export const degrees = (a: Quaternion, b: Quaternion) => (a.angleTo(b) * 180) / Math.PI

/** A bone's rotation relative to its parent. */
export function turnOf(character, bone) {
  const turn = new Quaternion()
  character.localMatrix(bone, new Matrix4()).decompose(new Vector3(), turn, new Vector3())
  return turn.normalize()
}

/** Four seconds in which the hips sway and bob, the spine leans and the head turns. `size` scales it all. */
export function dance({ rig }, size = 1) {
  const times = Array.from({ length: 241 }, (_, i) => i / 60)
  const wave = (laps, t) => size * Math.sin((laps * Math.PI * t) / 2)
  const nameOf = (part) => rig.names[rig.indexOf(part)]
  const turns = (part, angles) =>
    new QuaternionKeyframeTrack(
      `${nameOf(part).replace(/[.\s]/g, (mark) => (mark === '.' ? '' : '_'))}.quaternion`,
      times,
      times.flatMap((t) => new Quaternion().setFromEuler(new Euler(...angles(t))).toArray()),
    )
  const [x, y, z] = rig.rest.subarray(rig.indexOf('hips') * 10)
  return new AnimationClip('dance', 4, [
    new VectorKeyframeTrack(
      `${nameOf('hips')}.position`,
      times,
      times.flatMap((t) => [x + 0.15 * wave(3, t), y + 0.04 * wave(6, t), z + 0.08 * wave(2, t)]),
    ),
    turns('spine', (t) => [0.1 * wave(2, t), 0.3 * wave(1, t), 0.2 * wave(3, t)]),
    turns('head', (t) => [0.3 * wave(3, t), 0.7 * wave(4, t), 0]),
  ])
}

/** Each joint's name, and its rotation at each of the first `steps` steps. `move` places the whole at a time. */
export async function swingWithThreeVrm(bytes: Uint8Array, clip: AnimationClip, steps: number, move?) {
  const loader = new GLTFLoader()
    .register(({ json }) => {
      // three-vrm skips an extended collider that names no version, and then fails if it has no other shape.
      for (const { extensions } of json.extensions.VRMC_springBone?.colliders ?? [])
        if (extensions) extensions.VRMC_springBone_extended_collider.specVersion = '1.0'
      json.extensionsRequired = []
      return { name: 'no_images', loadTexture: async () => new Texture() }
    })
    .register((parser) => new VRMSpringBoneLoaderPlugin(parser))
  const { scene, userData } = await loader.parseAsync(bytes.slice().buffer, '')
  const springs = userData.vrmSpringBoneManager
  // Below a 0.x chain's root, three-vrm takes its own collider objects for joints too.
  const bones = [...(springs?.joints ?? [])].map(({ bone }) => bone).filter((bone) => !bone.shape)
  const mixer = new AnimationMixer(scene)
  mixer.clipAction(clip).play()
  const turns = Array.from({ length: steps + 1 }, (_, step) => {
    mixer.setTime(step / 60)
    move?.(scene, step / 60)
    scene.updateMatrixWorld(true)
    if (step === 0) springs?.reset()
    else springs?.update(1 / 60)
    return bones.map((bone) => bone.quaternion.clone().normalize())
  })
  return {
    names: bones.map((bone) => bone.userData.name as string),
    /** Between steps it goes straight from one to the next. */
    at(time: number) {
      const step = Math.floor(time * 60 + 1e-6)
      return turns[step].map((turn, i) => turn.clone().slerp(turns[step + 1]?.[i] ?? turn, time * 60 - step))
    },
  }
}
