/**
 * Whether the caller is `GLTFExporter`, which has no hook by which an object could refuse, and would write a broken file.
 * It reads only what programs may read too, so the call stack is the one sign. Minifiers keep these methods' names.
 */
export const isExporting = (): boolean => /\b(processSkin|serializeUserData)\b/.test(new Error().stack ?? '')
