import { validateBytes } from 'gltf-validator'
import { AnimationMixer, Box3, LoopOnce, Texture, Vector3, type Mesh } from 'three'
import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js'
import { beforeEach, expect } from 'vitest'
import { setLogger, Stage, type Character, type ClipSource, type Model } from '../../src/three/index'

/** The warnings of the test that is running. */
export function collectWarnings(): string[] {
  const warnings: string[] = []
  beforeEach(() => {
    warnings.length = 0
    setLogger((message) => warnings.push(message))
  })
  return warnings
}

/** The errors and the warnings of Khronos's validator, each as its code and where it is. */
export async function validate(bytes: Uint8Array): Promise<{ errors: string[]; warnings: string[] }> {
  const { messages } = (await validateBytes(bytes, { maxIssues: 0 })).issues
  const list = (level: number) =>
    messages.filter(({ severity }) => severity === level).map(({ code, pointer }) => `${code} ${pointer}`)
  return { errors: list(0), warnings: list(1) }
}

export function jsonOf(bytes: Uint8Array) {
  const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true)
  return JSON.parse(new TextDecoder().decode(bytes.subarray(20, 20 + length)))
}

/** The bytes of each of a GLB's images. */
export function imagesOf(bytes: Uint8Array): Uint8Array[] {
  const { images = [], bufferViews } = jsonOf(bytes)
  const start = 28 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true)
  return images.map(({ bufferView }) => {
    const { byteOffset = 0, byteLength } = bufferViews[bufferView]
    return bytes.slice(start + byteOffset, start + byteOffset + byteLength)
  })
}

/** As three's own loader reads it, with blank textures. */
export function loadStock(bytes: Uint8Array): Promise<GLTF> {
  const loader = new GLTFLoader().register((parser) => {
    parser.loadImageSource = async () => new Texture()
    return { name: 'no_images' }
  })
  return loader.parseAsync(bytes.slice().buffer, '')
}

/** Skinning by three is slow, so a large mesh is sampled. A prime stride avoids the patterns of a grid. */
const strideFor = (count: number) => [1, 7, 31, 211].find((stride) => count / stride < 150) ?? 1009

function sample(count: number, read: (vertex: number) => Vector3): Vector3[] {
  const stride = strideFor(count)
  return Array.from({ length: Math.ceil(count / stride) }, (_, i) => read(i * stride))
}

/** The joints whose names are theirs alone, and some vertices of each mesh: a character's, then those of its export. */
export function pointsOf(character: Character, { scene, parser }: GLTF): [Vector3[], Vector3[]] {
  const [ours, theirs]: Vector3[][] = [[], []]
  const { names, joints } = character.rig
  const hasMeshes = parser.json.meshes !== undefined
  scene.updateMatrixWorld(true)
  scene.traverse((node) => {
    const bone = names.indexOf(node.userData.name)
    if (bone >= 0 && bone === names.lastIndexOf(node.userData.name) && (joints[bone] || !hasMeshes)) {
      ours.push(new Vector3().fromArray(character.boneMatrix(bone, Array(16)), 12))
      theirs.push(node.getWorldPosition(new Vector3()))
    }
  })
  scene.traverse((node) => {
    const mesh = node as Mesh
    // The primitives of one mesh have the same vertices.
    if (!mesh.isMesh || (!mesh.userData.name && mesh.parent!.children.indexOf(mesh) > 0 && isPrimitive(mesh)))
      return
    const read = (vertex: number) => mesh.localToWorld(mesh.getVertexPosition(vertex, new Vector3()))
    theirs.push(...sample(mesh.geometry.attributes.position.count, read))
  })
  for (const positions of character.vertexPositions())
    ours.push(...sample(positions.length / 3, (vertex) => new Vector3().fromArray(positions, 3 * vertex)))
  return [ours, theirs]
}

const isPrimitive = ({ parent, geometry }: Mesh): boolean =>
  parent!.type === 'Group' &&
  parent!.parent !== null &&
  (parent!.children[0] as Mesh).geometry?.attributes.position === geometry.attributes.position

/** The furthest that three's mixer puts a point of the export from where Sinew puts it, as a share of the model's size. */
export async function poseError(
  model: Model,
  bytes: Uint8Array,
  clips: readonly ClipSource[] = model.clips,
  moments = 7,
): Promise<number> {
  const stock = await loadStock(bytes)
  const stage = new Stage()
  const character = stage.spawn(model)
  const size = new Box3().setFromPoints(pointsOf(character, stock)[0]).getSize(new Vector3()).length()
  let worst = 0
  function compare() {
    const [ours, theirs] = pointsOf(character, stock)
    expect(theirs.length).toBe(ours.length)
    for (const [i, point] of ours.entries()) worst = Math.max(worst, point.distanceTo(theirs[i]) / size)
  }

  compare()
  expect(stock.animations).toHaveLength(clips.length)
  stock.animations.forEach((animation, index) => {
    const mixer = new AnimationMixer(stock.scene)
    const controller = character.play(clips[index], { loop: false, start: 0 })
    expect(animation.duration).toBeCloseTo(controller.duration, 4)
    for (let moment = 0; moment < moments; moment++) {
      // Uneven steps, so that the moments fall between keys.
      const time = controller.duration * (moment / (moments - 1)) ** 1.1
      mixer.clipAction(animation).reset().setLoop(LoopOnce, 1).play().clampWhenFinished = true
      mixer.setTime(time)
      stage.animate(time)
      compare()
    }
    mixer.stopAllAction()
    controller.stop()
  })
  character.dispose()
  return worst
}

/** Expects what is promised of every export: it is valid, and three poses it as Sinew poses the model. */
export async function expectFaithful(model: Model, bytes: Uint8Array, clips?: readonly ClipSource[]) {
  expect((await validate(bytes)).errors).toEqual([])
  expect(await poseError(model, bytes, clips)).toBeLessThan(2e-3)
}
