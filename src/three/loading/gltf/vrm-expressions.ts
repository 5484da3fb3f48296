import { Color, SRGBColorSpace, type Object3D } from 'three'
import type { Pose } from '../../../core/pose'
import { adaptKeys, finishClip, type ClipDraft } from './animations'
import type { GltfJson } from './gltf-json'
import { followPointer } from './pointers'
import type { SceneIndex } from './scene-index'
import { listExpressions, type Vrm0Group, type VrmExpression } from './vrm-json'

/** The presets of VRM 0.x that 1.0 names otherwise. */
const PRESETS = /* @__PURE__ */ new Map(
  Object.entries({
    a: 'aa',
    i: 'ih',
    u: 'ou',
    e: 'ee',
    o: 'oh',
    joy: 'happy',
    sorrow: 'sad',
    fun: 'relaxed',
    blink_l: 'blinkLeft',
    blink_r: 'blinkRight',
    lookup: 'lookUp',
    lookdown: 'lookDown',
    lookleft: 'lookLeft',
    lookright: 'lookRight',
  }),
)

const COLOUR_POINTERS = /* @__PURE__ */ new Map([
  ['color', 'pbrMetallicRoughness/baseColorFactor'],
  ['emissionColor', 'emissiveFactor'],
])
const TEXTURES = ['pbrMetallicRoughness/baseColorTexture', 'emissiveTexture', 'normalTexture']

/** A 0.x blend shape group as the 1.0 expression that does the same. */
function upgrade(
  { binds = [], materialValues = [] }: Vrm0Group,
  { nodes = [], materials = [] }: GltfJson,
): VrmExpression {
  const valuesOf = (property: string): { material: number; value: number[] }[] =>
    materialValues
      .filter(({ propertyName }) => propertyName === property)
      .map(({ materialName, targetValue }) => ({
        material: materials.findIndex(({ name }) => name === materialName),
        value: targetValue,
      }))
  const colours = (property: string, type: string): NonNullable<VrmExpression['materialColorBinds']> =>
    valuesOf(property).map(({ material, value: [r, g, b, a = 1] }) => ({
      material,
      type,
      targetValue: [...new Color().setRGB(r, g, b, SRGBColorSpace).toArray(), a],
    }))
  return {
    morphTargetBinds: binds.flatMap(({ mesh, index, weight = 100 }) =>
      nodes.flatMap((each, node) => (each.mesh === mesh ? { node, index, weight: weight / 100 } : [])),
    ),
    materialColorBinds: [...colours('_Color', 'color'), ...colours('_EmissionColor', 'emissionColor')],
    // Unity counts v from the bottom.
    textureTransformBinds: valuesOf('_MainTex_ST').map(({ material, value: [width, height, u, v] }) => ({
      material,
      scale: [width, height],
      offset: [u, 1 - v - height],
    })),
  }
}

function listOldExpressions(json: GltfJson): [string, VrmExpression][] {
  const groups = json.extensions?.VRM?.blendShapeMaster?.blendShapeGroups ?? []
  const expressions = groups.map((group) => upgrade(group, json))
  const presetOf = ({ presetName = '' }: Vrm0Group): string =>
    presetName === 'unknown' ? '' : (PRESETS.get(presetName.toLowerCase()) ?? presetName.toLowerCase())
  // A preset's name comes last, so that it wins over another group's own.
  return [(group: Vrm0Group): string => group.name ?? '', presetOf]
    .flatMap((nameOf) => groups.map((group, at): [string, VrmExpression] => [nameOf(group), expressions[at]]))
    .filter(([name]) => name)
}

/** What an expression does to materials, as a still clip. */
function materialClip(name: string, expression: VrmExpression, index: SceneIndex): ClipDraft {
  const { materialColorBinds = [], textureTransformBinds = [] } = expression
  const values = [
    ...materialColorBinds.map(({ material, type, targetValue }) => ({
      pointer: `/materials/${material}/${COLOUR_POINTERS.get(type)}`,
      value: type === 'color' ? [...targetValue, 1].slice(0, 4) : targetValue.slice(0, 3),
    })),
    ...textureTransformBinds.flatMap(({ material, offset = [0, 0], scale = [1, 1] }) =>
      TEXTURES.flatMap((texture) =>
        Object.entries({ offset, scale }).map(([part, value]) => ({
          pointer: `/materials/${material}/${texture}/extensions/KHR_texture_transform/${part}`,
          value,
        })),
      ),
    ),
  ]
  const channels = values.flatMap(({ pointer, value }) =>
    (followPointer(index, pointer) ?? []).map((target) => ({
      object: target.object,
      property: target.property,
      sequence: adaptKeys({ times: [0], values: value }, target),
    })),
  )
  return { name, duration: 0, channels }
}

/** A VRM's expressions as poses. Those of a 0.x file answer to their own names and to 1.0's. */
export function readExpressions(
  index: SceneIndex,
  indexOf: (node: Object3D) => number,
): Record<string, Pose> {
  const { json, nodes } = index
  const modern = json.extensions?.VRMC_vrm
  const toPose = (name: string, expression: VrmExpression): Pose => {
    const morphs = (expression.morphTargetBinds ?? []).flatMap(({ node, index: morph, weight }) =>
      (nodes.get(node)?.meshes ?? [])
        .filter((mesh) => mesh.morphTargetInfluences?.[morph] !== undefined && Number.isFinite(weight))
        .map((mesh) => ({ node: indexOf(mesh), morph, weight })),
    )
    const clip = materialClip(name, expression, index)
    return clip.channels.length ? { morphs, clip: finishClip(clip, indexOf) } : { morphs }
  }
  const expressions = modern ? listExpressions(modern) : listOldExpressions(json)
  return Object.fromEntries(expressions.map(([name, expression]) => [name, toPose(name, expression)]))
}
