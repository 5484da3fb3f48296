import { Color, SRGBColorSpace } from 'three'
import { areNumbers, fieldsOf, isNumber, listOf, quote, textOf, type Fields, type VrmFile } from './fields'

/** The presets of VRM 0.x that 1.0 names otherwise. */
const RENAMED = /* @__PURE__ */ new Map(
  Object.entries({
    ...{ a: 'aa', i: 'ih', u: 'ou', e: 'ee', o: 'oh', joy: 'happy', sorrow: 'sad', fun: 'relaxed' },
    ...{ blink_l: 'blinkLeft', blink_r: 'blinkRight', unknown: '' },
    ...{ lookup: 'lookUp', lookdown: 'lookDown', lookleft: 'lookLeft', lookright: 'lookRight' },
  }),
)

const COLOUR_TYPES = /* @__PURE__ */ new Map<unknown, string>([
  ['_Color', 'color'],
  ['_EmissionColor', 'emissionColor'],
  ['_ShadeColor', 'shadeColor'],
  ['_RimColor', 'rimColor'],
  ['_OutlineColor', 'outlineColor'],
])

/** A 0.x blend shape group as the 1.0 expression that does the same. */
function upgrade(group: Fields, { json, leaveOut }: VrmFile): Fields {
  const [materialColorBinds, textureTransformBinds]: Fields[][] = [[], []]
  for (const { materialName, propertyName, targetValue } of listOf(group.materialValues)) {
    const what = `${quote(propertyName)} of the expression ${quote(group.name)}`
    const materials = listOf(json.materials).flatMap(({ name }, index) =>
      name === materialName ? index : [],
    )
    const type = COLOUR_TYPES.get(propertyName)
    if (materials.length === 0) leaveOut(what, `there is no material ${quote(materialName)}`)
    else if (!areNumbers(targetValue, type ? 3 : 4)) leaveOut(what, `its value is ${quote(targetValue)}`)
    else if (type) {
      const [r, g, b, a = 1] = targetValue
      const linear = [...new Color().setRGB(r, g, b, SRGBColorSpace).toArray(), a]
      materialColorBinds.push(...materials.map((material) => ({ material, type, targetValue: linear })))
    } else if (propertyName === '_MainTex_ST') {
      const [width, height, u, v] = targetValue
      // Unity counts v from the bottom.
      const transform = { scale: [width, height], offset: [u, 1 - v - height] }
      textureTransformBinds.push(...materials.map((material) => ({ material, ...transform })))
    } else leaveOut(what, 'only colours and _MainTex_ST can be changed')
  }
  const morphTargetBinds = listOf(group.binds).flatMap(({ mesh, index, weight = 100 }) => {
    const nodes = listOf(json.nodes).flatMap((each, node) =>
      isNumber(mesh) && each.mesh === mesh ? node : [],
    )
    if (nodes.length === 0)
      leaveOut(`a morph target of the expression ${quote(group.name)}`, `no node has mesh ${quote(mesh)}`)
    return nodes.map((node) => ({ node, index, weight: isNumber(weight) ? weight / 100 : weight }))
  })
  return { isBinary: group.isBinary, morphTargetBinds, materialColorBinds, textureTransformBinds }
}

/** A 0.x file's expressions in 1.0's form, each with its names: 1.0's for a preset, and then its own. */
export function upgradeExpressions(extension: Fields, file: VrmFile): [names: string[], Fields][] {
  const groups = listOf(fieldsOf(extension, 'blendShapeMaster').blendShapeGroups)
  const taken = new Set(['', undefined])
  const take = (name: string | undefined): string[] => (taken.has(name) || !taken.add(name) ? [] : [name!])
  // A preset's name wins over another group's own.
  const presets = groups.map(({ presetName }) => textOf(presetName)?.toLowerCase() ?? '')
  const firstNames = presets.map((preset) => take(RENAMED.get(preset) ?? preset))
  return groups.flatMap((group, at): [string[], Fields][] => {
    const names = [...firstNames[at], ...take(textOf(group.name))]
    if (names.length > 0) return [[names, upgrade(group, file)]]
    file.leaveOut(`the expression ${quote(group.name)}`, 'it has no name of its own')
    return []
  })
}
