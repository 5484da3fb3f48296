import { HemisphereLight, OrthographicCamera, WebGLRenderer, type Camera, type Mesh } from 'three'
import { placeOf, type Cast } from '../casts'
import { raceSelfTimed } from '../measure'
import type { Subject } from '../subject'
import { bytesUploaded, shortenDraws } from './webgl-calls'

export interface Rival {
  name: string
  make(subject: Subject, count: number): Cast | Promise<Cast>
  counts: number[]
}

/** What a frame of one rival takes at one count. */
export interface Frame {
  name: string
  count: number
  label: string
  ms: number
  calls: number
  bytes: number
}

const renderer = new WebGLRenderer()
const gl = renderer.getContext() as WebGL2RenderingContext

export function lit(cast: Cast): Cast {
  cast.scene.add(new HemisphereLight('white', 'gray', 3))
  return cast
}

export const meshesOf = ({ scene }: Subject): Mesh[] => scene.getObjectsByProperty('isMesh', true) as Mesh[]

export const trianglesOf = (subject: Subject): number =>
  meshesOf(subject).reduce((sum, { geometry }) => sum + geometry.index!.count / 3, 0)

function draw(cast: Cast, camera: Camera): void {
  cast.animate(0)
  renderer.render(cast.scene, camera)
}

/** Also waits until all that was asked for has been drawn. */
function readPixels(width: number, height: number): Uint8Array {
  const pixels = new Uint8Array(width * height * 4)
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels)
  return pixels
}

/** Draws four whole characters with each rival, and throws unless the pictures agree. */
export async function checkPictures(subject: Subject, rivals: Rival[]): Promise<void> {
  const camera = new OrthographicCamera(-0.8, 5.2, 2, 0, -5, 5)
  renderer.setSize(600, 200)
  const pictures: Uint8Array[] = []
  for (const { make } of rivals) {
    const cast = lit(await make(subject, 4))
    for (let frame = 0; frame < 25; frame++) cast.animate(frame)
    draw(cast, camera)
    pictures.push(readPixels(600, 200))
    cast.dispose()
  }
  const [theirs] = pictures
  rivals.forEach(({ name }, r) => {
    let [covered, different] = [0, 0]
    for (let at = 0; at < theirs.length; at += 4) {
      if (theirs[at] + theirs[at + 1] + theirs[at + 2] > 0) covered++
      if ([0, 1, 2].some((c) => Math.abs(pictures[r][at + c] - theirs[at + c]) > 48)) different++
    }
    if (covered < 5000 || different > 0.01 * covered)
      throw new Error(
        `${name}: ${different} pixels differ from the first rival's picture, whose figures cover ${covered}.`,
      )
  })
}

/** Looks down on every place. */
function cameraOver(count: number): Camera {
  const camera = new OrthographicCamera(-5, 155, 5, -placeOf(count)[2] - 5, -10, 10)
  camera.rotation.x = -Math.PI / 2
  return camera
}

/** Times the rivals' whole frames in turns. No picture is right afterwards. */
export async function measureFrames(subject: Subject, rivals: Rival[]): Promise<Frame[]> {
  renderer.setSize(16, 16)
  shortenDraws(gl)
  const entrants = []
  for (const { name, make, counts } of rivals) {
    for (const count of counts) {
      const [cast, camera] = [lit(await make(subject, count)), cameraOver(count)]
      entrants.push({
        name,
        count,
        label: `${name}, ${count.toLocaleString('en')}`,
        frame: () => draw(cast, camera),
      })
    }
  }
  const timed = (frame: () => void) => (): number => {
    const start = performance.now()
    frame()
    const elapsed = performance.now() - start
    readPixels(1, 1)
    return elapsed
  }
  const ms = await raceSelfTimed(
    Object.fromEntries(entrants.map(({ label, frame }) => [label, timed(frame)])),
  )
  const each = trianglesOf(subject)
  return entrants.map(({ name, count, label, frame }) => {
    const bytes = bytesUploaded(gl, frame)
    const { calls, triangles } = renderer.info.render
    if (triangles !== count * each)
      throw new Error(`${label} drew ${triangles} triangles of ${count * each}.`)
    return { name, count, label, ms: ms[label], calls, bytes }
  })
}
