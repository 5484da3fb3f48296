import { existsSync, readFileSync } from 'node:fs'
import { dirname, relative, resolve } from 'node:path'
import ts from 'typescript'

/** The most files that may all reach one another through imports, type imports included. */
const MOST_FILES = 3
const imports = new Map()

function importsIn(file, text) {
  return ts
    .preProcessFile(text, true, true)
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .map(({ fileName }) => resolve(dirname(file), fileName))
    .flatMap((path) => [`${path}.ts`, `${path}.tsx`, resolve(path, 'index.ts')].find(existsSync) ?? [])
}

/** Every file that one leads to, by any number of imports. */
function reachedFrom(start) {
  const reached = new Set([start])
  for (const file of reached) {
    if (!imports.has(file)) imports.set(file, importsIn(file, readFileSync(file, 'utf8')))
    for (const next of imports.get(file)) reached.add(next)
  }
  return reached
}

/** An ESLint rule against import cycles of more than a few files. */
export const importCycles = {
  create: (context) => ({
    Program(node) {
      const { filename, sourceCode } = context
      imports.set(filename, importsIn(filename, sourceCode.text))
      const cycle = [...reachedFrom(filename)].filter((file) => reachedFrom(file).has(filename))
      if (cycle.length <= MOST_FILES) return
      const names = cycle.map((file) => relative(dirname(filename), file)).join(', ')
      const message = `${cycle.length} files import one another: ${names}. Let the lower one declare an interface.`
      context.report({ node, message })
    },
  }),
}
