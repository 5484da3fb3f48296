import { Group, MeshStandardMaterial, Skeleton, SkinnedMesh, type BufferGeometry } from 'three'
import { addHands } from './body/hands'
import { addHead } from './body/head'
import { addHoodie } from './body/hoodie'
import { addLegs } from './body/legs'
import { createFace } from './face/face'
import { createBones } from './skeleton'
import { Surface } from './surface'

function createBody(): BufferGeometry {
  const surface = new Surface()
  addHead(surface)
  addHoodie(surface)
  addHands(surface)
  addLegs(surface)
  const geometry = surface.toGeometry()
  geometry.computeVertexNormals()
  return geometry
}

/** The mannequin in its T-pose, as three.js objects: two meshes on one skeleton and one material. */
export function createScene(): Group {
  const scene = new Group()
  scene.name = 'Mannequin'
  const bones = createBones()
  scene.add(bones[0]).updateMatrixWorld()
  const skeleton = new Skeleton(bones)
  const material = new MeshStandardMaterial({ name: 'Mannequin', vertexColors: true, roughness: 0.62 })

  for (const [name, geometry] of Object.entries({ Body: createBody(), Face: createFace() })) {
    const mesh = new SkinnedMesh(geometry, material)
    mesh.name = name
    mesh.bind(skeleton, mesh.matrixWorld)
    // The face's layers would only shade the skin just behind them.
    mesh.castShadow = name === 'Body'
    scene.add(mesh)
  }
  return scene
}
