import { Object3D, type DirectionalLight, type Mesh, type SkinnedMesh } from 'three'
import { fitToRenderer, hasTooManyMorphs } from './gpu-limits'
import type { Part } from './part'
import { isPlainMesh } from './plain-mesh'
import { bindToPalette, PART, PosedMesh, PosedSkinnedMesh } from './posed-mesh'
import { skinOnCpu } from './soft-skin'

/** The pose writes `matrix`, so it must not be composed again; but a moved parent must still be followed. */
function keepMatrix(this: Object3D): void {
  this.matrixWorldNeedsUpdate = true
}

function followPose<T extends Object3D>(object: T): T {
  object.matrixAutoUpdate = true
  object.updateMatrix = keepMatrix
  return object
}

function copyMesh(from: Mesh, to: Mesh): void {
  to.name = from.name
  to.material = Array.isArray(from.material) ? [...from.material] : from.material
  to.visible = from.visible
  to.castShadow = from.castShadow
  to.receiveShadow = from.receiveShadow
  to.frustumCulled = from.frustumCulled
  to.renderOrder = from.renderOrder
  to.layers.mask = from.layers.mask
  to.customDepthMaterial = from.customDepthMaterial
  to.customDistanceMaterial = from.customDistanceMaterial
  to.morphTargetDictionary = from.morphTargetDictionary
  to.morphTargetInfluences = from.morphTargetInfluences?.slice()
  Object.assign(to.userData, from.userData)
}

/** three's own copies leave these out. */
function copyCallbacks(from: Object3D, to: Object3D): void {
  for (const name of ['onBeforeRender', 'onAfterRender', 'onBeforeShadow', 'onAfterShadow'] as const) {
    const [theirs, ours] = [from[name], to[name]]
    if (theirs === ours || theirs === Object3D.prototype[name]) continue
    to[name] = (...args: unknown[]) => {
      Reflect.apply(ours, to, args)
      Reflect.apply(theirs, to, args)
    }
  }
}

function makeMesh(part: Part, onCpu: boolean): Mesh {
  const source = part.source as Mesh
  onCpu ||= hasTooManyMorphs(source)
  const Class = (part.palette && !onCpu ? PosedSkinnedMesh : PosedMesh) as typeof Mesh
  const mesh = Object.assign(new Class(source.geometry, source.material), { [PART]: part })
  copyMesh(source, mesh)
  copyCallbacks(source, mesh)
  part.object = mesh
  if (!onCpu) fitToRenderer(part)
  else if (part.palette || mesh.morphTargetInfluences) skinOnCpu(part)
  if (!part.palette) return followPose(mesh)

  if (!onCpu) bindToPalette(mesh as Mesh as SkinnedMesh, part)
  // The palette is in the character's space, so the mesh can share the character's world matrix outright.
  mesh.matrixWorld = part.renderer.object.matrixWorld
  mesh.matrixAutoUpdate = mesh.matrixWorldAutoUpdate = false
  if (part.mirrored) part.place()
  return mesh
}

/** Makes a character's own scene object for a part. Geometry and materials stay shared. */
export function makeObject(part: Part, onCpu: boolean): Object3D {
  const { source } = part
  if (isPlainMesh(source)) return makeMesh(part, onCpu)
  // A LOD's clone comes with clones of its levels.
  const copy = followPose(source.clone(false)).clear()
  copyCallbacks(source, copy)
  if ('target' in copy) {
    // A light in a file shines along its node's -Z.
    const light = copy as DirectionalLight
    light.add((light.target = new Object3D().translateZ(-1)))
  }
  return (part.object = copy)
}
