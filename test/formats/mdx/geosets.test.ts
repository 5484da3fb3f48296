import { describe, expect, test } from 'vitest'
import { FORMS, near, open, PUPPET } from './open'
import { toMdx, triangle } from './write-model'

const TWO_BONES = {
  nodes: 'Bone "A" { ObjectId 0, } Bone "B" { ObjectId 1, }',
  pivots: '{ 0, 0, 0 }, { 0, 0, 0 },',
}
/** sRGB 0.5 as a linear value. */
const HALF = 0.21404

describe.each(FORMS)('%s', (_, save) => {
  test('a face that looks along +X with Z up looks along +Z with Y up, still counter-clockwise', async () => {
    const [{ positions, normals = [], indices }] = (await open(save(triangle()))).meshes
    expect([...positions]).toEqual([0, 0, 2, 1, 0, 2, 0, 1, 2])
    expect([...normals]).toEqual([0, 0, 1, 0, 0, 1, 0, 0, 1])
    expect([...indices]).toEqual([0, 1, 2])
  })

  test('a matrix group of five gives each a fifth', async () => {
    const [{ skin }] = (await open(save(PUPPET))).meshes
    expect(Array.from(skin?.weights.subarray(0, 10) ?? [])).toEqual(
      near([1, 0, 0, 0, 0, 0.2, 0.2, 0.2, 0.2, 0.2]),
    )
  })

  test('each layer is a mesh, drawn in order, over the team colour', async () => {
    const bytes = Uint8Array.of(1)
    const files = { 'Textures\\Puppet.blp': bytes }
    const { meshes, nodes, warnings } = await open(save(PUPPET), files, { mdx: { teamColor: 0x0000ff } })
    expect(meshes.map(({ material }) => material)).toMatchObject([
      { color: [0, 0, 1], unlit: true, blending: 'opaque', map: undefined },
      { color: [1, 1, 1], blending: 'alpha', map: { image: { bytes }, wrap: ['repeat', 'clamp'] } },
    ])
    expect(meshes[1].renderOrder).toBeGreaterThan(meshes[0].renderOrder ?? 0)
    expect(nodes.at(-1)?.alpha).toBe(0.5)
    expect(warnings).toEqual([])
  })

  test('a missing texture gives a plain material and a warning', async () => {
    const { meshes, warnings } = await open(save(PUPPET))
    expect(meshes.map(({ material }) => [material.color, material.map])).toEqual([
      [[1, 0, 0], undefined],
      [[1, 1, 1], undefined],
    ])
    expect(warnings).toEqual([expect.stringMatching(/Puppet\.blp" of "unit" is missing/)])
  })

  test.each([
    ['None, TwoSided, NoDepthSet', { blending: 'opaque', side: 'double', depthWrite: false }],
    ['Transparent', { blending: 'opaque', alphaTest: 0.75, depthWrite: true, side: 'front' }],
    ['Blend, NoDepthTest', { blending: 'alpha', depthWrite: false, depthTest: false }],
    ['Additive', { blending: 'add', depthWrite: false }],
    ['AddAlpha', { blending: 'add' }],
    ['Modulate', { blending: 'multiply' }],
    ['Modulate2x', { blending: 'multiply2x' }],
  ])('filter mode %s', async (mode, expected) => {
    const { meshes } = await open(
      save(triangle({ material: `Layer { FilterMode ${mode}, static TextureID 0, }` })),
    )
    expect(meshes[0].material).toMatchObject(expected)
  })

  test('vertices of a group that does not exist stay still, with a warning', async () => {
    const skin = 'VertexGroup { 0, 9, 0, } Groups 1 1 { Matrices { 0 }, }'
    const { meshes, nodes, warnings } = await open(save(triangle({ skin })))
    const { joints = [], indices = [] } = meshes[0].skin ?? {}
    expect(Array.from(indices, (i) => nodes[joints[i]].name)).toEqual(['Root', 'Unattached', 'Root'])
    expect(warnings).toEqual([expect.stringContaining('belong to no bone')])
  })

  test('emitters are left out with a warning, and stay as nodes', async () => {
    const more =
      'RibbonEmitter "Trail" { ObjectId 1, Parent 0, static Color { 1, 1, 1 }, static HeightAbove 1, static HeightBelow 1, static Alpha 1, static TextureSlot 0, }'
    const { nodes, warnings } = await open(save(triangle({ more, pivots: TWO_BONES.pivots })))
    expect(nodes[1]).toMatchObject({ name: 'Trail', parent: 0, joint: false })
    expect(warnings).toEqual(['"unit" has 1 ribbon emitter, which is left out.'])
  })

  test('cameras are left out with a warning', async () => {
    const more =
      'Camera "Portrait" { Position { 9, 0, 0 }, FieldOfView 0.7, FarClip 99, NearClip 1, Target { Position { 0, 0, 0 }, } }'
    expect((await open(save(triangle({ more })))).warnings).toEqual(['The cameras of "unit" are left out.'])
  })

  test.each([900, 1000, 1100])('version %i has skin weights and levels of detail', async (version) => {
    const weights = '{ 0, 1, 0, 0, 51, 204, 0, 0 },'.repeat(3)
    const skin = `VertexGroup { } Groups 1 1 { Matrices { 0 }, } SkinWeights 3 { ${weights} } LevelOfDetail 0, Name "Body",`
    const fine = triangle({ version, skin, ...TWO_BONES })
    const coarse = /Geoset \{[^]*?\n\}/.exec(fine)?.[0].replace('LevelOfDetail 0', 'LevelOfDetail 1')
    const { meshes, nodes } = await open(save(`${fine}${coarse}\n`))
    expect(meshes).toHaveLength(1)
    expect(nodes.at(-1)?.name).toBe('Body')
    expect(Array.from(meshes[0].skin?.weights ?? [])).toEqual(near([0.2, 0.8, 0.2, 0.8, 0.2, 0.8]))
  })

  test("a Reforged shader's further layers are not drawn, and its .tif is a .dds", async () => {
    const layer = 'Layer { FilterMode None, static TextureID 0, }'
    const material = `Shader "Shader_HD_DefaultUnit", ${layer.repeat(6)}`
    const text = triangle({ version: 1000, material, textures: 'Bitmap { Image "skin.tif", }' })
    const { meshes } = await open(save(text), { 'skin.dds': Uint8Array.of(7) })
    expect(meshes.map((mesh) => mesh.material.map?.image)).toEqual([{ bytes: Uint8Array.of(7) }])
  })
})

describe('an orange geoset', () => {
  const still = triangle({ more: 'GeosetAnim { static Color { 0, 0.5, 1 }, GeosetId 0, }' })
  const keyed = triangle({ more: 'GeosetAnim { Color 1 { Linear, 1000: { 0, 0.5, 1 }, } GeosetId 0, }' })
  const colorOf = async (file: Uint8Array | string) => (await open(file)).meshes[0].material.color

  test('is BGR in MDL, still or keyed', async () => {
    expect(await colorOf(still)).toEqual(near([1, HALF, 0]))
    expect((await open(keyed)).sample(0, 'Geoset 0', 'material.color', 0)).toEqual(near([1, HALF, 0]))
  })

  test('is RGB in MDX when still, and only if flagged', async () => {
    const save = (Flags: number) =>
      toMdx(still, (model) =>
        Object.assign(model.GeosetAnims[0], { Flags, Color: Float32Array.of(1, 0.5, 0) }),
      )
    expect(await colorOf(save(2))).toEqual(near([1, HALF, 0]))
    expect(await colorOf(save(0))).toEqual([1, 1, 1])
  })

  test('is BGR in MDX when keyed', async () => {
    const Color = {
      LineType: 1,
      GlobalSeqId: -1,
      Keys: [{ Frame: 1000, Vector: Float32Array.of(0, 0.5, 1) }],
    }
    const { sample } = await open(toMdx(keyed, (model) => (model.GeosetAnims[0].Color = Color)))
    expect(sample(0, 'Geoset 0', 'material.color', 0)).toEqual(near([1, HALF, 0]))
  })
})
