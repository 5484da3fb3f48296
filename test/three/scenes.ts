// Small three.js scenes to make characters of.
import {
  BufferGeometry,
  Float32BufferAttribute,
  Frustum,
  Group,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  OrthographicCamera,
} from 'three'
import { Clip, Stage, toModel } from 'react-three-sinew/three'

export const named = (object, name) => Object.assign(object, { name })

export const keyed = (target, property, values, times = [0], options = {}) => ({
  target,
  property,
  sequence: { times, values, ...options },
})

export const clipOf = (...channels) => new Clip({ channels })

export function spawn(source, options?) {
  const stage = new Stage()
  const character = stage.spawn(toModel(source), options)
  return { stage, character, part: (name) => character.object.getObjectByName(name) }
}

/** One triangle facing +z. Each morph target, by name, gives its first vertex's offset. */
export function triangle(name, morphs = {}) {
  const attribute = (numbers) => new Float32BufferAttribute(numbers, 3)
  const geometry = new BufferGeometry()
    .setAttribute('position', attribute([0, 0, 0, 1, 0, 0, 0, 1, 0]))
    .setAttribute('normal', attribute([0, 0, 1, 0, 0, 1, 0, 0, 1]))
  const targets = Object.entries(morphs).map(([key, by]) => named(attribute([...by, 0, 0, 0, 0, 0, 0]), key))
  if (targets.length > 0) geometry.morphAttributes.position = targets
  geometry.morphTargetsRelative = true
  return named(new Mesh(geometry, new MeshStandardMaterial()), name)
}

export const groupOf = (name, ...children) => named(new Group().add(...children), name)

export const firstVertex = (character, mesh = 0) => [...character.vertexPositions()[mesh].subarray(0, 3)]

/** Sees from `left` to `right` along x, and far along the other axes. */
export function frustumBetween(left, right) {
  const { projectionMatrix } = new OrthographicCamera(left, right, 1e3, -1e3, -1e3, 1e3)
  return new Frustum().setFromProjectionMatrix(new Matrix4().copy(projectionMatrix))
}
