import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { loadModel } from '../../src/three/loading/load-model'
import { parseModel } from '../../src/three/loading/parse-model'
import { M3gWriter } from '../formats/m3g/m3g-writer'
import { FIXTURES } from '../formats/ogre/samples'
import { failure, silenceWarnings } from './outcome'
import { SAIL_FBX } from './samples'
import { listen, serve } from './server'
import { encode, GltfWriter } from './write-gltf'

silenceWarnings()
const triangle = new GltfWriter()
const ARM = {
  '/arm.mesh': FIXTURES['arm-1.100-little.mesh'],
  '/arm.skeleton': FIXTURES['arm.skeleton'],
  '/moves.skeleton': FIXTURES['moves.skeleton'],
}

function written(write: (file: M3gWriter) => unknown) {
  const file = new M3gWriter()
  write(file)
  return file.bytes()
}

function texturedGltf() {
  const file = new GltfWriter()
  file.primitive.material = 0
  Object.assign(file.json, {
    materials: [{ emissiveTexture: { index: 0 } }],
    textures: [{ source: 0 }],
    images: [{ uri: 'maps/Skin.png' }],
  })
  return file.text()
}

const TEXTURED: Record<string, string | Uint8Array> = {
  glTF: texturedGltf(),
  FBX: SAIL_FBX,
  MDL: readFileSync(new URL('../formats/mdx/puppet.mdl', import.meta.url)),
  '.x': `xof 0303txt 0032
    Mesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;;
      MeshTextureCoords { 3; 0;0;, 1;0;, 0;1;; }
      MeshMaterialList { 1; 1; 0;; Material { 1;1;1;1;; 1; 0;0;0;; 0;0;0;; TextureFilename { "Skin.png"; } } } }`,
  M3G: written((file) => {
    const textures = [file.texture(file.external('Skin.png'))]
    const buffer = file.buffer({ uvs: file.array([0, 0, 1, 0, 0, 1], { size: 2 }) })
    file.mesh({ buffer, submeshes: [[file.strips(), file.appearance({ textures })]] })
  }),
}

test.each([
  ['a buffer', 403, { '/hero': triangle.text('data/Body.bin') }, 'data/Body.bin'],
  ['a buffer', 503, { '/hero': triangle.text('data/Body.bin') }, 'data/Body.bin'],
  ['a skeleton', 503, { '/hero': ARM['/arm.mesh'] }, 'arm.skeleton'],
  ['an M3G node', 500, { '/hero': written((file) => file.group({}, [file.external('Arm.m3g')])) }, 'Arm.m3g'],
])(
  '%s that is answered with %i fails the load with that status, after one request',
  async (_, status, files, path) => {
    const { origin, asked } = await serve(files, status)
    expect(await failure(loadModel(`${origin}/hero`))).toMatch(
      new RegExp(`^load-failed: .*${status}.*"${path}"`),
    )
    expect(asked).toEqual(['/hero', `/${path}`])
  },
)

test.each(Object.keys(TEXTURED))(
  'a texture of %s that is refused gives one warning with the status, after one request',
  async (format) => {
    const { origin, asked } = await serve({ '/hero': TEXTURED[format] }, 403)
    const { warnings } = await loadModel(`${origin}/hero`)
    expect(warnings.filter((warning) => /texture "/.test(warning))).toEqual([expect.stringMatching(/403/)])
    expect(asked).toHaveLength(2)
  },
)

test("Ogre's material scripts and textures may be refused, and the model still loads", async () => {
  const bare = await serve(ARM, 403)
  expect((await loadModel(`${bare.origin}/arm.mesh`)).warnings).toContainEqual(
    expect.stringMatching(/arm\.material.*403/),
  )

  const script = 'material Arm\n{\ntechnique\n{\npass\n{\ntexture_unit\n{\ntexture Skin.png\n}\n}\n}\n}'
  const { origin } = await serve({ ...ARM, '/arm.material': script }, 503)
  expect((await loadModel(`${origin}/arm.mesh`)).warnings).toContainEqual(
    expect.stringMatching(/"Skin.png".*503/),
  )
})

test('a connection that drops is a failure, not a missing file', async () => {
  const origin = await listen(({ url }, response) =>
    url === '/hero' ? response.end(triangle.text('Body.bin')) : response.destroy(),
  )
  expect(await failure(loadModel(`${origin}/hero`))).toMatch(
    /^load-failed: .*"Body.bin" could not be fetched/,
  )
})

test.each(['?v=2', '?sig=a%2Bb%26c//d&x=%3F'])(
  "a reference's query %s reaches the server as written",
  async (query) => {
    const { origin, asked } = await serve({
      '/hero': triangle.text(`My%20Body.bin${query}`),
      '/My%20Body.bin': triangle.binary,
    })
    await loadModel(`${origin}/hero`)
    expect(asked).toEqual(['/hero', `/My%20Body.bin${query}`])
  },
)

test('a file is found without its query, and with a "?" in its name', async () => {
  const resolve = (path: string) => (path === 'Body.bin' ? triangle.binary : undefined)
  expect((await parseModel(encode(triangle.text('Body.bin?v=2')), { resolve })).rig.names).toContain(
    'Triangle',
  )
  const { origin } = await serve({ '/hero': triangle.text('who%3F.bin'), '/who%3F.bin': triangle.binary })
  expect((await loadModel(`${origin}/hero`)).rig.names).toContain('Triangle')
})

test('a blob: reference is fetched, wherever the model is, and is missing once revoked', async () => {
  const buffer = URL.createObjectURL(new Blob([triangle.binary]))
  const model = URL.createObjectURL(new Blob([triangle.text(buffer)]))
  const { origin } = await serve({ '/hero': triangle.text(buffer) })
  for (const url of [model, `${origin}/hero`]) expect((await loadModel(url)).rig.names).toContain('Triangle')
  URL.revokeObjectURL(buffer)
  expect(await failure(loadModel(model))).toMatch(/^missing-file/)
  URL.revokeObjectURL(model)
})
