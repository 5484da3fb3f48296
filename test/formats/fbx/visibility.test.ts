import { expect, test } from 'vitest'
import type { Model } from '../../../src/three/index'
import { silenceWarnings } from '../../loading/outcome'
import { CONSTANT, FbxFile, keys, line, open, pose } from './fbx-file'

silenceWarnings()

function shown(model: Model, time?: number): string[] {
  const names: string[] = []
  pose(model, time).character.object.traverseVisible(
    (object) => 'isMesh' in object && names.push(object.name),
  )
  return names
}

test('a hidden node hides its mesh and those below it', async () => {
  const file = new FbxFile()
  file.mesh('Seen')
  file.mesh('Below', {}, file.mesh('Hidden', { Visibility: 0 }))
  file.mesh('Grouped', {}, file.node('Group', { Visibility: 0 }, 0n, 'Null'))
  expect(shown(await open(file))).toEqual(['Seen'])
})

test('a child that does not inherit visibility shows, and still moves with its parent', async () => {
  const file = new FbxFile()
  const hidden = file.mesh('Hidden', { Visibility: 0, 'Lcl Translation': [0, 5, 0] })
  file.mesh('Free', { 'Visibility Inheritance': 0 }, hidden)
  file.mesh('Bound', {}, hidden)
  const model = await open(file)
  expect(shown(model)).toEqual(['Free'])
  expect(pose(model).point('Free')).toEqual([0, 5, 0])
})

test('a node that is switched off hides only itself, and so does any from Blender', async () => {
  const file = new FbxFile()
  file.mesh('Sword', {}, file.mesh('Biped', { Show: 0 }))
  file.mesh('Body', {}, file.node('Armature', { Visibility: 0 }, 0n, 'Null'))
  expect(shown(await open(file))).toEqual(['Sword'])
  file.header.push(['Creator', ['Blender (stable FBX IO) - 4.4.0']])
  expect(shown(await open(file))).toEqual(['Sword', 'Body'])
})

test('a take shows and hides meshes, and a fading one shows until it is at 0', async () => {
  const file = new FbxFile()
  const [layer, group] = [file.layer(), file.node('Group', { Visibility: 0 }, 0n, 'Null')]
  file.mesh('Blink', {}, group)
  file.animate(layer, group, 'Visibility', { Visibility: keys(CONSTANT, 0, 0, 1, 1, 2, 0, 4, 1) })
  file.animate(layer, file.mesh('Fade'), 'Visibility', { Visibility: line(0, 1, 3, 0) })
  const model = await open(file)
  const times = [undefined, 0.9, 1.1, 2.9, 3.1, 4]
  expect(times.map((time) => shown(model, time).join())).toEqual([
    'Fade',
    'Fade',
    'Blink,Fade',
    'Fade',
    '',
    'Blink',
  ])
})

test('a LOD group shows its first level, whichever showed when it was saved', async () => {
  const file = new FbxFile()
  const group = file.node('Tree', {}, 0n, 'LodGroup')
  const far = file.add('Model', 'Far', 'Null')
  file.mesh('Near', { Visibility: 0 }, group)
  file.mesh('Card', { 'Visibility Inheritance': 0 }, file.connect(far, group))
  const model = await open(file)
  expect(shown(model)).toEqual(['Near'])
  expect(model.warnings).toEqual([expect.stringMatching(/first level of a LOD group.*"Tree"/)])
})
