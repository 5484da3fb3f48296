import type { Result } from './measure'
import type { Subject } from './subject'
import { babylon } from './suites/babylon'
import { tints } from './suites/batches'
import { characters, costs, fallback, live } from './suites/characters'
import { crowds, sampled } from './suites/crowds'
import { directed } from './suites/directed'
import { game } from './suites/game'
import { captures, loading, retargeting, scaling } from './suites/loading'
import { raycasts } from './suites/raycasts'
import { keys, properties } from './suites/tracks'
import { skinning } from './suites/vertices'

type Suite = (subject: Subject) => Result[] | Promise<Result[]>

// React and Playwright stay out of the other suites' processes.
const jsx: Suite = async (subject) => (await import('./suites/jsx')).jsx(subject)
const springs: Suite = async () => (await import('./suites/springs')).springs()
const inChromium =
  (name: string): Suite =>
  async (subject) =>
    (await import('./suites/chromium')).inChromium(name, subject)

/** Every suite by name, under the heading of its table. */
export const SECTIONS: Record<string, Record<string, Suite>> = {
  Characters: { game, characters, live, fallback, jsx, directed, springs, tints, costs },
  'Against Babylon.js': { babylon },
  Crowds: { crowds, sampled },
  'Whole frames in Chromium': {
    chromium: inChromium('chromium'),
    batch: inChromium('batch'),
    'game-batch': inChromium('gameBatch'),
  },
  'Vertices and tracks': { skinning, raycasts, properties, keys },
  Loading: { loading, scaling, captures, retargeting },
}

/** The suites of a whole run. */
export const USUAL: Record<string, Suite> = Object.assign({}, ...Object.values(SECTIONS))

/** Few machines that run the others have a GPU, so that suite runs only when it is named. */
export const SUITES: Record<string, Suite> = { ...USUAL, gpu: inChromium('gpu') }
