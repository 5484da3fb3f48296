import { ContactShadows, Outlines } from '@react-three/drei'
import { EffectComposer, Outline, Select, Selection } from '@react-three/postprocessing'
import { Fragment } from 'react'
import { AnimationTrack, Attach, Batch, Controller, Part, Skeleton } from 'react-three-sinew'
import { loadModel } from 'react-three-sinew/three'
import { Vector3 } from 'three'
import { expect, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { puppet } from '../crowd/figures'
import { corpusTest } from '../support/browser/corpus'
import { coverage } from '../support/browser/pictures'
import { expectDifferent, expectSame, Lit, mount, SIDE } from './scenes/mount'

const model = puppet()

function Figure({ x, children = null, ...props }) {
  return (
    <Skeleton model={model} position-x={x} castShadow {...props}>
      <Controller time={0.4 + x / 4}>
        <AnimationTrack clip="Sway" />
      </Controller>
      {children}
    </Skeleton>
  )
}

/** Draws the same contents with and without a batch. Returns the picture, and the calls that the batch saved. */
async function compare(view, contents, around = (children) => <Lit>{children}</Lit>) {
  const [pictures, calls] = [[], []]
  for (const Parent of [Fragment, Batch]) {
    await view.show(null)
    await view.show(around(<Parent>{contents}</Parent>))
    // A composer makes its passes over several commits.
    await expect.poll(() => coverage(view.draw()), { timeout: 20_000 }).toBeGreaterThan(0.01)
    pictures.push(view.draw())
    calls.push(view.gl.info.render.calls)
  }
  await expectSame(pictures[1], pictures[0])
  return { picture: pictures[1], saved: calls[0] - calls[1] }
}

test('a batch looks the same with outlines, props, fades and contact shadows', async () => {
  const view = await mount()
  const { saved } = await compare(
    view,
    <>
      <Figure x={-0.9}>
        <Part name="Body">
          <Outlines thickness={2} color="lime" />
        </Part>
      </Figure>
      <Figure x={0}>
        <AnimationTrack target="Body" property="material.color" times={[0]} values={[0, 0.2, 1]} />
        <Attach bone="Top" position-z={0.4}>
          <mesh>
            <boxGeometry args={[0.3, 0.3, 0.3]} />
          </mesh>
        </Attach>
      </Figure>
      <Figure x={0.9}>
        <AnimationTrack target="Head" property="alpha" times={[0]} values={[0.4]} />
      </Figure>
      <ContactShadows position-y={0.01} scale={6} far={3} blur={0.2} resolution={128} />
    </>,
  )
  expect(saved).toBeGreaterThan(8)
})

test('the Outline effect finds the one that is selected', async () => {
  const view = await mount()
  const around = (children) => (
    <Selection>
      <color attach="background" args={['grey']} />
      <ambientLight />
      {children}
      <EffectComposer autoClear={false} multisampling={0}>
        <Outline edgeStrength={20} visibleEdgeColor={0x00ff00} />
      </EffectComposer>
    </Selection>
  )
  const pair = (selected) =>
    [-0.7, 0.7].map((x, i) => (
      <Select key={x} enabled={i === selected}>
        <Figure x={x} />
      </Select>
    ))
  const left = await compare(view, pair(0), around)
  expectDifferent(left.picture, (await compare(view, pair(1), around)).picture)
})

test('a real click reaches the character and the part that it hits', async () => {
  const view = await mount()
  const clicks = [vi.fn(), vi.fn(), vi.fn()]
  await view.picture(
    <Batch>
      <Figure x={-0.9} onClick={clicks[0]} />
      <Figure x={0.9} onClick={clicks[1]}>
        <Part name="Body" onClick={clicks[2]} />
      </Figure>
    </Batch>,
  )
  const seen = new Vector3(0.9, 0.3, 0).project(view.camera)
  const [x, y] = [1 + seen.x, 1 - seen.y].map((share) => Math.round((share * SIDE) / 2))
  await userEvent.click(view.canvas, { position: { x, y } })
  expect(clicks.map(({ mock }) => mock.calls.length > 0)).toEqual([false, true, true])
})

corpusTest('a batch of knights, with their many rigid parts, looks the same', async () => {
  const view = await mount({ camera: { position: [0, 2, 7], fov: 35 } })
  view.camera.lookAt(0, 1, 0)
  const knight = await loadModel('/corpus/gltf/KayKit_Knight.glb')
  const { saved } = await compare(
    view,
    [-1, 1].map((x) => (
      <Skeleton key={x} model={knight} position-x={x} castShadow receiveShadow>
        <Controller time={0.5 + x / 4}>
          <AnimationTrack clip="Running_A" />
        </Controller>
        <Part name="Round_Shield" visible={x > 0} material-emissive="red" />
      </Skeleton>
    )),
  )
  expect(saved).toBeGreaterThanOrEqual(knight.partNames.length)
})
