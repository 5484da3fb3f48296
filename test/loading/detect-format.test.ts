import { expect, test } from 'vitest'
import { MAX_FILE_BYTES } from '../../src/core/limits'
import { detectFormat } from '../../src/formats/detect-format'
import { parseModel } from '../../src/three/loading/parse-model'
import { corpusTest, listCorpus, readCorpus } from '../support/corpus'
import { failure } from './outcome'
import { encode, GltfWriter } from './write-gltf'

const latin1 = (text: string) => Uint8Array.from(text, (letter) => letter.charCodeAt(0))

corpusTest('every real model is told by its content, and nothing beside it passes for one', () => {
  for (const folder of ['gltf', 'vrm', 'fbx', 'bvh', 'm3g', 'ogre', 'mdx', 'x']) {
    for (const path of listCorpus(folder)) {
      const detect = () => detectFormat(readCorpus(path), 'file')
      if (/\.(png|jpg|bmp|tga|blp|bin|obj|txt|material)$/i.test(path))
        expect(detect, path).toThrow('"file" is')
      else expect(detect(), path).toBe(folder === 'vrm' ? 'gltf' : folder)
    }
  }
})

test.each([
  ['gltf', '', '{\n  "asset": {}}'],
  ['bvh', '# captured on Monday', 'HIERARCHY\nROOT Hips'],
  ['fbx', '; FBX 7.5.0 project file', 'FBXHeaderExtension:  {'],
  ['ogre', '<?xml version="1.0"?>\n<!-- a\nship -->', '<mesh>'],
  ['ogre', '<!DOCTYPE skeleton SYSTEM "ogreskeletonxml.dtd">', '<skeleton blendmode="average">'],
  ['mdx', '// Exported\n/* by a tool */', 'Version {\n\tFormatVersion 800,\n}'],
  ['x', '// a cube', 'xof 0303txt 0032'],
])('%s text is recognised after a BOM, blank lines and comments', (format, comment, text) => {
  expect(detectFormat(encode(text), 'file')).toBe(format)
  expect(detectFormat(encode(`\ufeff\r\n \r\n${comment}\r\n\r\n${text}`), 'file')).toBe(format)
})

test('a big-endian Ogre file is recognised', () => {
  expect(detectFormat(latin1('\x10\x00[MeshSerializer_v1.8]\n'), 'file')).toBe('ogre')
})

test.each([
  ['empty', ''],
  ['only blank lines', '\n \n'],
  ['an HTML page', '\n<!-- app -->\n<!DOCTYPE html>\n<html>'],
  ['Git LFS pointer', 'version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n'],
  ['an image', '\x89PNG\r\n\x1a\n'],
  ['an image', '\xff\xd8\xff\xe0'],
  ['archive', 'PK\x03\x04'],
  ['UTF-16', '\xff\xfeH\0I\0'],
  ['text that begins "Not Found"', 'Not Found'],
  ['text that begins "Read me"', 'Read\r\n\tme\n'],
  ['binary data that begins 00 01 02', '\0\x01\x02'],
  ['JSON, but not glTF', '{"error": "no such key"}'],
])('a file that is no model says what it is: %s', async (cause, content) => {
  const message = await failure(parseModel(latin1(content), { name: 'hero.glb' }))
  expect(message).toMatch(/^unknown-format: "hero.glb" is /)
  expect(message).toContain(cause)
})

test('the name does not decide the format, and the bytes may lie inside a larger buffer', async () => {
  const glb = new GltfWriter().glb()
  const pool = Buffer.concat([Buffer.alloc(3), glb, Buffer.alloc(5)])
  const model = await parseModel(pool.subarray(3, 3 + glb.length), { name: 'HERO.FBX' })
  expect(model.name).toBe('HERO.FBX')
  expect(model.rig.names).toContain('Triangle')
})

test('a file past the size limit is refused', async () => {
  expect(await failure(parseModel(new Uint8Array(MAX_FILE_BYTES + 1)))).toMatch(/^limit-exceeded/)
})

test('a URL in place of bytes points to loadModel', async () => {
  expect(await failure(parseModel('/hero.glb' as never))).toMatch(/^invalid-value.*loadModel/)
})
