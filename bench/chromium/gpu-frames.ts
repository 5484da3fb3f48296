import { InstancedMesh, Matrix4, PerspectiveCamera, Scene, WebGLRenderer, type Camera } from 'three'
import { placeOf, type Cast } from '../casts'
import { median, raceSelfTimed, type Result } from '../measure'
import type { Subject } from '../subject'
import { lit, meshesOf, trianglesOf, type Rival } from './frames'
import { gpuOf, isSoftware } from './gpu-name'

const [WIDTH, HEIGHT] = [1920, 1080]

/** Throws unless a real GPU draws. */
export function createGpuRenderer(): WebGLRenderer {
  const renderer = new WebGLRenderer({ antialias: true, powerPreference: 'high-performance' })
  const name = gpuOf(renderer.getContext())
  if (isSoftware(name))
    throw new Error(
      `This suite needs a GPU, but Chromium draws with "${name}". Set SINEW_GPU, as to "vulkan".`,
    )
  renderer.setSize(WIDTH, HEIGHT)
  return renderer
}

/** The subject's triangles with no skin, which is the least that a GPU can do to draw them. */
export function stillCast(subject: Subject, count: number): Cast {
  const [scene, matrix] = [new Scene(), new Matrix4()]
  for (const { geometry, material, matrixWorld } of meshesOf(subject)) {
    const mesh = new InstancedMesh(geometry, material, count)
    for (let i = 0; i < count; i++)
      mesh.setMatrixAt(i, matrix.makeTranslation(...placeOf(i)).multiply(matrixWorld))
    scene.add(mesh)
  }
  return { scene, animate() {}, frame() {}, dispose() {} }
}

/** Looks along the rows from above their near end, and sees every place. */
function cameraAlong(count: number): Camera {
  const width = placeOf(Math.max(count, 1000))[2]
  const camera = new PerspectiveCamera(50, WIDTH / HEIGHT, 1, 1000)
  camera.position.set(-0.65 * width - 4, 0.4 * width, width / 2)
  camera.lookAt(0.5 * width, 0, width / 2)
  return camera
}

/** Times the rivals' frames in turns, each until the GPU has finished it. */
export async function measureOnGpu(
  renderer: WebGLRenderer,
  subject: Subject,
  rivals: Rival[],
): Promise<Result[]> {
  const gl = renderer.getContext()
  const pixels = new Uint8Array(WIDTH * HEIGHT * 4)
  const frames: Record<string, () => number> = {}
  const onMainThread: Record<string, number[]> = {}
  for (const { name, make, counts } of rivals) {
    for (const count of counts) {
      const label = `${name}, ${count.toLocaleString('en')}`
      const [cast, camera] = [lit(await make(subject, count)), cameraAlong(count)]
      const draw = (width: number, height: number): number => {
        const start = performance.now()
        cast.animate(0)
        renderer.render(cast.scene, camera)
        onMainThread[label].push(performance.now() - start)
        gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels)
        return performance.now() - start
      }
      onMainThread[label] = []
      frames[label] = () => draw(1, 1)

      draw(WIDTH, HEIGHT)
      const [drawn, all] = [renderer.info.render.triangles, count * trianglesOf(subject)]
      if (drawn !== all) throw new Error(`${label} drew ${drawn} triangles of ${all}.`)
      let covered = 0
      for (let at = 0; at < pixels.length; at += 4)
        if (pixels[at] + pixels[at + 1] + pixels[at + 2]) covered++
      if (covered < 20 * count) throw new Error(`${label} covers only ${covered} pixels.`)
    }
  }
  const ms = await raceSelfTimed(frames)
  if (gl.isContextLost()) throw new Error('The context was lost, so some frames drew nothing.')
  return [
    { name: `Samples a pixel on ${gpuOf(gl)}`, value: gl.getParameter(gl.SAMPLES), unit: '' },
    { name: 'Triangles in a character', value: trianglesOf(subject), unit: '' },
    ...Object.keys(frames).flatMap((label) => [
      { name: `${label}: until drawn`, value: ms[label], unit: 'ms' },
      { name: `${label}: main thread`, value: median(onMainThread[label]), unit: 'ms' },
    ]),
  ]
}
