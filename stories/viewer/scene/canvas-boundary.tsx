import { Component, type ReactNode } from 'react'
import { explain } from '../messages'

interface Props {
  /** It tries again when this changes. */
  attempt: unknown
  children: ReactNode
}

/** Keeps a canvas that fails from taking the sidebar with it, and so the way to another file. */
export class CanvasBoundary extends Component<Props, { problem?: string }> {
  override state: { problem?: string } = {}

  static getDerivedStateFromError = (error: unknown) => ({ problem: explain(error) })

  override componentDidUpdate({ attempt }: Props, before: { problem?: string }): void {
    if (before.problem && attempt !== this.props.attempt) this.setState({ problem: undefined })
  }

  override render(): ReactNode {
    const { problem } = this.state
    if (!problem) return this.props.children
    return (
      <p role="alert" className="undrawn">
        This can’t be drawn: {problem} If no other clip or file can either, check that the browser has WebGL
        2.
      </p>
    )
  }
}
