import type { ReadContext } from './model-data'

/** Says that a material goes without one of its images. `cause` follows the texture's name. */
export function warnOfTexture(
  { name, warn }: Pick<ReadContext, 'name' | 'warn'>,
  texture: string,
  cause = 'is missing',
): void {
  warn(`The texture "${texture}" of "${name}" ${cause}. A plain material is used instead.`)
}
