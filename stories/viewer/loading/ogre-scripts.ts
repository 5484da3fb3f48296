import { heading } from '../../../src/formats/ogre/materials/library'
import { parseScript, type Statement } from '../../../src/formats/ogre/materials/script'
import type { Files } from './files'
import { nearestFirst } from './references'

export const isOgreScript = (path: string): boolean => /\.material$/i.test(path)
export const isOgreMesh = (path: string): boolean => /\.mesh(\.xml)?$/i.test(path)

/** The names that a block, or any block inside it, inherits from. */
const parentsOf = (block: Statement): string[] =>
  block.body ? [heading(block).parent, ...block.body.flatMap(parentsOf)].filter(Boolean) : []

/**
 * The scripts that define a mesh's materials and their parents, nearest first. A mesh does not name them, since Ogre
 * reads every script that it can find. A game has hundreds, and the copied JSX should list only those that matter.
 */
export async function findOgreScripts(files: Files, mesh: string): Promise<string[]> {
  if (!isOgreMesh(mesh)) return []
  const scripts = nearestFirst([...files.keys()].filter(isOgreScript), mesh)
  if (scripts.length === 0) return []
  // The loader reports a file that can't be read.
  const read = (path: string): Promise<string> =>
    files
      .get(path)!
      .text()
      .catch(() => '')
  const [meshText, ...texts] = await Promise.all([mesh, ...scripts].map(read))

  const blocks = new Map<string, { block: Statement; script: string }>()
  scripts.forEach((script, i) => {
    for (const block of parseScript(texts[i]).statements) {
      const { name } = heading(block)
      if (block.body && name && !blocks.has(name)) blocks.set(name, { block, script })
    }
  })
  // A binary mesh ends each name with a line feed, and XML quotes it.
  const isNamed = (name: string): boolean => ['\n', '"', "'"].some((end) => meshText.includes(name + end))
  const needed = new Set([...blocks.keys()].filter(isNamed))
  const used = new Set<string>()
  for (const name of needed) {
    const found = blocks.get(name)
    if (!found) continue
    used.add(found.script)
    for (const parent of parentsOf(found.block)) needed.add(parent)
  }
  return scripts.filter((script) => used.has(script))
}
