/** Written by `scripts/component-docs.js`. */
declare module 'virtual:component-docs' {
  export interface PropDocs {
    name: string
    type: string
    required: boolean
    /** Its default, in Markdown. */
    fallback?: string
    description: string
  }

  export interface ComponentDocs {
    /** The entry point that exports it. */
    from: string
    description: string
    example: string
    props: PropDocs[]
    /** The declarations of the types that its props name. */
    types: string
    /** The element whose props it also takes. */
    inherits?: 'group' | 'mesh'
  }

  const docs: Record<string, ComponentDocs | undefined>
  export default docs
}
