import { defineConfig } from 'vitest/config'

export default defineConfig({
  // These and the inlining keep fiber off three's CommonJS build.
  resolve: { mainFields: ['module', 'main'] },
  test: {
    environment: 'jsdom',
    globals: true,
    server: { deps: { inline: ['@react-three/fiber', '@react-three/rapier', 'react-three-sinew'] } },
    testTimeout: 120_000,
  },
})
