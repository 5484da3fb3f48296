import { checkLimit } from '../../../core/limits'
import type { FbxObject } from '../file/fbx-object'
import { childrenOf, listOf, toNumber, valueOf, type FbxRecord } from '../file/record'

/** A morph target: offsets for some of a mesh's points. */
export interface Shape {
  name: string
  points: ArrayLike<number>
  offsets: ArrayLike<number>
  /** For each of the points, how much of its offset applies, in percent. */
  mask: ArrayLike<number> | undefined
}

/** A slider that passes through one shape or several. */
export interface ShapeChannel {
  /** With `property`, where its weight is, in percent. */
  object: FbxObject
  property: string
  savedPercent: number
  /** In order: the weight at which each shape shows in full. The plain mesh, at 0, is shape -1. */
  stops: { weight: number; shape: number }[]
}

/** A channel as the file has it. */
interface StatedChannel extends Omit<ShapeChannel, 'stops'> {
  name: string
  keys: { record: FbxRecord; percent: number }[]
  mask?: ArrayLike<number>
}

const MAX_IN_BETWEENS = 1024

function readChannel(object: FbxObject, isFromBlender: boolean): StatedChannel {
  const geometries = [...new Set(object.inputsOf('Geometry', 'Shape'))]
  checkLimit(`The number of shapes of the ${object.place}`, geometries.length, MAX_IN_BETWEENS)
  // Blender has no in-betweens, and keeps the weights of a shape's vertex group in this list instead.
  const listed = listOf(object.record, 'FullWeights')
  const [percents, mask] = isFromBlender ? [undefined, listed] : [listed, undefined]
  const keys = geometries.map(({ record }, i) => ({ record, percent: percents?.[i] ?? 100 }))
  const stray = keys.find(({ percent }) => !Number.isFinite(percent))
  if (stray) throw object.damaged(`shows a shape at ${stray.percent} percent`)
  return {
    object,
    property: 'DeformPercent',
    savedPercent: object.number('DeformPercent', toNumber(valueOf(object.record, 'DeformPercent')) || 0),
    name: object.name || geometries[0]?.name,
    keys: keys.sort((a, b) => a.percent - b.percent),
    mask,
  }
}

/** Up to version 7.1, a mesh holds its shapes itself, and has a property for each. */
function readOwnChannel(mesh: FbxObject, record: FbxRecord): StatedChannel {
  const name = String(record.values[0])
  return {
    object: mesh,
    property: name,
    savedPercent: mesh.number(name, 0),
    name,
    keys: [{ record, percent: 100 }],
  }
}

function readShape(record: FbxRecord, name: string, { object, mask }: StatedChannel): Shape {
  const points = listOf(record, 'Indexes') ?? []
  const offsets = listOf(record, 'Vertices') ?? []
  if (offsets.length < points.length * 3) {
    throw object.damaged(`has a shape with ${offsets.length} numbers for ${points.length} vertices`)
  }
  return { name, points, offsets, mask: mask?.length === points.length ? mask : undefined }
}

/**
 * A mesh's blend shapes. Each channel's last shape bears the channel's name and stands at the channel's index.
 * The in-betweens come after all of those.
 */
export function readShapes(
  mesh: FbxObject,
  isFromBlender: boolean,
): { shapes: Shape[]; channels: ShapeChannel[] } {
  const deformers = [...new Set(mesh.inputsOf('Deformer', 'BlendShape'))]
  const objects = new Set(deformers.flatMap((deformer) => deformer.inputsOf('Deformer', 'BlendShapeChannel')))
  const stated = [
    ...Array.from(objects, (object) => readChannel(object, isFromBlender)),
    ...childrenOf(mesh.record, 'Shape').map((record) => readOwnChannel(mesh, record)),
  ].filter(({ keys }) => keys.length > 0)

  const shapes = stated.map((channel) => readShape(channel.keys.at(-1)!.record, channel.name, channel))
  const channels = stated.map((channel, index): ShapeChannel => {
    const { object, property, savedPercent, name, keys } = channel
    const stops = keys.map(({ record, percent }, key) => {
      const isBetween = key < keys.length - 1
      if (isBetween) shapes.push(readShape(record, `${name}@${Math.round(percent * 10) / 10}`, channel))
      return { weight: percent / 100, shape: isBetween ? shapes.length - 1 : index }
    })
    stops.unshift({ weight: 0, shape: -1 })
    return { object, property, savedPercent, stops: stops.sort((a, b) => a.weight - b.weight) }
  })
  return { shapes, channels }
}

/** How much of the shape at one stop shows for a channel's weight. Past either end the last step goes on. */
export function shareOfStop({ stops }: ShapeChannel, stop: number, weight: number): number {
  let next = 1
  while (next < stops.length - 1 && stops[next].weight <= weight) next++
  const span = stops[next].weight - stops[next - 1].weight
  if (span === 0) return 0
  const share = (weight - stops[next - 1].weight) / span
  return stop === next ? share : stop === next - 1 ? 1 - share : 0
}

/** The weight of each of a mesh's shapes as the file was saved. */
export function savedWeights(channels: ShapeChannel[]): number[] {
  const weights: number[] = []
  for (const channel of channels) {
    channel.stops.forEach(({ shape }, stop) => {
      if (shape >= 0) weights[shape] = shareOfStop(channel, stop, channel.savedPercent / 100)
    })
  }
  return weights
}
