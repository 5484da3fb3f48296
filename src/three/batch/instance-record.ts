import type { Color, Material, Matrix4, Mesh, Vector3 } from 'three'
import { heap } from '../../kernel/heap'
import { PLACE_TEXELS } from '../instancing/shading'
import type { Instance } from './batch-draw'
import type { Draws } from './draws'

// An instance's numbers in its batch's texture, after the three axes of its place.
const POSITION = 9
const COLOR = 12
const JOINTS = 15
const EMISSIVE = 16
const OPACITY = PLACE_TEXELS * 4
const WEIGHTS = OPACITY + 1

/** What a record takes from a mesh. */
export interface Recorded {
  readonly mesh: Mesh
  readonly place: Matrix4
  /** Where its joints' matrices lie, or -1 if there was no room for them. */
  readonly joints: number
  /** For each morph target, which of the mesh's weights it takes, or -1. Missing if it is the same one. */
  readonly morphs: readonly number[] | undefined
}

type Tinted = Material & { color: Color; emissive?: Color; emissiveIntensity: number }

/** Returns 1 if that changed it, and otherwise 0. */
function put(f32: Float32Array, at: number, value: number): number {
  const before = f32[at]
  f32[at] = value
  return +(f32[at] !== before)
}

/** Writes where an instance stands, its colours and its morph weights, and has them uploaded if any has changed. */
export function writeRecord(draws: Draws, { draw, at }: Instance, from: Recorded, material: Material): void {
  const { f32 } = heap
  const { texture } = draws.records
  const origin = draws.origin.point
  const { elements } = from.place
  const { color, emissive, emissiveIntensity, opacity } = material as Tinted
  const out = texture.address + at * 4
  let changes = 0
  for (let row = 0; row < 3; row++) {
    changes += put(f32, out + row, elements[row])
    changes += put(f32, out + 3 + row, elements[4 + row])
    changes += put(f32, out + 6 + row, elements[8 + row])
  }
  changes += put(f32, out + POSITION, elements[12] - origin.x)
  changes += put(f32, out + POSITION + 1, elements[13] - origin.y)
  changes += put(f32, out + POSITION + 2, elements[14] - origin.z)
  changes += put(f32, out + COLOR, color.r)
  changes += put(f32, out + COLOR + 1, color.g)
  changes += put(f32, out + COLOR + 2, color.b)
  changes += put(f32, out + JOINTS, from.joints)
  changes += put(f32, out + EMISSIVE, emissive ? emissive.r * emissiveIntensity : 0)
  changes += put(f32, out + EMISSIVE + 1, emissive ? emissive.g * emissiveIntensity : 0)
  changes += put(f32, out + EMISSIVE + 2, emissive ? emissive.b * emissiveIntensity : 0)
  changes += put(f32, out + OPACITY, opacity)
  const weights = from.mesh.morphTargetInfluences
  for (let morph = 0; morph < draw!.key.morphs; morph++) {
    const own = from.morphs ? from.morphs[morph] : morph
    changes += put(f32, out + WEIGHTS + morph, weights && own >= 0 && own < weights.length ? weights[own] : 0)
  }
  if (changes > 0) texture.touch(at, draw!.texels)
}

/** Where an instance is drawn, in the world. Records lie side by side, so this is quicker than asking its matrix. */
export function readPosition({ records, origin }: Draws, at: number, target: Vector3): Vector3 {
  return target.fromArray(heap.f32, records.texture.address + at * 4 + POSITION).add(origin.point)
}
