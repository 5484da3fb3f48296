import { useFrame } from '@react-three/fiber'
import { useEffect, useMemo, type ReactElement } from 'react'
import type { Clip, Model, Sequence } from 'react-three-sinew'
import {
  AnimationClip,
  AnimationMixer,
  Group,
  Matrix4,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
  type SkinnedMesh,
} from 'three'
import { clone } from 'three/addons/utils/SkeletonUtils.js'
import type { field } from '../../parts/field'

interface MixerCrowdProps {
  model: Model
  people: ReturnType<typeof field>
}

/** A clip of linear keys on named bones, as three.js has it. */
function toAnimationClip({ name, duration, channels }: Clip): AnimationClip {
  const tracks = channels.map(({ target, property, sequence }) => {
    const { times, values } = (sequence as Sequence).options
    const Track = property === 'quaternion' ? QuaternionKeyframeTrack : VectorKeyframeTrack
    return new Track(`${target}.${property}`, times, values)
  })
  return new AnimationClip(name, duration, tracks)
}

/** The same people the usual way: a cloned scene and an `AnimationMixer` each. */
export function MixerCrowd({ model, people }: MixerCrowdProps): ReactElement {
  const { group, mixers } = useMemo(() => {
    const [walk, run] = ['Walk', 'Run'].map((name) => toAnimationClip(model.clip(name)))
    const group = new Group()
    const mixers = Array.from(people.phases, (phase, i) => {
      const person = clone(model.scene)
      person.applyMatrix4(new Matrix4().fromArray(people.matrices, i * 16))
      group.add(person)
      const mixer = new AnimationMixer(person)
      mixer
        .clipAction(people.running[i] ? run : walk)
        .setEffectiveTimeScale(people.speeds[i])
        .play().time = phase
      return mixer
    })
    return { group, mixers }
  }, [model, people])
  useEffect(() => () => group.traverse((object) => (object as SkinnedMesh).skeleton?.dispose()), [group])
  useFrame((_, delta) => mixers.forEach((mixer) => mixer.update(delta)))
  return <primitive object={group} />
}
