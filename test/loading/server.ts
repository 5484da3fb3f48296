import { createServer, type RequestListener, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { afterEach } from 'vitest'

const servers: Server[] = []
afterEach(() => servers.splice(0).forEach((server) => server.close().closeAllConnections()))

export async function listen(listener: RequestListener) {
  const server = createServer(listener)
  servers.push(server)
  await new Promise<void>((ready) => server.listen(0, '127.0.0.1', ready))
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`
}

/** Any other path gets `fallback`: a page, or a status. */
export async function serve(files: Record<string, string | Uint8Array>, fallback: string | number = 404) {
  const asked: string[] = []
  const origin = await listen(({ url = '' }, response) => {
    asked.push(url)
    const body = files[url.split('?')[0]] ?? fallback
    if (typeof body === 'number') response.writeHead(body).end()
    else response.end(body)
  })
  return { origin, asked }
}
