import { causeOf, isLoadFailure } from './file-errors'
import type { ReadContext } from './model-data'

/** Says that a material goes without one of its images. `cause` follows the texture's name. */
export function warnOfTexture(
  { name, warn }: Pick<ReadContext, 'name' | 'warn'>,
  texture: string,
  cause = 'is missing',
): void {
  warn(`The texture "${texture}" of "${name}" ${cause}. A plain material is used instead.`)
}

export function warnOfUnreadable(
  context: Pick<ReadContext, 'name' | 'warn'>,
  texture: string,
  error: unknown,
): void {
  warnOfTexture(context, texture, `cannot be read (${causeOf(error)})`)
}

/** An image's bytes, from the first of `paths` that is there. A model loads without one, with a warning. */
export async function resolveTexture(
  context: ReadContext,
  texture: string,
  paths = [texture],
): Promise<Uint8Array | undefined> {
  try {
    for (const path of paths) {
      const bytes = await context.resolve(path)
      if (bytes) return bytes
    }
    warnOfTexture(context, texture)
  } catch (error) {
    if (!isLoadFailure(error)) throw error
    warnOfUnreadable(context, texture, error)
  }
  return undefined
}
