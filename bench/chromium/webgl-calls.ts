type Upload = (...args: unknown[]) => unknown

const bytesEach = (data: unknown): number => (data as Float32Array | null)?.BYTES_PER_ELEMENT ?? 1

/** Every texture that a frame changes here is RGBA. */
const texels = (width: unknown, height: unknown, data: unknown): number =>
  Number(width) * Number(height) * 4 * bytesEach(data)

/** How many bytes each of WebGL's uploading calls sends, from its arguments. */
const SIZES: Record<string, (args: unknown[]) => number> = {
  texImage2D: (args) => texels(args[3], args[4], args[8]),
  texSubImage2D: (args) => texels(args[4], args[5], args[8]),
  bufferData: ([, data]) => (data as ArrayBufferView).byteLength ?? 0,
  bufferSubData: ([, , data, , length]) =>
    length ? Number(length) * bytesEach(data) : (data as ArrayBufferView).byteLength,
}

/** The bytes that `work` sends to textures and buffers. Uniforms are not counted. */
export function bytesUploaded(gl: WebGL2RenderingContext, work: () => void): number {
  const calls = gl as unknown as Record<string, Upload>
  let bytes = 0
  for (const [name, sizeOf] of Object.entries(SIZES)) {
    const upload = calls[name]
    calls[name] = (...args) => {
      bytes += sizeOf(args)
      return upload.apply(gl, args)
    }
  }
  work()
  for (const name of Object.keys(SIZES)) delete calls[name]
  return bytes
}

/** Cuts each draw call to one triangle of one instance. All the calls stay, and there is next to nothing to shade. */
export function shortenDraws(gl: WebGL2RenderingContext): void {
  const { drawElements, drawElementsInstanced } = gl
  gl.drawElements = (mode, _count, type, offset) => drawElements.call(gl, mode, 3, type, offset)
  gl.drawElementsInstanced = (mode, _count, type, offset) =>
    drawElementsInstanced.call(gl, mode, 3, type, offset, 1)
}
