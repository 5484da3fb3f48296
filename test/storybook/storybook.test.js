// Uses the built Storybook as a visitor does. The stories themselves are tested in test/browser/stories.
/* global window */
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { chromium } from 'playwright'
import { preview } from 'vite'
import { chromiumFlags, findChromium } from '../../scripts/chromium.js'
import { componentDocs } from '../../scripts/component-docs.js'
import { examplesFolder, pasteable } from '../../scripts/examples.js'
import { root } from '../../scripts/run.js'

const outDir = join(root, 'storybook-static')
const server = await preview({ configFile: false, appType: 'mpa', build: { outDir }, preview: { port: 0 } })
const browser = await chromium.launch({ executablePath: findChromium(), args: chromiumFlags })
after(() => Promise.all([browser.close(), server.close()]))

/** Opens a path in a fresh profile. The test fails on any error in the page. */
async function open(t, path) {
  const page = await browser.newPage({ viewport: { width: 1000, height: 640 } })
  page.setDefaultTimeout(120_000)
  // Software drawing would leave the page no time for anything else.
  await page.addInitScript(() => {
    for (const name of ['drawElements', 'drawElementsInstanced'])
      window.WebGL2RenderingContext.prototype[name] = () => {}
  })
  const errors = []
  page.on('pageerror', (error) => errors.push(error))
  t.after(async () => {
    await page.close()
    assert.deepEqual(errors, [])
  })
  await page.goto(new URL(path, server.resolvedUrls.local[0]).href)
  return page
}

const canvasOf = (page) => page.frameLocator('#storybook-preview-iframe').locator('canvas[data-engine]')

test('every exported component has a page, an example and a word on each prop', () => {
  const { entries } = JSON.parse(readFileSync(join(outDir, 'index.json'), 'utf8'))
  const pages = Object.values(entries).filter(({ type }) => type === 'docs')
  const titles = pages.map(({ title }) => title.split('/').at(-1))
  const docs = componentDocs()
  const exports = ['', 'rapier', 'inspector'].map((entry) =>
    readFileSync(join(root, 'src', entry, 'index.ts')),
  )
  for (const [, name] of exports.join().matchAll(/type (\w+)Props\b/g)) assert.ok(docs[name], name)
  for (const [name, { description, example, props }] of Object.entries(docs)) {
    assert.ok(titles.includes(name), `${name} has no page.`)
    assert.ok(description && example, `${name} has no description or no example.`)
    for (const prop of props) assert.ok(prop.description, `${name}'s ${prop.name} has no comment.`)
  }
})

test('a docs page lists the props, and runs the one story that is in view', async (t) => {
  const page = await open(t, 'iframe.html?id=components-controller--docs&viewMode=docs')
  const cells = page
    .getByRole('table', { name: 'Props' })
    .getByRole('row', { name: /^loop / })
    .locator('td')
  await cells.first().waitFor()
  assert.deepEqual((await cells.allTextContents()).slice(0, 2), ['Loop', 'true'])
  await page.getByText(/^Weights blend the clips/).waitFor()
  for (const name of ['Blend', 'Markers', 'Playback']) {
    const story = page.getByRole('region', { name })
    await story.evaluate((section) => section.scrollIntoView({ block: 'center' }))
    await story.locator('canvas[data-engine]').waitFor()
    assert.equal(await page.locator('canvas').count(), 1)
  }
  await page.evaluate(() => window.scrollTo(0, 0))
  await page.locator('canvas').waitFor({ state: 'detached' })
})

test('after the first page, a story has its controls and its whole code', async (t) => {
  const page = await open(t, '')
  await canvasOf(page).waitFor()
  await page.getByRole('tab', { name: /Controls/ }).waitFor({ state: 'hidden' })
  await page.locator('#components-skeleton').click()
  await page.locator('#components-skeleton--play-a-clip').click()
  await page.getByRole('radio', { name: 'Punch' }).waitFor()
  await page.getByRole('tab', { name: 'Code' }).click()
  const shown = page.locator('pre', { hasText: 'function PlayAClip' }).first()
  assert.equal(
    (await shown.textContent()).trim(),
    (await pasteable(join(examplesFolder, 'skeleton/play-a-clip.tsx'))).trim(),
  )
})

test('the radio of Transition/States goes back when the jump is over', async (t) => {
  const page = await open(t, '?path=/story/components-transition--states')
  await canvasOf(page).waitFor()
  await page.getByRole('radio', { name: 'jump' }).click()
  await page.getByRole('radio', { name: 'jump', checked: true }).waitFor()
  await page.getByRole('radio', { name: 'run', checked: true }).waitFor()
})
