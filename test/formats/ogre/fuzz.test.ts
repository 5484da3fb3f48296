import { expect, test } from 'vitest'
import { fuzz, FUZZ_TIMEOUT } from '../../support/fuzz'
import { FIXTURES, resolveFrom, toBytes } from './samples'

const resolve = resolveFrom(FIXTURES)

test.each(['arm-1.100-little.mesh', 'arm-1.30-big.mesh', 'arm.mesh.xml', 'arm.skeleton', 'arm.skeleton.xml'])(
  'damage to %s ends in a model or a SinewError',
  async (name) => {
    const { models, errors, wrapped } = await fuzz(FIXTURES[name], { name, resolve, cases: 100 })
    expect(Math.min(models, errors)).toBeGreaterThan(0)
    expect(wrapped).toEqual([])
  },
  FUZZ_TIMEOUT,
)

test(
  'damage to a material script ends in a model or a SinewError',
  async () => {
    const unit = 'texture_unit Map\n{\ntexture "a b.png"\ntex_address_mode clamp\n}'
    const base = `abstract pass Base\n{\ndiffuse $tint // red\nspecular 1 1 1 20\nalpha_rejection greater 8\n${unit}\n}`
    let script = toBytes(
      `import * from "x"\n${base}\nmaterial Arm : Flag\n{\nset $tint "1 0 0"\ntechnique { pass : Base { } }\n}\nmaterial Flag { }`,
    )
    const { models, wrapped } = await fuzz(script, {
      name: 'arm.mesh',
      resolve: async (path) => (path === 'arm.material' ? script : resolve(path)),
      prepare: (damaged) => {
        script = damaged
        return FIXTURES['arm-1.8-little.mesh']
      },
    })
    expect(models).toBeGreaterThan(0)
    expect(wrapped).toEqual([])
  },
  FUZZ_TIMEOUT,
)
