import { exec } from 'node:child_process'
import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { root } from '../../scripts/run.js'

const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))
const { name, version, devDependencies, peerDependencies } = manifest

export const OLDEST_THREE = peerDependencies.three.replace('>=', '')

// `npm run` tells its children where the project is, and node:test that they are tests. Users' shells do neither.
const INHERITED = /^(npm_(config_local_prefix|package_|lifecycle_)|NODE_TEST_CONTEXT|NODE_ENV)/
const env = Object.fromEntries(Object.entries(process.env).filter(([key]) => !INHERITED.test(key)))
env.NEXT_TELEMETRY_DISABLED = '1'

/** Runs a shell command, and gives all that it printed. */
export function shell(cwd, command) {
  return new Promise((resolve, reject) =>
    exec(command, { cwd, env, maxBuffer: Infinity }, (error, stdout, stderr) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout + stderr),
    ),
  )
}

/** Builds and packs the project, and gives the tarball's path. */
export async function pack(folder) {
  await shell(root, `npm pack --pack-destination "${folder}"`)
  return join(folder, `${name}-${version}.tgz`)
}

/** Commits the project's files as they stand to a new repository, and gives its URL. */
export async function publishToGit(folder) {
  const git = `git --git-dir="${folder}" --work-tree=. -c user.name=test -c user.email= -c commit.gpgsign=false`
  await shell(root, `git init --bare "${folder}" && ${git} add . && ${git} commit --no-verify -m Snapshot`)
  return `git+${pathToFileURL(folder)}`
}

/**
 * Makes a project of `files`, with Sinew from `source`, and `packages` at the versions that Sinew develops with.
 * `versions` adds others, or replaces those.
 */
export async function install(folder, { source, files, packages, versions }) {
  cpSync(join(import.meta.dirname, files), folder, { recursive: true })
  const others = Object.fromEntries(packages.map((each) => [each, devDependencies[each]]))
  const dependencies = { ...others, ...versions, [name]: source }
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ private: true, type: 'module', dependencies }))
  await shell(folder, 'npm install --prefer-offline --no-audit --no-fund')
  return folder
}
