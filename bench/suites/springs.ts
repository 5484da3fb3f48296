import type { Result } from '../measure'

export async function springs(): Promise<Result[]> {
  return []
}
