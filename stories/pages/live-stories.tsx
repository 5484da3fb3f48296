import { Controls, Description, DocsContext, Source, Story, Subheading } from '@storybook/addon-docs/blocks'
import { use, useRef, type ReactElement } from 'react'
import { useNearest } from './use-nearest'

/** A page's stories, each with its controls and code. Browsers limit WebGL contexts, so only one of them runs. */
export function LiveStories(): ReactElement {
  const stories = use(DocsContext).componentStories()
  const list = useRef<HTMLDivElement>(null)
  const [live, setLive] = useNearest(list)
  return (
    <div ref={list}>
      {stories.map(({ id, name, moduleExport, argTypes }, index) => (
        <section key={id} aria-label={name}>
          <Subheading>{name}</Subheading>
          <Description of={moduleExport} />
          <div className="story-frame sb-unstyled">
            {index === live ? (
              <Story of={moduleExport} />
            ) : (
              <button onClick={() => setLive(index)}>Run this story</button>
            )}
          </div>
          {Object.keys(argTypes).length > 0 && <Controls of={moduleExport} />}
          <details>
            <summary>Code</summary>
            <Source of={moduleExport} />
          </details>
        </section>
      ))}
    </div>
  )
}
