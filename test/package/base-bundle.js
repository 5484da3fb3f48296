import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { build } from 'vite'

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
