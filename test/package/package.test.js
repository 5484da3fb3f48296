// Uses the package as its users do: installed in projects outside this one.
import assert from 'node:assert/strict'
import {
  copyFileSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { examplesFolder, pasteable } from '../../scripts/examples.js'
import { root } from '../../scripts/run.js'
import { baseBundle, BUDGET, describeSize } from './base-bundle.js'
import { install, OLDEST_THREE, pack, publishToGit, shell } from './install.js'
import { typeErrors } from './type-errors.js'
import { watchPage } from './watch-page.js'

const APP = ['@react-three/fiber', 'react', 'react-dom', 'three', 'vite']
const TYPES = ['@types/react', '@types/react-dom', '@types/three']
// The other apps have no Rapier, and so show that it is optional.
const TESTS = ['@react-three/rapier', '@testing-library/dom', '@testing-library/react', 'jsdom', 'vitest']
const NEXT = '16.5.3'

const scratch = mkdtempSync(join(tmpdir(), 'sinew-'))

async function buildApp(name, source, packages, versions) {
  const folder = await install(join(scratch, name), { source, files: 'app', packages, versions })
  await shell(folder, 'npx vite build')
  return folder
}

// npm installs the whole toolchain to build from git, so this starts first and is looked at last.
const fromGit = publishToGit(join(scratch, 'sinew.git')).then((url) => buildApp('from-git', url, APP))
const gitIsDone = fromGit.catch(() => {})
const tarball = await pack(scratch)
const app = await buildApp('from-tarball', `file:${tarball}`, [...APP, ...TYPES, ...TESTS])
const dist = join(app, 'node_modules/react-three-sinew/dist')

after(async () => {
  await gitIsDone
  if (process.env.SINEW_KEEP) console.log(`The projects are in ${scratch}.`)
  else rmSync(scratch, { recursive: true })
})

test('publint finds nothing', () => shell(root, `npx publint run "${tarball}" --strict`))

test('every entry point has the right types', () => shell(root, `npx attw "${tarball}" --profile esm-only`))

test('a strict TypeScript project compiles, with the declaration files checked', () => {
  assert.equal(typeErrors(app), '')
})

test('components are client modules, and the rest can run in a server component', () => {
  const isClient = (entry) => /^["']use client/.test(readFileSync(join(dist, entry, 'index.js'), 'utf8'))
  assert.deepEqual(['.', 'inspector', 'rapier', 'three', 'core', 'mannequin', 'export'].filter(isClient), [
    '.',
    'inspector',
    'rapier',
  ])
})

test('the imperative API runs in plain Node with no React installed', async () => {
  const options = { source: `file:${tarball}`, files: 'app/public', packages: ['three'] }
  const folder = await install(join(scratch, 'plain-node'), options)
  copyFileSync(join(import.meta.dirname, 'plain-node.js'), join(folder, 'main.js'))
  assert.equal(await shell(folder, 'node main.js'), '')
})

test('the testing kit works in a project with Vitest and jsdom', async () => {
  assert.doesNotMatch(await shell(app, 'npx vitest run'), /THREE_CJS|Multiple instances|not wrapped in act/)
})

test('the base bundle', async (t) => {
  const { atStart, onDemand, modules } = await baseBundle(app)
  t.diagnostic(describeSize({ atStart, onDemand }))

  await t.test(`is within ${BUDGET} bytes at start`, () => {
    assert.ok(atStart <= BUDGET, `It is ${atStart}.`)
  })

  await t.test('has no file reader, inspector, crowd, mannequin, exporter or physics', () => {
    const holds = (folder) => modules.some((id) => id.includes(`/react-three-sinew/dist/${folder}/`))
    const readers = ['m3g', 'mdx', 'ogre', 'x'].map((format) => `formats/${format}`)
    const optional = [
      ...readers,
      'three/loading',
      'inspector',
      'three/crowd',
      'three/batch',
      'mannequin',
      'export',
      'rapier',
    ]
    assert.ok(holds('core') && optional.every((folder) => existsSync(join(dist, folder))))
    assert.deepEqual(optional.filter(holds), [])
  })
})

test('the mannequin walks in a Vite app, on WebAssembly', async () => {
  const { kernel, fetched } = await watchPage(app, '/')
  assert.equal(kernel, 'webassembly')
  assert.doesNotMatch(fetched, /load-model|gltf/)
})

test('a glTF file plays under a policy that blocks WebAssembly, and fetches no decoder', async () => {
  const policy = { 'Content-Security-Policy': "default-src 'self'; img-src data:" }
  const { kernel, fetched } = await watchPage(app, '/?model=/sail.gltf', policy)
  assert.equal(kernel, 'typescript')
  assert.match(fetched, /open-gltf/)
  assert.doesNotMatch(fetched, /draco|meshopt|fbx/i)
})

test('a Draco file plays with no set-up', async () => {
  const { fetched } = await watchPage(app, '/?model=/sail-draco.gltf')
  assert.match(fetched, /assets\/draco_decoder.*\.wasm/)
})

test('a DirectX file plays without the glTF loader', async () => {
  const { fetched } = await watchPage(app, '/?model=/sail.x')
  assert.doesNotMatch(fetched, /open-gltf/)
})

test("three stories' code runs as it is pasted", async () => {
  const folder = join(app, 'pasted')
  const examples = ['controller/blend', 'crowd/each-by-itself', 'ragdoll/knock-down']
  for (const example of examples) {
    cpSync(join(import.meta.dirname, 'pasted'), folder, { recursive: true })
    writeFileSync(join(folder, 'app.tsx'), await pasteable(join(examplesFolder, `${example}.tsx`)))
    await shell(app, 'npx vite build pasted')
    await watchPage(folder, '/').catch((cause) => assert.fail(`${example}: ${cause}`))
  }
  rmSync(folder, { recursive: true })
})

async function drawsOn(folder, version) {
  const installed = JSON.parse(readFileSync(join(folder, 'node_modules/three/package.json'), 'utf8'))
  assert.equal(installed.version, version)
  for (const path of ['/', '/?crowd', '/?batch', '/?model=/sail.gltf'])
    await watchPage(folder, path).catch((cause) => assert.fail(`At ${path}: ${cause}`))
}

test(`a character, a crowd, a batch and a file are drawn on three ${OLDEST_THREE}, the oldest`, async () => {
  await drawsOn(await buildApp('oldest', `file:${tarball}`, APP, { three: OLDEST_THREE }), OLDEST_THREE)
})

test('the newest three', async (t) => {
  const three = (await shell(scratch, 'npm view three version --silent')).trim()
  const folder = await buildApp('newest', `file:${tarball}`, APP, { three, next: NEXT })

  await t.test(`draws a character, a crowd, a batch and a file in ${three}`, () => drawsOn(folder, three))

  await t.test('builds in a Next.js page, where a Draco file plays', async () => {
    // Next.js would check the Vite app's types, with a TypeScript of its own.
    for (const each of ['tsconfig.json', 'dist']) rmSync(join(folder, each), { recursive: true })
    cpSync(join(import.meta.dirname, 'next'), folder, { recursive: true })
    assert.doesNotMatch(await shell(folder, 'npx next build'), /warning|not found/i)
    assert.equal((await watchPage(folder, '/')).kernel, 'webassembly')
  })
})

test('installed from git, it has the same files and the mannequin walks', async () => {
  const list = (folder) =>
    readdirSync(join(folder, 'node_modules/react-three-sinew/dist'), { recursive: true })
  assert.deepEqual(list(await fromGit).sort(), list(app).sort())
  assert.equal((await watchPage(await fromGit, '/')).kernel, 'webassembly')
})
