import { defineConfig } from 'vitest/config'

export default defineConfig({ test: { environment: 'jsdom', globals: true, testTimeout: 120_000 } })
