/* global document, OffscreenCanvas, requestAnimationFrame, window */
import { chromium } from 'playwright'
import { preview } from 'vite'
import { chromiumFlags, findChromium } from '../../scripts/chromium.js'

/** Runs in the page. Ends once a fiftieth of the canvas is covered, and a tenth of that has since moved. */
async function waitForMotion() {
  const deadline = Date.now() + 90_000
  let first
  while (Date.now() < deadline) {
    // Asked for from a timer, it comes after the frame is drawn, while the canvas can still be read.
    await new Promise((resolve) => window.setTimeout(() => requestAnimationFrame(resolve)))
    const canvas = document.querySelector('canvas')
    if (!canvas?.dataset.engine) continue
    const context = new OffscreenCanvas(100, 100).getContext('2d')
    context.drawImage(canvas, 0, 0, 100, 100)
    const alphas = context.getImageData(0, 0, 100, 100).data.filter((_, i) => i % 4 === 3)
    const outline = alphas.map((alpha) => alpha > 127)
    const covered = outline.filter(Boolean).length
    if (covered < 200) continue
    first ??= outline
    if (outline.filter((value, i) => value !== first[i]).length > covered / 10) return
  }
  throw new Error(first ? 'The picture stands still.' : 'Nothing is drawn.')
}

/**
 * Serves a built app and opens it in Chromium. Fails on any error in the page, or unless its picture moves.
 * Gives the kernel that it ran on and the files that it fetched.
 */
export async function watchPage(app, path, headers = {}) {
  const server = await preview({
    root: app,
    configFile: false,
    appType: 'mpa',
    preview: { port: 0, headers },
  })
  const browser = await chromium.launch({ executablePath: findChromium(), args: chromiumFlags })
  try {
    const page = await browser.newPage({ viewport: { width: 200, height: 200 } })
    const fetched = []
    page.on('request', (request) => fetched.push(request.url()))
    const failure = new Promise((_, reject) => page.on('pageerror', reject))
    const loaded = page.goto(new URL(path, server.resolvedUrls.local[0]).href, { timeout: 90_000 })
    await Promise.race([failure, loaded.then(() => page.evaluate(waitForMotion))])
    return { kernel: await page.textContent('output'), fetched: fetched.join('\n') }
  } finally {
    await browser.close()
    await server.close()
  }
}
