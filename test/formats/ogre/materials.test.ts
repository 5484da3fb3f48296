import { expect, test } from 'vitest'
import { expectNear, readData, toText, TRIANGLE, type Files } from './samples'
import { writeMesh, type MeshSpec } from './write-binary'

async function readMaterial(
  files: Files,
  submesh: Partial<MeshSpec['submeshes'][0]> = {},
  materials?: string[],
) {
  const mesh = writeMesh({
    submeshes: [{ material: 'Hero/Skin', geometry: TRIANGLE, indices: [0, 1, 2], ...submesh }],
  })
  const all = { 'a_low.mesh': mesh, 'skin.png': 'skin', 'old skin.png': 'old', ...files }
  const { meshes, warnings } = await readData('a_low.mesh', all, { materials })
  const { material } = meshes[0]
  return {
    ...material,
    warnings,
    picture: material.map && toText((material.map.image as { bytes: Uint8Array }).bytes),
  }
}

const script = (pass: string, name = 'Hero/Skin') =>
  `material ${name}\n{\ntechnique\n{\npass\n{\n${pass}\n}\n}\n}\n`
const withPass = (pass: string) => readMaterial({ 'a_low.material': script(pass) })
const TEXTURED = 'diffuse 1 0.5 0\ntexture_unit\n{\ntexture skin.png 2d\n}'

test('colours are converted from sRGB', async () => {
  const material = await withPass(
    'diffuse 1 0.5 0 0.25\nspecular 0 1 0 1 40\nemissive 0 0 1\nscene_blend alpha_blend',
  )
  expectNear(material.color, [1, 0.214041, 0])
  expect(material).toMatchObject({ specular: [0, 1, 0], shininess: 40, emissive: [0, 0, 1], opacity: 0.25 })
})

test.each<[string, object]>([
  ['diffuse 1 1 1 0.5', { blending: 'opaque', side: 'front' }],
  ['scene_blend src_alpha one_minus_src_alpha', { blending: 'alpha' }],
  ['scene_blend add\ndepth_write off', { blending: 'add', depthWrite: false }],
  ['scene_blend modulate\ndepth_check off', { blending: 'multiply', depthTest: false }],
  ['cull_hardware none\nlighting off', { side: 'double', unlit: true }],
  ['alpha_rejection greater_equal 51', { alphaTest: 0.2 }],
  [
    'texture_unit { texture skin.png\ntex_address_mode clamp mirror\nfiltering none }',
    { map: { wrap: ['clamp', 'mirror'], nearest: true } },
  ],
  ['texture_unit { texture "old skin.png" }', { picture: 'old' }],
  [
    'texture_unit { texture x.png\nenv_map spherical }\ntexture_unit { texture skin.png }',
    { picture: 'skin' },
  ],
  ['texture_unit normalMap { texture x.png }\ntexture_unit { texture skin.png }', { picture: 'skin' }],
])('a pass may say %j', async (pass, expected) => {
  expect(await withPass(pass)).toMatchObject({ ...expected, warnings: [] })
})

test.each<[string, (text: string) => string]>([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['CR', (text) => text.replaceAll('\n', '\r')],
  ['a BOM', (text) => `\uFEFF${text}`],
  ['comments', (text) => `/* material Hero/Skin {\n */${text.replaceAll('\n', '// } diffuse 0 0 0\n')}`],
  ['braces on the same line', (text) => text.replaceAll('\n{', '{')],
  ['a quoted name', (text) => text.replace('Hero/Skin', '"Hero/Skin"')],
])('a script with %s reads like the clean one', async (_, change) => {
  const material = await readMaterial({ 'a_low.material': change(script(TEXTURED)) })
  expect(material).toEqual(await withPass(TEXTURED))
  expect(material.picture).toBe('skin')
})

test.each(['Hero', 'Scene', 'a', 'Hero_Skin', 'Skin'])('a script is found as %s.material', async (stem) => {
  expect(await readMaterial({ [`${stem}.material`]: script(TEXTURED) })).toMatchObject({
    picture: 'skin',
    warnings: [],
  })
})

test('listed scripts come first, and a missing one gives a warning', async () => {
  const files = { 'a_low.material': script(''), 'all.material': script(TEXTURED) }
  const { picture, warnings } = await readMaterial(files, {}, ['gone.material', 'all.material'])
  expect(picture).toBe('skin')
  expect(warnings).toEqual(['The material script "gone.material" is missing.'])
})

test('a material inherits through imports, with variables and texture aliases', async () => {
  const base = script('diffuse $tint\ncull_hardware none\ntexture_unit { texture_alias Map }', 'Base')
  const derived =
    'material Hero/Skin: Base { set $tint "0 1 0"\nset_texture_alias Map skin.png\ntechnique { pass { depth_write off } } }'
  const material = await readMaterial({
    base: `abstract ${base}`,
    'a_low.material': `import * from "base"\n${derived}`,
  })
  expect(material).toMatchObject({
    color: [0, 1, 0],
    side: 'double',
    depthWrite: false,
    picture: 'skin',
    warnings: [],
  })
})

test("a submesh's texture alias replaces the material's texture", async () => {
  const files = { 'a_low.material': script('texture_unit Map { texture skin.png }') }
  expect((await readMaterial(files, { aliases: [['Map', 'old skin.png']] })).picture).toBe('old')
})

test('a technique without shaders is preferred', async () => {
  const techniques = 'technique { pass { fragment_program_ref f {} } }\ntechnique { pass { diffuse 1 0 0 } }'
  expect((await readMaterial({ 'a_low.material': `material Hero/Skin { ${techniques} }` })).color).toEqual([
    1, 0, 0,
  ])
})

test.each<[string, Files, string]>([
  ['script', {}, 'No script was found for "Hero/Skin"'],
  ['texture', { 'a_low.material': script('texture_unit { texture gone.png }') }, 'The texture "gone.png"'],
  ['parent', { 'a_low.material': script('', 'Hero/Skin : Gone') }, 'The parent material "Gone" is missing'],
  ['closing brace', { 'a_low.material': script('').slice(0, -2) }, 'The braces of "a_low.material"'],
])('a missing %s gives a plain material and one warning', async (_, files, warning) => {
  expect(await readMaterial(files)).toMatchObject({
    picture: undefined,
    warnings: [expect.stringContaining(warning)],
  })
})

test('a cycle of parents is refused, and a cycle of imports is harmless', async () => {
  const cycle = script('', 'Hero/Skin : B') + script('', 'B : Hero/Skin')
  await expect(readMaterial({ 'a_low.material': cycle })).rejects.toThrow(
    'in "a_low.material" inherits from itself',
  )
  const looped = await readMaterial({
    'a_low.material': `import * from "a_low.material"\n${script(TEXTURED)}`,
  })
  expect(looped.picture).toBe('skin')
})
