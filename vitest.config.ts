import { playwright } from '@vitest/browser-playwright'
import { defineConfig } from 'vitest/config'
import { aliases } from './scripts/aliases.js'
import { chromiumFlags, findChromium, gpuBackend } from './scripts/chromium.js'
import { hasCorpus } from './scripts/corpus.js'
import { describeExamples } from './scripts/examples.js'
import { savePng } from './scripts/save-png.js'
import { serveCorpus } from './scripts/serve-corpus.js'
import { hasFlite, speak } from './scripts/speech.js'

// Rendering in software on a small machine is slow, and no test is about time.
const timeouts = { testTimeout: 120_000, hookTimeout: 120_000 }

// Without these and the inlining below, fiber loads a second three: the CommonJS build.
const mainFields = ['module', 'main']

const inNode = (name: string, environment: string, include: string, setupFiles: string[] = []) => ({
  resolve: { alias: aliases, mainFields },
  ssr: { resolve: { mainFields } },
  test: {
    name,
    environment,
    include: [include],
    exclude: ['test/browser/**'],
    setupFiles,
    execArgv: ['--expose-gc', '--max-semi-space-size=64'],
    server: { deps: { inline: [/@react-three/] } },
    ...timeouts,
  },
})

const inBrowser = (name: string, include: string, alias = aliases) => ({
  plugins: [serveCorpus(), describeExamples()],
  resolve: { alias },
  // A package that Vite first meets during a test reloads the page, so it is shown every import beforehand.
  optimizeDeps: {
    entries: ['{test/browser,src,stories}/**/*.{ts,tsx}', '!src/kernel/assembly/**', '!stories/pages/**'],
    include: ['react/jsx-runtime', 'react/jsx-dev-runtime', 'react-dom/client', 'three/webgpu', 'three/tsl'],
  },
  test: {
    name,
    include: [include],
    provide: { hasCorpus, hasFlite: hasFlite(), wantsGpu: gpuBackend !== '' },
    browser: {
      enabled: true,
      headless: true,
      provider: playwright({ launchOptions: { executablePath: findChromium(), args: chromiumFlags } }),
      instances: [{ browser: 'chromium' as const }],
      viewport: { width: 800, height: 600 },
      commands: { savePng, speak },
      screenshotFailures: false,
      fileParallelism: false,
      connectTimeout: 180_000,
    },
    ...timeouts,
  },
})

// Its renderers cull, free buffers and swap textures in other ways than the newest, which src/three/three-versions.ts answers.
const olderThree = { find: /^three(?=$|\/)/, replacement: 'three-older' }

export default defineConfig({
  test: {
    projects: [
      inNode('node', 'node', 'test/**/*.test.ts'),
      inNode('dom', 'jsdom', 'test/**/*.test.tsx', ['test/support/dom-setup.ts']),
      inBrowser('browser', 'test/browser/**/*.test.{ts,tsx}'),
      inBrowser('older-three', 'test/browser/batch.test.ts', [...aliases, olderThree]),
    ],
  },
})
