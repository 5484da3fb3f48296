import { defineConfig } from 'tsdown'

const CLIENT_ENTRIES = ['index.js', 'inspector/index.js']

export default defineConfig({
  entry: ['src/index.ts', 'src/{three,core,mannequin,inspector,testing}/index.ts'],
  platform: 'neutral',
  // One file a module. The entry points share one kernel, and an app's bundler can drop or defer each module.
  unbundle: true,
  report: false,
  dts: { compilerOptions: { stripInternal: true } },
  banner: ({ fileName }) => (CLIENT_ENTRIES.includes(fileName) ? { js: "'use client'" } : undefined),
})
