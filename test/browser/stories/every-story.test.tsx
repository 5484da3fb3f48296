import { Vector3 } from 'three'
import { describe, expect, test, vi } from 'vitest'
import { CharacterObject } from '../../../src/three/character/character-object'
import { CrowdObject } from '../../../src/three/crowd/crowd-object'
import { pictureDifference, savePicture } from '../../support/browser/pictures'
import { mount, run, stories } from './mount'

const PHONE: [number, number] = [390, 780]
const DOCS_PAGE: [number, number] = [500, 220]
const TEXTS = ['', ' ', 'HH AH J', '<b>é</b> 7 __proto__', '#f']
/** These show a face, or a world that goes on beyond the frame. */
const CROPPED = /welcome|viewer|hero|crowd|inspector|batch|lipsync|blink|morph-targets|swimmer/

/** Each control at each of its ends or choices, with the others as they began. */
function settingsOf({ args, argTypes }) {
  return Object.entries(args).flatMap(([name, value]) => {
    const { options, control } = argTypes[name]
    const ends = control?.type === 'range' && [control.min, control.max]
    const values = options ?? (ends || (typeof value === 'boolean' ? [!value] : TEXTS))
    return values.filter((each) => each !== value).map((each) => ({ [name]: each }))
  })
}

const isCrowd = (object) => object instanceof CrowdObject
const isCharacter = (object) => object instanceof CharacterObject && !isCrowd(object)
/** Floors and backdrops take shadows or lie flat. */
const isSubject = (object) =>
  object.isMesh && !object.isLine2 && (object.castShadow || !(object.receiveShadow || object.rotation.x))

/** How far its subjects reach from the middle of the picture, where 1 is the edge. */
function reach(story) {
  const point = new Vector3()
  let furthest = 0
  for (const mesh of story.objects(isSubject)) {
    const { count } = mesh.geometry.attributes.position
    for (let i = 0; i < count; i += Math.ceil(count / 150)) {
      mesh.getVertexPosition(i, point).applyMatrix4(mesh.matrixWorld).project(story.camera)
      furthest = Math.max(furthest, Math.abs(point.x), Math.abs(point.y))
    }
  }
  return furthest
}

/** The story's picture, and the share of it that changes when some objects, but not their shadows, are hidden. */
function drawWithout(story, objects) {
  // WebGPU's first picture is drawn before its shadow map.
  if (story.gl.isWebGPURenderer) story.draw()
  const picture = story.draw()
  story.gl.shadowMap.autoUpdate = false
  for (const object of objects) object.visible = false
  const share = pictureDifference(picture, story.draw())
  for (const object of objects) object.visible = true
  return { picture, share }
}

async function start(id, size) {
  const story = await mount(id, size)
  // Rapier comes late.
  await vi.waitUntil(() => story.objects(isSubject).length + story.objects(isCrowd).length > 0, 60_000)
  return story
}

async function tryEverySetting(id, story) {
  const outside = []
  for (const args of [{}, ...settingsOf(stories[id])]) {
    await story.set(args)
    if (CROPPED.test(id)) continue
    let furthest = 0
    await run(4, () => (furthest = Math.max(furthest, reach(story))), 0.2)
    if (furthest > 1) outside.push({ ...args, furthest })
  }
  expect(outside, `It leaves the frame: ${JSON.stringify(outside)}`).toEqual([])
}

describe.each(Object.keys(stories))('%s', (id) => {
  test('draws its characters and crowds, and takes every setting of its controls', async () => {
    const story = await start(id, id.includes('--welcome') || id.includes('viewer') ? [800, 400] : DOCS_PAGE)
    const performers = [isCharacter, isCrowd].map(story.objects).filter(({ length }) => length > 0)
    for (const objects of performers.length > 0 ? performers : [story.objects(isSubject)]) {
      // A WebGPU crowd is drawn once its code has arrived.
      const drawn = async () => {
        await run(0.5)
        const { picture, share } = drawWithout(story, objects)
        await savePicture(id, picture)
        return share
      }
      await expect.poll(drawn, { timeout: 60_000 }).toBeGreaterThan(0.005)
    }

    if (/onClick|onPointer|keydown/.test(stories[id].parameters.docs?.source?.code))
      expect(story.container.querySelector('[role=note], button'), 'It says how to use it').not.toBeNull()
    await tryEverySetting(id, story)
  })

  if (!CROPPED.test(id))
    test('stays in the frame on a phone', async () => tryEverySetting(id, await start(id, PHONE)))
})
