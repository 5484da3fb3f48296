import { createElement } from 'react'
import { renderToString } from 'react-dom/server'
import { afterEach, expect, test, vi } from 'vitest'
import { exports } from '../../package.json'

afterEach(() => vi.unstubAllGlobals())

const ENTRIES = {
  '.': () => import('react-three-sinew'),
  './three': () => import('react-three-sinew/three'),
  './core': () => import('react-three-sinew/core'),
  './mannequin': () => import('react-three-sinew/mannequin'),
  './inspector': () => import('react-three-sinew/inspector'),
  './testing': () => import('react-three-sinew/testing'),
  './export': () => import('react-three-sinew/export'),
  './rapier': () => import('react-three-sinew/rapier'),
}

test('importing any entry on a server does nothing, and a page that uses it renders', async () => {
  expect([...Object.keys(ENTRIES), './package.json'].sort()).toEqual(Object.keys(exports).sort())
  // What the peers do on import is their own affair.
  const [{ Canvas }] = await Promise.all([import('@react-three/fiber'), import('@testing-library/react')])
  const spies = { fetch: vi.fn(), WebAssembly: { Module: vi.fn(), Memory: vi.fn(), instantiate: vi.fn() } }
  for (const [name, spy] of Object.entries(spies)) vi.stubGlobal(name, spy)
  const globals = Reflect.ownKeys(globalThis)

  const [{ AnimationTrack, Skeleton, useModel, usePlayback }] = await Promise.all(
    Object.values(ENTRIES).map((load) => load()),
  )
  useModel.preload('/hero.glb')
  const Hero = () =>
    createElement(Skeleton, { model: useModel('/hero.glb') }, createElement(AnimationTrack, { clip: 0 }))
  function Page() {
    return createElement(
      'main',
      null,
      usePlayback(null).status,
      createElement(Canvas, null, createElement(Hero)),
    )
  }
  expect(renderToString(createElement(Page))).toMatch(/^<main>idle.*<canvas/)

  for (const spy of [spies.fetch, ...Object.values(spies.WebAssembly)]) expect(spy).not.toHaveBeenCalled()
  expect(Reflect.ownKeys(globalThis)).toEqual(globals)
})
