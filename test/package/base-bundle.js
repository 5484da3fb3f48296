import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { build } from 'vite'

/** The most that the base bundle should download at start, in gzipped bytes. */
export const BUDGET = 53_000

const gzipped = (files) => files.reduce((sum, file) => sum + gzipSync(file.code ?? file.source).length, 0)

/** Builds an app's base.js for production, without the peers. Sizes are gzipped bytes, file by file. */
export async function baseBundle(app) {
  const { output } = await build({
    root: app,
    configFile: false,
    logLevel: 'error',
    build: {
      write: false,
      rolldownOptions: {
        input: join(app, 'base.js'),
        preserveEntrySignatures: 'allow-extension',
        external: /^(react|three|@react-three\/fiber)($|\/)/,
      },
    },
  })
  const atStart = new Set(output.filter((file) => file.isEntry))
  for (const { imports } of atStart) {
    for (const file of output) if (imports.includes(file.fileName)) atStart.add(file)
  }
  return {
    atStart: gzipped([...atStart]),
    onDemand: gzipped(output.filter((file) => !atStart.has(file))),
    modules: output.flatMap(({ modules = {} }) => Object.keys(modules).filter((id) => modules[id].code)),
  }
}

export function describeSize({ atStart, onDemand }) {
  const verdict = atStart > BUDGET ? `MISSED by ${atStart - BUDGET} bytes` : 'met'
  const sizes = `The base bundle is ${atStart} bytes gzipped at start, and may load ${onDemand} more on demand.`
  return `${sizes} The budget of ${BUDGET} is ${verdict}.`
}
