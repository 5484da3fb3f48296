import { commands } from 'vitest/browser'

function blankCanvas(width: number, height: number): CanvasRenderingContext2D {
  return Object.assign(document.createElement('canvas'), { width, height }).getContext('2d')!
}

/**
 * The pixels of a WebGL, WebGPU or 2D canvas. Call it straight after rendering, with no `await` between:
 * the browser clears the canvas once it has shown it.
 */
export function readPicture(canvas: HTMLCanvasElement): ImageData {
  const copy = blankCanvas(canvas.width, canvas.height)
  copy.drawImage(canvas, 0, 0)
  return copy.getImageData(0, 0, canvas.width, canvas.height)
}

/** The share of pixels, from 0 to 1, in which a channel differs by more than `tolerance` out of 255. */
export function pictureDifference(a: ImageData, b: ImageData, tolerance = 8): number {
  if (a.width !== b.width || a.height !== b.height) {
    throw new Error(`One picture is ${a.width}x${a.height} and the other ${b.width}x${b.height}.`)
  }
  let different = 0
  for (let at = 0; at < a.data.length; at += 4) {
    let most = 0
    for (let c = at; c < at + 4; c++) most = Math.max(most, Math.abs(a.data[c] - b.data[c]))
    if (most > tolerance) different++
  }
  return different / (a.width * a.height)
}

/** The share of pixels unlike the top left one. It tells a real match from two blank pictures. */
export function coverage(picture: ImageData): number {
  const background = picture.data.map((_, at) => picture.data[at % 4])
  return pictureDifference(picture, new ImageData(background, picture.width))
}

/** Saves `<name>.png` in the folder named by SINEW_PICTURES. Without that variable it saves nothing. */
export async function savePicture(name: string, picture: ImageData): Promise<void> {
  const copy = blankCanvas(picture.width, picture.height)
  copy.putImageData(picture, 0, 0)
  await commands.savePng(name, copy.canvas.toDataURL().split(',')[1])
}
