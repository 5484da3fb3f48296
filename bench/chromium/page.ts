// Runs in Chromium. See suites/chromium.ts.
import {
  HemisphereLight,
  OrthographicCamera,
  WebGLRenderer,
  type Camera,
  type Mesh,
  type SkinnedMesh,
} from 'three'
import { placeOf, sinewCast, threeCast, type Cast } from '../casts'
import { crowdCast } from '../crowd-cast'
import { raceSelfTimed, type Result } from '../measure'
import { loadSubject, type Subject } from '../subject'
import { bytesUploaded, shortenDraws } from './webgl-calls'

interface Rival {
  name: string
  make(subject: Subject, count: number): Cast
  counts: number[]
}

const RIVALS: Rival[] = [
  { name: 'three.js mixer', make: threeCast, counts: [1000] },
  { name: 'Sinew characters', make: sinewCast, counts: [1000] },
  { name: 'Sinew crowd', make: (...args) => crowdCast(...args, 'posed'), counts: [1000, 10_000] },
  { name: 'Sinew sampled crowd', make: (...args) => crowdCast(...args, 'sampled'), counts: [1000, 100_000] },
]

const renderer = new WebGLRenderer()
const gl = renderer.getContext() as WebGL2RenderingContext

function lit(cast: Cast): Cast {
  cast.scene.add(new HemisphereLight('white', 'gray', 3))
  return cast
}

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
function checkPictures(subject: Subject, rivals: Rival[]): void {
  const camera = new OrthographicCamera(-0.8, 5.2, 2, 0, -5, 5)
  renderer.setSize(600, 200)
  const pictures = rivals.map(({ make }) => {
    const cast = lit(make(subject, 4))
    for (let frame = 0; frame < 25; frame++) cast.animate(frame)
    draw(cast, camera)
    const pixels = readPixels(600, 200)
    cast.dispose()
    return pixels
  })
  const [theirs] = pictures
  rivals.forEach(({ name }, r) => {
    let [covered, different] = [0, 0]
    for (let at = 0; at < theirs.length; at += 4) {
      if (theirs[at] + theirs[at + 1] + theirs[at + 2] > 0) covered++
      if ([0, 1, 2].some((c) => Math.abs(pictures[r][at + c] - theirs[at + c]) > 48)) different++
    }
    if (covered < 5000 || different > 0.01 * covered)
      throw new Error(
        `${name}: ${different} pixels differ from three's picture, whose figures cover ${covered}.`,
      )
  })
}

/** Looks down on every place. */
function cameraOver(count: number): Camera {
  const camera = new OrthographicCamera(-5, 155, 5, -placeOf(count)[2] - 5, -10, 10)
  camera.rotation.x = -Math.PI / 2
  return camera
}

async function measure(subject: Subject): Promise<Result[]> {
  const entrants = RIVALS.flatMap(({ name, make, counts }) =>
    counts.map((count) => {
      const [cast, camera] = [lit(make(subject, count)), cameraOver(count)]
      return { name, count, label: `${name}, ${count.toLocaleString('en')}`, frame: () => draw(cast, camera) }
    }),
  )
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
  const meshes = subject.scene.getObjectsByProperty('isMesh', true) as Mesh[]
  const each = meshes.reduce((sum, { geometry }) => sum + geometry.index!.count / 3, 0)
  return entrants.flatMap(({ name, count, label, frame }, i) => {
    const bytes = bytesUploaded(gl, frame)
    const { calls, triangles } = renderer.info.render
    if (triangles !== count * each)
      throw new Error(`${label} drew ${triangles} triangles of ${count * each}.`)
    const speed = {
      name: `${label}: speed against three`,
      value: ms[entrants[0].label] / ms[label],
      unit: 'x',
    }
    return [
      { name: `${label}: CPU time`, value: ms[label], unit: 'ms', bar: count === 1000 ? name : undefined },
      ...(i > 0 && count === 1000 ? [speed] : []),
      { name: `${label}: draw calls`, value: calls, unit: '' },
      { name: `${label}: uploaded`, value: bytes / 1000, unit: 'KB' },
    ]
  })
}

export async function run(): Promise<Result[]> {
  if (!crossOriginIsolated) throw new Error('The page is not isolated, so its clock is too coarse.')
  const subject = await loadSubject(new Uint8Array(await (await fetch('/subject.glb')).arrayBuffer()))
  // Clones take this along. Without it three would skin every vertex of each clone once, to find its own.
  subject.scene.updateMatrixWorld()
  for (const mesh of subject.scene.getObjectsByProperty('isSkinnedMesh', true) as SkinnedMesh[])
    mesh.computeBoundingSphere()
  checkPictures(subject, RIVALS.slice(0, -1))
  // A sampled crowd mixes its clips' matrices rather than their joints, so it is exact only while they agree.
  const [walk] = subject.clips
  checkPictures({ ...subject, clips: [walk, walk.clone()] }, RIVALS)
  renderer.setSize(16, 16)
  shortenDraws(gl)
  return measure(subject)
}
