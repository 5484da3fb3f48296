import type { Preview } from '@storybook/react-vite'
import { lazy, Suspense } from 'react'

// It waits for the type checker, which a story by itself doesn't need.
const DocsPage = lazy(() => import('../stories/pages/docs-page'))

const page = () => (
  <Suspense>
    <DocsPage />
  </Suspense>
)

const preview: Preview = {
  tags: ['autodocs'],
  parameters: {
    layout: 'fullscreen',
    controls: { expanded: true, disableSaveFromUI: true },
    docs: { page, codePanel: true },
    // Storybook opens on the first story.
    options: {
      storySort: {
        order: [
          'Welcome',
          'Components',
          ['Skeleton', 'AnimationTrack', 'Controller', 'PoseBlend', '*'],
          'Guides',
          'Tools',
        ],
      },
    },
  },
}

export default preview
