import { expect, test } from 'vitest'
import { parseModel } from '../../src/three/loading/parse-model'
import { failure, silenceWarnings } from './outcome'
import { encode } from './write-gltf'

silenceWarnings()
const scaled = (scale) => `FrameTransformMatrix { ${scale},0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }`
const mesh = (x) => `Mesh Tip { 3; ${x};0;0;, 0;1;0;, 0;0;1;; 1; 3;0,1,2;; }`
const moved = (x) => `AnimationSet Go { Animation { { Arm } AnimationKey { 2; 1; 0;3;${x},0,0;;; } } }`
const open = (text) => parseModel(encode(`xof 0303txt 0032\n${text}`), { name: 'far.x' })

test.each([
  ['a scale', `Frame Arm { ${scaled(3e38)} ${mesh(2)} }`, /node "Arm"/],
  ['two scales together', `Frame Arm { ${scaled(1e15)} Frame Hand { ${scaled(1e15)} } }`, /node "Hand"/],
  ['a vertex', `Frame Arm { ${scaled(2)} ${mesh(3e38)} }`, /mesh "Tip".*vertex 0/],
  ['a key', `Frame Arm { ${mesh(2)} } ${moved(3e38)}`, /clip "Go" has a position key/],
])('%s that would overflow a pose is refused, with the place', async (_, text, place) => {
  const message = await failure(open(text))
  expect(message).toMatch(/^corrupt-file: "far.x"/)
  expect(message).toMatch(place)
})

test('a model the size of the solar system in metres loads', async () => {
  const { clips } = await open(`Frame Arm { ${mesh(5e12)} } ${moved(5e12)}`)
  expect(clips).toHaveLength(1)
})
