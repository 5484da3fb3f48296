import type { MToonMaterial } from '@pixiv/three-vrm-materials-mtoon'
import * as TSL from 'three/tsl'
import { LightingModel, NodeMaterial, type Node, type NodeBuilder } from 'three/webgpu'
import { lightingContextOf, shadedNormal } from '../../../three-versions'

// MToon as its specification gives it. pixiv's own node material imports names that newer releases of three lack,
// which would stop an app from building at all.
const { diffuseColor, float, materialReference, mix, property, vec2, vec3, vec4 } = TSL

type Float = Node<'float'>
type Vec2 = Node<'vec2'>
type Vec3 = Node<'vec3'>
type Vec4 = Node<'vec4'>
type Setting = keyof MToonMaterial

/** What a crowd adds to the material. */
type Source = MToonMaterial & { positionNode?: Vec3; colorNode?: Vec4; emissiveNode?: Vec3; tintNode?: Vec4 }

interface Reflected {
  directDiffuse: Vec3
  indirectDiffuse: Vec3
}

const number = (name: Setting): Float => materialReference(name, 'float') as Node as Float
const colour = (name: Setting): Vec3 => materialReference(name, 'color') as Node as Vec3
const at = <T extends Node>(node: T, uv: Vec2): T => TSL.context(node, { getUV: () => uv }) as Node as T

const shade = property('vec3', 'toonShade')
const shift = property('float', 'toonShift')
/** The share of the present light that is not in shadow, and all the light that arrives. */
const unshadowed = property('float', 'toonUnshadowed')
const arriving = property('vec3', 'toonArriving')

/** A shadow shows the shade colour, and does not darken the light. */
export const keepShadow = TSL.Fn(([shadow]: [Float]) => {
  unshadowed.assign(shadow)
  return float(1)
})

class ToonLighting extends LightingModel {
  override direct(light: { lightDirection: Node; lightColor: Node; reflectedLight: object }): void {
    const lightColor = vec3(light.lightColor as Vec3).toVar()
    const edge = number('shadingToonyFactor').oneMinus().max(1e-5)
    const facing = shadedNormal(TSL)
      .dot(light.lightDirection as Vec3)
      .clamp(-1, 1)
      .add(shift)
    const lit = facing.add(edge).div(edge.mul(2)).clamp().mul(unshadowed)
    const { directDiffuse } = light.reflectedLight as Reflected
    directDiffuse.addAssign(mix(shade, diffuseColor.rgb, lit).mul(lightColor).div(Math.PI))
    arriving.addAssign(lightColor)
    unshadowed.assign(1)
  }

  override indirect(input: object): void {
    const { irradiance, reflectedLight } = lightingContextOf<{ irradiance: Vec3; reflectedLight: Reflected }>(
      input,
    )
    reflectedLight.indirectDiffuse.addAssign(irradiance.mul(diffuseColor.rgb).div(Math.PI))
    arriving.addAssign(irradiance)
  }
}

/** Builds the shader of one material. It holds no values: they are read from whichever material is being drawn. */
export class ToonShader extends NodeMaterial {
  readonly #source: Source
  readonly #uv: Vec2

