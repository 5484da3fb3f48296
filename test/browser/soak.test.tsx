import { expect, test } from 'vitest'
import { kernelInfo } from 'react-three-sinew/three'
import { MODELS } from '../react/soak-cast'
import { CHANGES, Soak } from '../react/soak-changes'
import { Lit, mount } from './scenes/mount'

const KINDS = ['Buffer', 'Texture', 'VertexArray', 'Framebuffer']

/** Counts the objects that a context makes from now on, and those of them that it has yet to delete. */
function watchObjects(context) {
  const live = new Set()
  let made = 0
  for (const kind of KINDS) {
    const [create, remove] = ['create', 'delete'].map((verb) => context[verb + kind].bind(context))
    context[`create${kind}`] = () => {
      const object = create()
      live.add(object)
      made++
      return object
    }
    context[`delete${kind}`] = (object) => {
      live.delete(object)
      remove(object)
    }
  }
  return () => ({ made, live: Array.from(live, (object) => object.constructor.name) })
}

/** Keeps programs from being deleted, as compiling them again and again takes minutes, and counts their other users. */
function holdPrograms({ programs }) {
  const held = new Set()
  return () => {
    for (const program of programs) if (!held.has(program)) program.usedTimes++
    for (const program of programs) held.add(program)
    return programs.reduce((sum, { usedTimes }) => sum + usedTimes - 1, 0)
  }
}

/** Has three make what it keeps for good: a lighting table, and the material of plain shadows, which is returned. */
async function warmUp(view) {
  let depthMaterial
  await view.picture(
    <Lit>
      <mesh castShadow onBeforeShadow={(...args) => (depthMaterial = args[5])}>
        <boxGeometry />
        <meshStandardMaterial />
      </mesh>
    </Lit>,
  )
  return depthMaterial
}

/** What is the models' to keep, for as long as the program has them. */
function disposeOfModels() {
  for (const { object } of MODELS.flatMap(({ parts }) => parts))
    for (const each of [object.geometry, object.material, object.material.map]) each?.dispose()
}

test('10,000 random changes on a real renderer leave nothing on the GPU', async () => {
  const view = await mount()
  const { gl, advance, clock } = view.store.getState()
  const context = gl.getContext()
  const depthMaterial = await warmUp(view)
  const soak = new Soak(15)
  await view.picture(<Lit>{soak.children}</Lit>)
  const countProgramUsers = holdPrograms(gl.info)
  function usage() {
    depthMaterial.dispose()
    return { ...gl.info.memory, programUsers: countProgramUsers(), bytes: kernelInfo().bytesInUse }
  }
  const before = usage()
  const objects = watchObjects(context)

  while (soak.done < CHANGES) {
    soak.change()
    await Promise.resolve()
    advance(clock.elapsedTime + soak.nextInterval())
    countProgramUsers()
  }

  await view.picture(<Lit />)
  disposeOfModels()
  expect(objects().made).toBeGreaterThan(1000)
  expect(objects().live).toEqual([])
  expect(usage()).toEqual(before)
  expect(context.getError()).toBe(context.NO_ERROR)
}, 600_000)
