/** The bytes of a base64 `data:` URI. Not through `fetch`, which a content security policy may forbid. */
export function readDataUri(uri: string): Uint8Array {
  let text: string
  try {
    text = atob(uri.slice(uri.indexOf(',') + 1))
  } catch (cause) {
    throw new Error(`"${uri.slice(0, 50)}..." is not valid base64`, { cause })
  }
  const bytes = new Uint8Array(text.length)
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i)
  return bytes
}
