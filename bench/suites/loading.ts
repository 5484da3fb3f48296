import type { Mesh } from 'three'
import { parseModel, setLogger, type Model } from 'react-three-sinew/three'
import { hasCorpus } from '../../scripts/corpus.js'
import { largestFiles, readCorpus, WRITERS, type ModelFile } from '../legacy-files'
import { median, raceSelfTimed, type Result } from '../measure'
import { bytesHeld } from '../memory'
import { loadWithThree, type Subject } from '../subject'

/** The most that ten times the file may cost, against the smaller one. */
const ABOUT_TEN = 15

const open = ({ bytes, ...options }: ModelFile): Promise<Model> => parseModel(bytes, options)

const timed = (work: () => Promise<unknown>) => async (): Promise<number> => {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** Throws unless the file gives a model with something to draw and to play. */
async function countVertices(file: ModelFile): Promise<number> {
  const { scene, clips } = await open(file)
  const meshes = scene.getObjectsByProperty('isMesh', true) as Mesh[]
  const vertices = meshes.reduce((sum, { geometry }) => sum + geometry.attributes.position.count, 0)
  if (vertices === 0 || clips.length === 0) throw new Error(`${file.name} gave no vertices or no clips.`)
  return vertices
}

/** The largest real file of each format against GLTFLoader. Without the corpus, written files stand in. */
export async function loading(subject: Subject): Promise<Result[]> {
  // Some of the files' textures are missing.
  setLogger(() => {})
  const [name, glb] = hasCorpus ? ['Xbot.glb', readCorpus('gltf/Xbot.glb')] : ['the mannequin', subject.bytes]
  const files = hasCorpus
    ? largestFiles()
    : Object.entries(WRITERS).map(([name, write]) => ({ ...write(1), name }))
  for (const file of files) await countVertices(file)
  const ms = await raceSelfTimed<string>({
    [name]: timed(() => loadWithThree(glb)),
    ...Object.fromEntries(files.map((file) => [file.name, timed(() => open(file))])),
  })
  return [
    { name: `GLTFLoader on ${name}`, value: ms[name], unit: 'ms' },
    ...files.map((file) => ({
      name: `${file.name}, ${Math.round(file.bytes.length / 1000).toLocaleString('en')} KB, time against that`,
      value: ms[file.name] / ms[name],
      unit: 'x',
      target: hasCorpus ? 10 : undefined,
      most: true,
    })),
  ]
}

/** The bytes that a model keeps: the mean of several, since the heap's size is not exact. */
async function bytesKept(file: ModelFile, copies: number): Promise<number> {
  const models: Model[] = []
  const before = bytesHeld()
  while (models.length < copies) models.push(await open({ ...file, bytes: file.bytes.slice() }))
  return (bytesHeld() - before) / models.length
}

/** A written file of each format against one ten times its size. */
export async function scaling(): Promise<Result[]> {
  setLogger(() => {})
  const results: Result[] = []
  for (const [format, write] of Object.entries(WRITERS)) {
    const [small, large] = [write(1), write(10)]
    const growth = (await countVertices(large)) / (await countVertices(small))
    if (Math.abs(growth - 10) > 0.5)
      throw new Error(`The large ${format} model has ${growth} times the vertices.`)
    const ms = await raceSelfTimed({ small: timed(() => open(small)), large: timed(() => open(large)) })
    // What an earlier measurement held is sometimes freed during a later one, which then comes out far too low.
    const ratios: number[] = []
    while (ratios.length < 3) ratios.push((await bytesKept(large, 2)) / (await bytesKept(small, 20)))
    const memory = median(ratios)
    const limit = { unit: 'x', target: ABOUT_TEN, most: true }
    results.push(
      { name: `${format}, ten times the size: time`, value: ms.large / ms.small, ...limit },
      { name: `${format}, ten times the size: memory kept`, value: memory, ...limit },
    )
  }
  return results
}
