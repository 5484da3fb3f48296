import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml'
import { SinewError } from '../../../core/errors'
import { endsEarly } from '../../file-errors'
import type { Animation } from '../ogre-data'

export function child(parent: XmlElement | undefined, name: string): XmlElement | undefined {
  return parent?.children.find((node): node is XmlElement => node instanceof XmlElement && node.name === name)
}

/** The elements at the end of a path of names, such as `'bones', 'bone'`. */
export function children(parent: XmlElement | undefined, name: string, ...rest: string[]): XmlElement[] {
  const found = (parent?.children ?? []).filter(
    (node): node is XmlElement => node instanceof XmlElement && node.name === name,
  )
  return rest.length === 0 ? found : found.flatMap((element) => children(element, rest[0], ...rest.slice(1)))
}

/** An XML file, whose attributes are checked as they are read. Errors give the line. */
export class XmlReader {
  readonly file: string
  readonly root: XmlElement
  readonly #text: string
  /** How much white space comes first. XML allows none before its declaration, but Ogre does. */
  readonly #indent: number

  constructor(bytes: Uint8Array, file: string) {
    this.file = file
    this.#text = new TextDecoder().decode(bytes)
    const trimmed = this.#text.trimStart()
    this.#indent = this.#text.length - trimmed.length
    if (!/<(mesh|skeleton)\b/.test(trimmed)) {
      const found = `"${file}" is not an Ogre mesh or skeleton, in binary or in UTF-8 XML`
      throw new SinewError('unknown-format', `${found}. Check that it is the right file.`)
    }
    try {
      this.root = parseXml(trimmed, { includeOffsets: true }).root as XmlElement
    } catch (error) {
      // The parser recurses, so anything else that it throws is the stack running out.
      if (!(error instanceof XmlError)) {
        const message = `The elements of "${file}" are nested too deeply for an Ogre file. Export it again.`
        throw new SinewError('limit-exceeded', message, { cause: error })
      }
      const cause = error.message.split(' (line ')[0]
      if (/<\/(mesh|skeleton)\s*>/.test(trimmed)) throw this.#damaged(error.pos, cause)
      throw endsEarly(file, `at line ${this.#line(trimmed.length)}, before its closing tag (${cause})`)
    }
  }

  corrupt(element: XmlElement, cause: string): SinewError {
    return this.#damaged(element.start, `<${element.name}> ${cause}`)
  }

  /** A child that has to be there. */
  need(parent: XmlElement, name: string): XmlElement {
    const found = child(parent, name)
    if (!found) throw this.corrupt(parent, `has no <${name}>`)
    return found
  }

  text(element: XmlElement, name: string, fallback?: string): string {
    const value = element.attributes[name] ?? fallback
    if (value === undefined) throw this.corrupt(element, `has no "${name}"`)
    return value
  }

  /** Rounded to single precision, as it would be in a binary file. */
  number(element: XmlElement, name: string, fallback?: number): number {
    if (fallback !== undefined && !element.attributes[name]) return fallback
    const text = this.text(element, name)
    const value = Math.fround(Number(text))
    if (Number.isFinite(value) && text !== '') return value
    throw this.corrupt(element, `has ${name}="${text}", where a number such as 1.5 belongs`)
  }

  index(element: XmlElement, name: string, fallback?: string): number {
    const text = this.text(element, name, fallback)
    const value = Number(text)
    if (value === value >>> 0 && text !== '') return value
    throw this.corrupt(element, `has ${name}="${text}", where a whole number of 0 or more belongs`)
  }

  vector(element: XmlElement, fallback?: number): number[] {
    return ['x', 'y', 'z'].map((axis) => this.number(element, axis, fallback))
  }

  /** The animations of a mesh or a skeleton, which differ only in their tracks. */
  animations<Track>(readTrack: (track: XmlElement, keys: XmlElement[]) => Track): Animation<Track>[] {
    return children(this.root, 'animations', 'animation').map((animation) => {
      const base = child(animation, 'baseinfo')
      return {
        name: this.text(animation, 'name', ''),
        length: this.number(animation, 'length'),
        base: base && {
          name: this.text(base, 'baseanimationname', ''),
          time: this.number(base, 'basekeyframetime', 0),
        },
        tracks: children(animation, 'tracks', 'track').map((track) =>
          readTrack(track, children(track, 'keyframes', 'keyframe')),
        ),
      }
    })
  }

  #line(offset: number): number {
    return this.#text.slice(0, this.#indent + offset).split(/\r\n?|\n/).length
  }

  #damaged(offset: number, cause: string): SinewError {
    const where = `"${this.file}" is damaged at line ${this.#line(offset)}`
    return new SinewError('corrupt-file', `${where}: ${cause}. Correct it, or export it again.`)
  }
}
