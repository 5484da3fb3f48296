import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Color,
  DetachedBindMode,
  DoubleSide,
  Mesh,
  MeshMatcapMaterial,
  SkinnedMesh,
  Sphere,
  SRGBColorSpace,
} from 'three'
import type { Character } from '../../three/character/character'
import { disposeSharedGeometry } from '../../three/meshes/dispose-shared'
import { influenceReader } from '../../three/meshes/influences'
import type { Part } from '../../three/meshes/part'
import { isDrawable } from '../../three/meshes/plain-mesh'
import { nearestJoints } from './nearest-joints'
import { Overlay } from './overlay'

/** Steps of this much keep neighbouring bones' hues apart. */
const GOLDEN_RATIO = 0.618034

/** The weights of one bone, from blue at 0 to red at 1; or, with none selected, all the bones' hues mixed. */
function paint(
  colors: BufferAttribute,
  { source, palette, node }: Part,
  nearest: Int32Array,
  selected: number,
): void {
  const { geometry } = source as Mesh
  // A rigid mesh belongs wholly to the joint that carries it.
  const bones = palette?.skin.joints ?? [node === selected || nearest[node] < 0 ? node : nearest[node]]
  const hues = Array.from(bones, (bone) =>
    new Color().setHSL((bone * GOLDEN_RATIO) % 1, 0.85, 0.58, SRGBColorSpace),
  )
  const readInfluences: ReturnType<typeof influenceReader> = palette
    ? influenceReader(geometry)
    : (_, visit) => visit(0, 1)
  const color = new Color()
  const share = new Color()
  let total = 0
  const add = (joint: number, weight: number): void => {
    if (bones[joint] === selected) total += weight
    if (joint in hues) color.add(share.copy(hues[joint]).multiplyScalar(weight))
  }
  for (let vertex = 0; vertex < colors.count; vertex++) {
    color.setScalar((total = 0))
    readInfluences(vertex, add)
    if (selected >= 0) color.setHSL(((1 - Math.min(total, 1)) * 2) / 3, 0.9, 0.55, SRGBColorSpace)
    color.toArray(colors.array, vertex * 3)
  }
  colors.needsUpdate = true
}

/** A mesh that deforms exactly as `host` does, on the same buffers, with colours of its own. */
function twinOf(host: Mesh | SkinnedMesh): Mesh<BufferGeometry, MeshMatcapMaterial> {
  const { attributes, index, drawRange, morphAttributes, morphTargetsRelative } = host.geometry
  const color = new BufferAttribute(new Float32Array(attributes.position.count * 3), 3)
  const { color: _, ...morphs } = morphAttributes
  const geometry = Object.assign(new BufferGeometry(), {
    attributes: { ...attributes, color },
    morphAttributes: morphs,
    morphTargetsRelative,
    index,
    drawRange,
  })
  const material = new MeshMatcapMaterial({
    color: new Color().setScalar(1.4),
    vertexColors: true,
    flatShading: !attributes.normal,
    side: DoubleSide,
    forceSinglePass: true,
    // Drawn after the mesh and a little in front, even where the mesh is see-through.
    transparent: true,
    polygonOffset: true,
    polygonOffsetFactor: -1,
    polygonOffsetUnits: -4,
    toneMapped: false,
    fog: false,
  })
  const shared = { morphTargetInfluences: host.morphTargetInfluences }
  if (!('isSkinnedMesh' in host)) return Object.assign(new Mesh(geometry, material), shared)
  const { skeleton, bindMatrix } = host
  // three would work the bounds out from bones in the scene, and there are none.
  const bounds = { boundingBox: new Box3(), boundingSphere: new Sphere() }
  const binding = { skeleton, bindMode: DetachedBindMode, bindMatrix }
  const twin = Object.assign(new SkinnedMesh(geometry, material), shared, bounds, binding)
  // The host gets other matrices when something first asks where it stands.
  return Object.defineProperty(twin, 'bindMatrixInverse', { get: () => host.bindMatrixInverse })
}

/** Skin weights as colours, on twins of the meshes: the character's own, and its model's, stay as they are. */
export class WeightOverlay extends Overlay {
  readonly #twins: { part: Part; twin: ReturnType<typeof twinOf> }[]

  constructor(character: Character, parts: readonly Part[]) {
    super(character)
    this.#twins = parts
      .filter(({ object }) => isDrawable(object))
      .map((part) => ({ part, twin: this.draw(twinOf(part.object as Mesh), part.object, 0) }))
  }

  select(bone: number): void {
    const nearest = nearestJoints(this.character.rig)
    for (const { part, twin } of this.#twins)
      paint(twin.geometry.attributes.color as BufferAttribute, part, nearest, bone)
  }

  protected follow(): void {
    const { renderer } = this.character
    renderer.poseFully()
    for (let i = 0; i < this.#twins.length; i++) {
      const { part, twin } = this.#twins[i]
      twin.matrixWorld = part.object.matrixWorld
      twin.visible = part.object.visible && renderer.parts.includes(part)
    }
  }

  protected free(): void {
    for (const { twin } of this.#twins) {
      disposeSharedGeometry(twin.geometry, ['color'])
      twin.material.dispose()
    }
  }
}
