// `npm run bench` runs the usual suites; `npm run bench -- crowds jsx` runs those; `--save` updates docs/performance.md.
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, writeFileSync } from 'node:fs'
import { cpus, loadavg } from 'node:os'
import { join } from 'node:path'
import { REVISION } from 'three'
import { corpusFolder } from '../scripts/corpus.js'
import { mannequinFile } from './mannequin-file'
import type { Result } from './measure'
import { save } from './report/save'
import { HEADING, isMet, toRow } from './report/table'
import { SECTIONS, SUITES, USUAL } from './suites'

function refuse(message: string): never {
  console.error(message)
  process.exit(2)
}

/** In a process of its own, so that no suite meets another's garbage or compiled code. Undefined if it fails. */
async function runSuite(name: string, file: string): Promise<Result[] | undefined> {
  const child = fork(join(import.meta.dirname, 'run-suite.mjs'), [name, file], {
    execArgv: ['--expose-gc', '--no-deprecation'],
    serialization: 'advanced',
  })
  let results: Result[] | undefined
  child.on('message', (message) => (results = message as Result[]))
  await once(child, 'close')
  return results
}

const saving = process.argv.includes('--save')
const names = process.argv.slice(2).filter((name) => name !== '--save')
const unknown = names.find((name) => !Object.hasOwn(SUITES, name))
if (unknown !== undefined)
  refuse(`There is no suite "${unknown}". Choose from: ${Object.keys(SUITES).join(', ')}.`)
if (saving && names.length > 0) refuse('--save records one whole run. Name no suites with it.')

const soldier = join(corpusFolder, 'gltf/Soldier.glb')
const [subject, file] = existsSync(soldier)
  ? ['Soldier.glb', soldier]
  : ['the mannequin', join(import.meta.dirname, 'mannequin.glb')]
if (file !== soldier) writeFileSync(file, await mannequinFile())
const machine = `${cpus().length} cores of ${cpus()[0].model.trim()}, ${process.platform} ${process.arch}`
const setting = `${subject}; ${machine}; Node ${process.versions.node}; three r${REVISION}`
const load = `load average ${loadavg()[0].toFixed(1)} at the start`
console.log(`Measured on ${setting}; ${load}.\n\n${HEADING}`)

const found: Record<string, Result[]> = {}
const failed: string[] = []
for (const name of names.length > 0 ? names : Object.keys(USUAL)) {
  const results = await runSuite(name, file)
  if (!results) failed.push(name)
  else console.log((found[name] = results).map(toRow).join('\n'))
}
writeFileSync('.cache/bench-results.json', JSON.stringify(found, undefined, 2))
const missed = Object.values(found)
  .flat()
  .filter((result) => !isMet(result))
console.log(`\nTargets missed: ${missed.length}. It took ${Math.round(process.uptime())} s.`)

if (failed.length > 0) {
  console.error(`These suites failed${saving ? ', so nothing was saved' : ''}: ${failed.join(', ')}.`)
  process.exitCode = 1
} else if (saving) {
  const sections = Object.entries(SECTIONS).map(([title, suites]) => ({
    title,
    results: Object.keys(suites).flatMap((name) => found[name]),
  }))
  save({ setting, load, sections })
}
