// Reads each exported component's description, props, types and defaults from its source, for its docs page.
import { join } from 'node:path'
import ts from 'typescript'
import { compilerOptions } from './compiler-options.js'
import { root } from './run.js'

const ENTRY_POINTS = ['', '/rapier', '/inspector']
const MODULE = 'virtual:component-docs'
/** "Default 1." or "Default: every bone.", as a sentence of a prop's comment. */
const DEFAULT = /\bDefault:? ([^]+?)\.(?:\s+|$)/

const isOurs = (node) => !node.getSourceFile().fileName.includes('/node_modules/')
const unique = (items) => [...new Set(items)]
const original = (checker, symbol) =>
  symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol
const readable = (code) => code.replace(/NoInfer<(\w+)>/g, '$1')

function commentOf(checker, symbol) {
  const text = ts.displayPartsToString(symbol.getDocumentationComment(checker))
  return text.replace(/\{@link ([^}]+)\}/g, '`$1`').replace(/(?<!\n)\n(?!\n)/g, ' ')
}

/** Adds to `found` the project's own aliases and interfaces that a type names, at any depth. */
function findTypes(checker, node, found) {
  if (ts.isTypeReferenceNode(node) || ts.isExpressionWithTypeArguments(node)) {
    const symbol = checker.getSymbolAtLocation(node.typeName ?? node.expression)
    const declaration = original(checker, symbol).declarations?.find(
      (each) => ts.isTypeAliasDeclaration(each) || ts.isInterfaceDeclaration(each),
    )
    if (declaration && isOurs(declaration) && !found.has(declaration))
      findTypes(checker, declaration, found.add(declaration))
  }
  ts.forEachChild(node, (child) => findTypes(checker, child, found))
}

function describeProps(checker, type, usage) {
  const forms = type.isUnion() ? type.types : [type]
  const symbols = forms.flatMap((form) => checker.getPropertiesOfType(form))
  const types = new Set()
  const props = unique(symbols.map(({ name }) => name)).flatMap((name) => {
    const named = symbols.filter((symbol) => symbol.name === name)
    const declarations = unique(named.flatMap((symbol) => symbol.declarations ?? [])).filter(isOurs)
    if (declarations.length === 0) return []
    if (name !== 'ref') for (const each of declarations) findTypes(checker, each.type, types)
    const comment = named.map((symbol) => commentOf(checker, symbol)).find(Boolean) ?? ''
    const written = readable(typeTextOf(checker, declarations.at(-1), named[0]))
    return {
      name,
      type: written.replace(/\s+/g, ' '),
      required:
        named.length === forms.length && named.every(({ flags }) => !(flags & ts.SymbolFlags.Optional)),
      fallback: comment.match(DEFAULT)?.[1],
      description: comment.replace(DEFAULT, '').trim(),
    }
  })
  // The props of the component's example come first, and React's own last.
  const rank = ({ name, required }) =>
    ['children', 'ref'].includes(name) ? 2 : Number(!required && !usage.includes(` ${name}`))
  props.sort((a, b) => rank(a) - rank(b))
  const code = [...types].map((each) =>
    readable(
      each
        .getFullText()
        .trim()
        .replace(/^export /m, ''),
    ),
  )
  const inherited = symbols.some(({ name }) => name === 'geometry') ? 'mesh' : 'group'
  return {
    props,
    types: code.join('\n\n'),
    inherits: symbols.some(({ name }) => name === 'matrixWorld') ? inherited : undefined,
  }
}

/** The type as it is written, a method's included. A ref's may be written with a name that only its file has. */
function typeTextOf(checker, member, symbol) {
  if (symbol.name === 'ref' && !ts.isUnionTypeNode(member.type)) {
    const held = checker.getTypeOfSymbol(symbol).types.find((each) => each.symbol?.name === 'RefObject')
    return `Ref<${checker.getNonNullableType(checker.getTypeArguments(held)[0]).symbol.name}>`
  }
  if (!ts.isMethodSignature(member)) return member.type.getText()
  return `(${member.parameters.map((each) => each.getText()).join(', ')}) => ${member.type.getText()}`
}

/** What the page of each component shows, by the component's name. */
export function componentDocs() {
  const paths = ENTRY_POINTS.map((entry) => join(root, 'src', entry, 'index.ts'))
  const program = ts.createProgram(paths, compilerOptions())
  const checker = program.getTypeChecker()
  const docs = {}
  for (const [index, path] of paths.entries()) {
    for (const exported of checker.getExportsOfModule(
      checker.getSymbolAtLocation(program.getSourceFile(path)),
    )) {
      const declaration = original(checker, exported).valueDeclaration
      if (!declaration || !ts.isFunctionDeclaration(declaration) || !/^[A-Z]/.test(exported.name)) continue
      // A component may share its name with the type of its ref, whose comment is not wanted.
      const signature = checker.getSignatureFromDeclaration(declaration)
      const example = signature.getJsDocTags().find(({ name }) => name === 'example')
      const usage = ts.displayPartsToString(example?.text)
      docs[exported.name] = {
        from: `react-three-sinew${ENTRY_POINTS[index]}`,
        description: commentOf(checker, signature),
        example: usage,
        ...describeProps(checker, checker.getTypeAtLocation(declaration.parameters[0].type), usage),
      }
    }
  }
  return docs
}

/** A Vite plugin that serves `componentDocs()` as a module. */
export const serveComponentDocs = () => ({
  name: 'component-docs',
  resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
  load: (id) => (id === `\0${MODULE}` ? `export default ${JSON.stringify(componentDocs())}` : undefined),
})
