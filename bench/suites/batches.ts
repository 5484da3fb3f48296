import { Batch } from 'react-three-sinew/three'
import {
  Frustum,
  OrthographicCamera,
  type Mesh,
  type MeshStandardMaterial,
  type Object3D,
  type WebGLRenderer,
} from 'three'
import { sinewCast, spawnWithSinew, type Cast } from '../casts'
import { race, type Result, type Work } from '../measure'
import { garbageOf } from '../memory'
import type { Subject } from '../subject'

/** As much of a renderer as a batch asks about. It uploads and draws nothing. */
const renderer = {
  isWebGLRenderer: true,
  capabilities: { maxTextureSize: 4096 },
  shadowMap: { enabled: false },
  properties: { get: () => renderer },
  state: { useProgram() {} },
} as unknown as WebGLRenderer

/** Puts a cast in a batch. Its frame goes on to the point at which a renderer would upload. */
function batched({ scene, animate }: Cast): Work {
  const camera = new OrthographicCamera(-200, 200, 200, -200, -200, 200)
  const frustum = new Frustum().setFromProjectionMatrix(camera.projectionMatrix)
  const visit = (object: Object3D): void => {
    const mesh = object as Mesh
    if (mesh.isMesh && (!mesh.frustumCulled || mesh.intersectsFrustum(frustum)))
      mesh.onBeforeRender(renderer, scene, camera, mesh.geometry, mesh.material as never, null as never)
    for (let i = 0; i < object.children.length; i++) visit(object.children[i])
  }
  scene.add(new Batch().add(...scene.children))
  return (frame) => {
    animate(frame)
    scene.updateMatrixWorld()
    visit(scene)
  }
}

/** What a batch adds to posing, when its characters share the model's materials and when each has a tint of its own. */
export function tints(subject: Subject): Result[] {
  const plain = batched(sinewCast(subject, 1000))
  const tinted = batched(
    sinewCast(subject, 1000, (_, stage, i) => {
      const character = spawnWithSinew(subject, stage, i)
      const mesh = character.part(subject.model.partNames[0]) as Mesh<never, MeshStandardMaterial>
      ;(mesh.material = mesh.material.clone()).color.setHSL(i / 1000, 1, 0.5)
      return character
    }),
  )
  const ms = race({ plain, tinted, posed: sinewCast(subject, 1000).frame })
  // What runs once for each draw call is optimised late, and allocates until then.
  for (let frame = 0; frame < 1000; frame++) for (const work of [plain, tinted]) work(frame)
  const garbage = (work: Work): number => garbageOf(work) / 1000
  return [
    { name: 'Batch of 1,000, before drawing', value: ms.plain, unit: 'ms' },
    { name: 'Batch of 1,000, time against posing alone', value: ms.plain / ms.posed, unit: 'x' },
    { name: 'Batch of 1,000 with a tint each, time against none', value: ms.tinted / ms.plain, unit: 'x' },
    {
      name: 'Garbage a frame, for each in a batch',
      value: garbage(plain),
      unit: 'bytes',
      target: 0.5,
      most: true,
    },
    {
      name: 'Garbage a frame, for each with a tint',
      value: garbage(tinted),
      unit: 'bytes',
      target: 0.5,
      most: true,
    },
  ]
}
