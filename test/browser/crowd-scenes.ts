import { Stage, type CrowdOptions, type Model } from 'react-three-sinew/three'
import * as THREE from 'three'
import { WebGPURenderer } from 'three/webgpu'

export const BACKENDS = ['WebGLRenderer', 'WebGPU', 'WebGPU on WebGL'] as const
export type Renderer = THREE.WebGLRenderer | WebGPURenderer

export async function makeRenderer(backend: (typeof BACKENDS)[number], width = 320): Promise<Renderer> {
  const renderer =
    backend === 'WebGLRenderer'
      ? new THREE.WebGLRenderer()
      : new WebGPURenderer({ forceWebGL: backend !== 'WebGPU' })
  if ('init' in renderer) await renderer.init()
  if ('backend' in renderer && 'isWebGPUBackend' in renderer.backend !== (backend === 'WebGPU'))
    throw new Error(`This browser has no ${backend}.`)
  renderer.setSize(width, width / 2)
  renderer.shadowMap.enabled = true
  return renderer
}

export function makeCamera() {
  const camera = new THREE.PerspectiveCamera(30, 2)
  camera.position.set(0, 3.5, 8)
  camera.lookAt(0, 0.8, 0)
  return camera
}

export function litScene() {
  const sun = new THREE.DirectionalLight('white', 2.5)
  sun.position.set(6, 6, 3)
  sun.castShadow = true
  sun.shadow.mapSize.set(256, 256)
  sun.shadow.normalBias = 0.05
  Object.assign(sun.shadow.camera, { left: -8, right: 8, top: 8, bottom: -8 })
  const floor = new THREE.Mesh(
    new THREE.PlaneGeometry(90, 90).rotateX(-Math.PI / 2),
    new THREE.MeshLambertMaterial(),
  )
  floor.receiveShadow = true
  return new THREE.Scene().add(sun, floor, new THREE.AmbientLight('white', 0.6))
}

export function withShadows(object: THREE.Object3D) {
  object.traverse((each) => Object.assign(each, { castShadow: true, receiveShadow: true }))
  return object
}

/** Three in view, turned and scaled; one out of view whose shadow falls into it; and one far from everything. */
export function places(size = 1) {
  return [
    [-2.5, 0, 0.4, 1],
    [500, 0, 0, 1],
    [0, 0.5, -0.7, 1.2],
    [2.3, 0, 2.5, 0.8],
    [5.6, 2.2, 0, 1],
  ].map(([x, z, angle, scale]) =>
    new THREE.Matrix4()
      .makeRotationY(angle)
      .scale(new THREE.Vector3().setScalar(scale * size))
      .setPosition(x, 0, z),
  )
}

export const PHASES = new Float32Array([0.1, 0, 0.45, 1.3, 0.8])

/** The same instances twice: as a crowd in one scene, and as single characters in another. */
export function twinScenes(model: Model, options: CrowdOptions = {}, size = 1) {
  const stage = new Stage()
  const matrices = places(size)
  const crowd = stage.spawnCrowd(model, matrices.length, options)
  const singles = matrices.map((matrix, i) => {
    const single = stage.spawn(model)
    single.object.applyMatrix4(matrix)
    crowd.setMatrixAt(i, matrix)
    return single
  })
  const together = litScene().add(withShadows(crowd.object))
  const apart = litScene().add(...singles.map(({ object }) => withShadows(object)))
  const play = (clip: string | number, weight = 1) => {
    // With room for the crowd to grow.
    crowd.play(clip, { offset: Float32Array.of(...PHASES, ...Array(100).fill(0)), weight })
    singles.forEach((single, i) => single.play(clip, { offset: PHASES[i], weight }))
  }
  return { stage, crowd, singles, together, apart, play }
}
