import { SinewError } from '../core/errors'

/** The error for a file that makes no sense. `cause` names the place: 'node 3 has child 9 of 4'. */
export function damaged(file: string, cause: string, options?: ErrorOptions): SinewError {
  return new SinewError('corrupt-file', `"${file}" is damaged: ${cause}. Copy or export it again.`, options)
}

/** The error for a file that stops too soon. `where` follows "ends": 'inside frame 12 of 40'. */
export function endsEarly(file: string, where: string): SinewError {
  return new SinewError('truncated-file', `"${file}" ends ${where}. Copy or export it again.`)
}

/** What went wrong, from anything that may be thrown, as part of a sentence. */
export function causeOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/\.$/, '')
}

/** Whether a file could not be fetched, as opposed to being missing or damaged. */
export function isLoadFailure(error: unknown): error is SinewError {
  return error instanceof SinewError && error.code === 'load-failed'
}

/** The start of some text from a file, in quotes and on one line. */
export function excerpt(text: string, length: number): string {
  const start = text.trim().slice(0, length)
  return `"${start.replace(/[\s\p{Cc}]+/gu, ' ').trimEnd()}"`
}
