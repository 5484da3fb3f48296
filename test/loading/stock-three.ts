import {
  AnimationMixer,
  Box3,
  LoadingManager,
  LoopOnce,
  Texture,
  Vector3,
  type AnimationClip,
  type Loader,
  type Mesh,
  type Object3D,
} from 'three'
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { expect, vi } from 'vitest'
import type { Model } from '../../src/three/model/model'
import { Stage } from '../../src/three/index'
import { corpusResolver, readCorpus } from '../support/corpus'

export interface Stock {
  scene: Object3D
  animations: AnimationClip[]
}

/** A corpus file as three's own loader reads it, less its images. */
export function stockGltf(path: string): Promise<Stock> {
  const loader = new GLTFLoader().register((parser) => {
    const own = parser.loadBuffer.bind(parser)
    parser.loadBuffer = async (index) => {
      const { uri } = parser.json.buffers[index]
      if (!uri) return own(index)
      if (uri.startsWith('data:')) return new Uint8Array(Buffer.from(uri.split(',')[1], 'base64')).buffer
      return (await corpusResolver(path)(uri))!.buffer
    }
    return { name: 'no_images', loadTexture: async () => new Texture() }
  })
  return loader.parseAsync(readCorpus(path).buffer, '')
}

export function stockFbx(path: string): Stock {
  const noImages = { setPath() {}, load: () => new Texture() } as unknown as Loader
  vi.stubGlobal('window', { innerWidth: 1, innerHeight: 1 })
  const scene = new FBXLoader(new LoadingManager().addHandler(/./, noImages)).parse(
    readCorpus(path).buffer,
    '',
  )
  vi.unstubAllGlobals()
  return { scene, animations: scene.animations }
}

/** Skinning by three is slow, so a large mesh is sampled. A prime stride avoids the patterns of a grid. */
const strideFor = (count: number) => [1, 7, 31, 211].find((stride) => count / stride < 200) ?? 1009

/** Expects each clip, at many times, to put vertices and bones where three's mixer and skinning put them. */
export function expectSamePoses(model: Model, { scene, animations }: Stock, moments = 9, tolerance = 1e-3) {
  const meshes: Mesh[] = []
  const bones = new Map<string, Object3D[]>()
  scene.updateMatrixWorld(true)
  const box = new Box3()
  const point = new Vector3()
  scene.traverse((node) => {
    if ('isMesh' in node) meshes.push(node as Mesh)
    if ('isBone' in node && node.name) bones.set(node.name, [...(bones.get(node.name) ?? []), node])
  })
  bones.delete('ENDSITE')

  function stockPoints() {
    scene.updateMatrixWorld(true)
    const vertices = meshes.flatMap((mesh) => {
      const { count } = mesh.geometry.attributes.position
      const points = []
      for (let i = 0; i < count; i += strideFor(count))
        points.push(mesh.localToWorld(mesh.getVertexPosition(i, new Vector3())))
      return points
    })
    return [...vertices, ...Array.from(bones.values(), ([bone]) => bone.getWorldPosition(new Vector3()))]
  }

  const size = box.setFromPoints(stockPoints()).getSize(point).length()
  const stage = new Stage()
  const character = stage.spawn(model)
  function expectSame(where: string) {
    const vertices = character.vertexPositions().flatMap((positions) => {
      const count = positions.length / 3
      const points = []
      for (let i = 0; i < count; i += strideFor(count)) points.push(new Vector3().fromArray(positions, i * 3))
      return points
    })
    const joints = Array.from(bones.keys(), (name) =>
      new Vector3().setFromMatrixPosition(character.boneMatrix(name, scene.matrix.clone())),
    )
    const [ours, theirs] = [[...vertices, ...joints], stockPoints()]
    expect(ours.length, where).toBe(theirs.length)
    const worst = ours.reduce((most, each, i) => Math.max(most, each.distanceTo(theirs[i])), 0)
    expect(worst / size, where).toBeLessThan(tolerance)
  }

  expectSame('at rest')
  expect(model.clips).toHaveLength(animations.length)
  animations.forEach((animation, index) => {
    const mixer = new AnimationMixer(scene)
    const controller = character.play(model.clips[index], { loop: false, start: 0 })
    for (let moment = 0; moment < moments; moment++) {
      // Uneven steps, so that the moments fall between keys; the last is past the end.
      const time = animation.duration * 1.01 * (moment / (moments - 1)) ** 1.1
      mixer.clipAction(animation).reset().setLoop(LoopOnce, 1).play().clampWhenFinished = true
      mixer.setTime(time)
      stage.animate(time)
      expectSame(`"${animation.name}" at ${time} s`)
    }
    mixer.stopAllAction()
    controller.stop()
  })
  character.dispose()
}
