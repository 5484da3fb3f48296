import { mannequin } from 'react-three-sinew/mannequin'
import { Clip, Sequence, setLogger, toModel } from 'react-three-sinew/three'
import { BoxGeometry, Group, Mesh } from 'three'
import { clone } from 'three/addons/utils/SkeletonUtils.js'
import ts from 'typescript'
import { beforeEach, describe, expect, test } from 'vitest'
import { compilerOptions } from '../../scripts/compiler-options.js'
import { place } from '../../stories/viewer/framing/placement'
import { giveFiles } from '../../stories/viewer/give-files'
import { explain } from '../../stories/viewer/messages'
import { toJsx } from '../../stories/viewer/output/to-jsx'
import { listUnused } from '../../stories/viewer/session'
import { showMannequin, showModel } from '../../stories/viewer/show'
import { pickBone } from '../../stories/viewer/sidebar/bone-map'
import { ogreMesh, ogreSkeleton, wagBvh } from '../browser/viewer-samples'
import { triangleGltf } from '../support/triangle'

beforeEach(() => setLogger(() => {}))

const start = { show: showMannequin(), files: new Map(), extras: new Map() }
const pass = (line) => `{\ntechnique\n{\npass\n{\n${line}\n}\n}\n}\n`

/** Gives each set of files, by path, after the one before. */
async function give(...drops) {
  let session = start
  for (const drop of drops) {
    const files = new Map(Object.entries(drop).map(([path, content]) => [path, new File([content], path)]))
    session = await giveFiles({ ...session, message: undefined }, files, 'model', { onProgress() {} })
  }
  return session
}

const OGRE = {
  'square.mesh.xml': ogreMesh,
  'square.skeleton.xml': ogreSkeleton,
  'any.material': `material Paint\n${pass('texture_unit\n{\ntexture skin.tga\n}')}`,
  'skin.png': 'pixels',
}

const orders = (list) =>
  list.length === 0
    ? [[]]
    : list.flatMap((first) => orders(list.filter((each) => each !== first)).map((rest) => [first, ...rest]))

test('the files of a model make it whole, one at a time in any order', async () => {
  for (const order of orders(Object.keys(OGRE))) {
    const session = await give(...order.map((path) => ({ [path]: OGRE[path] })))
    const { name, warnings, clips } = session.show.body.model
    const result = [name, warnings, clips.length, session.message, listUnused(session)]
    expect(result, order.join()).toEqual(['square.mesh.xml', [], 1, undefined, []])
  }
})

test("another model does not take the last one's texture, and one that is given again replaces it", async () => {
  const { 'skin.png': skin, ...bare } = OGRE
  expect((await give(bare, { 'skin.png': skin }, bare)).show.body.model.warnings).toEqual([
    expect.stringContaining('"skin.tga"'),
  ])
  const { references } = (await give(OGRE, { 'new/skin.png': 'edited' })).show.body.origin
  expect(references.get('skin.tga')).toBe('new/skin.png')
})

test('a folder of skeletons, or one that comes after a folder of models, completes the mesh that waits', async () => {
  const skeletons = { 'rigs/square.skeleton.xml': ogreSkeleton, 'rigs/wag.bvh': wagBvh }
  const still = (await ogreMesh.text()).replace(/<skeletonlink[^>]*>/, '')
  for (const first of [{}, { 'still.mesh.xml': still }]) {
    const { show } = await give({ ...first, 'square.mesh.xml': ogreMesh }, skeletons)
    expect([show.body.model.name, show.clip.name]).toEqual(['square.mesh.xml', 'Glide'])
  }
})

const gltf = triangleGltf('points.dat')

test('a model waits for its buffer through files that are of no use, and those are named', async () => {
  const drops = [{ 'a.gltf': gltf }, { 'other.bin': '0' }]
  expect((await give(...drops)).message).toBe(
    'Nothing that is open asks for "other.bin". "a.gltf" needs "points.dat", which is missing. Drop it here, or its folder.',
  )
  const points = new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0])
  const session = await give(
    ...drops,
    { 'points.dat': 'short' },
    { 'points.dat': points, 'read me.txt': 'word '.repeat(99) },
  )
  expect([session.show.body.model.name, session.message]).toEqual(['a.gltf', undefined])
  expect(listUnused(session)).toEqual(['read me.txt'])
})

