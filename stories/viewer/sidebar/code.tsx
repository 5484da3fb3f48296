import { useRef, useState, type CSSProperties, type ReactElement } from 'react'
import { Button } from './buttons'

export function Code({ code }: { code: string }): ReactElement {
  const [copy, setCopy] = useState<{ code: string; result: string }>()
  const text = useRef<HTMLPreElement>(null)
  const onClick = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(code)
      setCopy({ code, result: 'Copied' })
    } catch {
      getSelection()?.selectAllChildren(text.current!)
      setCopy({ code, result: 'The browser refused. It is selected: press Ctrl+C.' })
    }
  }
  return (
    <section>
      <Button className="primary" onClick={onClick}>
        Copy JSX
      </Button>
      <small role="status">{copy?.code === code && copy.result}</small>
      <pre ref={text} role="group" aria-label="JSX">
        {/* A line that wraps hangs under its own indent. */}
        {code.match(/.*\n/g)?.map((line, i) => (
          <span key={i} style={{ '--indent': line.search(/[^ ]/) + 2 } as CSSProperties}>
            {line}
          </span>
        ))}
      </pre>
    </section>
  )
}
