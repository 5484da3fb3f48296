import type { ComponentProps, ReactElement } from 'react'
import { fromInput, type Files } from '../loading/files'

export function Button({ className = '', ...props }: ComponentProps<'button'>): ReactElement {
  return <button type="button" className={`button ${className}`} {...props} />
}

export function FileButton(props: {
  folder?: boolean
  onFiles(files: Files): void
  children: string
}): ReactElement {
  return (
    <label className="button">
      {props.children}
      <input
        type="file"
        multiple
        {...(props.folder && { webkitdirectory: '' })}
        onChange={({ target }) => {
          if (target.files?.length) props.onFiles(fromInput(target.files))
          // So that choosing the same file again, once it is mended, counts as a change.
          target.value = ''
        }}
      />
    </label>
  )
}
