import type { StoryObj } from '@storybook/react-vite'
import type { ComponentType } from 'react'
import type { InputType } from 'storybook/internal/types'

/** What `scripts/examples.js` reads from an example's file. */
interface Example<Props> {
  /** The defaults of its props. */
  args: Props
  /** The comments on its props. */
  notes: Record<string, string | undefined>
  description: string
  code: string
}

/** A slider among a story's controls. */
export const slider = (min: number, max: number, step = 0.01): InputType => ({
  control: { type: 'range', min, max, step },
})

/** A row of choices among a story's controls. */
export const choice = (...options: unknown[]): InputType => ({ control: 'inline-radio', options })

/** The story of an example. Booleans and text need no entry in `controls`. */
export function story<Props extends object>(
  Component: ComponentType<Props>,
  controls: { [Name in keyof Props]?: InputType } = {},
): StoryObj {
  const { example } = Component as unknown as { example: Example<Props> }
  const { args, notes, description, code } = example
  const argTypes = Object.entries(args).map(([name, value]) => [
    name,
    {
      description: notes[name],
      table: { defaultValue: { summary: String(value) } },
      ...controls[name as keyof Props],
    },
  ])
  return {
    args,
    argTypes: Object.fromEntries(argTypes),
    parameters: { docs: { description: { story: description }, source: { code, language: 'tsx' } } },
    render: (props) => <Component {...(props as Props)} />,
  }
}
