import { join } from 'node:path'
import { chromiumFlags, findChromium } from '../../scripts/chromium.js'
import type { Result } from '../measure'
import type { Subject } from '../subject'
import { chromium as playwright } from 'playwright'

/** An isolated page has a clock of 5 microseconds, and any other of 100. */
const ISOLATED = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
}

/** Whole frames under WebGLRenderer: posing, culling, draw calls and uploads. */
export async function inChromium(suite: string, { bytes }: Subject): Promise<Result[]> {
  const executablePath = findChromium()
  if (!executablePath)
    throw new Error('There is no Chromium. Set CHROMIUM_PATH, or run `node scripts/install-chromium.js`.')
  const browser = await playwright.launch({ executablePath, args: chromiumFlags })
  try {
    const page = await browser.newPage()
    page.on('console', (message) => message.type() === 'error' && console.error(message.text()))
    // Every request is answered here, so there is no server.
    await page.route('**/*', (route) => {
      const { pathname } = new URL(route.request().url())
      if (pathname === '/subject.glb') return route.fulfill({ body: Buffer.from(bytes) })
      if (pathname.endsWith('.js'))
        return route.fulfill({ path: join(import.meta.dirname, 'page', pathname) })
      return route.fulfill({ contentType: 'text/html', headers: ISOLATED, body: '<!doctype html>' })
    })
    await page.goto('http://localhost/')
    const results = await page.evaluate<Result[]>(`import('/page.js').then((page) => page.${suite}())`)
    const version = { name: 'Version of Chromium', value: parseInt(browser.version()), unit: '' }
    return suite === 'chromium' ? [version, ...results] : results
  } finally {
    await browser.close()
  }
}
