import fc from 'fast-check'
import type { MToonMaterial } from '@pixiv/three-vrm'
import { expect, test, vi } from 'vitest'
import { blinkClip, LookAt } from '../../../src/three/index'
import { mannequin } from '../../../src/mannequin/index'
import { fuzz, FUZZ_TIMEOUT } from '../../support/fuzz'
import { silenceWarnings } from '../outcome'
import { encode, type GltfWriter } from '../write-gltf'
import { faceOf, meshesOf, spawn } from './both'
import { BODY, constrain, doll, morph, nodeOf, shade } from './doll'

silenceWarnings()

function modern() {
  const happy = {
    ...{ ...morph(0), isBinary: true, overrideBlink: 'blend' },
    materialColorBinds: [{ material: 0, type: 'shadeColor', targetValue: [1, 0, 0, 1] }],
    textureTransformBinds: [{ material: 0, offset: [0.5, 0], scale: [1, 2] }],
  }
  const file = doll(1, {
    expressions: { preset: { happy, blink: morph(1) }, custom: { wink: morph(2) } },
    lookAt: {
      type: 'bone',
      offsetFromHeadBone: [0, 0.1, 0],
      rangeMapHorizontalOuter: { inputMaxValue: 90, outputScale: 10 },
    },
    firstPerson: { meshAnnotations: [{ node: BODY, type: 'auto' }] },
  })
  file.json.extensions.VRMC_vrm.meta.thumbnailImage = 0
  constrain(file, 'twist', { roll: { source: nodeOf('leftHand'), rollAxis: 'X', weight: 0.5 } })
  constrain(file, 'sleeve', { aim: { source: nodeOf('leftHand'), aimAxis: 'PositiveX' } })
  return shade(file, {
    ...{
      shadeColorFactor: [1, 1, 1],
      shadingToonyFactor: 0.9,
      renderQueueOffsetNumber: 1,
      transparentWithZWrite: false,
    },
    ...{ outlineWidthMode: 'worldCoordinates', outlineWidthFactor: 0.01, uvAnimationScrollXSpeedFactor: 1 },
    shadeMultiplyTexture: { index: 0, extensions: { KHR_texture_transform: { offset: [0, 0] } } },
  })
}

function old() {
  const materialValues = ['_Color', '_MainTex_ST'].map((propertyName) => ({
    materialName: 'Skin',
    propertyName,
    targetValue: [1, 1, 0, 0],
  }))
  const group = {
    name: 'Joy',
    presetName: 'joy',
    isBinary: false,
    binds: [{ mesh: 0, index: 0, weight: 100 }],
    materialValues,
  }
  return doll(0, {
    meta: { title: 'Doll', author: 'Ann', texture: 0, licenseName: 'CC0', allowedUserName: 'Everyone' },
    blendShapeMaster: { blendShapeGroups: [group, { ...group, name: 'Left', presetName: 'lookleft' }] },
    firstPerson: {
      ...{ firstPersonBone: 2, firstPersonBoneOffset: { x: 0, y: 0.1, z: 0 }, lookAtTypeName: 'BlendShape' },
      lookAtHorizontalOuter: { curve: [0, 0, 0, 1, 1, 1, 1, 0], xRange: 90, yRange: 1 },
      meshAnnotations: [{ mesh: 0, firstPersonFlag: 'Auto' }],
    },
    materialProperties: [
      {
        ...{
          shader: 'VRM/MToon',
          renderQueue: 3000,
          keywordMap: { _ALPHABLEND_ON: true },
          textureProperties: { _MainTex: 0 },
        },
        floatProperties: { _OutlineWidthMode: 1, _OutlineWidth: 1, _ShadeShift: 0, _UvAnimScrollY: 1 },
        vectorProperties: { _Color: [1, 1, 1, 1], _ShadeColor: [1, 1, 1, 1], _MainTex: [0, 0, 1, 1] },
      },
    ],
  })
}

const VERSIONS = Object.entries({ '1.0': modern, '0.x': old })

type Holder = Record<string, unknown>

