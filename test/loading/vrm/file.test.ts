import { VRMLoaderPlugin, VRMUtils, type MToonMaterial, type VRM } from '@pixiv/three-vrm'
import { expect, test, vi } from 'vitest'
import { LookAt, parseModel, setLogger, Stage, toModel } from '../../../src/three/index'
import { corpusTest, readCorpus } from '../../support/corpus'
import { expectNumbers, silenceWarnings } from '../outcome'
import { GltfWriter } from '../write-gltf'
import { AVATARS, faceOf, loadTheirs, meshesOf, spawn } from './both'
import { BODY, doll, morph, nodeOf, shade } from './doll'

silenceWarnings()

const OUTLINE = { outlineWidthMode: 'worldCoordinates', outlineWidthFactor: 0.01 }

test("a 1.0 file's meta is read, with the specification's defaults, and other files have none", async () => {
  expect((await parseModel(doll(1).glb())).meta).toMatchObject({
    ...{ metaVersion: '1', name: 'Doll', authors: ['Ann'], licenseUrl: 'https://vrm.dev/licenses/1.0/' },
    ...{ avatarPermission: 'onlyAuthor', commercialUsage: 'personalNonProfit', creditNotation: 'required' },
    ...{ modification: 'prohibited', allowRedistribution: false },
  })
  expect((await parseModel(new GltfWriter().glb())).meta).toBeUndefined()
})

corpusTest("a 0.x file's meta is given in 1.0's terms, with its portrait", async () => {
  const { meta } = await parseModel(readCorpus('avatars/Godette_vrm_v4.vrm'))
  expect(meta).toMatchObject({
    ...{
      metaVersion: '0',
      name: 'Low-Poly Godette',
      version: '0.21',
      authors: ['SirRichard94'],
      license: 'CC_BY',
    },
    ...{ avatarPermission: 'everyone', creditNotation: 'required', allowRedistribution: true },
  })
  expect(meta!.thumbnail!.type).toBe('image/jpeg')
  expect([...new Uint8Array(await meta!.thumbnail!.slice(0, 2).arrayBuffer())]).toEqual([0xff, 0xd8])
})

corpusTest.each(AVATARS)("%s has three-vrm's materials, and nothing is logged but warnings", async (path) => {
  const theirs = meshesOf((await loadTheirs(readCorpus(path))).scene)
  const logged = vi.spyOn(console, 'warn').mockClear()
  const { scene, warnings } = await parseModel(readCorpus(path))
  const describe = ({ material, renderOrder }: (typeof theirs)[number]) =>
    ([material].flat() as MToonMaterial[]).map((each) => [
      ...[renderOrder, each.isMToonMaterial, each.isOutline, each.side, each.transparent, each.alphaTest],
      ...[each.color, each.shadeColorFactor, each.shadingShiftFactor, each.outlineWidthFactor],
    ])
  expect(meshesOf(scene).map(describe)).toEqual(theirs.map(describe))
  expect(logged).not.toHaveBeenCalled()
  expect(warnings).toEqual(
    path.includes('Godette')
      ? [expect.stringMatching(/curve of lookAtHorizontalOuter and lookAtVerticalUp/)]
      : [],
  )
})

test("an outline covers all of a mesh that has no index, and only once with three-vrm's plugin too", async () => {
  for (const withPlugin of [false, true]) {
    const { scene } = await parseModel(shade(doll(1), OUTLINE).glb(), {
      extendLoader: (loader) => withPlugin && loader.register((parser) => new VRMLoaderPlugin(parser)),
    })
    expect(meshesOf(scene)[0].geometry.groups).toEqual(
      [0, 1].map((materialIndex) => ({ start: 0, count: 6, materialIndex })),
    )
  }
})

test('textures scroll by world time, in any order, and keep a demand canvas awake', async () => {
  const speeds = {
    uvAnimationScrollXSpeedFactor: 0.5,
    uvAnimationScrollYSpeedFactor: -1,
    uvAnimationRotationSpeedFactor: 2,
  }
  const { model, stage, character } = await spawn(shade(doll(1), { ...OUTLINE, ...speeds }).glb())
  const crowds = [stage.spawnCrowd(model, 2), stage.spawnCrowd(model, 2, { mode: 'sampled' })]
  for (const time of [3, 1, 7]) {
    expect(stage.seek(time)).toBe(0)
    for (const { object } of [character, ...crowds])
      for (const each of meshesOf(object)[0].material as MToonMaterial[])
        expect([
          each.uvAnimationScrollXOffset,
          each.uvAnimationScrollYOffset,
          each.uvAnimationRotationPhase,
        ]).toEqual([time / 2, -time, 2 * time])
  }
  expect((await spawn(shade(doll(1)).glb())).stage.animate(1)).toBe(Infinity)
})

/** The faces that a camera with this layer enabled draws, by the height of their first corner. */
async function seenWith(layer: number, type: string | undefined, firstPerson: boolean) {
  const file = doll(1, { firstPerson: { meshAnnotations: type ? [{ node: BODY, type }] : [] } })
  const { character } = await spawn(file.glb(), { vrm: { firstPerson } })
  return meshesOf(character.object)
    .filter(({ layers }) => layers.isEnabled(0) || layers.isEnabled(layer))
    .flatMap(({ geometry: { index, attributes } }) =>
      (index ? [...index.array] : [0, 1, 2, 3, 4, 5])
        .filter((_, i) => i % 3 === 0)
        .map((vertex) => attributes.position.getY(vertex)),
    )
}

