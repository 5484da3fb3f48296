import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

/** The Node side of a browser test's `savePicture`: writes into the folder named by SINEW_PICTURES, if any. */
export function savePng(_context, name, base64) {
  const folder = process.env.SINEW_PICTURES
  if (!folder) return
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, `${name.replace(/[^\w.-]+/g, '-')}.png`), base64, 'base64')
}
