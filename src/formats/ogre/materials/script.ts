/** A line of a script, with the block in braces that follows it, if any. */
export interface Statement {
  words: string[]
  body?: Statement[]
}

/** A comment, a quoted word, a brace or line end, or a bare word. A colon that ends a word stands alone. */
const TOKENS =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(.*?)(?:"|$(?![^])|(?=[\r\n]))|[{}\r\n:]|(?:[^\s{}/:]|\/(?![/*])|:(?=[^\s{])){1,4096}/g

/** Parses a .material script. `whole` is false if its braces do not match. */
export function parseScript(text: string): { statements: Statement[]; whole: boolean } {
  const statements: Statement[] = []
  const open = [statements]
  let line: Statement | undefined
  let whole = true
  for (const [token, quoted] of text.matchAll(TOKENS)) {
    const block = open[open.length - 1]
    if (token.startsWith('//') || token.startsWith('/*')) continue
    if (token === '{') {
      const owner = block.at(-1) ?? { words: [] }
      open.push((owner.body ??= []))
    } else if (token === '}') {
      if (open.length > 1) open.pop()
      else whole = false
    } else if (token !== '\n' && token !== '\r') {
      if (!line) block.push((line = { words: [] }))
      line.words.push(quoted ?? token)
      continue
    }
    line = undefined
  }
  return { statements, whole: whole && open.length === 1 }
}
