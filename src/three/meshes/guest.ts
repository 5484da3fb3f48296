// A guest is a mesh that the program has bound to a character's `skeleton`, such as an outline. three does not say
// when that happens, but it reads the skeleton's `bones` and `boneInverses` to measure the mesh before it draws it.
import { AttachedBindMode, Matrix4, SkinnedMesh } from 'three'
import type { Intersection, Object3D, Ray, Raycaster, Vector3, Vector4 } from 'three'
import { SinewError } from '../../core/errors'
import { heap } from '../../kernel/heap'
import { isExporting } from '../exporting'
import { attachToRoot } from './attached-mesh'
import { intersectPatches } from './intersect-patches'
import { Palette } from './palette'
import type { Shape } from './picking'
import { skinVertex } from './skin-vertex'

/** The palette whose guest was found while three's own code was skinning a vertex, until that vertex is done. */
let interrupted: Palette | undefined

/** A guest's shape in the current pose; nothing once the character is gone. */
function shapeOf({ geometry, skeleton }: SkinnedMesh): Shape | undefined {
  const palette: unknown = skeleton
  interrupted = undefined
  if (!(palette instanceof Palette) || !palette.renderer.palettes.includes(palette)) return undefined
  palette.renderer.poseFully()
  return { geometry, palette }
}

/** Makes a mesh follow the palette's character. It stays the program's: the character keeps no note of it. */
function makeGuest(mesh: SkinnedMesh, palette: Palette): void {
  // A detached one is placed by its own matrix, to which a part that stands at its node would add that node's.
  const isOnPart = palette.renderer.parts.some(
    ({ object, isPlaced }) => isPlaced && object.getObjectById(mesh.id),
  )
  if (mesh.bindMode === AttachedBindMode || isOnPart) attachToRoot(mesh, palette.renderer.object)
  Object.assign(mesh, {
    applyBoneTransform<V extends Vector3 | Vector4>(vertex: number, target: V): V {
      const shape = shapeOf(mesh)
      return shape ? skinVertex(mesh, shape, vertex, target) : target
    },
    _computeIntersections(raycaster: Raycaster, hits: Intersection[], ray: Ray): void {
      const shape = shapeOf(mesh)
      if (shape) intersectPatches(mesh, raycaster, hits, ray, shape)
    },
  })
  if (!palette.hasGuests) palette.renderer.restructure()
  palette.hasGuests = true
}

/** Makes a guest of each plain mesh under `top` that is bound to a palette, and returns them. */
function makeGuests(top: Object3D, palette: Palette): SkinnedMesh[] {
  const bound = top.getObjectsByProperty('skeleton', palette) as SkinnedMesh[]
  const plain = bound.filter((mesh) => mesh.applyBoneTransform === SkinnedMesh.prototype.applyBoneTransform)
  for (const mesh of plain) makeGuest(mesh, palette)
  palette.wasAsked = false
  return plain
}

/** Finds the guests under a character that three draws without measuring, or measured before this had loaded. */
export function findGuests(palette: Palette): void {
  interrupted = undefined
  for (const mesh of makeGuests(palette.renderer.object, palette))
    Object.assign(mesh, { boundingBox: null, boundingSphere: null })
}

/**
 * `boneInverses` for one who has just read `bones`. That is three, measuring a new guest; the exporter, which stand-in
 * bones would mislead; or the program.
 */
export function inversesFor(palette: Palette): Matrix4[] {
  const { renderer } = palette
  let top: Object3D = renderer.object
  while (top.parent) top = top.parent
  if (interrupted === palette || makeGuests(top, palette).length > 0) {
    interrupted = palette
    renderer.poseFully()
    // three multiplies each bone's world matrix by one of these, and the product has to be the palette's.
    const skinning = (joint: number): Matrix4 =>
      new Matrix4().fromArray(heap.f32, palette.address + joint * 16)
    return palette.bones.map((bone, joint) => bone.matrixWorld.clone().invert().multiply(skinning(joint)))
  }
  if (renderer.realBones || !isExporting()) return palette.inverses
  const fix = 'Use character.object.clone(), or call character.threeBones() first'
  throw new SinewError('unsupported', `A character has no bones in the scene to export. ${fix}.`)
}
