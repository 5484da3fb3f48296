/** RGBA, a byte each, from the top row down. */
export interface Pixels {
  width: number
  height: number
  data: Uint8Array | Uint8ClampedArray
}

/** Refuses the size that a header claims if the bytes that follow could not hold it. */
export function blankPixels(width: number, height: number, mostPixels: number): Pixels {
  if (!(width > 0 && height > 0 && width * height <= mostPixels))
    throw new Error(`it is too short for ${width} by ${height} pixels`)
  return { width, height, data: new Uint8ClampedArray(width * height * 4) }
}
