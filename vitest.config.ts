import { resolve } from 'node:path'
import { defineConfig } from 'vitest/config'

const mainFields = ['module', 'main']
const alias = [
  { find: /^react-three-sinew$/, replacement: resolve(import.meta.dirname, 'src/index.ts') },
  { find: /^react-three-sinew\/(\w+)$/, replacement: resolve(import.meta.dirname, 'src/$1/index.ts') },
]
const inNode = (name, environment, include) => ({
  resolve: { alias, mainFields },
  ssr: { resolve: { mainFields } },
  test: {
    name,
    environment,
    include: [include],
    exclude: ['test/browser/**'],
    execArgv: ['--expose-gc'],
    testTimeout: 60_000,
    server: { deps: { inline: [/@react-three/] } },
  },
})
export default defineConfig({
  test: {
    projects: [inNode('node', 'node', 'test/**/*.test.ts'), inNode('dom', 'jsdom', 'test/**/*.test.tsx')],
  },
})
