import { join } from 'node:path'
import ts from 'typescript'
import { root } from './run.js'

/** The options of the project's tsconfig.json, for a program that is compiled through TypeScript's API. */
export function compilerOptions() {
  const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile)
  return ts.parseJsonConfigFileContent(config, ts.sys, root).options
}