/** Every place in VRM's extensions. Of the humanoid's many bones, two stand for all. */
function placesIn({ json }: GltfWriter) {
  const below = (holder: Holder): [Holder, string][] =>
    Object.entries(holder).flatMap(([key, value]) => {
      const inner = typeof value === 'object' && value ? below(value as Holder) : []
      return [[holder, key], ...(key === 'humanBones' ? inner.slice(0, 9) : inner)]
    })
  return [json, ...json.nodes, ...json.materials].flatMap(({ extensions = {} }) => below(extensions))
}

const DAMAGE = [
  undefined,
  null,
  -1,
  0.5,
  1e300,
  99,
  'length',
  '__proto__',
  true,
  [],
  [null],
  {},
  { toString: 1 },
  [[[1]]],
]

test.each(VERSIONS)(
  'whatever stands anywhere in the extensions of a %s VRM, it plays',
  async (_, make) => {
    const logged = vi.spyOn(console, 'warn').mockClear()
    const count = placesIn(make()).length
    const all = Array.from({ length: count }, (_, place) =>
      DAMAGE.map((value) => [place, value] as const),
    ).flat()
    const cases = process.env.SINEW_FUZZ_CASES
      ? all
      : fc.sample(fc.constantFrom(...all), { seed: 4, numRuns: 100 })
    for (const [place, value] of cases) {
      const file = make()
      file.json.textures = [{}]
      const [holder, key] = placesIn(file)[place]
      holder[key] = value
      const label = `${key} = ${JSON.stringify(value)}`
      const { model, stage, character } = await spawn(file.glb(), { name: label, vrm: { firstPerson: true } })
      character.blendPoses({ happy: 1, aa: 0.5 })
      character.play(blinkClip(model.poseNames))
      new LookAt(character, { target: [1, 1, 1], maxAngle: 0.1 })
      stage.animate(0.3)
      const uniforms = meshesOf(character.object)
        .flatMap(({ material }) => [material].flat() as MToonMaterial[])
        .flatMap((each) => Object.values(each.uniforms ?? {}))
        .flatMap(({ value }) =>
          value?.isColor ? [...value] : /number|string/.test(typeof value) ? value : [],
        )
      const numbers = [
        ...character.vertexPositions().flatMap((mesh) => [...mesh]),
        ...faceOf(character.object),
        ...uniforms,
      ]
      const bones = model.rig.names.flatMap((_, bone) => character.boneMatrix(bone, [] as number[]))
      expect(
        [...numbers, ...bones].filter((n) => !Number.isFinite(n)),
        label,
      ).toEqual([])
      stage.dispose()
    }
    expect(logged).not.toHaveBeenCalled()
  },
  FUZZ_TIMEOUT,
)

test.each(VERSIONS)(
  'damage to the text of a %s VRM ends in a model or a SinewError',
  async (_, make) => {
    const file = make()
    const { extensions } = file.json
    const [before, after] = Object.assign(file, { json: { ...file.json, extensions: 'HERE' } })
      .text()
      .split('"HERE"')
    const prepare = (bytes: Uint8Array) => encode(before + new TextDecoder().decode(bytes) + after)
    const { models, wrapped } = await fuzz(encode(JSON.stringify(extensions)), { cases: 150, prepare })
    expect(models).toBeGreaterThan(20)
    expect(wrapped.filter((message) => !message.includes('JSON'))).toEqual([])
  },
  FUZZ_TIMEOUT,
)

test(
  'a humanoid whose bones are mixed up still plays a clip and looks, in finite numbers',
  async () => {
    const node = fc.integer({ min: 0, max: BODY })
    for (const [a, b] of fc.sample(fc.tuple(node, node), {
      seed: 5,
      numRuns: Number(process.env.SINEW_FUZZ_CASES) || 20,
    })) {
      const file = modern()
      for (const bone of Object.values<{ node: number }>(file.json.extensions.VRMC_vrm.humanoid.humanBones))
        bone.node = bone.node === a ? b : bone.node === b ? a : bone.node
      const { model, stage, character } = await spawn(file.glb())
      character.play(mannequin().clip('Walk'))
      new LookAt(character, { target: [1, 1, 1] })
      stage.animate(0.3)
      const bones = model.rig.names.flatMap((_, bone) => character.boneMatrix(bone, [] as number[]))
      expect(bones.every(Number.isFinite), `${a} and ${b}`).toBe(true)
      stage.dispose()
    }
  },
  FUZZ_TIMEOUT,
)
