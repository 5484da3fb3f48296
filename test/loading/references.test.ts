import { expect, test } from 'vitest'
import { resolveLeniently } from '../../src/three/loading/references'

const BYTES = Uint8Array.of(1, 2, 3)

test.each([
  ['Textures\\Dodo.blp', 'Textures/Dodo.blp'],
  ['Textures\\\\Dodo.blp', 'Textures/Dodo.blp'],
  ['textures\\DODO.BLP', 'Textures/Dodo.blp'],
  ['Textures\\Dodo.blp', 'dodo.blp'],
  ['C:\\Users\\Kim\\art\\Skin.png', 'Skin.png'],
  ['C:\\Users\\Kim\\art\\Skin.png', 'art/Skin.png'],
  ['/home/kim/art/Skin.png', 'Skin.png'],
  ['../shared/Skin.png', '../shared/Skin.png'],
  ['zombie.jpg', 'ZOMBIE.JPG'],
  ['DarkElf.JPG', 'DarkElf.jpg'],
  ['DarkElf.jpg', 'DarkElf.JPG'],
  ['ninjacat.SKELETON', 'NinjaCat.skeleton'],
])('%s is found as %s', async (written, stored) => {
  const resolve = resolveLeniently('models/NinjaCat.mesh', (path) => (path === stored ? BYTES : undefined))
  expect(await resolve(written)).toEqual(BYTES)
})

test('the path as written wins, and no spelling is asked for twice', async () => {
  const asked: string[] = []
  const resolve = resolveLeniently('model', (path) => {
    asked.push(path)
    return path.endsWith('.png') ? BYTES : undefined
  })
  await resolve('Art/Skin.png')
  expect(asked).toEqual(['Art/Skin.png'])
  await Promise.all([resolve('Art\\Lost.tga'), resolve('Art/Lost.tga')])
  expect(new Set(asked).size).toBe(asked.length)
})

test('a resolve that throws for missing files, as readFile does, still gets every spelling', async () => {
  const resolve = resolveLeniently('model', async (path) => {
    if (path !== 'skin.png') throw new Error('ENOENT')
    return BYTES.buffer
  })
  expect(await resolve('SKIN.PNG')).toEqual(BYTES)
  expect(await resolve('other.png')).toBeUndefined()
})
