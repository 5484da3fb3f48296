import { defineConfig } from 'tsdown'

export default defineConfig({
  entry: ['src/index.ts', 'src/{three,core,mannequin,inspector,testing,export,rapier}/index.ts'],
  platform: 'neutral',
  // One file a module. The entry points share one kernel, and an app's bundler can drop or defer each module.
  unbundle: true,
  report: false,
  dts: { compilerOptions: { stripInternal: true } },
})
