import { createRef } from 'react'
import { PerspectiveCamera, type Object3D } from 'three'
import { describe, expect, test } from 'vitest'
import { AnimationTrack, Clip, Controller, Skeleton, type Character } from '../../src/index'
import { mannequin } from '../../src/mannequin/index'
import { coverage, pictureDifference, readPicture } from '../support/browser/pictures'
import { flipBook, page } from './scenes/flip-book'
import { expectSame, Lit, mount, type View } from './scenes/mount'

/** How many times a character is posed over some frames. */
function posesIn(frames: number, { renderer }: Character, draw: () => unknown) {
  const before = renderer.version
  for (let frame = 0; frame < frames; frame++) draw()
  return renderer.version - before
}

function neverCull(object: Object3D) {
  object.traverse((each) => (each.frustumCulled = false))
}

describe.each(['gpu', 'cpu'] as const)('skinned on the %s', (skinning) => {
  /** The same runner on two canvases. That on the second is never culled, and so always posed. */
  async function twins(x: number, clip: Clip | string = 'Run', sun?: [number, number, number]) {
    const views: View[] = [await mount(), await mount()]
    const refs = views.map(() => createRef<Character>())
    for (const [i, view] of views.entries()) {
      await view.show(
        <Lit sun={sun}>
          <Skeleton model={mannequin()} ref={refs[i]} skinning={skinning} position-x={x} castShadow>
            <AnimationTrack clip={clip} />
          </Skeleton>
        </Lit>,
      )
    }
    const characters = refs.map((ref) => ref.current!)
    neverCull(characters[1].object)
    return { views, characters, draw: (seconds = 0.05) => views.map((view) => view.draw(seconds)) }
  }

  test('a clip that carries a character across the view is never culled wrongly', async () => {
    const sequence = { times: [0, 1], values: [0, 1, 0, 24, 1, 0] }
    const cross = new Clip({ channels: [{ target: 'Hips', property: 'position', sequence }] })
    const { draw } = await twins(-12, cross)
    let seen = 0
    for (let frame = 0; frame < 19; frame++) {
      const [actual, expected] = draw()
      expect(pictureDifference(actual, expected), `frame ${frame}`).toBe(0)
      seen += Number(coverage(expected) > 0)
    }
    expect(seen).toBeGreaterThan(1)
    expect(seen).toBeLessThan(10)
  })

  test('off screen it is not posed, and it is right on the frame in which it comes back', async () => {
    const { characters, draw } = await twins(40)
    posesIn(2, characters[0], draw)
    expect(posesIn(4, characters[0], draw)).toBe(0)
    for (const { object } of characters) object.position.x = 0
    const [actual, expected] = draw()
    await expectSame(actual, expected)
  })

  test('it is posed when only its shadow is in view', async () => {
    const { views, characters, draw } = await twins(-3.6, 'Jump', [-6, 2, 0])
    posesIn(3, characters[0], draw)
    expect(posesIn(7, characters[0], draw)).toBe(7)
    const [actual, expected] = draw()
    await expectSame(actual, expected)
    characters[0].object.traverse((each) => (each.castShadow = false))
    expect(coverage(views[0].draw())).toBe(0)
  })

  test('it is posed when only a second camera sees it', async () => {
    const { views, characters, draw } = await twins(40)
    posesIn(4, characters[0], draw)
    const second = new PerspectiveCamera(35)
    second.position.set(40, 1, 4)
    for (const name of ['first', 'next']) {
      draw()
      const [actual, expected] = views.map(({ gl, scene, canvas }) => {
        gl.render(scene, second)
        return readPicture(canvas)
      })
      await expectSame(actual, expected, name)
    }
  })

  test('morphs that moved on while it was off screen are right when it comes back', async () => {
    const [view, reference] = [await mount(), await mount()]
    const ref = createRef<Character>()
    const time = { current: 0 }
    await view.show(
      <Skeleton model={flipBook(9)} ref={ref} skinning={skinning} position-x={40}>
        <Controller time={time}>
          <AnimationTrack property="snapshot" times={[0, 8]} values={[0, 8]} />
        </Controller>
      </Skeleton>,
    )
    for (time.current = 0; time.current < 5; time.current++) view.draw()
    ref.current!.object.position.x = 0
    await expectSame(view.draw(), await reference.picture(<primitive object={page(5)} />))
  })
})
