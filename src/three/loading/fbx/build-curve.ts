import { BufferGeometry, Line, LineBasicMaterial, Loader, Vector4 } from 'three'
import { NURBSCurve } from 'three/addons/curves/NURBSCurve.js'
import type { Budget } from '../../../formats/budget'
import type { FbxObject } from '../../../formats/fbx/file/fbx-object'
import { listOf, textOf, toNumber, valueOf } from '../../../formats/fbx/file/record'

const MAX_ORDER = 100
/** The line has this many vertices for each control point. */
const FINENESS = 12

/** A NURBS curve, such as a rig's handle, as a line. */
export function buildCurve(object: FbxObject, memory: Budget): Line | undefined {
  const { record } = object
  const order = toNumber(valueOf(record, 'Order'))
  if (!(Number.isInteger(order) && order > 0 && order <= MAX_ORDER))
    throw object.damaged(`has order ${order}`)
  const numbers = listOf(record, 'Points') ?? []
  const knots = Array.from(listOf(record, 'KnotVector') ?? [])
  // Each vertex is worked out in a table of the order squared.
  memory.spend(numbers.length * FINENESS * (order ** 2 + 32), `the ${object.place}`)

  const points = Array.from({ length: numbers.length >> 2 }, (_, i) =>
    new Vector4().fromArray(numbers, i * 4),
  )
  const form = textOf(record, 'Form')
  const degree = order - 1
  points.push(...points.slice(0, form === 'Periodic' ? degree : Number(form === 'Closed')))
  const isOrdered = knots.every((knot, i) => knot >= (knots[i - 1] ?? knot) && Number.isFinite(knot))
  if (points.length < order || knots.length < points.length + order || !isOrdered) return undefined

  const curve = new NURBSCurve(degree, knots, points, degree, points.length)
  const material = new LineBasicMaterial({ name: Loader.DEFAULT_MATERIAL_NAME, color: 0x3300ff })
  return new Line(new BufferGeometry().setFromPoints(curve.getPoints(points.length * FINENESS)), material)
}
