import { DetachedBindMode, Matrix4, type SkinnedMesh } from 'three'
import { expect, test } from 'vitest'
import { createScene } from '../../src/mannequin/scene'
import { toModel } from '../../src/three/model/to-model'
import { silenceWarnings } from './outcome'

silenceWarnings()

test.each([
  ['attached and moved', undefined, 0, []],
  ['detached, where it was bound', DetachedBindMode, 2, []],
  ['detached and moved', DetachedBindMode, 0, [expect.stringMatching(/"Body".*at its bones/)]],
])('a skinned mesh that is %s warns only if three would draw it elsewhere', (_, mode, boundAt, warnings) => {
  const scene = createScene()
  const body = scene.getObjectByName('Body') as SkinnedMesh
  body.bindMode = mode ?? body.bindMode
  body.bind(body.skeleton, new Matrix4().makeTranslation(boundAt, 0, 0))
  body.position.x = 2
  expect(toModel(scene).warnings).toEqual(warnings)
})
