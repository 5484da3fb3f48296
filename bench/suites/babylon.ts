import { execSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { Vector3 } from 'three'
import { checkAgainstThree, CHECKED_COUNT, VERTEX_STEP } from '../agreement'
import { placeOf, sinewCast, type Cast } from '../casts'
import { race, type Result } from '../measure'
import { CLIPS, counted, FRAME, phaseOf, type Subject } from '../subject'

interface BabylonCast extends Pick<Cast, 'frame' | 'dispose'> {
  vertices(step: number): [number, number, number][]
}

const folder = resolve('bench/babylon')

function readPackage(...path: string[]): { version?: string; dependencies?: Record<string, string> } {
  const file = join(folder, ...path, 'package.json')
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {}
}

/** Installs the pinned packages unless they are there, and returns Babylon's version. */
function install(): string {
  const pinned = readPackage().dependencies!
  if (Object.keys(pinned).some((name) => readPackage('node_modules', name).version !== pinned[name]))
    execSync('npm install --no-package-lock --ignore-scripts --no-audit --no-fund', {
      cwd: folder,
      stdio: ['ignore', 2, 2],
    })
  return pinned['@babylonjs/core']
}

/** Separate characters against Babylon.js's animation groups. */
export async function babylon(subject: Subject): Promise<Result[]> {
  const version = install()
  const { babylonCast } = await import(pathToFileURL(join(folder, 'casts.js')).href)
  const castOf = (count: number): Promise<BabylonCast> =>
    babylonCast({ bytes: subject.bytes, count, clips: CLIPS, seconds: FRAME, phaseOf, placeOf })

  const checked = await castOf(CHECKED_COUNT)
  checkAgainstThree(
    subject,
    () => checked,
    (cast) => cast.vertices(VERTEX_STEP).map((point) => new Vector3(...point)),
  )
  checkAgainstThree(subject, (count) => sinewCast(subject, count))

  const results: Result[] = []
  for (const count of [1, 100, 1000]) {
    const ours = sinewCast(subject, count)
    const ms = race({ sinew: ours.frame, babylon: (await castOf(count)).frame })
    ours.dispose()
    results.push(
      {
        name: `${counted(count)}, Babylon.js ${version}`,
        value: ms.babylon,
        unit: 'ms',
        bar: count === 1000 ? 'Babylon.js groups' : undefined,
      },
      { name: `${counted(count)}, speed against Babylon.js`, value: ms.babylon / ms.sinew, unit: 'x' },
    )
  }
  return results
}
