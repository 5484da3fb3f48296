/** A JavaScript string. `<` is escaped so that the code is safe inside a page's script too. */
export const quote = (text: string): string =>
  JSON.stringify(text).replace(
    /[<\u2028-\u202e\u2066-\u2069]/g,
    (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )

/** JSX strings have no escapes and do decode entities, so only plain names can be written as they are. */
export const attribute = (text: string): string =>
  /^[\w .:|-]*$/.test(text) ? `"${text}"` : `{${quote(text)}}`

/** Only a computed `__proto__` is an ordinary key. */
const key = (name: string): string =>
  name === '__proto__' ? `[${quote(name)}]` : /^[a-z_]\w*$/i.test(name) ? name : quote(name)

export const indent = (code: string): string => code.replace(/^/gm, '  ')

/** Whether pieces of code can share a line. */
export const areShort = (pieces: string[]): boolean => /^.{0,56}$/.test(pieces.join(' '))

/** An object, from the code of each value. Entries with no code are left out. */
export function object(entries: [name: string, code: string | false | undefined][]): string {
  const lines = entries.filter(([, code]) => code).map(([name, code]) => `${key(name)}: ${code}`)
  if (lines.length === 0) return ''
  return areShort(lines) ? `{ ${lines.join(', ')} }` : `{\n${indent(lines.join(',\n'))},\n}`
}
