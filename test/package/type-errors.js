import { cpSync } from 'node:fs'
import { join } from 'node:path'
import ts from 'typescript'
import { root } from '../../scripts/run.js'

const isOtherPackage = (path) => /node_modules\/(?!react-three-sinew\/)/.test(path)

/** What TypeScript finds wrong in an app, in the type tests and in each declaration file that Sinew installed. */
export function typeErrors(app) {
  cpSync(join(root, 'test/types/compiled'), join(app, 'types'), { recursive: true })
  const { config } = ts.readConfigFile(join(app, 'tsconfig.json'), ts.sys.readFile)
  const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, app)
  const declarations = ts.sys.readDirectory(join(app, 'node_modules/react-three-sinew/dist'), ['.d.ts'])
  const host = ts.createCompilerHost(options)
  const program = ts.createProgram([...fileNames, ...declarations], options, host)
  const problems = program
    .getSourceFiles()
    .filter(({ fileName }) => !isOtherPackage(fileName))
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)])
  return ts.formatDiagnostics(problems, host)
}
