import type { Material } from 'three'
import * as TSL from 'three/tsl'
import type { Node } from 'three/webgpu'
import { weightSetNames } from '../meshes/influences'
import { following, loadTexel, needsPreviousData } from '../three-versions'
import { PLACE_TEXELS, type Shading } from './shading'

// glsl.ts does the same for WebGLRenderer. Keep the two in step.
const { attribute, float, Fn, If, int, ivec2, Loop, mat3, mix, select, uniform, vec3, vec4 } = TSL

type Int = Node<'int'>
type Float = Node<'float'>
type Vec3 = Node<'vec3'>
type Vec4 = Node<'vec4'>
type Reader = (at: Int) => Vec4

const THREE_TEXELS = [0, 1, 2]

function reader(source: Shading['uniforms']['crowdList']): Reader {
  const map = following(TSL.texture(source.value, ivec2(0, 0)), source)
  // Widths are powers of two, since GPUs have no instruction that divides integers.
  const mask = int(uniform(0).onObjectUpdate(() => source.width - 1))
  const shift = int(uniform(0).onObjectUpdate(() => 31 - Math.clz32(source.width | 1)))
  return (index) => {
    const at = index.toVar()
    return loadTexel(map, ivec2(at.bitAnd(mask), at.shiftRight(shift))).toVar()
  }
}

const lane = (texel: Vec4, index: Int): Float =>
  texel.dot(
    vec4(
      index.equal(0).toFloat(),
      index.equal(1).toFloat(),
      index.equal(2).toFloat(),
      index.equal(3).toFloat(),
    ),
  )

/** The four columns that three texels hold. */
const unpack = ([a, b, c]: Vec4[]): Vec3[] =>
  [a.xyz, vec3(a.w, b.xy), vec3(b.zw, c.x), c.yzw].map((column) => column.toVar())

const turn = ([x, y, z]: Vec3[], vector: Vec3): Vec3 => mat3(x, y, z).mul(vector)

const turnNormal = ([x, y, z]: Vec3[], normal: Vec3): Vec3 =>
  turn([y.cross(z), z.cross(x), x.cross(y)], normal).mul(x.dot(y.cross(z)).sign())

/** The weighted sum of some records, as one vertex sees them. */
class Sum {
  readonly texels = THREE_TEXELS.map(() => vec4(0).toVar())
  readonly alpha = float(0).toVar()
  readonly offset = vec3(0).toVar()
  readonly turn = vec3(0).toVar()
  readonly layout: Vec4
  readonly #shading: Shading
  readonly #records: Reader

  constructor(shading: Shading) {
    this.#shading = shading
    this.#records = reader(shading.uniforms.crowdRecords)
    this.layout = uniform(shading.uniforms.crowdLayout.value)
  }

  add(frame: Int, share: Float): void {
    If(share.greaterThan(0), () => {
      const record = frame.mul(int(this.layout.x)).toVar()
      this.addRecord(record, record.add(int(this.layout.y)).toVar(), share)
    })
  }

