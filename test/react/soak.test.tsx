import { act } from '@testing-library/react'
import { BufferGeometry, Texture } from 'three'
import { expect, onTestFinished, test } from 'vitest'
import { renderScene } from 'react-three-sinew/testing'
import { kernelInfo } from 'react-three-sinew/three'
import { frameWatchers, store } from '../../src/react/store'
import { MODELS } from './soak-cast'
import { CHANGES, Soak } from './soak-changes'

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
  const soak = new Soak(14)
  const scene = await renderScene(soak.children)
  const bytes = kernelInfo().bytesInUse
  const resources = watchResources()

  while (soak.done < CHANGES) {
    await act(async () => soak.change())
    scene.advance(soak.nextInterval())
    scene.three.scene.traverse(resources.watchMaterials)
    if (!numbersIn(scene).every((list) => list.every(Number.isFinite))) {
      expect.fail(`Not a finite number after ${soak.describe()}`)
    }
  }

  await scene.unmount()
  // The skinned form of a worn rigid mesh is its model's, and goes with the geometry that it was made from.
  for (const { parts } of MODELS) for (const { object } of parts) object.geometry?.dispose()
  expect(resources.known.size).toBeGreaterThan(1000)
  expect([...new Set(Array.from(resources.live, (each) => each.constructor.name))]).toEqual([])
  expect(kernelInfo().bytesInUse).toBe(bytes)
  expect([store.getState().characters.length, frameWatchers.length]).toEqual([0, 0])
}, 600_000)
