import { expect, onTestFinished, test, vi } from 'vitest'
import { MAX_FILE_BYTES } from '../../src/core/limits'
import { loadModel } from '../../src/three/loading/load-model'
import { failure, silenceWarnings } from './outcome'
import { listen, serve } from './server'
import { GltfWriter } from './write-gltf'

silenceWarnings()
const PAGE = '<!doctype html>\n<html><div id="root"></div></html>'
const triangle = new GltfWriter()

test('a URL with a query and no extension loads, with progress up to its size', async () => {
  const glb = triangle.glb()
  const { origin } = await serve({ '/assets/my%20hero': glb })
  const reports: unknown[] = []
  const model = await loadModel(`${origin}/assets/my%20hero?v=a/b.png#top`, {
    onProgress: (report) => reports.push(report),
  })
  expect(model.name).toBe('my hero')
  expect(reports.at(-1)).toEqual({ loaded: glb.length, total: glb.length })
})

test('references are fetched from beside the model, wherever a redirect has led', async () => {
  const { origin, asked } = await serve({
    '/v2/hero.gltf': triangle.text('data/a%20%231.bin'),
    '/v2/data/a%20%231.bin': triangle.binary,
  })
  const front = await listen((_, response) =>
    response.writeHead(302, { location: `${origin}/v2/hero.gltf` }).end(),
  )
  expect((await loadModel(`${front}/hero`)).rig.names).toContain('Triangle')
  expect(asked).toEqual(['/v2/hero.gltf', '/v2/data/a%20%231.bin'])
})

test('a 404 and an HTML page each name their cause', async () => {
  const { origin } = await serve({ '/page.glb': PAGE })
  expect(await failure(loadModel(`${origin}/hero.glb`))).toMatch(/^load-failed: .*404.*hero\.glb/)
  expect(await failure(loadModel(`${origin}/page.glb`))).toMatch(
    /^unknown-format: "page.glb" is an HTML page/,
  )
})

test("a development server's index.html counts as a missing file", async () => {
  const found = await serve({ '/hero.gltf': triangle.text('HERO.BIN'), '/hero.bin': triangle.binary }, PAGE)
  expect((await loadModel(`${found.origin}/hero.gltf`)).rig.names).toContain('Triangle')
  const lost = await serve({ '/hero.gltf': triangle.text('hero.bin') }, PAGE)
  expect(await failure(loadModel(`${lost.origin}/hero.gltf`))).toMatch(/^missing-file: .*"hero.bin"/)
})

test('a reference to another origin is not fetched, unless resolve does it', async () => {
  const other = await serve({ '/hero.bin': triangle.binary })
  for (const prefix of [
    other.origin,
    other.origin.replace('http:', ''),
    other.origin.replace('http://', '\\\\'),
  ]) {
    const { origin } = await serve({ '/hero.gltf': triangle.text(`${prefix}/hero.bin`) })
    expect(await failure(loadModel(`${origin}/hero.gltf`))).toMatch(/^missing-file/)
  }
  expect(other.asked).toEqual([])

  const { origin } = await serve({ '/hero.gltf': triangle.text(`${other.origin}/hero.bin`) })
  await loadModel(`${origin}/hero.gltf`, { resolve: async (path) => (await fetch(path)).arrayBuffer() })
  expect(other.asked).toEqual(['/hero.bin'])
})

test('request options reach the server, and a data URL needs none', async () => {
  const origin = await listen(({ headers }, response) =>
    response.end(headers['x-key'] === 'open' ? triangle.glb() : ''),
  )
  expect((await loadModel(origin, { request: { headers: { 'x-key': 'open' } } })).rig.names).toContain(
    'Triangle',
  )
  expect((await loadModel(`data:model/gltf+json;base64,${btoa(triangle.text())}`)).rig.names).toContain(
    'Triangle',
  )
})

test('a download that breaks off, or is announced as too large, fails with its cause', async () => {
  const origin = await listen(({ url }, response) => {
    response.writeHead(200, { 'content-length': url === '/huge' ? MAX_FILE_BYTES + 1 : 1000 })
    response.write('glTF', () => url === '/huge' || response.destroy())
  })
  expect(await failure(loadModel(`${origin}/huge`))).toMatch(/^limit-exceeded/)
  expect(await failure(loadModel(`${origin}/cut`))).toMatch(/^load-failed: .*could not be fetched/)
})

test('headers go with references, but not to another origin that the model was redirected to', async () => {
  const seen: unknown[] = []
  const origin = await listen(({ url, headers }, response) => {
    if (url === '/hero.bin') seen.push(headers.authorization)
    response.end(url === '/hero.bin' ? triangle.binary : triangle.text('hero.bin'))
  })
  const front = await listen((_, response) => response.writeHead(302, { location: origin }).end())
  for (const url of [origin, front])
    await loadModel(url, { request: { headers: { authorization: 'sesame' } } })
  expect(seen).toEqual(['sesame', undefined])
})

// From another origin, a browser shows the compressed length and hides Content-Encoding.
test.each([
  [250, [250, 250, 0, 0, 0]],
  [300, [300, 300, 0, 0]],
])('a compressed reply announced as %i bytes is not complete before its end', async (length, totals) => {
  const bytes = new TextEncoder().encode(triangle.text())
  const chunks = [0, 100, 200, 300].map((at) => bytes.subarray(at, at + 100)).concat(bytes.subarray(400))
  const body = new ReadableStream({
    pull: (stream) => (chunks.length > 0 ? stream.enqueue(chunks.shift()) : stream.close()),
  })
  vi.stubGlobal('fetch', async () => new Response(body, { headers: { 'content-length': String(length) } }))
  onTestFinished(() => void vi.unstubAllGlobals())
  const reports: { loaded: number; total: number }[] = []
  await loadModel('https://models.test/hero.gltf', { onProgress: (report) => reports.push(report) })
  expect(reports.pop()).toEqual({ loaded: bytes.length, total: bytes.length })
  expect(reports.map(({ total }) => total)).toEqual(totals)
})
