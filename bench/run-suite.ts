// Runs one suite. Started by itself, as for a profile, it prints what it would send:
// NODE_ENV=production node --expose-gc --cpu-prof .cache/bench/run-suite.mjs crowds path/to/Soldier.glb
import { readFileSync } from 'node:fs'
import { toRow } from './report/table'
import { loadSubject } from './subject'
import { SUITES } from './suites'

const [name, file] = process.argv.slice(2)
const results = await SUITES[name](await loadSubject(new Uint8Array(readFileSync(file))))
if (process.send) await new Promise((sent) => process.send!(results, sent))
else console.log(results.map(toRow).join('\n'))
// React's scheduler would keep the process alive.
process.exit()
