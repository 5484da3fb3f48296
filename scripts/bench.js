// Bundles the benchmarks and runs them in plain Node, so that no loader or dev transform is measured.
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { build } from 'tsdown'
import { corpusFolder } from './corpus.js'
import { root } from './run.js'

const outDir = join(root, '.cache/bench')
const common = { config: false, cwd: root, dts: false, logLevel: 'warn', checks: { pluginTimings: false } }
await build({
  ...common,
  entry: ['bench/index.ts', 'bench/run-suite.ts'],
  outDir,
  deps: { skipNodeModulesBundle: true },
})
await build({
  ...common,
  entry: 'bench/chromium/page.ts',
  outDir: join(outDir, 'page'),
  platform: 'browser',
  env: { NODE_ENV: 'production' },
  deps: { alwaysBundle: () => true, onlyBundle: false },
})
const { status } = spawnSync(process.execPath, [join(outDir, 'index.mjs'), ...process.argv.slice(2)], {
  cwd: root,
  stdio: 'inherit',
  env: { ...process.env, NODE_ENV: 'production', SINEW_CORPUS: corpusFolder },
})
process.exitCode = status ?? 1
