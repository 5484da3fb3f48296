import { act, render } from '@testing-library/react'
import { Component, Suspense } from 'react'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import {
  AnimationTrack,
  Attach,
  Blink,
  Controller,
  Layer,
  LipSync,
  Outfit,
  PoseBlend,
  Rig,
  SinewError,
  Skeleton,
  Timeline,
  useModel,
} from 'react-three-sinew'
import { renderScene } from 'react-three-sinew/testing'
import { kernelInfo } from 'react-three-sinew/three'
import { boneModel, boneScene, ramp, xOf } from '../support/one-bone'

const model = boneModel()

class Boundary extends Component {
  state = { failed: false }
  static getDerivedStateFromError = () => ({ failed: true })
  componentDidCatch(error) {
    this.props.onError(error)
  }
  render() {
    return this.state.failed ? null : this.props.children
  }
}

function truncatedGlb() {
  const bytes = Buffer.alloc(40, ' ')
  bytes.write('glTF')
  ;[2, 4000, 3980].forEach((word, i) => bytes.writeUInt32LE(word, 4 + 4 * i))
  bytes.write('JSON{"asset":', 16)
  return bytes
}

const FILES = {
  'cut.glb': () => new Response(truncatedGlb()),
  'notes.glb': () => new Response('Buy milk.'),
  'page.glb': () => new Response('<!doctype html><html><body>My app</body></html>'),
  'gone.glb': () => new Response('', { status: 404, statusText: 'Not Found' }),
}

beforeEach(() => {
  vi.stubGlobal('fetch', async (url) => FILES[String(url).split('/').at(-1)]())
  // React and fiber report what a boundary catches.
  vi.spyOn(console, 'error').mockImplementation(() => {})
  vi.stubGlobal('reportError', () => {})
})
afterEach(() => {
  vi.unstubAllGlobals()
  vi.restoreAllMocks()
  useModel.clear()
})

const Loaded = ({ url }) => <Skeleton model={useModel(url)} />
const Cyclic = () => (
  <Skeleton
    rig={
      new Rig({
        bones: [
          { name: 'a', parent: 1 },
          { name: 'b', parent: 0 },
        ],
      })
    }
  />
)
const inside = (children) => <Skeleton model={model}>{children}</Skeleton>
const weighing = (weight) =>
  inside(
    <Controller weight={weight}>
      <AnimationTrack clip={ramp} />
    </Controller>,
  )

function ownAncestor() {
  const scene = boneScene()
  scene.children[0].children.push(scene)
  return { scene }
}

const CASES = [
  ['a truncated file', <Loaded url="/cut.glb" />, 'truncated-file', /cut\.glb/],
  ['a file that is no model', <Loaded url="/notes.glb" />, 'unknown-format', /notes\.glb/],
  ['an HTML page', <Loaded url="/page.glb" />, 'unknown-format', /page\.glb.*(HTML|web page)/],
  ['a 404', <Loaded url="/gone.glb" />, 'load-failed', /404/],
  ['no model', <Skeleton />, 'invalid-value', /model is undefined/],
  ['an unknown clip', inside(<AnimationTrack clip="Walk" />), 'unknown-clip', /"Walk"/],
  ['a NaN weight', weighing(NaN), 'invalid-value', /weight is NaN/],
  ['a negative weight', weighing(-1), 'invalid-value', /weight is -1/],
  ["a layer's NaN weight", inside(<Layer weight={NaN} />), 'invalid-value', /weight is NaN/],
  ["a timeline's NaN time", <Timeline time={NaN} />, 'invalid-value', /time is NaN/],
  [
    'keys out of order',
    inside(<AnimationTrack property="alpha" times={[1, 0]} values={[0, 1]} />),
    'invalid-keys',
    /key 1/,
  ],
  ['a cycle of parents in a rig', <Cyclic />, 'invalid-rig', /own ancestor/],
  ['a cycle of parents in a scene', <Skeleton model={ownAncestor()} />, 'invalid-rig', /own ancestor/],
  ['an unknown bone', inside(<Attach bone="hand" />), 'unknown-bone', /"hand"/],
  ['an unknown pose', inside(<PoseBlend weights={{ smile: 1 }} />), 'unknown-pose', /"smile"/],
  [
    'an unknown mask',
    inside(
      <Layer mask={['arm']}>
        <AnimationTrack clip={ramp} />
      </Layer>,
    ),
    'unknown-bone',
    /"arm"/,
  ],
  [
    'an unknown property',
    <group>
      <AnimationTrack property="fov" times={[0]} values={[1]} />
    </group>,
    'unknown-property',
    /"fov"/,
  ],
  [
    'a misspelt colour',
    <pointLight>
      <AnimationTrack property="color" times={[0]} values={['rde']} />
    </pointLight>,
    'invalid-keys',
    /"rde"/,
  ],
  ['speech with no mouth', inside(<LipSync cues={[{ value: 'aa', start: 0 }]} />), 'unknown-pose', /viseme/i],
  [
    'a clip with no character',
    <AnimationTrack clip="Walk" />,
    'missing-parent',
    /<AnimationTrack>.*<Skeleton>/,
  ],
  ['poses with no character', <PoseBlend />, 'missing-parent', /<PoseBlend>.*<Skeleton>/],
  ['an attachment with no character', <Attach bone="bone" />, 'missing-parent', /<Attach>.*<Skeleton>/],
  ['an outfit with no character', <Outfit model={model} />, 'missing-parent', /<Outfit>.*<Skeleton>/],
  ['a blink with no character', <Blink />, 'missing-parent', /<Blink>.*<Skeleton>/],
].map(([name, content, code, message]) => ({ name, content, code, message }))

test.each(CASES)(
  '$name reaches the error boundary, and another character plays on',
  async ({ content, code, message }) => {
    const bytes = kernelInfo().bytesInUse
    const errors = []
    const tree = (suspect) => (
      <>
        {weighing(1)}
        <Boundary onError={(error) => errors.push(error)}>
          <Suspense>{suspect}</Suspense>
        </Boundary>
      </>
    )
    // A weight that goes bad later is an update, where the others are first renders.
    const scene = await renderScene(tree(weighing(1)))
    scene.advance(0.25)
    await scene.rerender(tree(content))
    while (errors.length === 0 && content.type === Loaded)
      await act(() => new Promise((done) => setTimeout(done, 10)))

    expect(errors[0]).toBeInstanceOf(SinewError)
    expect(errors[0]).toMatchObject({ code, message: expect.stringMatching(message) })
    scene.advance(0.25)
    expect(xOf(scene.character())).toBe(5)
    await scene.unmount()
    expect(kernelInfo().bytesInUse).toBe(bytes)
  },
)

test.each([Skeleton, Controller, AnimationTrack, Layer, Timeline])(
  '%o outside a canvas says so',
  (Outside) => {
    expect(() => render(<Outside model={model} />)).toThrow(`<${Outside.name}> has no <Canvas> above it`)
  },
)
