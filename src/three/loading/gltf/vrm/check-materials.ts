import {
  areNumbers,
  fieldsOf,
  isFields,
  isNumber,
  listOf,
  quote,
  type Fields,
  type VrmFile,
} from '../../../model/vrm/fields'

export const MTOON = 'VRMC_materials_mtoon'
export const PLAIN_SHADER = 'VRM_USE_GLTFSHADER'
const OUTLINE_MODES: unknown[] = ['none', 'worldCoordinates', 'screenCoordinates']

type LeaveOut = VrmFile['leaveOut']

/** Takes out of `fields` what is of no use, and names it. */
function keepValid(
  fields: Fields,
  isValid: (value: unknown, key: string) => boolean,
  owner: string,
  leaveOut: LeaveOut,
): void {
  for (const [key, value] of Object.entries(fields)) {
    if (value === undefined || isValid(value, key)) continue
    leaveOut(`${key} of ${owner}`, `it is ${quote(value)}`)
    Reflect.deleteProperty(fields, key)
  }
}

const isTexture = (json: Fields, index: unknown): boolean => isNumber(index) && index in listOf(json.textures)

/** A 0.x file's Unity materials, with nothing left in them that pixiv's converter would trip on or log. */
export function checkOldMaterials(json: Fields, leaveOut: LeaveOut): Fields[] {
  const listed = listOf(fieldsOf(json, 'extensions', 'VRM').materialProperties)
  return listOf(json.materials).map(({ name }, index) => {
    const owner = `the material ${quote(name ?? index)}`
    const { shader = PLAIN_SHADER, renderQueue, ...unity } = listed[index] ?? {}
    if (typeof shader !== 'string' || !/^VRM\/(MToon$|Unlit)/.test(shader)) {
      if (shader !== PLAIN_SHADER)
        leaveOut(`the shader ${quote(shader)} of ${owner}`, "glTF's material is used")
      return { shader: PLAIN_SHADER }
    }
    const [floatProperties, vectorProperties, textureProperties, keywordMap] = [
      ...[unity.floatProperties, unity.vectorProperties, unity.textureProperties, unity.keywordMap],
    ].map((each) => ({ ...fieldsOf(each) }))
    keepValid(floatProperties, isNumber, owner, leaveOut)
    keepValid(vectorProperties, (value) => areNumbers(value, 4) && value.length === 4, owner, leaveOut)
    keepValid(textureProperties, (value) => isTexture(json, value), owner, leaveOut)
    // The converter raises a colour to a power, and a negative one would not be a number.
    for (const [key, value] of Object.entries(vectorProperties))
      if (key.endsWith('Color'))
        Reflect.set(
          vectorProperties,
          key,
          (value as number[]).map((n) => Math.max(0, n)),
        )
    if (floatProperties._CullMode === 1)
      leaveOut(`the culling of front faces in ${owner}`, 'back faces are culled')
    return {
      ...{ shader, floatProperties, vectorProperties, textureProperties, keywordMap },
      renderQueue: isNumber(renderQueue) ? renderQueue : undefined,
    }
  })
}

function isValidTexture(json: Fields, reference: unknown): boolean {
  const { index, scale = 1, texCoord = 0 } = fieldsOf(reference)
  const transform = fieldsOf(reference, 'extensions', 'KHR_texture_transform')
  const { offset = [0, 0], scale: repeat = [1, 1], rotation = 0 } = transform
  const numbers = [scale, texCoord, rotation, transform.texCoord ?? 0]
  return isTexture(json, index) && numbers.every(isNumber) && areNumbers(offset, 2) && areNumbers(repeat, 2)
}

function isValidSetting(json: Fields, value: unknown, key: string): boolean {
  if (key.endsWith('Texture')) return isValidTexture(json, value)
  if (/Color|matcap/.test(key)) return areNumbers(value, 3)
  if (/Factor$|Number$/.test(key)) return isNumber(value)
  return key !== 'outlineWidthMode' || OUTLINE_MODES.includes(value)
}

/** Leaves only valid settings in each material's MToon extension, and returns those extensions. */
export function checkToonMaterials(json: Fields, leaveOut: LeaveOut): Fields[] {
  return listOf(json.materials).flatMap((material, index) => {
    const owner = `the material ${quote(material.name ?? index)}`
    const extensions = fieldsOf(material, 'extensions')
    keepValid(extensions, (value, key) => key !== MTOON || isFields(value), owner, leaveOut)
    const toon = extensions[MTOON]
    if (!isFields(toon)) return []
    const { specVersion = '1.0' } = toon
    if (specVersion !== '1.0' && specVersion !== '1.0-beta')
      leaveOut(`what is new in MToon ${quote(specVersion)}`, 'it is read as 1.0')
    keepValid(toon, (value, key) => isValidSetting(json, value, key), owner, leaveOut)
    return Object.assign(toon, { specVersion: '1.0' })
  })
}
