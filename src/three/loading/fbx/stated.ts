import { Color, SRGBColorSpace } from 'three'
import type { FbxObject } from '../../../formats/fbx/file/fbx-object'
import { toNumber } from '../../../formats/fbx/file/record'

/** A property's number. One that makes no sense counts as absent, since the model is still of use. */
export function statedNumber(object: FbxObject, property: string): number | undefined {
  const value = toNumber(object.values(property)?.[0])
  return Number.isFinite(value) ? value : undefined
}

export function statedColor(object: FbxObject, property: string): Color | undefined {
  const [r, g, b] = object.values(property)?.map(toNumber) ?? []
  return Number.isFinite(r + g + b) ? new Color().setRGB(r, g, b, SRGBColorSpace) : undefined
}
