import type { ReadContext } from '../model-data'
import type { Take } from './animation/take'
import type { FbxDocument } from './file/document'
import type { FbxObject } from './file/fbx-object'
import { textOf } from './file/record'
import { isLodGroup } from './nodes/visibility'

const MOST_NAMES = 5
const SPHERIC_ORDER = 6
/** The kinds of geometry that are drawn, or that are part of one that is. */
const READ_GEOMETRY = ['Mesh', 'Shape', 'NurbsCurve']
const POSING = /^(Lcl |Visibility$|DeformPercent$)/

/** What a user knows an object by: the name of the node that has it, where it belongs to one. */
function ownerName(object: FbxObject): string {
  let owner: FbxObject | undefined = object
  for (let steps = 0; owner && /^(Geometry|Deformer|NodeAttribute)$/.test(owner.kind) && steps < 3; steps++) {
    owner = owner.outputs[0]?.object
  }
  return `"${owner?.name || object.name}"`
}

const propertyName = ({ object, property }: { object: FbxObject; property: string }): string =>
  `${property} of ${ownerName(object)}`

/** One warning for all things of a kind, if there are any. */
export function warnOfEach({ name, warn }: ReadContext, what: string, things: string[]): void {
  const distinct = [...new Set(things)]
  const more = distinct.length > MOST_NAMES ? ` and ${distinct.length - MOST_NAMES} more` : ''
  if (distinct.length > 0) warn(`In "${name}", ${what}: ${distinct.slice(0, MOST_NAMES).join(', ')}${more}.`)
}

/** Names what the file has and the model lacks. Call it once the takes have been read. */
export function warnOfLeftOut(document: FbxDocument, takes: Take[], context: ReadContext): void {
  const warn = (what: string, kind: string, matches: (object: FbxObject) => boolean): void =>
    warnOfEach(context, what, document.objects(kind).filter(matches).map(ownerName))

  warn('dual quaternion skinning is replaced by linear skinning', 'Deformer', ({ record }) =>
    /^(DualQuaternion|Blend)$/.test(textOf(record, 'SkinningType')),
  )
  warn('additive skin weights are read as ordinary ones', 'Deformer', ({ record }) => {
    return textOf(record, 'Mode') === 'Additive'
  })
  warn(
    'only the first skin of a mesh is used',
    'Geometry',
    (mesh) => mesh.inputsOf('Deformer', 'Skin').length > 1,
  )
  warn('vertex caches are not played', 'Deformer', ({ type }) => type === 'VertexCacheDeformer')
  warn(
    'NURBS surfaces, patches and lines are not drawn',
    'Geometry',
    ({ type }) => !READ_GEOMETRY.includes(type),
  )
  warn('curves are drawn without their deformers', 'Geometry', (geometry) => {
    return geometry.type === 'NurbsCurve' && geometry.inputsOf('Deformer').length > 0
  })
  warn('only the first level of a LOD group is shown', 'Model', (model) => {
    return isLodGroup(model) && model.inputsOf('Model').length > 1
  })
  warn('the spheric rotation order is read as XYZ', 'Model', (model) => {
    return model.number('RotationOrder', 0) === SPHERIC_ORDER
  })
  warn('nodes do not turn to their look-at targets', 'Model', ({ inputs }) =>
    inputs.some(({ property }) => property === 'LookAtProperty'),
  )
  warn('constraints and character rigs are not solved, so bake them to keys', 'Constraint', () => true)
  warn('sound is not played', 'Audio', () => true)

  const driven = document.driven.filter(({ property }) => POSING.test(property))
  warnOfEach(
    context,
    'properties that follow other properties keep their own values',
    driven.map(propertyName),
  )
  // Maya repeats each blend shape's curve on a property of the mesh.
  const unread = takes
    .flatMap((take) => [...take.unread()])
    .filter(({ object }) => object.kind !== 'Geometry')
  warnOfEach(context, 'the animation of some properties is not played', unread.map(propertyName))

  const axis = document.settings.number('UpAxis', 1)
  const isDown = document.settings.number('UpAxisSign', 1) < 0
  if (axis === 0 || isDown) {
    warnOfEach(context, 'the model is not stood upright from its up axis', [
      `${isDown ? '-' : '+'}${'XYZ'[axis]}`,
    ])
  }
}
