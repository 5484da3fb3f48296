// Makes a fresh clone ready to run. It imports no package, because none may be installed yet.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root, run } from './run.js'

const readJson = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'))
const { packages } = readJson('package-lock.json')

function isInstalled(name) {
  const folder = `node_modules/${name}`
  const manifest = `${folder}/package.json`
  return existsSync(join(root, manifest)) && readJson(manifest).version === packages[folder]?.version
}

const { dependencies, devDependencies } = readJson('package.json')
if (!Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  console.log('Installing the packages in package-lock.json.')
  run('npm install --include=dev --no-save --no-audit --no-fund')
}
run('node scripts/build-kernel.js')
