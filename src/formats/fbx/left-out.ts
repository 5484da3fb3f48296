import { listNames } from '../../core/unknown-name'
import type { ReadContext } from '../model-data'
import type { Take } from './animation/take'
import type { FbxDocument } from './file/document'
import type { FbxObject } from './file/fbx-object'
import { lengthOf, textOf } from './file/record'
import type { PolygonMesh } from './meshes/mesh'
import { boneOf } from './meshes/skin'
import { isLodGroup } from './nodes/visibility'
import type { SceneNode } from './scene-nodes'

const MOST_NAMES = 5
const SPHERIC_ORDER = 6
/** The kinds of geometry that are drawn, or that are part of one that is. */
const READ_GEOMETRY = ['Mesh', 'Shape', 'NurbsCurve']
const POSING = /^(Lcl |Visibility$|DeformPercent$)/

/** What an object of a kind may have that the model lacks, and what is said of it. */
const LEFT_OUT: { kind: string; has: (object: FbxObject) => boolean; said: string }[] = [
  {
    kind: 'Deformer',
    has: ({ record }) => /^(DualQuaternion|Blend)$/.test(textOf(record, 'SkinningType')),
    said: 'dual quaternion skinning is replaced by linear skinning',
  },
  {
    kind: 'Deformer',
    has: ({ record }) => textOf(record, 'Mode') === 'Additive',
    said: 'additive skin weights are read as ordinary ones',
  },
  {
    kind: 'Deformer',
    has: (each) => each.type === 'Cluster' && !boneOf(each) && lengthOf(each.record, 'Indexes') > 0,
    said: 'the weights of bones that are not in the file are dropped',
  },
  {
    kind: 'Deformer',
    has: ({ type }) => type === 'VertexCacheDeformer',
    said: 'vertex caches are not played',
  },
  {
    kind: 'Geometry',
    has: (mesh) => mesh.inputsOf('Deformer', 'Skin').length > 1,
    said: 'only the first skin of a mesh is used',
  },
  {
    kind: 'Geometry',
    has: ({ type }) => !READ_GEOMETRY.includes(type),
    said: 'NURBS surfaces, patches and lines are not drawn',
  },
  {
    kind: 'Geometry',
    has: (curve) => curve.type === 'NurbsCurve' && curve.inputsOf('Deformer').length > 0,
    said: 'curves are drawn without their deformers',
  },
  {
    kind: 'Model',
    has: (model) => isLodGroup(model) && model.inputsOf('Model').length > 1,
    said: 'only the first level of a LOD group is shown',
  },
  {
    kind: 'Model',
    has: (model) => model.number('RotationOrder', 0) === SPHERIC_ORDER,
    said: 'the spheric rotation order is read as XYZ',
  },
  {
    kind: 'Model',
    has: ({ inputs }) => inputs.some(({ property }) => property === 'LookAtProperty'),
    said: 'nodes do not turn to their look-at targets',
  },
  { kind: 'Constraint', has: () => true, said: 'constraints and character rigs are not solved' },
  { kind: 'Audio', has: () => true, said: 'sound is not played' },
]

/** What a user knows an object by: the name of the node that has it, where it belongs to one. */
function ownerName(object: FbxObject): string {
  let owner: FbxObject | undefined = object
  for (let steps = 0; owner && /^(Geometry|Deformer|NodeAttribute)$/.test(owner.kind) && steps < 4; steps++) {
    owner = owner.outputs[0]?.object
  }
  return `"${owner?.name || object.name}"`
}

const propertyName = ({ object, property }: { object: FbxObject; property: string }): string =>
  `${property} of ${ownerName(object)}`

const hasLooseEdges = ({ starts }: PolygonMesh): boolean =>
  starts.some((start, i) => start - starts[i - 1] < 3)

/** Names what the file has and the model lacks, once for each kind. Call it after the takes have been read. */
export function warnOfLeftOut(
  document: FbxDocument,
  nodes: SceneNode[],
  takes: Take[],
  context: ReadContext,
): void {
  function warn(said: string, things: string[]): void {
    const names = [...new Set(things)]
    if (names.length > 0) context.warn(`In "${context.name}", ${said}: ${listNames(names, MOST_NAMES)}.`)
  }

  for (const { kind, has, said } of LEFT_OUT) warn(said, document.objects(kind).filter(has).map(ownerName))

  const meshes = [...new Set(nodes.flatMap(({ mesh }) => mesh ?? []))]
  const loose = meshes.filter(hasLooseEdges).map(({ object }) => object)
  warn('loose edges and points are not drawn', loose.map(ownerName))

  const driven = document.driven.filter(({ property }) => POSING.test(property))
  warn('properties that follow other properties keep their own values', driven.map(propertyName))

  // Maya repeats each blend shape's curve on a property of the mesh.
  const unread = takes
    .flatMap((take) => [...take.unread()])
    .filter(({ object }) => object.kind !== 'Geometry')
  warn('the animation of some properties is not played', unread.map(propertyName))

  const sign = document.settings.number('UpAxisSign', 1) < 0 ? '-' : '+'
  const up = sign + 'XYZ'[document.settings.number('UpAxis', 1)]
  if (up !== '+Y' && up !== '+Z') warn('the model is not stood upright from its up axis', [up])
}
