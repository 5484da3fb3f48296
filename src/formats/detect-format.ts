import { SinewError } from '../core/errors'
import { excerpt } from './file-errors'

/** A family of files that one reader opens. VRM is glTF; MDL is `mdx`. */
export type Format = 'gltf' | 'fbx' | 'bvh' | 'm3g' | 'ogre' | 'mdx' | 'x'

const OPENED = 'glTF, GLB, VRM, FBX, BVH, M3G, Ogre, MDX, MDL or .x'
const CONVERT = 'Convert it to glTF.'
const GIVE_MODEL = 'Give the file of the model itself.'

/** Room for the comments that may come before a text file's first word. */
const HEAD_BYTES = 256 * 1024

/** First bytes, one character a byte. */
const SIGNATURES: [string, Format][] = [
  ['glTF', 'gltf'],
  ['Kaydara FBX Binary', 'fbx'],
  ['\xabJSR184\xbb', 'm3g'],
  ['\x00\x10[', 'ogre'],
  ['\x10\x00[', 'ogre'],
  ['MDLX', 'mdx'],
]

const FIRST_WORDS: [RegExp, Format][] = [
  [/^xof /i, 'x'],
  [/^\{\s*("|$)/, 'gltf'],
  [/^<(mesh|skeleton)[\s/>]/, 'ogre'],
  [/^(HIERARCHY\s+)?ROOT\s[^{]{0,200}\{|^HIERARCHY\b/i, 'bvh'],
  [/^FBXHeaderExtension:/, 'fbx'],
  [/^(Version\s*(\{|\/\/)|Model\s+"|(Sequences|Textures|Materials)\s+\d+\s*\{|Geoset\s*\{)/i, 'mdx'],
]

const OTHER_SIGNATURES: [string[], string][] = [
  [['\x89PNG', '\xff\xd8\xff', 'GIF8', 'DDS ', 'BLP1', 'BLP2', '\xabKTX'], `an image. ${GIVE_MODEL}`],
  [['PK\x03\x04', '\x1f\x8b', 'Rar!', '7z\xbc\xaf'], 'a compressed archive. Unpack it first.'],
  [['\xff\xfe', '\xfe\xff'], 'UTF-16 text. Save it as UTF-8.'],
  [['BLENDER'], 'a Blender project. Export it as glTF.'],
]

const OTHER_WORDS: [RegExp, string][] = [
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer, not the file that it stands for. Run "git lfs pull".'],
  [/^(RIFF[^]{1,4}WEBP|BM[^]{1,4}\0{4}|<svg)/, `an image. ${GIVE_MODEL}`],
  [/^<COLLADA/, `a COLLADA document. ${CONVERT}`],
  [/^(mtllib \S|(o .*\s+)?v +-?\d)/, `a Wavefront OBJ file. ${CONVERT}`],
]

/** White space, or one comment or declaration in the style of any of the text formats. */
const PREAMBLE = /\s+|(?:\/\/|#|;).*|\/\*[^]*?\*\/|<!--[^]*?-->|<\?[^]*?\?>|<!DOCTYPE (?!html)[^>]*>/iy

export function startsWith(bytes: Uint8Array, signature: string): boolean {
  return Array.from(signature).every((letter, i) => bytes[i] === letter.charCodeAt(0))
}

/** `text` from its first word on, past blank lines and comments. */
export function skipPreamble(text: string): string {
  let start = (PREAMBLE.lastIndex = 0)
  while (PREAMBLE.test(text)) start = PREAMBLE.lastIndex
  return text.slice(start)
}

function firstWords(bytes: Uint8Array): string {
  return skipPreamble(new TextDecoder().decode(bytes.subarray(0, HEAD_BYTES)))
}

/** Whether the bytes are a web page, as servers send in place of a file that they lack. */
export function isHtml(bytes: Uint8Array): boolean {
  return /^<(!doctype html|html|head|body|meta|script|title|h1)\b/i.test(firstWords(bytes.subarray(0, 4096)))
}

function describe(bytes: Uint8Array, words: string): string {
  if (bytes.length === 0) return 'empty (0 bytes). Copy or export it again.'
  if (isHtml(bytes)) {
    return 'an HTML page, not a model. Servers send one for a wrong path or a missing login: check the URL.'
  }
  const known =
    OTHER_SIGNATURES.find(([signatures]) => signatures.some((each) => startsWith(bytes, each))) ??
    OTHER_WORDS.find(([pattern]) => pattern.test(words))
  if (known) return known[1]
  const first = bytes.subarray(0, 512)
  const hex = Array.from(first.subarray(0, 8), (byte) => byte.toString(16).padStart(2, '0')).join(' ')
  const content = first.some((byte) => byte < 9)
    ? `binary data that begins ${hex}`
    : words
      ? `text that begins ${excerpt(words, 40)}`
      : 'text with only blank lines and comments'
  return `not a model but ${content}. Give a ${OPENED} file.`
}

/** The format that the content shows. Throws `unknown-format`, saying what the file is instead. */
export function detectFormat(bytes: Uint8Array, name: string): Format {
  const signed = SIGNATURES.find(([signature]) => startsWith(bytes, signature))
  if (signed) return signed[1]
  const words = firstWords(bytes)
  const worded = FIRST_WORDS.find(([pattern]) => pattern.test(words))
  if (worded) return worded[1]
  throw new SinewError('unknown-format', `"${name}" is ${describe(bytes, words)}`)
}
