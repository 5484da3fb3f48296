import type { ObjectReader } from './object-reader'
import { NODE_KINDS, type BoneRange, type Camera, type Group, type Light, type Mesh } from './objects'
import type { NodeBase, SceneNode, Submesh, VertexBuffer, World } from './objects'

function readNode(data: ObjectReader): NodeBase {
  const base = data.transformable()
  const visible = data.flag()
  data.skip(1) // Picking.
  const alpha = data.u8() / 255
  data.skip(4) // The scope.
  // Two alignment targets, where 144 is none, then the nodes that they are measured in.
  const aligned = data.flag() && data.take(10).some((target, i) => i < 2 && target !== 144)
  return { ...base, visible, alpha, aligned, children: [] }
}

function readChild(data: ObjectReader): SceneNode {
  const child = data.required(...NODE_KINDS)
  if (data.state.adopted.has(child)) throw data.corrupt(`its child, ${child.label}, already has a parent`)
  data.state.adopted.add(child)
  return child
}

export function readGroup(data: ObjectReader): Group {
  return { ...readNode(data), kind: 'group', children: data.list(4, () => readChild(data)) }
}

export function readWorld(data: ObjectReader): World {
  const group = readGroup(data)
  return { ...group, kind: 'world', camera: data.optional('camera'), background: data.optional('background') }
}

export function readSprite(data: ObjectReader): Group {
  const base = readNode(data)
  data.optional('image', 'missing')
  data.optional('appearance')
  data.skip(17) // Scaling and crop.
  return { ...base, kind: 'sprite' }
}

/** The centred projection that is nearest to a matrix. */
function lensOf(matrix: number[]): Pick<Camera, 'parallel' | 'fov' | 'aspect' | 'near' | 'far'> {
  const [x, y, z, shift] = [matrix[0], matrix[5], matrix[10], matrix[14]]
  const parallel = matrix[11] === 0
  return {
    parallel,
    fov: parallel ? 2 / y : (Math.atan(1 / y) * 360) / Math.PI,
    aspect: y / x,
    near: parallel ? (shift + 1) / z : shift / (z - 1),
    far: parallel ? (shift - 1) / z : shift / (z + 1),
  }
}

export function readCamera(data: ObjectReader): Camera {
  const base = { ...readNode(data), kind: 'camera' } as const
  const projection = data.choice('the projection', 48, ['generic', 'parallel', 'perspective'])
  if (projection === 'generic') return { ...base, generic: true, ...lensOf(data.matrix()) }
  const [fov, aspect, near, far] = data.floats(4)
  return { ...base, generic: false, parallel: projection === 'parallel', fov, aspect, near, far }
}

export function readLight(data: ObjectReader): Light {
  return {
    ...readNode(data),
    kind: 'light',
    attenuation: [...data.floats(3)],
    color: data.color(3),
    type: data.choice('the light mode', 128, ['ambient', 'directional', 'point', 'spot']),
    intensity: data.f32(),
    spotAngle: data.f32(),
    spotExponent: data.f32(),
  }
}

function readSubmesh(data: ObjectReader, { count }: VertexBuffer): Submesh {
  const strips = data.required('strip array')
  if (strips.highest >= count) throw data.corrupt(`it draws vertex ${strips.highest}, and has only ${count}`)
  return { strips, appearance: data.optional('appearance') }
}

export function readMesh(data: ObjectReader): Mesh {
  const base = readNode(data)
  const vertices = data.required('vertex buffer')
  if (!vertices.positions) throw data.corrupt('its vertex buffer has no positions')
  const submeshes = data.list(8, () => readSubmesh(data, vertices))
  return { ...base, kind: 'mesh', vertices, submeshes, targets: [], ranges: [] }
}

export function readMorphingMesh(data: ObjectReader): Mesh {
  const mesh = readMesh(data)
  const targets = data.list(8, () => ({ vertices: data.required('vertex buffer'), weight: data.f32() }))
  // A target with no arrays changes only the default colour.
  const odd = targets.find(({ vertices: { count } }) => count > 0 && count !== mesh.vertices.count)
  if (odd) throw data.corrupt(`it has ${mesh.vertices.count} vertices, and a target ${odd.vertices.count}`)
  return { ...mesh, targets }
}

function readRange(data: ObjectReader, vertices: VertexBuffer): BoneRange {
  const [bone, first, count, weight] = [data.required(...NODE_KINDS), data.u32(), data.u32(), data.i32()]
  if (weight < 0) throw data.corrupt(`a bone's weight is ${weight}`)
  if (first + count > vertices.count) {
    throw data.corrupt(`a bone moves vertex ${first + count - 1}, and it has only ${vertices.count}`)
  }
  return { bone, first, count, weight }
}

export function readSkinnedMesh(data: ObjectReader): Mesh {
  const mesh = readMesh(data)
  return { ...mesh, children: [readChild(data)], ranges: data.list(16, () => readRange(data, mesh.vertices)) }
}
