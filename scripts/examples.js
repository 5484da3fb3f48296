// An example is a file in stories/examples whose default export is a component. A story shows it, with its code.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { format, resolveConfig } from 'prettier'
import ts from 'typescript'
import { root } from './run.js'

export const examplesFolder = join(root, 'stories/examples')

const parse = (path) => ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true)
const isDefaultExport = (node) => node.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.DefaultKeyword)
const componentOf = (file) => file.statements.find(isDefaultExport)
const commentOf = (node) => ts.getTextOfJSDocComment(node.jsDoc?.at(-1).comment)
const isLocal = ({ moduleSpecifier }) => moduleSpecifier.text.startsWith('.')

/** The path of every example. */
export function listExamples() {
  const paths = readdirSync(examplesFolder, { recursive: true }).map((path) => join(examplesFolder, path))
  return paths.filter((path) => path.endsWith('.tsx') && componentOf(parse(path)))
}

/** A file and the local files that it imports, each after those that it needs. */
function withHelpers(path, found = new Map()) {
  if (found.has(path)) return found
  const file = parse(path)
  for (const { moduleSpecifier } of file.statements.filter(ts.isImportDeclaration).filter(isLocal)) {
    const stem = resolve(dirname(path), moduleSpecifier.text)
    withHelpers([`${stem}.tsx`, `${stem}.ts`].find(existsSync), found)
  }
  return found.set(path, file)
}

/** One import for each package, with all the names that the files take from it. */
function mergeImports(files) {
  const packages = new Map()
  for (const declaration of files.flatMap(({ statements }) => statements.filter(ts.isImportDeclaration))) {
    if (isLocal(declaration)) continue
    const { moduleSpecifier, importClause } = declaration
    const names = packages.get(moduleSpecifier.text) ?? new Map()
    for (const { name, propertyName, isTypeOnly } of importClause.namedBindings.elements) {
      const binding = propertyName ? `${propertyName.text} as ${name.text}` : name.text
      names.set(binding, (importClause.isTypeOnly || isTypeOnly) && names.get(binding) !== false)
    }
    packages.set(moduleSpecifier.text, names)
  }
  const lines = [...packages.keys()].sort().map((from) => {
    const names = [...packages.get(from)].map(([name, isType]) => (isType ? `type ${name}` : name))
    return `import { ${names.sort().join(', ')} } from '${from}'`
  })
  return lines.join('\n')
}

function bodyOf(file) {
  const text = file.text.slice(file.statements.findLast(ts.isImportDeclaration)?.end ?? 0)
  return text.replace(/^export (?!default)/gm, '')
}

/**
 * An example and its helpers as one module. Data comes first, since the example may use it as it loads, and the
 * components that it renders come last.
 */
export async function pasteable(path) {
  const files = [...withHelpers(path).values()]
  const data = files.filter(({ fileName }) => fileName.endsWith('.ts'))
  const components = files.filter((file) => !data.includes(file)).reverse()
  const code = [mergeImports(files), ...[...data, ...components].map(bodyOf)].join('\n\n')
  return format(code, { ...(await resolveConfig(path)), filepath: path })
}

/** What `story()` needs of an example, as the text of an object. Its defaults may be any expression. */
async function describe(path, file) {
  const component = componentOf(file)
  const defaults = (component.parameters[0]?.name.elements ?? []).filter(({ initializer }) => initializer)
  const args = defaults.map(({ name, initializer }) => `${name.text}: ${initializer.getText()}`)
  const props = file.statements.find(({ name }) => name?.text === 'Props')?.members ?? []
  const notes = Object.fromEntries(props.map((prop) => [prop.name.text, commentOf(prop)]))
  const texts = { code: await pasteable(path), description: commentOf(component), notes }
  return `{ args: { ${args.join(', ')} }, ...${JSON.stringify(texts)} }`
}

/** A Vite plugin that gives each example's component an `example` property. */
export const describeExamples = () => ({
  name: 'describe-examples',
  enforce: 'pre',
  async transform(code, id) {
    const path = resolve(id)
    if (!path.startsWith(examplesFolder) || !path.endsWith('.tsx')) return
    const file = parse(path)
    const name = componentOf(file)?.name.text
    if (!name) return
    for (const helper of withHelpers(path).keys()) this.addWatchFile(helper)
    return {
      code: `${code}\nObject.assign(${name}, { example: ${await describe(path, file)} })\n`,
      map: null,
    }
  },
})
