/** What loaders note in `userData`, which the file says in its own way or which would no longer be true. */
const NOTES = [
  'name',
  'originalName',
  'alpha',
  'billboard',
  'firstPerson',
  'gltfExtensions',
  'targetNames',
  'pivot',
]
const DEEPEST = 8

function isPlainData(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null)
    return value === null || ['string', 'boolean'].includes(typeof value) || Number.isFinite(value)
  const isPlain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype
  return isPlain && depth < DEEPEST && Object.values(value).every((each) => isPlainData(each, depth + 1))
}

/** The members of an object's `userData` that are plain JSON. */
export function extrasOf({ userData }: { userData: object }): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(userData).filter(([key, value]) => !NOTES.includes(key) && isPlainData(value, 0)),
  )
}
