import { dirname, relative, resolve, sep } from 'node:path'

const source = resolve(import.meta.dirname, '../src')

/** Each folder of src may import itself and those before it. */
const LAYERS = [
  'kernel',
  'core',
  'formats',
  'three',
  'export',
  'mannequin',
  'react',
  'index',
  'inspector',
  'rapier',
  'testing',
]

/** A package counts as part of the lowest layer that may use it. */
const PACKAGES = [
  [/^three(\/|$)/, 'three'],
  [/^(react|react-dom|@react-three|zustand(?!\/vanilla))(\/|$)/, 'react'],
]

const layerOf = (path) =>
  relative(source, path)
    .split(sep)[0]
    .replace(/\.tsx?$/, '')

function problem(filename, specifier) {
  const from = layerOf(filename)
  if (specifier.startsWith('react-three-sinew')) return 'Inside the package, import by relative path.'
  if (specifier.startsWith('node:'))
    return 'The package also runs in browsers, so it cannot import from Node.'
  const to = specifier.startsWith('.')
    ? layerOf(resolve(dirname(filename), specifier)) || 'index'
    : PACKAGES.find(([pattern]) => pattern.test(specifier))?.[1]
  if (to === undefined || to === from) return undefined
  if (to === '..') return 'The package cannot import from outside src.'
  // The mannequin needs no React, and users who never show it must not pay for it.
  const dragsMannequin = to === 'mannequin' && (from === 'react' || from === 'index')
  if (!dragsMannequin && LAYERS.indexOf(to) < LAYERS.indexOf(from)) return undefined
  return `src/${from} cannot import "${specifier}". Imports point one way: react -> three -> formats -> core -> kernel.`
}

/** An ESLint rule that checks static, dynamic and type imports, and re-exports. */
export const importDirection = {
  create(context) {
    const check = ({ source: node }) => {
      const message = typeof node?.value === 'string' && problem(context.filename, node.value)
      if (message) context.report({ node, message })
    }
    return {
      'ImportDeclaration, ImportExpression, TSImportType, ExportNamedDeclaration, ExportAllDeclaration':
        check,
    }
  },
}
