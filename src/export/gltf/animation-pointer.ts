import { Extension, type AnimationChannel, type WriterContext } from '@gltf-transform/core'

const NAME = 'KHR_animation_pointer'

/** Lets channels animate any value of the file. glTF-Transform has no such extension of its own. */
export class AnimationPointer extends Extension {
  static override readonly EXTENSION_NAME = NAME
  override readonly extensionName = NAME
  readonly pointers = new Map<AnimationChannel, string>()

  read(): this {
    return this
  }

  write({ jsonDoc, animationIndexMap }: WriterContext): this {
    for (const [animation, index] of animationIndexMap) {
      const { channels } = jsonDoc.json.animations![index]
      animation.listChannels().forEach((channel, i) => {
        const pointer = this.pointers.get(channel)
        if (pointer)
          Object.assign(channels[i].target, { path: 'pointer', extensions: { [NAME]: { pointer } } })
      })
    }
    return this
  }
}
