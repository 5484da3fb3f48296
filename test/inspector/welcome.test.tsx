import { createRef } from 'react'
import { activeClips, renderScene } from 'react-three-sinew/testing'
import { expect, test } from 'vitest'
import { Hero } from '../../stories/welcome/hero'

test("the landing page's hero jumps when asked, and goes back to walking", async () => {
  const states = createRef()
  const scene = await renderScene(<Hero speed={1.1} waving={false} states={states} />)
  const playing = () => Object.keys(activeClips(scene.character())).filter((name) => /Walk|Jump/.test(name))
  scene.advance(0.1)
  states.current.play('jump')
  scene.advance(0.75, 5)
  expect(playing()).toEqual(['Jump'])
  // The jump lasts 1.5 s.
  scene.advance(1.25, 5)
  expect(playing()).toEqual(['Walk'])
})
