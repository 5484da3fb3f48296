import { AnimationClip, QuaternionKeyframeTrack, VectorKeyframeTrack } from 'three'
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js'
import { mannequin } from 'react-three-sinew/mannequin'
import type { Clip, Model, Sequence } from 'react-three-sinew/three'

/** As much of the browser's FileReader as three's exporter uses. */
class BlobReader {
  result?: ArrayBuffer
  onloadend?: () => void

  async readAsArrayBuffer(blob: Blob): Promise<void> {
    this.result = await blob.arrayBuffer()
    this.onloadend?.()
  }
}

function toThreeClip({ name, duration, channels, rig }: Clip): AnimationClip {
  const ofBones = channels.filter(({ property }) => property === 'quaternion' || property === 'position')
  const tracks = ofBones.map(({ target, property, sequence }) => {
    const { times, values } = (sequence as Sequence).options
    const Track = property === 'quaternion' ? QuaternionKeyframeTrack : VectorKeyframeTrack
    return new Track(
      `${typeof target === 'number' ? rig?.names[target] : target}.${property}`,
      Array.from(times),
      Array.from(values),
    )
  })
  return new AnimationClip(name, duration, tracks)
}

/** The mannequin as a .glb, so that every library loads the same file where there is no corpus. */
export async function mannequinFile(): Promise<Uint8Array> {
  Object.assign(globalThis, { FileReader: BlobReader })
  const model: Model = mannequin()
  const animations = ['Idle', 'Walk', 'Run'].map((name) => toThreeClip(model.clip(name)))
  const file = await new GLTFExporter().parseAsync(model.scene, { binary: true, animations })
  return new Uint8Array(file as ArrayBuffer)
}
