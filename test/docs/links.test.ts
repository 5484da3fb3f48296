import { existsSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { expect, test } from 'vitest'
import { pages, proseOf, root } from './manual'

/** As GitHub makes them. */
const anchorsOf = (page: string) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)]
    .map(([, heading]) => heading.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, ''))
    .map((heading) => heading.replaceAll(' ', '-'))
    .map((anchor, i, all) => {
      const before = all.slice(0, i).filter((each) => each === anchor).length
      return before === 0 ? anchor : `${anchor}-${before}`
    })

function leadsSomewhere(page: string, link: string) {
  const [path, anchor] = link.split('#')
  const file = path ? resolve(root, dirname(page), path) : resolve(root, page)
  return existsSync(file) && (anchor === undefined || anchorsOf(file).includes(anchor))
}

const linksOf = (page: string) => [...proseOf(page).matchAll(/\]\((?!\w+:)(.+?)\)/g)].map(([, link]) => link)

test('each relative link leads to a file, and to a heading if it names one', () => {
  const broken = pages.flatMap((page) =>
    linksOf(page).flatMap((link) => (leadsSomewhere(page, link) ? [] : `${page}: ${link}`)),
  )
  expect(linksOf('README.md')).toContain('docs/errors.md#limits')
  expect(leadsSomewhere('README.md', 'docs/errors.md#no-such-heading')).toBe(false)
  expect(broken).toEqual([])
})
