const COMPONENT_TYPES = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Float32Array: 5126,
}
const SIZES = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 }

type Numbers = number[] | Int8Array | Uint8Array | Int16Array | Uint16Array | Float32Array

export const encode = (text: string) => new TextEncoder().encode(text)

export function concat(...parts: ArrayLike<number>[]) {
  return Uint8Array.from(parts.flatMap((part) => Array.from(part)))
}

/** Writes small glTF files. It starts as one node, "Triangle", with corners at the origin, +x and +y. */
export class GltfWriter {
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- tests reach into the JSON to change and break it
  json: any = { asset: { version: '2.0' }, accessors: [], bufferViews: [], scenes: [{ nodes: [0] }] }
  binary = new Uint8Array()

  constructor() {
    const attributes = {
      POSITION: this.accessor([0, 0, 0, 1, 0, 0, 0, 1, 0], 'VEC3', { min: [0, 0, 0], max: [1, 1, 0] }),
    }
    this.json.meshes = [{ primitives: [{ attributes }] }]
    this.json.nodes = [{ name: 'Triangle', mesh: 0 }]
  }

  get primitive() {
    return this.json.meshes[0].primitives[0]
  }

  view(bytes: Uint8Array): number {
    const byteOffset = this.binary.length
    this.binary = concat(this.binary, bytes, new Uint8Array(-bytes.length & 3))
    return this.json.bufferViews.push({ buffer: 0, byteOffset, byteLength: bytes.length }) - 1
  }

  accessor(numbers: Numbers, type: keyof typeof SIZES = 'SCALAR', more = {}): number {
    const array = Array.isArray(numbers) ? new Float32Array(numbers) : numbers
    const componentType = COMPONENT_TYPES[array.constructor.name as keyof typeof COMPONENT_TYPES]
    const bufferView = this.view(new Uint8Array(array.buffer))
    return (
      this.json.accessors.push({
        bufferView,
        componentType,
        type,
        count: array.length / SIZES[type],
        ...more,
      }) - 1
    )
  }

  /** Adds a channel to the first clip. A string is a KHR_animation_pointer. */
  animate(
    target: string | { node: number; path: string },
    output: number,
    { times = [0, 1], interpolation = 'LINEAR' } = {},
  ) {
    const [clip] = (this.json.animations ??= [{ samplers: [], channels: [] }])
    const sampler = clip.samplers.push({ input: this.accessor(times), output, interpolation }) - 1
    const pointed = { path: 'pointer', extensions: { KHR_animation_pointer: { pointer: target } } }
    clip.channels.push({ sampler, target: typeof target === 'string' ? pointed : target })
    return this
  }

  /** As JSON, with the buffer inline unless a `uri` is given. */
  text(uri = `data:application/octet-stream;base64,${btoa(String.fromCharCode(...this.binary))}`) {
    return JSON.stringify({ ...this.json, buffers: [{ uri, byteLength: this.binary.length }] }, null, 2)
  }

  glb() {
    const text = encode(JSON.stringify({ buffers: [{ byteLength: this.binary.length }], ...this.json }))
    const json = concat(text, encode(' '.repeat(-text.length & 3)))
    const word = (value: number) => new Uint8Array(Uint32Array.of(value).buffer)
    const chunks = concat(
      word(json.length),
      encode('JSON'),
      json,
      word(this.binary.length),
      encode('BIN\0'),
      this.binary,
    )
    return concat(encode('glTF'), word(2), word(12 + chunks.length), chunks)
  }
}
