import type { Preview } from '@storybook/react-vite'

const preview: Preview = {
  parameters: {
    layout: 'fullscreen',
    controls: { expanded: true },
    docs: { codePanel: true, source: { type: 'code' } },
    // Storybook opens on the first story.
    options: { storySort: { order: ['Welcome', 'Skeleton', 'Components', '*'] } },
  },
}

export default preview
