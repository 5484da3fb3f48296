// Bundles the benchmarks and runs them in plain Node, so that no loader or dev transform is measured.
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { build } from 'tsdown'
import { corpusFolder } from './corpus.js'
import { root } from './run.js'

const outDir = join(root, '.cache/bench')
await build({
  config: false,
  cwd: root,
  entry: 'bench/index.ts',
  outDir,
  dts: false,
  logLevel: 'warn',
  deps: { skipNodeModulesBundle: true },
})
const { status } = spawnSync(
  process.execPath,
  ['--expose-gc', join(outDir, 'index.mjs'), ...process.argv.slice(2)],
  {
    stdio: 'inherit',
    env: { NODE_ENV: 'production', ...process.env, SINEW_CORPUS: corpusFolder },
  },
)
process.exitCode = status ?? 1
