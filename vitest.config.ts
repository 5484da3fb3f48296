import { storybookTest } from '@storybook/addon-vitest/vitest-plugin'
import { playwright } from '@vitest/browser-playwright'
import { resolve } from 'node:path'
import { defineConfig } from 'vitest/config'
import { aliases } from './scripts/aliases.js'
import { chromiumFlags, findChromium } from './scripts/chromium.js'
import { hasCorpus } from './scripts/corpus.js'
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
    execArgv: ['--expose-gc'],
    server: { deps: { inline: [/@react-three/] } },
    ...timeouts,
  },
})

const chromium = () => ({
  enabled: true,
  headless: true,
  provider: playwright({ launchOptions: { executablePath: findChromium(), args: chromiumFlags } }),
  instances: [{ browser: 'chromium' as const }],
  viewport: { width: 800, height: 600 },
  commands: { savePng, speak },
  screenshotFailures: false,
  fileParallelism: false,
  connectTimeout: 180_000,
})

// A package that Vite first meets during a test reloads the page, so it is shown every import beforehand.
const optimizeDeps = (tests: string) => ({
  entries: [tests, 'src/**/*.{ts,tsx}', '!src/kernel/assembly/**'],
  include: ['react/jsx-runtime', 'react/jsx-dev-runtime', 'react-dom/client', 'three/webgpu', 'three/tsl'],
})

const browser = {
  plugins: [serveCorpus()],
  resolve: { alias: aliases },
  optimizeDeps: optimizeDeps('test/browser/**/*.{ts,tsx}'),
  test: {
    name: 'browser',
    include: ['test/browser/**/*.test.{ts,tsx}'],
    provide: { hasCorpus, hasFlite: hasFlite() },
    browser: chromium(),
    sequence: { groupOrder: 1 },
    ...timeouts,
  },
}

const stories = {
  plugins: [storybookTest({ configDir: resolve(import.meta.dirname, '.storybook') })],
  resolve: { alias: aliases },
  optimizeDeps: optimizeDeps('stories/**/*.{ts,tsx}'),
  test: {
    name: 'stories',
    setupFiles: ['test/support/browser/story-checks.ts'],
    browser: chromium(),
    sequence: { groupOrder: 2 },
    ...timeouts,
  },
}

export default defineConfig({
  test: {
    projects: [
      inNode('node', 'node', 'test/**/*.test.ts'),
      inNode('dom', 'jsdom', 'test/**/*.test.tsx', ['test/support/dom-setup.ts']),
      browser,
      stories,
    ],
  },
})
