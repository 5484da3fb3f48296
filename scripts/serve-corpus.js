import { createReadStream } from 'node:fs'
import { join } from 'node:path'
import { corpusFolder, listCorpus } from './corpus.js'

/** A Vite plugin that serves the corpus at /corpus/, and a 404 for anything else below that. */
export function serveCorpus() {
  return {
    name: 'serve-corpus',
    configureServer({ middlewares }) {
      const files = new Set(listCorpus())
      middlewares.use('/corpus', (request, response) => {
        const path = decodeURIComponent(request.url.split('?')[0]).slice(1)
        if (files.has(path)) createReadStream(join(corpusFolder, path)).pipe(response)
        else response.writeHead(404).end()
      })
    },
  }
}
