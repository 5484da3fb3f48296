// Writes assimp-poses.json: where Assimp's import of each corpus file puts some frames and vertices.
// Assimp only imports, so its keys are sampled and its meshes skinned here, with none of Sinew's code.
//   npm install --no-save assimpjs@0.0.10 && node test/formats/x/make-assimp-poses.js
//   npx prettier --write test/formats/x/assimp-poses.json
import { Buffer } from 'node:buffer'
import { readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { Box3, Matrix4, Quaternion, Vector3 } from 'three'
import { corpusFolder, listCorpus } from '../../../scripts/corpus.js'

const assimp = await createRequire(import.meta.url)('assimpjs')()
const matrixOf = (rows) => new Matrix4().set(...rows)
const rounded = (numbers) => numbers.map((value) => Number(value.toPrecision(6)))
const some = (list, count) =>
  list.filter((_, i) => (list.length - 1 - i) % Math.ceil(list.length / count) === 0)

function importScene(path) {
  const files = new assimp.FileList()
  files.AddFile('model.x', readFileSync(join(corpusFolder, path)))
  return JSON.parse(Buffer.from(assimp.ConvertFileList(files, 'assjson').GetFile(0).GetContent()).toString())
}

function sample(keys, tick, make, mix) {
  const next = keys.findIndex(([time]) => time > tick)
  if (next <= 0) return make(keys.at(next)[1])
  const [[from, a], [to, b]] = keys.slice(next - 1)
  return make(a)[mix](make(b), (tick - from) / (to - from))
}

function localMatrix(node, animation, tick) {
  const channel = animation?.channels.find(({ name }) => name === node.name)
  if (!channel) return matrixOf(node.transformation)
  const vector = (xyz) => new Vector3(...xyz)
  // Assimp loses the reflection of a mirrored matrix key, which folds one of BAT.X's wings the wrong way.
  // NaN marks all that depends on such a frame, to be left out.
  const mirrored = matrixOf(node.transformation).determinant() < 0
  if (mirrored && channel.scalingkeys[0][1].every((part) => part > 0))
    return new Matrix4().multiplyScalar(NaN)
  return new Matrix4().compose(
    sample(channel.positionkeys, tick, vector, 'lerp'),
    sample(channel.rotationkeys, tick, ([w, x, y, z]) => new Quaternion(x, y, z, w).normalize(), 'slerp'),
    sample(channel.scalingkeys, tick, vector, 'lerp'),
  )
}

function posedVertices(mesh, meshMatrix, frames) {
  const point = (i) => new Vector3().fromArray(mesh.vertices, i * 3)
  const points = Array.from({ length: mesh.vertices.length / 3 }, (_, i) => point(i))
  if (!mesh.bones) return points.map((each) => each.applyMatrix4(meshMatrix))
  const sums = points.map(() => ({ position: new Vector3(), weight: 0 }))
  for (const bone of mesh.bones.filter(({ name }) => frames.has(name))) {
    const matrix = frames.get(bone.name).clone().multiply(matrixOf(bone.offsetmatrix))
    for (const [i, weight] of bone.weights) {
      sums[i].position.addScaledVector(point(i).applyMatrix4(matrix), weight)
      sums[i].weight += weight
    }
  }
  // Where bones are missing the rest share their weight. With none left, Assimp has no answer.
  return sums.filter(({ weight }) => weight > 0).map(({ position, weight }) => position.divideScalar(weight))
}

function pose(scene, clip, fraction) {
  const animation = scene.animations?.[clip]
  const placed = []
  const visit = (node, above) => {
    const matrix = above.clone().multiply(localMatrix(node, animation, fraction * animation?.duration))
    placed.push([node, matrix])
    node.children?.forEach((child) => visit(child, matrix))
  }
  visit(scene.rootnode, new Matrix4())
  const frames = new Map(placed.toReversed().map(([{ name }, matrix]) => [name, matrix]))
  const vertices = placed
    .flatMap(([{ meshes = [] }, matrix]) =>
      meshes.flatMap((index) => posedVertices(scene.meshes[index], matrix, frames)),
    )
    .filter(({ x }) => !Number.isNaN(x))
  const named = [...frames]
    .filter(([name, matrix]) => name && !name.startsWith('$') && !Number.isNaN(matrix.elements[0]))
    .toReversed()
  return {
    clip,
    fraction,
    size: rounded([new Box3().setFromPoints(vertices).getSize(new Vector3()).length()])[0],
    frames: Object.fromEntries(some(named, 4).map(([name, { elements }]) => [name, rounded(elements)])),
    vertices: some(vertices, 16).map((vertex) => rounded(vertex.toArray())),
  }
}

const lines = listCorpus('x')
  .filter((path) => /\.x$/i.test(path))
  .map((path) => {
    const scene = importScene(path)
    const animations = scene.animations ?? []
    const clips = animations.map(({ name, duration, tickspersecond }) => ({
      name,
      ticks: duration,
      rate: tickspersecond,
    }))
    const poses = [
      pose(scene, null, 0),
      ...clips.flatMap((_, i) => [0.31, 0.77].map((at) => pose(scene, i, at))),
    ]
    const triangles = scene.meshes.reduce((sum, { faces }) => sum + faces.length, 0)
    return JSON.stringify({ path, triangles, clips, poses })
  })
writeFileSync(new URL('assimp-poses.json', import.meta.url), `[\n${lines.join(',\n')}\n]\n`)
