import { resolve } from 'node:path'
import { build } from 'vite'
import { expect, test } from 'vitest'

const source = resolve(import.meta.dirname, '../../src')

/** Bundles an app that imports `names` as a production build would, with all of its code in one text. */
async function bundle(names, entry) {
  const app = `export { ${names} } from '${source}/${entry}'`
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    plugins: [
      {
        name: 'app',
        resolveId: (id) => (id === 'app' ? '\0app' : null),
        load: (id) => (id === '\0app' ? app : null),
      },
    ],
    build: {
      write: false,
      minify: false,
      rolldownOptions: {
        input: 'app',
        preserveEntrySignatures: 'allow-extension',
        external: /^(react|three|@react-three\/fiber)($|\/)/,
      },
    },
  })
  return output.map(({ code }) => code).join()
}

test.each([
  ['Skeleton, AnimationTrack', 'index.ts', false],
  ['useModel', 'index.ts', true],
  ['toModel', 'three/index.ts', true],
  ['mannequin', 'mannequin/index.ts', true],
  ['Clip', 'index.ts', true],
  ['Skeleton', 'core/index.ts', true],
  ['Stage', 'three/index.ts', true],
])('an app that imports %s from %s can retarget from its first frame: %s', async (names, entry, expected) => {
  // completeThree calls completeCore, which counts only if something calls it in turn.
  const code = (await bundle(names, entry)).replace(/function completeThree\(\) \{\s*completeCore/, '')
  expect(/^\s*complete(Core|Three)\(\)/m.test(code)).toBe(expected)
})
