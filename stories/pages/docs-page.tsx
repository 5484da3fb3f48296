import { Description, Heading, Markdown, Source, Title, useOf } from '@storybook/addon-docs/blocks'
import type { ReactElement } from 'react'
import components from 'virtual:component-docs'
import { LiveStories } from './live-stories'
import { PropsTable } from './props-table'
import { STYLES } from './styles'

/** The page of a stories file. One that is titled with a component's name documents that component. */
export default function DocsPage(): ReactElement {
  const name = useOf('meta', ['meta']).preparedMeta.title.split('/').at(-1)!
  const docs = components[name]
  return (
    <div className="docs-page">
      <style>{STYLES}</style>
      <Title />
      <Description of="meta" />
      {docs && (
        <>
          <Markdown>{docs.description}</Markdown>
          <Source code={`import { ${name} } from '${docs.from}'\n\n${docs.example}`} language="tsx" />
          <Heading>Props</Heading>
          <PropsTable {...docs} />
          <Heading>Stories</Heading>
        </>
      )}
      <LiveStories />
    </div>
  )
}
