// `npm run bench` runs every suite; `npm run bench -- characters costs` runs those.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { cpus } from 'node:os'
import { join } from 'node:path'
import type { Result } from './measure'
import { HEADING, toRow } from './report'
import { loadSubject, type Subject } from './subject'
import { characters, costs, fallback } from './suites/characters'
import { keys, properties } from './suites/tracks'
import { skinning } from './suites/vertices'

const SUITES: Record<string, (subject: Subject) => Result[] | Promise<Result[]>> = {
  characters,
  costs,
  skinning,
  properties,
  keys,
  // Last, because switching kernels leaves the engine's compiled code less specialised for all that follows.
  fallback,
}

const soldier = join(process.env.SINEW_CORPUS ?? '', 'gltf/Soldier.glb')
const subject = await loadSubject(existsSync(soldier) ? new Uint8Array(readFileSync(soldier)) : undefined)
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SUITES)
const results: Result[] = []

console.log(`${subject.name}, Node ${process.version}, ${cpus().length} x ${cpus()[0].model}\n\n${HEADING}`)
for (const name of chosen) {
  if (!Object.hasOwn(SUITES, name))
    throw new Error(`There is no suite "${name}". Choose from: ${Object.keys(SUITES).join(', ')}.`)
  for (const result of await SUITES[name](subject)) {
    results.push(result)
    console.log(toRow(result))
  }
}
writeFileSync('.cache/bench-results.json', JSON.stringify(results, undefined, 2))
