import type { StorybookConfig } from '@storybook/react-vite'
import { mergeConfig } from 'vite'
import { aliases } from '../scripts/aliases.js'
import { serveComponentDocs } from '../scripts/component-docs.js'
import { describeExamples } from '../scripts/examples.js'

const config: StorybookConfig = {
  framework: '@storybook/react-vite',
  stories: ['../stories/**/*.stories.{ts,tsx}'],
  addons: ['@storybook/addon-docs'],
  core: { disableTelemetry: true, disableWhatsNewNotifications: true },
  features: { sidebarOnboardingChecklist: false, actions: false, interactions: false },
  // Storybook's own docgen calls every prop of a union required, and spells names out into unions of hundreds.
  typescript: { reactDocgen: false },
  viteFinal: (vite) =>
    mergeConfig(vite, {
      plugins: [describeExamples(), serveComponentDocs()],
      resolve: { alias: aliases },
      build: { chunkSizeWarningLimit: 2000 },
    }),
}

export default config
