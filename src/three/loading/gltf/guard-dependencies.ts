import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js'

const LEVELS_AT_ONCE = 200

/** Keeps three's parser from overflowing the stack on a deep file, and from leaving rejections unhandled. */
export function guardDependencies(parser: GLTFParser): void {
  const getDependency = parser.getDependency.bind(parser)
  let depth = 0

  // Being async, this never throws halfway through one of the parser's lists of promises, orphaning the rest.
  async function load(type: string, index: number): Promise<unknown> {
    // The parser descends the nodes by recursion. A pause starts a fresh stack.
    if (depth >= LEVELS_AT_ONCE) await Promise.resolve()
    depth++
    try {
      return getDependency(type, index)
    } finally {
      depth--
    }
  }

  parser.getDependency = (type, index) => {
    const dependency = load(type, index)
    dependency.catch(() => {})
    return dependency
  }
}
