import { readFileSync } from 'node:fs'
import { relative, resolve } from 'node:path'
import ts from 'typescript'
import { expect, test } from 'vitest'
import { compilerOptions } from '../../scripts/compiler-options.js'

const root = resolve(import.meta.dirname, '../..')
const { exports } = JSON.parse(readFileSync(resolve(root, 'package.json'), 'utf8'))
const entries = Object.keys(exports).filter((entry) => entry !== './package.json')
const sourceOf = (entry: string) => resolve(root, 'src', entry, 'index.ts')

const program = ts.createProgram(entries.map(sourceOf), compilerOptions())
const checker = program.getTypeChecker()

function exportsOf(entry: string) {
  const module = checker.getSymbolAtLocation(program.getSourceFile(sourceOf(entry))!)!
  return checker.getExportsOfModule(module).map((exported) => {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported
    const isTypeOnly = exported.declarations!.some(ts.isTypeOnlyExportDeclaration)
    return {
      name: exported.name,
      symbol,
      isValue: !isTypeOnly && (symbol.flags & ts.SymbolFlags.Value) !== 0,
    }
  })
}

const isOurs = (node: ts.Node) => !node.getSourceFile().fileName.includes('node_modules')
const isOurMember = (node: ts.Node) =>
  isOurs(node) && (ts.isClassLike(node.parent) || ts.isInterfaceDeclaration(node.parent))
const isHidden = (node: ts.Declaration) =>
  ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier ||
  ts.getNameOfDeclaration(node)?.kind === ts.SyntaxKind.PrivateIdentifier ||
  ts.getJSDocTags(node).some(({ tagName }) => tagName.text === 'internal')

/** What classes and interfaces give it: inherited and static members too, and those behind a type alias. */
function membersOf(symbol: ts.Symbol) {
  return [checker.getDeclaredTypeOfSymbol(symbol), checker.getTypeOfSymbol(symbol)]
    .flatMap((type) => type.getProperties())
    .filter(({ declarations = [] }) => declarations.some(isOurMember) && !declarations.some(isHidden))
}

function describe({ name, declarations }: ts.Symbol) {
  const node = declarations!.find(isOurs)!
  const file = node.getSourceFile()
  const { line } = file.getLineAndCharacterOfPosition(node.getStart())
  return `${relative(root, file.fileName)}:${line + 1} ${name}`
}

test('each entry point exports what the snapshot lists', async () => {
  const sections = entries.map((entry) => {
    const lines = exportsOf(entry).map(({ name, isValue }) => (isValue ? `  ${name}` : `  type ${name}`))
    return [entry, ...lines.sort()].join('\n')
  })
  await expect(`${sections.join('\n\n')}\n`).toMatchFileSnapshot('exports.txt')
})

test('every public name and member has TSDoc', () => {
  const names = entries.flatMap(exportsOf).map(({ symbol }) => symbol)
  const members = names.flatMap(membersOf)
  const bare = [...names, ...members].filter((symbol) => symbol.getDocumentationComment(checker).length === 0)
  expect(members.map(({ name }) => name)).toContain('boneMatrix')
  expect([...new Set(bare.map(describe))].sort().join('\n')).toBe('')
})
