import { Vector2, type Mesh, type MeshLambertMaterial } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Stage } from '../../src/three/index'
import { parseModel } from '../../src/three/loading/parse-model'
import { corpusTest, readCorpus } from '../support/corpus'
import { expectNumbers, failure, silenceWarnings } from './outcome'
import { SAIL_FBX } from './samples'
import { encode } from './write-gltf'

silenceWarnings()
const open = (file: string | Uint8Array) =>
  parseModel(typeof file === 'string' ? encode(file) : file, { name: 'sail.fbx' })

const SAVED: Record<string, (text: string) => string> = {
  'as it is': (text) => text,
  'with a BOM, blank lines and CRLF': (text) => `\ufeff\n\n${text}`.replaceAll('\n', '\r\n'),
  'indented with spaces': (text) => text.replaceAll('\t', '    '),
  'with spaces at the ends of lines': (text) => text.replaceAll('\n', '  \n'),
  'with a comment first': (text) => `;a${text}`,
}

test.each(Object.keys(SAVED))('a text file plays the same %s', async (way) => {
  const stage = new Stage()
  const sail = stage.spawn(await open(SAVED[way](SAIL_FBX)))
  sail.play('Turn', { loop: false })
  stage.animate(1)
  expectNumbers(sail.vertexPositions()[0], [0, 0, 0, 0, 1, 0, -1, 0, 0])
})

test('a texture is asked for by its relative path, and its absence gives a plain material and a warning', async () => {
  const found = await parseModel(encode(SAIL_FBX), {
    resolve: (path) => (path === 'maps/weave.png' ? new Uint8Array(8) : undefined),
  })
  expect(found.warnings).toEqual([])
  const lost = await open(SAIL_FBX)
  expect(lost.warnings).toEqual([expect.stringMatching(/"weave.png" of "sail.fbx" is missing/)])
  expect(lost.scene.getObjectByName('Main_Sail')).toMatchObject({ material: { name: 'Cloth', map: null } })
})

test.each(['2k/weave.png', 'maps, old/weave.png'])('a text file finds its texture at %s', async (path) => {
  const file = SAIL_FBX.replace('"maps\\weave.png"', `"${path.replace('/', '\\')}"`)
  const resolve = (asked: string) => (asked === path ? new Uint8Array(8) : undefined)
  expect((await parseModel(encode(file), { resolve })).warnings).toEqual([])
})

test('an embedded image may come in pieces that are each padded', async () => {
  const decode = vi.fn(async (_: Blob) => ({}))
  vi.stubGlobal('createImageBitmap', decode)
  onTestFinished(() => void vi.unstubAllGlobals())
  await open(SAIL_FBX.replace('RelativeFilename', `Content: ,\n"${btoa('wove')}",\n"${btoa('n silk')}"\n$&`))
  expect(await decode.mock.calls[0][0].text()).toBe('woven silk')
})

test('a DDS texture is the same way up as any other', async () => {
  vi.stubGlobal('createImageBitmap', () => {})
  onTestFinished(() => void vi.unstubAllGlobals())
  // One DXT1 block: the header's size, height, width and four-letter code, then eight bytes of pixels.
  const dds = new Uint32Array(34)
  Object.assign(dds, { 0: 0x20534444, 1: 124, 3: 4, 4: 4, 20: 4, 21: 0x31545844 })
  const model = await parseModel(encode(SAIL_FBX), { resolve: () => dds.buffer })
  const { map } = (model.scene.getObjectByName('Main_Sail') as Mesh).material as MeshLambertMaterial
  map!.updateMatrix()
  // Three quarters of the way up is a quarter of the way through rows that begin at the top.
  expectNumbers(new Vector2(0.1, 0.75).applyMatrix3(map!.matrix).toArray(), [0.1, 0.25])
})

test("a map that is left out goes to the model's warnings, and not to the console", async () => {
  const printed = vi.spyOn(console, 'warn')
  onTestFinished(() => printed.mockRestore())
  const { warnings } = await open(SAIL_FBX.replace('"DiffuseColor"', '"ShininessExponent"'))
  expect(warnings).toEqual([expect.stringMatching(/^In "sail.fbx": ShininessExponent map is not supported/)])
  expect(printed).not.toHaveBeenCalled()
})

test.each([
  ['7400', '6100', /^unsupported: .*version 6100/],
  [/Connections:[^]*/, '', /^truncated-file: .*Connections/],
  [/0,90[^]*/, '0,', /^truncated-file: .*"KeyValueFloat"/],
  ['0,90', '0,1e30', /^corrupt-file: .*rotation keys/],
  ['"OO",2,0', '"OO",2,2', /^invalid-rig: .*"Main Sail".*own ancestor/],
  ['0,1,-3', '0,1,-9', /^corrupt-file: .*Geometry at line 6 has a face with vertex 8/],
])('a fault at %s is refused with its cause', async (found, replacement, message) => {
  expect(await failure(open(SAIL_FBX.replace(found, replacement)))).toMatch(message)
})

corpusTest('a binary file cut short says that it is truncated', async () => {
  const bytes = readCorpus('fbx/huesitos.fbx')
  for (const length of [20, 30, 1000, 20_000, 90_000]) {
    expect(await failure(open(bytes.subarray(0, length)))).toMatch(/^truncated-file: "sail.fbx"/)
  }
})