  addRecord(record: Int, matrices: Int, share: Float): void {
    for (let set = 0; set < this.#shading.sets; set++) this.#addJoints(matrices, share, weightSetNames(set))
    if (this.#shading.sets === 0) this.#addMatrix(matrices, share)
    this.alpha.addAssign(share.mul(this.#value(record, int(0))))
    if (this.#shading.morphs > 0) this.#addMorphs(record, share)
  }

  #value(record: Int, index: Int): Float {
    const at = int(this.layout.z).add(index).toVar()
    return lane(this.#records(record.add(at.shiftRight(2))), at.bitAnd(3))
  }

  #addMatrix(at: Int, share: Float): void {
    for (const i of THREE_TEXELS) this.texels[i].addAssign(this.#records(at.add(i)).mul(share))
  }

  #addJoints(matrices: Int, share: Float, names: string[]): void {
    const joints = attribute<'uvec4'>(names[0], 'uvec4')
    const weights = attribute<'vec4'>(names[1], 'vec4').mul(share).toVar()
    for (const c of ['x', 'y', 'z', 'w'] as const)
      If(weights[c].greaterThan(0), () => this.#addMatrix(matrices.add(int(joints[c]).mul(3)), weights[c]))
  }

  #addMorphs(record: Int, share: Float): void {
    const { morphs, uniforms } = this.#shading
    const targets = reader(uniforms.crowdMorphs)
    Loop(morphs, ({ i }) => {
      const weight = share.mul(this.#value(record, i.add(1))).toVar()
      If(weight.notEqual(0), () => {
        const at = int(TSL.vertexIndex).mul(morphs).add(i).mul(2)
        this.offset.addAssign(targets(at).xyz.mul(weight))
        this.turn.addAssign(targets(at.add(1)).xyz.mul(weight))
      })
    })
  }
}

/** Adds an instance's clips to the sum, and returns their total weight. */
function sampleClips(sum: Sum, instance: Int, { uniforms }: Shading): Float {
  const lookup = reader(uniforms.crowdLookup!)
  const clocks = reader(uniforms.crowdClocks!)
  const slots = int(sum.layout.w).toVar()
  const total = float(0).toVar()
  // Each slot is visited twice: for the frame before its time, and for the frame after.
  Loop({ start: int(0), end: slots.mul(2) }, ({ i }) => {
    const side = i.bitAnd(1).toVar()
    const slot = instance.mul(slots).add(i.shiftRight(1)).mul(2)
    const [play, glide] = [lookup(slot), lookup(slot.add(1))]
    const [clock, baked] = [clocks(int(play.x).mul(2)), clocks(int(play.x).mul(2).add(1))]
    const progress = select(glide.w.greaterThan(0), clock.w.sub(glide.z).div(glide.w).clamp(), float(1))
    const laps = clock.y.add(play.y).add(play.z.mul(clock.x)).div(baked.z.max(1e-6)).toVar()
    const bounced = laps.div(2).fract().mul(2).sub(1).abs().oneMinus()
    const phase = select(baked.w.equal(0), laps.clamp(), select(baked.w.equal(1), laps.fract(), bounced))
    const steps = phase.mul(baked.y).toVar()
    const before = steps.floor().min(baked.y.sub(1)).toVar()
    const fraction = steps.sub(before)
    const weight = clock.z.mul(play.w).mul(mix(glide.x, glide.y, progress))
    const share = weight.mul(mix(fraction.oneMinus(), fraction, float(side))).toVar()
    sum.add(int(baked.x.add(before)).add(side), share)
    total.addAssign(share)
  })
  sum.add(int(0), total.oneMinus())
  return total
}

/** Moves the local position, normal and tangent into the mesh's space, and returns the instance's colours. */
function pose(shading: Shading, has: (attribute: string) => boolean): [tint: Vec4, emissive: Vec3] {
  const { positionLocal, normalLocal, tangentLocal } = TSL
  const { uniforms, sampled, batched, sets, mirrored } = shading
  const drawn = int(TSL.instanceIndex).toVar()
  const instance = int(lane(reader(uniforms.crowdList)(drawn.shiftRight(2)), drawn.bitAnd(3))).toVar()
  const places = reader(uniforms.crowdPlaces)
  const texels = batched ? instance : instance.mul(PLACE_TEXELS).toVar()
  const color = places(texels.add(3))
  const sum = new Sum(shading)
  if (batched) sum.addRecord(instance, int(color.w).toVar(), float(1))
  else if (!sampled) sum.add(instance, float(1))
  const scale = (sampled ? sampleClips(sum, instance, shading).max(1).reciprocal() : float(1)).toVar()

  const bones = unpack(sum.texels.map((texel) => texel.mul(scale)))
  const place = unpack(THREE_TEXELS.map((i) => places(texels.add(i))))
  if (mirrored) for (const column of place) column.mulAssign(vec3(-1, 1, 1))
  const fades = uniform(0).onObjectUpdate(() => uniforms.crowdFades.value)
  const alpha = sum.alpha.mul(scale)
  const posed = turn(bones, positionLocal.add(sum.offset.mul(scale))).add(bones[3])
  // A hidden mesh shrinks to a point, which covers no pixel.
  const shown = batched ? float(1) : alpha.greaterThan(mix(0.5, 0.001, fades)).toFloat()
  positionLocal.assign(turn(place, posed).add(place[3]).mul(shown))
  if (has('normal')) {
    const normal = (sets > 0 ? turn : turnNormal)(bones, normalLocal.add(sum.turn.mul(scale)))
    normalLocal.assign(turnNormal(place, normal).normalize())
  }
  if (has('tangent')) tangentLocal.assign(turn(place, turn(bones, tangentLocal)))
  return [vec4(color.xyz, batched ? alpha : mix(1, alpha, fades)), places(texels.add(4)).xyz]
}

type Nodes = Partial<Record<'positionNode' | 'castShadowPositionNode' | 'emissiveNode', Vec3 | null>> & {
  colorNode?: Vec4 | null
  opacityNode?: Float | null
  /** For MToon, whose shaded side has a colour of its own. */
  tintNode?: Vec4
}

/** The nodes that make a material draw instances. The material's own nodes come after them. */
export function instancingNodes(source: Material, shading: Shading): Nodes {
  const { positionNode, castShadowPositionNode, colorNode, emissiveNode } = source as Nodes
  const tint = TSL.varyingProperty('vec4', 'vCrowdTint')
  const emissive = TSL.varyingProperty('vec3', 'vCrowdEmissive')
  const posedBefore = (own: Vec3 | null | undefined): Vec3 =>
    Fn((builder) => {
      const colors = pose(shading, (name) => builder.geometry.hasAttribute(name))
      tint.assign(colors[0])
      emissive.assign(colors[1])
      // Motion vectors would otherwise start from the unposed vertex, at the crowd's origin.
      if (needsPreviousData(builder)) TSL.positionPrevious.assign(TSL.positionLocal)
      return own ?? TSL.positionLocal
    })()
  const ownColor = vec4(colorNode ?? (TSL.materialColor as Node as Vec4))
  const ownEmissive =
    emissiveNode ?? ('emissive' in source ? (TSL.materialEmissive as Node as Vec3) : vec3(0))
  return {
    positionNode: posedBefore(positionNode),
    castShadowPositionNode: castShadowPositionNode ? posedBefore(castShadowPositionNode) : null,
    // Shadow maps read the colour's alpha, and not the opacity.
    ...(shading.batched
      ? {
          colorNode: ownColor.mul(vec4(tint.rgb, 1)),
          opacityNode: TSL.materialOpacity.mul(tint.a),
          emissiveNode: ownEmissive.mul(emissive),
        }
      : { colorNode: ownColor.mul(tint), emissiveNode: ownEmissive.add(emissive), tintNode: tint }),
  }
}
