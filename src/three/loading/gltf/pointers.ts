import type { Mesh, Object3D, SpotLight, Texture } from 'three'
import { materialsOf } from '../../properties/private-copies'
import {
  CAMERA_VALUES,
  LIGHT_VALUES,
  MATERIAL_VALUES,
  NODE_VALUES,
  TEXTURE_SLOTS,
  type Route,
} from './pointer-tables'
import type { NodeObjects, SceneIndex } from './scene-index'
import { keepGltfOrder } from './texture-transform'

/** A property of an object that a JSON pointer leads to. */
export interface Target extends Route {
  object: Object3D
}

/** Undefined for a pointer with no counterpart in three.js. Empty where it has one, but nothing here uses it. */
type Targets = Target[] | undefined

function route(objects: Object3D[], routes: string | Route[] | undefined): Targets {
  const listed = typeof routes === 'string' ? [{ property: routes }] : routes
  return listed?.flatMap((each) => objects.map((object) => ({ ...each, object })))
}

function morphTargets(meshes: Mesh[], path: string): Targets {
  const found = /^weights(?:\/(\d+))?$/.exec(path)
  const morphing = meshes.filter((mesh) => mesh.morphTargetInfluences)
  return found ? route(morphing, found[1] ? `morph.${found[1]}` : 'morphWeights') : undefined
}

function materialRoutes(path: string): string | Route[] | undefined {
  const transform = /(\w+)Texture\/extensions\/KHR_texture_transform\/(offset|scale|rotation)$/.exec(path)
  if (!transform) return MATERIAL_VALUES.get(/(\w+Texture\/)?\w*$/.exec(path)![0])
  const slots = TEXTURE_SLOTS.get(transform[1]) ?? [`${transform[1]}Map`]
  return slots.map((slot) => ({ property: `${slot}.${transform[2].replace('scale', 'repeat')}` }))
}

function materialTargets(meshes: Mesh[], path: string): Targets {
  return route(meshes, materialRoutes(path))?.flatMap((target) => {
    const material = materialsOf(target.object)[0] as unknown as Record<string, unknown>
    const [first, second] = target.property.split('.')
    const owner = material[first] as Partial<Texture & { x: number; y: number }> | null | undefined
    // An unlit material has no roughness, and a texture that was skipped has no transform.
    if (owner === undefined || owner === null) return []
    if (owner.isTexture) keepGltfOrder(owner as Texture)
    // The loader flips a normal map's y where it lacks tangents.
    const flipped = second === 'y' && Object.is(owner.y, -owner.x!)
    return { ...target, property: `material.${target.property}`, ...(flipped && { factor: -1 }) }
  })
}

function lightTargets(lights: Object3D[], path: string): Targets {
  if (path !== 'spot/innerConeAngle') return route(lights, LIGHT_VALUES.get(path))
  return lights.map((object) => ({
    object,
    property: 'penumbra',
    factor: -1 / (object as SpotLight).angle,
    bias: 1,
  }))
}

/** Follows a pointer of KHR_animation_pointer, such as `/materials/0/emissiveFactor`. */
export function followPointer({ json, nodes, materialUsers }: SceneIndex, pointer: string): Targets {
  const [, list, number, path] =
    /^(?:\/extensions\/KHR_lights_punctual)?\/(\w+)\/(\d+)\/(.{1,200})$/.exec(pointer) ?? []
  const index = Number(number)
  const using = (read: (node: NonNullable<typeof json.nodes>[number]) => number | undefined): NodeObjects[] =>
    json.nodes?.flatMap((node, at) => (read(node) === index && nodes.get(at)) || []) ?? []

  switch (list) {
    case 'nodes': {
      const node = nodes.get(index)
      return node && (morphTargets(node.meshes, path) ?? route([node.object], NODE_VALUES.get(path)))
    }
    case 'meshes':
      return morphTargets(
        using((node) => node.mesh).flatMap((node) => node.meshes),
        path,
      )
    case 'materials':
      return materialTargets(materialUsers.get(index) ?? [], path)
    case 'cameras': {
      const cameras = using((node) => node.camera).flatMap((node) => node.camera ?? [])
      return route(cameras, CAMERA_VALUES.get(path.replace(/.*\//, '')))
    }
    case 'lights': {
      const users = using((node) => node.extensions?.KHR_lights_punctual?.light)
      return lightTargets(
        users.flatMap((node) => node.light ?? []),
        path,
      )
    }
  }
  return undefined
}
