import { expect, test } from 'vitest'
import { silenceWarnings } from '../../loading/outcome'
import { open, pose } from './fbx-file'
import { flag } from './samples'

silenceWarnings()

async function summary(written: string | Uint8Array) {
  const model = await open(written)
  return { names: model.rig.names, warnings: model.warnings, vertices: pose(model, 1.3).vertices() }
}

const text = flag().text()

test.each([
  ['binary', flag().binary()],
  ['binary with packed lists', flag().binary({ packed: true })],
  ['binary with 64-bit sizes', flag().binary({ version: 7500 })],
  ['big-endian binary', flag().binary({ bigEndian: true })],
  ['big-endian binary with packed lists', flag().binary({ bigEndian: true, packed: true, version: 7700 })],
  ['text with old Mac line ends', text.replaceAll('\n', '\r')],
  ['text with a comment on every line', text.replaceAll('\n', ' ; a {note}: "here"\n')],
  ['text with its braces on lines of their own', text.replaceAll(' {\n', '\n{\n')],
  ['text with a number a line', text.replace(/(\d),(?=-?\d)/g, '$1\n,')],
  ['text on one line', text.replaceAll('\n', ' ')],
])('a file reads the same as %s', async (_, written) => {
  expect(await summary(written)).toEqual(await summary(text))
})

test('names keep their quotes and accents', async () => {
  expect((await open(text)).rig.names).toContain('Drapeau "été"')
})
