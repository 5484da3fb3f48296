import { addons, type State } from 'storybook/manager-api'

// A story's own `showPanel` option would stay in force for every story after it.
const fillsPage = ({ index, storyId }: State): boolean => !!index?.[storyId]?.tags.includes('full-page')

addons.setConfig({
  layoutCustomisations: { showPanel: (state: State, shown: boolean) => shown && !fillsPage(state) },
})
