import type { Mesh, Texture } from 'three'
import { Clip, type ChannelOptions } from '../../../core/clip'
import { expressionOf, type Expression } from '../../vrm/expression'
import type { IndexOf } from '../model'
import { areNumbers, extensionsOf, fieldsOf, isNumber, listOf, quote, surfaceOf } from './fields'
import type { Fields, VrmFile } from './fields'
import { upgradeExpressions } from './upgrade-expressions'

export type MorphBind = { mesh: Mesh; morph: number; weight: number }

/** What a material gets at full weight. */
interface MaterialBind {
  mesh: Mesh
  property: string
  values: number[]
}

/** An expression whose targets are still objects, since the rig does not exist yet. */
export interface ExpressionDraft extends Omit<Expression, 'pose'> {
  morphs: MorphBind[]
  materials: MaterialBind[]
}

const COLOURS = /* @__PURE__ */ new Map<unknown, string>([
  ['color', 'color'],
  ['emissionColor', 'emissive'],
  ['shadeColor', 'shadeColorFactor'],
  ['matcapColor', 'matcapFactor'],
  ['rimColor', 'parametricRimColorFactor'],
  ['outlineColor', 'outlineColorFactor'],
])

/** All that are laid out by the mesh's texture coordinates, which a matcap is not. */
const TEXTURES = [
  ...['map', 'normalMap', 'emissiveMap', 'roughnessMap', 'metalnessMap', 'aoMap', 'shadeMultiplyTexture'],
  ...['shadingShiftTexture', 'rimMultiplyTexture', 'outlineWidthMultiplyTexture', 'uvAnimationMaskTexture'],
]

function readMorphs(binds: unknown, owner: string, { nodes, leaveOut }: VrmFile): MorphBind[] {
  return listOf(binds).flatMap(({ node, index: morph, weight = 1 }) => {
    const what = `morph target ${quote(morph)} of ${owner}`
    const meshes = nodes
      .get(node)
      ?.meshes.filter((mesh) => isNumber(morph) && morph in (mesh.morphTargetInfluences ?? []))
    if (!meshes?.length) leaveOut(what, `node ${quote(node)} has no such target`)
    else if (!isNumber(weight)) leaveOut(what, `its weight is ${quote(weight)}`)
    else return meshes.map((mesh) => ({ mesh, morph: morph as number, weight }))
    return []
  })
}

function readMaterials(
  expression: Fields,
  owner: string,
  { materialUsers, leaveOut }: VrmFile,
): MaterialBind[] {
  const usersOf = (material: unknown): Mesh[] => (isNumber(material) && materialUsers.get(material)) || []
  const colours = listOf(expression.materialColorBinds).flatMap(({ material, type, targetValue }) => {
    const what = `the colour ${quote(type)} of ${owner}`
    const property = COLOURS.get(type) ?? ''
    const meshes = usersOf(material).filter((mesh) => property in surfaceOf(mesh))
    if (meshes.length === 0) leaveOut(what, `no mesh has a material ${quote(material)} with such a colour`)
    else if (!areNumbers(targetValue, 3)) leaveOut(what, `its value is ${quote(targetValue)}`)
    else {
      const opacity = type === 'color' ? [{ property: 'opacity', values: [targetValue[3] ?? 1] }] : []
      const changes = [{ property, values: targetValue.slice(0, 3) }, ...opacity]
      return meshes.flatMap((mesh) => changes.map((change) => ({ mesh, ...change })))
    }
    return []
  })
  const transforms = listOf(expression.textureTransformBinds).flatMap(
    ({ material, offset = [0, 0], scale = [1, 1] }) => {
      const what = `a texture transform of ${owner}`
      if (usersOf(material).length === 0) leaveOut(what, `no mesh has a material ${quote(material)}`)
      else if (!areNumbers(offset, 2) || !areNumbers(scale, 2))
        leaveOut(what, `it is ${quote({ offset, scale })}`)
      else
        return usersOf(material).flatMap((mesh) =>
          TEXTURES.filter(
            (slot) => (Reflect.get(surfaceOf(mesh), slot) as Texture | null)?.isTexture,
          ).flatMap((slot) => [
            { mesh, property: `${slot}.offset`, values: offset.slice(0, 2) },
            { mesh, property: `${slot}.repeat`, values: scale.slice(0, 2) },
          ]),
        )
      return []
    },
  )
  return [...colours, ...transforms]
}

function listExpressions(file: VrmFile): [names: string[], Fields][] {
  const { old, modern } = extensionsOf(file.json)
  if (old) return upgradeExpressions(old, file)
  const [preset, custom] = ['preset', 'custom'].map((kind) => fieldsOf(modern, 'expressions', kind))
  for (const name of Object.keys(custom))
    if (Object.hasOwn(preset, name))
      file.leaveOut(`the custom expression ${quote(name)}`, 'a preset has its name')
  return Object.entries({ ...custom, ...preset }).map(([name, each]) => [[name], fieldsOf(each)])
}

export function readExpressions(file: VrmFile): ExpressionDraft[] {
  return listExpressions(file).map(([names, expression]) => {
    const owner = `the expression ${quote(names.at(-1))}`
    const overrides = ['overrideBlink', 'overrideLookAt', 'overrideMouth'].map((key) => {
      const rule = expression[key] ?? 'none'
      if (rule === 'none' || rule === 'block' || rule === 'blend') return rule
      file.leaveOut(`${key} of ${owner}`, `it is ${quote(rule)}`)
      return 'none'
    })
    return {
      names,
      isBinary: expression.isBinary === true,
      overrides,
      morphs: readMorphs(expression.morphTargetBinds, owner, file),
      materials: readMaterials(expression, owner, file),
    }
  })
}

export function finishExpression(
  { morphs, materials, ...rules }: ExpressionDraft,
  indexOf: IndexOf,
): Expression {
  const pose: Expression['pose'] = {
    morphs: morphs.map(({ mesh, ...bind }) => ({ node: indexOf(mesh), ...bind })),
  }
  const channels = materials.map(({ mesh, property, values }): ChannelOptions => ({
    target: indexOf(mesh),
    property: `material.${property}`,
    sequence: { times: [0], values },
  }))
  if (channels.length > 0) pose.clip = new Clip({ name: rules.names[0], duration: 0, channels })
  const expression = { ...rules, pose }
  expressionOf.set(pose, expression)
  return expression
}
