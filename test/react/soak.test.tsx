import { flushSync } from '@react-three/fiber'
import { act } from '@testing-library/react'
import fc from 'fast-check'
import { Suspense } from 'react'
import { BufferGeometry, Texture } from 'three'
import { expect, onTestFinished, test } from 'vitest'
import { createStore, useStore } from 'zustand'
import { renderScene } from 'react-three-sinew/testing'
import { kernelInfo } from 'react-three-sinew/three'
import { frameWatchers, store } from '../../src/react/store'
import { MODELS, Performer } from './soak-cast'

const CHANGES = 10_000
const CHANGES_A_FRAME = 5
const PLACES = [0, 1, 2]
const FIELDS = ['kind', 'model', 'style', 'first', 'firstProps', 'second', 'secondProps', 'wait']

/** What has yet to be disposed of: any texture or geometry made from now on, and any material that gets drawn. */
function watchResources() {
  const known = new Set(MODELS.flatMap(({ parts }) => parts.map(({ object }) => object.material)))
  const live = new Set()
  function watch(resource) {
    if (!resource || known.has(resource)) return
    known.add(resource)
    live.add(resource)
    resource.addEventListener('dispose', () => live.delete(resource))
  }
  for (const { prototype } of [Texture, BufferGeometry]) {
    // Each constructor gives its object a uuid.
    Object.defineProperty(prototype, 'uuid', {
      configurable: true,
      set(value) {
        Object.defineProperty(this, 'uuid', { value, writable: true })
        watch(this)
      },
    })
    onTestFinished(() => void delete prototype.uuid)
  }
  const watchMaterials = (mesh) =>
    [mesh.material, mesh.customDepthMaterial, mesh.customDistanceMaterial].forEach(watch)
  return { known, live, watchMaterials }
}

function Place({ places, index }) {
  const props = useStore(places, (state) => state[index])
  return <Suspense>{props && <Performer {...props} />}</Suspense>
}

function numbersIn({ three }) {
  const lists = store
    .getState()
    .characters.flatMap((character) => (character.disposed ? [] : character.vertexPositions()))
  three.scene.traverse((object) => {
    lists.push(object.matrixWorld.elements, object.morphTargetInfluences ?? [], [
      object.material?.opacity ?? 1,
    ])
    if (object.isInstancedMesh && object.boundingSphere) lists.push([...object.boundingSphere.center])
  })
  return lists
}

test('10,000 random mounts, unmounts, model swaps and prop changes leave no NaN and nothing behind', async () => {
  const places = createStore(() => ({}))
  const scene = await renderScene(PLACES.map((index) => <Place key={index} places={places} index={index} />))
  const bytes = kernelInfo().bytesInUse
  const resources = watchResources()
  const numbers = fc.sample(fc.noBias(fc.nat(9999)), { seed: 14, numRuns: CHANGES * 6 })
  const next = () => numbers.pop()

  function change() {
    const index = next() % PLACES.length
    const props = places.getState()[index]
    const mounted = () => Object.fromEntries(FIELDS.map((field) => [field, next()]))
    const changed = () =>
      next() % 8 === 0 ? undefined : { ...props, [FIELDS[next() % FIELDS.length]]: next() }
    places.setState({ [index]: props ? changed() : mounted() })
  }

  for (let done = 0; done < CHANGES; done += CHANGES_A_FRAME) {
    // Memory is freed in a microtask, so the second of these commits comes before that.
    await act(async () => {
      flushSync(() => void [change(), change()])
      flushSync(() => void [change(), change(), change()])
    })
    scene.advance((next() % 50) / 100 - 0.1)
    scene.three.scene.traverse(resources.watchMaterials)
    if (!numbersIn(scene).every((list) => list.every(Number.isFinite))) {
      expect.fail(`Not a finite number after ${done} changes, in ${JSON.stringify(places.getState())}`)
    }
  }

  await scene.unmount()
  expect(resources.known.size).toBeGreaterThan(1000)
  expect([...new Set(Array.from(resources.live, (each) => each.constructor.name))]).toEqual([])
  expect(kernelInfo().bytesInUse).toBe(bytes)
  expect([store.getState().characters.length, frameWatchers.length]).toEqual([0, 0])
}, 600_000)
