// Compiles each ts and tsx block of the given Markdown files as a module of its own. With no files given, it takes
// all the docs, and the code that each story shows.
import { readdirSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import ts from 'typescript'
import { compilerOptions } from './compiler-options.js'
import { listExamples, pasteable } from './examples.js'
import { root } from './run.js'

const FENCED = /^[ \t]*(`{3,})[ \t]*(\w*).*\n([^]*?)^[ \t]*\1[ \t]*$/gm

function allPages() {
  const docs = readdirSync(join(root, 'docs'), { recursive: true }).filter((path) => path.endsWith('.md'))
  return ['README.md', ...docs.map((path) => join('docs', path))].map((path) => join(root, path))
}

const pages = process.argv.length > 2 ? process.argv.slice(2).map((path) => resolve(path)) : allPages()
const blocks = new Map()
for (const page of pages) {
  const text = readFileSync(page, 'utf8').replaceAll('\r\n', '\n')
  for (const { 2: language, 3: code, index } of text.matchAll(FENCED)) {
    if (!['ts', 'tsx', 'typescript'].includes(language)) continue
    const firstLine = text.slice(0, index).split('\n').length + 1
    const name = `${root}/block-${blocks.size}.${language === 'tsx' ? 'tsx' : 'ts'}`.replaceAll('\\', '/')
    blocks.set(name, { page, firstLine, code })
  }
}

if (process.argv.length === 2) {
  for (const path of listExamples()) {
    const name = `${root}/block-${blocks.size}.tsx`.replaceAll('\\', '/')
    blocks.set(name, { page: `The code shown for ${path}`, firstLine: 1, code: await pasteable(path) })
  }
}

const options = compilerOptions()
options.moduleDetection = ts.ModuleDetectionKind.Force
const host = ts.createCompilerHost(options)
host.readFile = (name) => blocks.get(name)?.code ?? ts.sys.readFile(name)
const program = ts.createProgram([...blocks.keys()], options, host)

let failed = 0
for (const [name, { page, firstLine }] of blocks) {
  const file = program.getSourceFile(name)
  const problems = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]
  for (const { start, messageText } of problems) {
    const line = firstLine + file.getLineAndCharacterOfPosition(start).line
    console.error(`${page}:${line}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`)
  }
  if (problems.length) failed++
}
console.log(`${blocks.size - failed} of ${blocks.size} code blocks compile.`)
process.exitCode = failed ? 1 : 0
