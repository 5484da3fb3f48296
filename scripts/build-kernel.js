// Compiles the AssemblyScript kernel and inlines it as a module, so that users need no bundler set-up.
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

const kernel = fileURLToPath(new URL('../src/kernel/', import.meta.url))
const output = `${kernel}binary.generated.ts`
const sources = readdirSync(`${kernel}assembly`).map((name) => `${kernel}assembly/${name}`)
const hash = createHash('sha256')
for (const file of [...sources, `${kernel}layout.ts`, fileURLToPath(import.meta.url)]) {
  hash.update(readFileSync(file))
}
const header = `// Made by scripts/build-kernel.js from sources ${hash.digest('hex').slice(0, 16)}.\n`

async function compile() {
  const { default: asc } = await import('assemblyscript/asc')
  const { default: binaryen } = await import('assemblyscript/binaryen')
  let binary
  const flags = '-O3 --enable simd --runtime stub --importMemory --noExportMemory --outFile kernel.wasm'
  const { error, stderr } = await asc.main(['assembly/index.ts', '--baseDir', kernel, ...flags.split(' ')], {
    writeFile: (_name, contents) => void (binary = contents),
  })
  if (error) throw new Error(`The kernel did not compile.\n${stderr}`)
  const module = binaryen.readBinary(binary)
  module.setFeatures(binaryen.Features.SIMD128 | binaryen.Features.NontrappingFPToInt)
  // A call costs more than any of the small SIMD functions, and V8 does not inline WebAssembly calls.
  binaryen.setAlwaysInlineMaxSize(1000)
  module.runPasses(['inlining-optimizing'])
  module.optimize()
  return Buffer.from(module.emitBinary())
}

if (!existsSync(output) || !readFileSync(output, 'utf8').startsWith(header)) {
  const binary = await compile()
  // Hex gzips smaller than base64, which spells a repeated run of bytes in three different ways.
  writeFileSync(output, `${header}export const BINARY: string = '${binary.toString('hex')}'\n`)
  console.log(`Built the kernel: ${binary.length} bytes.`)
}
