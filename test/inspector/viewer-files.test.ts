import { Clip } from 'react-three-sinew/three'
import ts from 'typescript'
import { describe, expect, test } from 'vitest'
import { fromDrop } from '../../stories/viewer/loading/files'
import { listModels, listUnfamiliar } from '../../stories/viewer/loading/list-models'
import { findReference } from '../../stories/viewer/loading/references'
import { toJsx } from '../../stories/viewer/output/to-jsx'

const filesOf = (sizes) => new Map(Object.entries(sizes).map(([path, size]) => [path, { size }]))

test('a mesh is preferred to its skeleton, and an unfamiliar name to a texture', () => {
  expect(listModels(filesOf({ 'a.skeleton': 9, 'a.png': 8, 'A.MESH.xml': 1, 'read me.txt': 5 }))).toEqual([
    'A.MESH.xml',
    'a.skeleton',
  ])
  expect(listUnfamiliar(filesOf({ 'skin.png': 9, download: 2 }))).toEqual(['download'])
  expect(listModels(filesOf({}))).toEqual([])
})

test('a reference finds the file at its path, or else the nearest of its name', () => {
  const files = filesOf({
    'set/a/skin.png': 1,
    'set/b/maps/Skin.PNG': 1,
    'set/skin.png': 1,
    'set/b/caf\u0065\u0301.png': 1,
  })
  expect(findReference(files, 'set/a/hero.gltf', 'skin.png')).toBe('set/a/skin.png')
  expect(findReference(files, 'set/a/hero.gltf', '../skin.png')).toBe('set/skin.png')
  expect(findReference(files, 'set/a/hero.gltf', './../b/maps/skin.png')).toBe('set/b/maps/Skin.PNG')
  expect(findReference(files, 'set/b/hero.gltf', 'skin.png')).toBe('set/b/maps/Skin.PNG')
  expect(findReference(files, 'set/b/hero.gltf', 'caf\u00e9.png')).toBe('set/b/caf\u0065\u0301.png')
  expect(findReference(files, 'set/b/hero.gltf', 'kin.png')).toBeUndefined()
  expect(findReference(files, 'set/a/hero.gltf', 'Skin.tga')).toBe('set/a/skin.png')
  expect(findReference(files, 'set/a/hero.gltf', 'skin.bin')).toBeUndefined()
})

test('a dropped folder is read to its last batch, without its hidden files', async () => {
  const file = (fullPath) => ({
    isFile: true,
    fullPath,
    name: fullPath.split('/').pop(),
    file: (give) => give({}),
  })
  const folder = (name, ...batches) => ({
    isDirectory: true,
    name,
    createReader: () => ({ readEntries: (give) => give(batches.shift() ?? []) }),
  })
  const top = folder(
    'set',
    [file('/set/a.glb'), file('/set/._a.glb')],
    [folder('maps', [file('/set/maps/b.png')])],
  )
  const files = await fromDrop({ items: [{ webkitGetAsEntry: () => top }] })
  expect([...files.keys()]).toEqual(['set/a.glb', 'set/maps/b.png'])
})

describe('the copied JSX', () => {
  const placement = { scale: 0.01, position: [0, 0.5, 0], rotation: [-Math.PI / 2, 0, 0] }
  const source = (path, ...names) => ({
    origin: { path, references: new Map(), materials: [] },
    model: { clips: names.map((name) => new Clip({ name, channels: [] })) },
  })

  /** Compiles and runs it, with elements as plain data. */
  function run(code) {
    const compilerOptions = { jsx: 'react', jsxFactory: 'h', module: 'commonjs', target: 'esnext' }
    const { outputText, diagnostics } = ts.transpileModule(code, { compilerOptions, reportDiagnostics: true })
    expect(diagnostics).toEqual([])
    const useModel = (url) => ({ url, clip: (which) => ({ url, which }) })
    const exports = {}
    const h = (_, props, ...children) => ({ ...props, children })
    new Function('exports', 'require', 'h', outputText)(exports, () => ({ useModel }), h)
    return exports.Hero()
  }

  test.each([
    'Walk',
    'Armature|Take 001',
    'a"b\\',
    "it's",
    '&amp;',
    '{x}',
    '</script>',
    '`${x}`',
    'a\nb',
    '__proto__',
    '歩く 100%?#',
  ])('gives back the name %j as it was', (name) => {
    const body = source(`my ${name}.glb`, name)
    const code = toJsx(
      { body, donors: [], clip: body.model.clips[0] },
      placement,
      Object.fromEntries([[name, 0.5]]),
    )
    const { model, children, ...props } = run(code)
    expect(decodeURIComponent(new URL(model.url, 'file:///').pathname)).toBe(`/my ${name}.glb`)
    expect(children[0].clip).toBe(name)
    expect(Object.entries(children[1].weights)).toEqual([[name, 0.5]])
    expect(props).toEqual({
      scale: 0.01,
      position: [0, 0.5, 0],
      'rotation-x': -Math.PI / 2,
      castShadow: true,
    })
    expect(code).not.toContain('</script')
  })

  test('takes a clip from the second file, and by index where its name repeats', () => {
    const [body, donor] = [source('hero.glb', 'Take', 'Take'), source('moves.fbx', 'Take')]
    const clipOf = (clip) => run(toJsx({ body, donors: [donor], clip }, placement, {})).children[0].clip
    expect(clipOf(body.model.clips[1])).toBe(1)
    expect(clipOf(donor.model.clips[0])).toEqual({ url: '/moves.fbx', which: 'Take' })
  })
})
