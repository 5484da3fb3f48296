import { basename } from 'node:path'
import { LoadingManager, Texture, type Loader, type Mesh } from 'three'
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js'
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js'
import { parseModel, setLogger, Stage, type Model } from 'react-three-sinew/three'
import { hasCorpus } from '../../scripts/corpus.js'
import { writeCapture } from '../capture-file'
import { largestFiles, readCorpus, WRITERS, type ModelFile } from '../legacy-files'
import { median, raceSelfTimed, type Result } from '../measure'
import { bytesHeld } from '../memory'
import { loadWithThree, type Subject } from '../subject'

/** The most that ten times the file may cost, against the smaller one. */
const ABOUT_TEN = { unit: 'x', target: 15, most: true }

const open = ({ bytes, ...options }: ModelFile): Promise<Model> => parseModel(bytes, options)

const timed = (work: () => unknown) => async (): Promise<number> => {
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

async function tenTimesTheCost(what: string, small: ModelFile, large: ModelFile): Promise<Result[]> {
  const ms = await raceSelfTimed({ small: timed(() => open(small)), large: timed(() => open(large)) })
  // What an earlier measurement held is sometimes freed during a later one, which then comes out far too low.
  const ratios: number[] = []
  while (ratios.length < 3) ratios.push((await bytesKept(large, 2)) / (await bytesKept(small, 20)))
  return [
    { name: `${what}: time`, value: ms.large / ms.small, ...ABOUT_TEN },
    { name: `${what}: memory kept`, value: median(ratios), ...ABOUT_TEN },
  ]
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
    results.push(...(await tenTimesTheCost(`${format}, ten times the size`, small, large)))
  }
  return results
}

const fromCorpus = (...paths: string[]): ModelFile[] =>
  hasCorpus ? paths.map((path) => ({ name: basename(path), bytes: readCorpus(path) })) : []

const parseBvh = (bytes: Uint8Array): unknown => new BVHLoader().parse(new TextDecoder().decode(bytes))

function parseFbx(bytes: Uint8Array): unknown {
  // In Node it leaves out the images, as Sinew does.
  const noImages = { setPath() {}, load: () => new Texture() } as unknown as Loader
  return new FBXLoader(new LoadingManager().addHandler(/./, noImages)).parse(bytes.buffer as ArrayBuffer, '')
}

/** BVH and FBX against three's loaders, which stop at objects and tracks where Sinew goes on to a model. */
export async function captures(): Promise<Result[]> {
  setLogger(() => {})
  // FBXLoader warns at each reading of a vertex with more than four weights.
  console.warn = () => {}
  const minute = writeCapture(1)
  const races = [
    { loader: 'BVHLoader', parse: parseBvh, target: 4, files: [...fromCorpus('bvh/pirouette.bvh'), minute] },
    { loader: 'FBXLoader', parse: parseFbx, target: 1, files: fromCorpus('fbx/Samba_Dancing.fbx') },
  ]
  const results: Result[] = []
  for (const { loader, parse, target, files } of races) {
    for (const file of files) {
      const ms = await raceSelfTimed({
        three: timed(() => parse(file.bytes)),
        sinew: timed(() => open(file)),
      })
      results.push(
        { name: `${loader} on ${file.name}`, value: ms.three, unit: 'ms' },
        { name: `${file.name}, speed against that`, value: ms.three / ms.sinew, unit: 'x', target },
      )
    }
  }
  return [...results, ...(await tenTimesTheCost('BVH, ten times as long', minute, writeCapture(10)))]
}

/** Times the first frame of a file's longest clip. The file is read anew, since a clip is retargeted only once. */
const firstPlay = (file: ModelFile, model: Model) => async (): Promise<number> => {
  const [clip] = [...(await open(file)).clips].sort((a, b) => b.duration - a.duration)
  const stage = new Stage()
  const character = stage.spawn(model)
  const ms = await timed(() => {
    character.play(clip, { retarget: true })
    stage.animate(0.5)
  })()
  character.dispose()
  return ms
}

/** The wait when a clip first plays on another body: retargeting it, and packing the result. */
export async function retargeting({ model }: Subject): Promise<Result[]> {
  setLogger(() => {})
  const [short, long] = [writeCapture(1), writeCapture(10)]
  const files = [...fromCorpus('fbx/Samba_Dancing.fbx'), short]
  const ms = await raceSelfTimed(
    Object.fromEntries([...files, long].map((file) => [file.name, firstPlay(file, model)])),
  )
  return [
    ...files.map(({ name }) => ({
      name: `Retargeting and first play of ${name}`,
      value: ms[name],
      unit: 'ms',
    })),
    { name: 'Retargeting, ten times as long: time', value: ms[long.name] / ms[short.name], ...ABOUT_TEN },
  ]
}