  constructor(source: Source) {
    super()
    const { alphaTest, alphaHash, alphaToCoverage, depthTest, depthWrite, fog, premultipliedAlpha } = source
    Object.assign(this, {
      alphaTest,
      alphaHash,
      alphaToCoverage,
      depthTest,
      depthWrite,
      fog,
      premultipliedAlpha,
    })
    this.#source = source
    this.#uv = this.#scrolled()
    this.lights = true
    this.positionNode = source.positionNode ?? null
    this.colorNode = at(source.colorNode ?? (TSL.materialColor as Node as Vec4), this.#uv)
    // An outline is drawn from behind, and lit as the front is.
    this.normalNode = at(TSL.materialNormal as Node as Vec3, this.#uv).mul(source.isOutline ? -1 : 1)
  }

  override setupPosition(builder: NodeBuilder): Node {
    const position = super.setupPosition(builder)
    if (!this.#source.isOutline) return position
    const normal = TSL.normalLocal.normalize()
    let width = number('outlineWidthFactor').mul(TSL.modelNormalMatrix.mul(normal).length())
    width = width.mul(this.#texel('outlineWidthMultiplyTexture', TSL.uv()).g)
    if (this.#source.outlineWidthMode === 'screenCoordinates') {
      const depth = TSL.modelViewMatrix.mul(vec4(TSL.positionLocal, 1)).z.negate()
      width = width.mul(depth).div(TSL.cameraProjectionMatrix.mul(vec4(0, 1, 0, 0)).y)
    }
    TSL.positionLocal.addAssign(normal.mul(width))
    return position
  }

  override setupVariants(): void {
    const tint = this.#source.tintNode?.rgb ?? vec3(1)
    shade.assign(colour('shadeColorFactor').mul(this.#texel('shadeMultiplyTexture').rgb).mul(tint))
    shift.assign(number('shadingShiftFactor'))
    if (this.#source.shadingShiftTexture)
      shift.addAssign(this.#texel('shadingShiftTexture').r.mul(number('shadingShiftTextureScale')))
    unshadowed.assign(1)
    arriving.assign(vec3(0))
  }

  override setupLightingModel(): LightingModel {
    return new ToonLighting()
  }

  override setupLighting(builder: NodeBuilder): Node {
    const emissive = this.#source.emissiveNode ?? (TSL.materialEmissive as Node as Vec3)
    Object.assign(this, { emissiveNode: at(emissive, this.#uv) })
    const lit = property('vec3', 'toonLit')
    lit.assign(super.setupLighting(builder) as Vec3)
    lit.addAssign(this.#rim().mul(mix(vec3(1), arriving.div(Math.PI), number('rimLightingMixFactor'))))
    if (!this.#source.isOutline) return lit
    return colour('outlineColorFactor').mul(mix(vec3(1), lit, number('outlineLightingMixFactor')))
  }

  /** three watches only its own materials' settings for changes, so this is refreshed on every draw. */
  override setupObserver(builder: NodeBuilder): ReturnType<NodeMaterial['setupObserver']> {
    return Object.assign(super.setupObserver(builder), { hasNode: true })
  }

  /** White where the material has no such texture. */
  #texel(name: Setting, uv = this.#uv): Vec4 {
    return this.#source[name] ? vec4(at(materialReference(name, 'texture') as Node as Vec4, uv)) : vec4(1)
  }

  #scrolled(): Vec2 {
    const mask = this.#texel('uvAnimationMaskTexture', TSL.uv()).b
    const angle = number('uvAnimationRotationPhase').mul(mask)
    const { x, y } = TSL.uv().sub(0.5)
    const turned = vec2(
      x.mul(angle.cos()).add(y.mul(angle.sin())),
      y.mul(angle.cos()).sub(x.mul(angle.sin())),
    )
    const offset = vec2(number('uvAnimationScrollXOffset'), number('uvAnimationScrollYOffset'))
    return turned.add(0.5).add(offset.mul(mask))
  }

  #rim(): Vec3 {
    const [normal, toEye] = [shadedNormal(TSL), TSL.positionViewDirection]
    const grazing = toEye.dot(normal).oneMinus().add(number('parametricRimLiftFactor')).clamp(1e-6, 1)
    let rim = colour('parametricRimColorFactor').mul(grazing.pow(number('parametricRimFresnelPowerFactor')))
    if (this.#source.matcapTexture) {
      const right = vec3(toEye.z, 0, toEye.x.negate()).normalize()
      const onSphere = vec2(right.dot(normal), toEye.cross(right).dot(normal).negate()).mul(0.5).add(0.5)
      rim = rim.add(this.#texel('matcapTexture', onSphere).rgb.mul(colour('matcapFactor')))
    }
    return rim.mul(this.#texel('rimMultiplyTexture').rgb)
  }
}