test("of a game's scripts, a mesh is given those with its material and that one's parent", async () => {
  const { show } = await give({
    'models/square.mesh.xml': ogreMesh,
    'models/square.skeleton.xml': ogreSkeleton,
    'models/beside.material': `material Other\n${pass('')}`,
    'scripts/paint.material': 'material Paint : Base\n{\n}\n',
    'scripts/base/paint.material': `material Base\n${pass('diffuse 0 1 0')}`,
  })
  expect(show.body.origin.materials).toEqual(['../scripts/paint.material', '../scripts/base/paint.material'])
  expect(show.body.model.scene.getObjectByProperty('isMesh', true).material.color.getHex()).toBe(0x00ff00)
})

test('no message gives advice that needs code', async () => {
  const sessions = [
    await give({ 'a.gltf': gltf }),
    await give({ 'a.glb': '<!doctype html>' }),
    await give({ 'square.mesh.xml': ogreMesh }),
    await give({ ...OGRE, 'any.material': '' }),
    await give({ ...OGRE, 'any.material': 'material Paint : Lost\n{\n}' }),
    await give(OGRE, { 'wag.bvh': wagBvh }),
  ]
  for (const { message, show } of sessions) {
    const said = message ?? explain(show.body.model.warnings[0])
    expect(said).toMatch(/\. (Drop|Download|Pick) /)
    expect(said).not.toMatch(/resolve|parseModel|option|retarget:|URL/)
  }
})

test('a bone plays one part, and a map with no picks is no map', () => {
  const { rig } = mannequin()
  const map = pickBone({ target: { head: 'Neck' } }, 'target', rig, 'neck', rig.find('Neck'))
  expect(map).toEqual({ target: { neck: 'Neck' } })
  expect(pickBone(map, 'target', rig, 'neck', -1)).toBeUndefined()
})

test('the copied JSX passes the type checker, with all that it can hold', async () => {
  const { show } = await give(OGRE)
  const body = { model: { ...show.body.model, springs: {} }, origin: { ...show.body.origin, hasKtx2: true } }
  const donors = [{ model: mannequin(), retarget: { source: { hips: 3 }, target: { head: 'square' } } }]
  const placement = { scale: 2, position: [1, 0, 0], rotation: [-Math.PI / 2, 0, Math.PI] }
  const code = toJsx({ body, donors, clip: mannequin().clip('Walk') }, placement, { smile: 1 })

  const options = compilerOptions()
  const name = ts.sys.resolvePath('hero.tsx').replaceAll('\\', '/')
  const host = ts.createCompilerHost(options)
  host.readFile = (path) => (path === name ? code : ts.sys.readFile(path))
  const program = ts.createProgram([name], { ...options, noUnusedLocals: true }, host)
  const file = program.getSourceFile(name)
  const problems = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]
  expect(problems.map(({ messageText }) => messageText)).toEqual([])
  for (const part of ['fetchFrom({', 'detectSupport', 'retarget={bones}', 'SpringBones', 'PoseBlend'])
    expect(code).toContain(part)
})

describe('framing', () => {
  test.each([
    [0, 0],
    [0, 1],
    [0, 2],
    [1, 0],
    [1, 3],
  ])('a humanoid tipped by %i and turned by %i quarters is stood up facing +Z', (tip, turn) => {
    const body = clone(mannequin().scene)
    body.rotation.set((tip * Math.PI) / 2, (turn * Math.PI) / 2, 0)
    const { size, orientation } = showModel({ model: toModel({ scene: new Group().add(body) }) })
    const placed = new Group().add(body)
    placed.rotation.set(...place(size, orientation).rotation)
    expect(Math.abs(body.getWorldQuaternion(body.quaternion.clone()).w)).toBeCloseTo(1, 6)
  })

  test('a still body is not scenery to its moving eyelid', () => {
    const body = new Mesh(new BoxGeometry(1, 2, 1, 4, 4, 4))
    const eyelid = Object.assign(new Mesh(new BoxGeometry(0.05, 0.05, 0.05)), { name: 'eyelid' })
    const sequence = new Sequence({ times: [0, 1], values: [0, 0, 0, 0, 0.02, 0] })
    const blink = new Clip({
      name: 'blink',
      channels: [{ target: 'eyelid', property: 'position', sequence }],
    })
    const show = showModel({ model: toModel({ scene: new Group().add(body, eyelid) }) }, blink)
    expect(show.samples[0].meshes[1].box).not.toEqual(show.samples[6].meshes[1].box)
    expect([...show.scenery]).toEqual([])
  })
})
