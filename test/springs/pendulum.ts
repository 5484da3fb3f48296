import { Bone, Group, Matrix4, Vector3 } from 'three'
import { Clip, SpringBones, Stage, toModel } from 'react-three-sinew/three'
import { onTestFinished } from 'vitest'

/** `top` stands at a height of 1. From it hang `upper`, `lower` and `end`, each 0.2 below the one before. */
export function pendulumModel(unit = 1) {
  const bones = ['top', 'upper', 'lower', 'end'].map((name) => Object.assign(new Bone(), { name }))
  bones.forEach((bone, i) => {
    bone.position.y = (i === 0 ? 1 : -0.2) * unit
    bones[i - 1]?.add(bone)
  })
  return toModel(new Group().add(bones[0]))
}

export const model = pendulumModel()
export const chains = [{ joints: ['upper', 'lower', 'end'] }]

/** Takes `top` through these values of x, half a second apart. */
export function shake(xs = [0, 0.4, -0.3, 0.1, 0]) {
  const sequence = { times: xs.map((_, i) => i / 2), values: xs.flatMap((x) => [x, 1, 0]) }
  return new Clip({ name: 'shake', channels: [{ target: 'top', property: 'position', sequence }] })
}

export const placeOf = (character, bone = 'end') =>
  new Vector3().setFromMatrixPosition(character.boneMatrix(bone, new Matrix4()))

/** Where the end is from where it would hang, which is 0.4 below `upper`. */
export const swingOf = (character) =>
  placeOf(character)
    .sub(placeOf(character, 'upper'))
    .add(new Vector3(0, 0.4, 0))

export function pendulum(options = {}, clip = undefined) {
  const stage = new Stage()
  const hero = stage.spawn(model)
  if (clip) hero.play(clip)
  const springs = new SpringBones(hero, { chains, ...options })
  onTestFinished(() => stage.dispose())
  /** Plays the frames up to a time, and returns the swing. `each` goes before every frame. */
  function playTo(end: number, rate = 60, each?: (time: number) => void) {
    for (let frame = Math.round(stage.time * rate); frame <= end * rate + 1e-6; frame++) {
      each?.(frame / rate)
      stage.animate(frame / rate)
    }
    return swingOf(hero)
  }
  return { stage, hero, springs, playTo }
}
