/** The bytes of a base64 `data:` URI. Not through `fetch`, which a content security policy may forbid. */
export function readDataUri(uri: string): Uint8Array {
  const text = atob(uri.slice(uri.indexOf(',') + 1))
  const bytes = new Uint8Array(text.length)
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i)
  return bytes
}
