import { Markdown, Source } from '@storybook/addon-docs/blocks'
import type { ReactElement } from 'react'
import type { ComponentDocs } from 'virtual:component-docs'

export function PropsTable({ props, types, inherits }: ComponentDocs): ReactElement {
  return (
    <>
      {inherits && (
        <Markdown>{`It takes the props and pointer events of a \`<${inherits}>\`, and these.`}</Markdown>
      )}
      <table className="props" aria-label="Props">
        <thead>
          <tr>
            <th>Prop</th>
            <th>Type</th>
            <th>Default</th>
            <th>Meaning</th>
          </tr>
        </thead>
        <tbody>
          {props.map(({ name, type, required, fallback = '', description }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td className="type">{type}</td>
              <td className={fallback && 'default'}>
                {required ? <em>required</em> : <Markdown>{fallback}</Markdown>}
              </td>
              <td>
                <Markdown>{description}</Markdown>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {types && (
        <details>
          <summary>The types that these name</summary>
          <Source code={types} language="typescript" />
        </details>
      )}
    </>
  )
}