test.each([
  [undefined, [1], [1, 1.5]],
  ['auto', [1], [1, 1.5]],
  ['both', [1, 1.5], [1, 1.5]],
  ['thirdPersonOnly', [], [1, 1.5]],
  ['firstPersonOnly', [1, 1.5], []],
])('a mesh flagged %s shows to the cameras that the specification says', async (type, first, third) => {
  expect(await seenWith(9, type, true)).toEqual(first)
  expect(await seenWith(10, type, true)).toEqual(third)
  expect(await seenWith(0, type, false)).toEqual(third)
})

test('the headless mesh is posed and morphed as the whole one is, and a rigid hat is left to other cameras', async () => {
  const file = doll(1, { expressions: { preset: { happy: morph(0) } } })
  file.json.meshes.push({ primitives: [{ attributes: { POSITION: 0 } }] })
  file.json.nodes[nodeOf('head')].children.push(file.json.nodes.push({ name: 'Hat', mesh: 1 }) - 1)
  const { character } = await spawn(file.glb(), { vrm: { firstPerson: true } })
  character.blendPoses({ happy: 0.5 })
  const [, whole, headless] = character.vertexPositions()
  expect(headless).toEqual(whole)
  expect(whole[2]).toBeCloseTo(0.5)
  expect(character.part('Hat').layers.mask).toBe(1 << 10)
})

test('whatever is not applied is named', async () => {
  const happy = {
    ...morph(99),
    overrideBlink: 'shout',
    materialColorBinds: [{ material: 0, type: 'shadeColor', targetValue: [1, 1, 1, 1] }],
  }
  const modern = doll(1, { specVersion: '2.0', expressions: { preset: { happy } } })
  modern.json.extensionsUsed.push('VRMC_future')
  modern.json.extensions.VRMC_vrm.humanoid.humanBones.tail = { node: nodeOf('mirror') }
  const materialValues = [{ materialName: 'Skin', propertyName: '_Cutoff', targetValue: [1, 0, 0, 0] }]
  const old = doll(0, {
    materialProperties: [{ shader: 'Custom/Fur' }],
    blendShapeMaster: { blendShapeGroups: [{ name: 'Fade', materialValues }] },
  })
  const broken = shade(doll(1), { shadingToonyFactor: 'sharp', matcapTexture: { index: 7 } })
  const warnings = await Promise.all(
    [modern, old, broken].map(async (file) => (await parseModel(file.glb())).warnings),
  )
  const named = [
    'VRMC_future',
    '"2.0"',
    '"tail"',
    '"shout"',
    'target 99',
    'shadeColor',
    'Custom/Fur',
    '_Cutoff',
    '"sharp"',
    'matcapTexture',
  ]
  expect(warnings.flat()).toEqual(named.map((name) => expect.stringContaining(name)))
})

test('a VRM that has lost all of its data is still an avatar', async () => {
  const file = doll(1)
  file.json.extensions.VRMC_vrm = null
  const { model, character } = await spawn(file.glb())
  character.blendPoses({ happy: 1 })
  expect(model.rig.names[model.rig.humanoid!.leftHand as number]).toBe('leftHand')
  expect(model.warnings).toEqual([expect.stringMatching(/no bone for hips/)])
})

test('bones that the humanoid lacks are guessed, with a warning', async () => {
  const file = doll(1)
  delete file.json.extensions.VRMC_vrm.humanoid.humanBones.head
  const { rig, warnings } = await parseModel(file.glb())
  expect(rig.names[rig.humanoid!.head as number]).toBe('head')
  expect(warnings).toEqual([expect.stringMatching(/no bone for head.*guessed/)])
})

test("three-vrm's scene alone says what to give instead", async () => {
  const { scene } = await loadTheirs(doll(1).glb())
  const said = vi.fn()
  setLogger(said)
  new Stage().spawn(scene)
  setLogger(() => {})
  expect(said.mock.calls).toEqual([[expect.stringContaining('Give the whole gltf')]])
})

corpusTest.each([
  ['avatars/Godette_vrm_v4.vrm', 'with its plugin'],
  ['avatars/Godette_vrm_v4.vrm', 'and optimised'],
  ['vrm/VRMC_vrm_expressions_isBinary_Overrides.vrm', 'with its plugin'],
  ['vrm/VRMC_vrm_expressions_isBinary_Overrides.vrm', 'by GLTFLoader alone'],
])('%s, loaded for three-vrm %s, is as ours', async (path, how) => {
  const gltf = await loadTheirs(readCorpus(path), how !== 'by GLTFLoader alone')
  if (how === 'and optimised') {
    VRMUtils.combineSkeletons(gltf.scene)
    VRMUtils.combineMorphs(gltf.userData.vrm as VRM)
  }
  const before = faceOf(gltf.scene)
  const ours = await spawn(readCorpus(path))
  const model = toModel(gltf)
  expect(model.meta).toEqual({ ...ours.model.meta, thumbnail: undefined })
  expect(Object.keys(model.poses)).toEqual(Object.keys(ours.model.poses))
  expect(model.rig.names).toEqual(ours.model.rig.names)
  expect(model.rig.humanoid).toEqual(ours.model.rig.humanoid)
  expect(model.springs).toEqual(ours.model.springs)

  const theirs = new Stage().spawn(gltf)
  for (const character of [theirs, ours.character]) {
    character.blendPoses({ happy: 0.7, blink: 0.6, aa: 2 })
    new LookAt(character, { target: [1, 2, -1], maxAngle: 0.2 })
  }
  const expected = ours.character.vertexPositions()
  theirs
    .vertexPositions()
    .forEach((mesh, m) =>
      expect(Math.max(...mesh.map((n, i) => Math.abs(n - expected[m][i])))).toBeLessThan(1e-5),
    )
  if (how !== 'and optimised') expectNumbers(faceOf(theirs.object), faceOf(ours.character.object))
  expect(faceOf(gltf.scene)).toEqual(before)
})
