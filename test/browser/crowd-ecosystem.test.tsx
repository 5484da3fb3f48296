import { Bounds, Center, Clone, ContactShadows, Outlines, useBounds } from '@react-three/drei'
import { createPortal } from '@react-three/fiber'
import { EffectComposer, Outline, SSAO } from '@react-three/postprocessing'
import { Physics, RigidBody, useRapier } from '@react-three/rapier'
import { createRef, Fragment, Suspense, useImperativeHandle, type ReactNode } from 'react'
import { AnimationTrack, Controller, Crowd, Part } from 'react-three-sinew'
import { Box3, Group, Matrix4, MeshNormalMaterial, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { puppetSource, stockCopy } from '../crowd/figures'
import { expectNear } from '../crowd/readers'
import { coverage } from '../support/browser/pictures'
import { expectDifferent, expectSame, mount, SIDE } from './scenes/mount'

const AWAY = 40
const source = puppetSource()
// ContactShadows has no depth test, so the order of drawing shows.
;['Body', 'Collar', 'Head', 'Flag'].forEach((name, i) => (source.scene.getObjectByName(name).renderOrder = i))
const PLACES = [
  new Matrix4().makeRotationY(0.6).setPosition(-1.2, 0, 0),
  new Matrix4()
    .makeRotationY(-2)
    .scale(new Vector3(0.8, 0.8, 0.8))
    .setPosition(1.2, 0, 0.5),
]
// Both are among a sampled crowd's frames.
const TIMES = Float32Array.of(0.25, 0.75)
const matrices = Float32Array.from(PLACES.flatMap(({ elements }) => elements))

const stockPair = () =>
  new Group().add(...PLACES.map((place, i) => stockCopy(source, 'Sway', TIMES[i], place)))
const named = (root, name) => root.getObjectsByProperty('name', name)
const corners = ({ min, max }) => [...min, ...max]

function Pair(props) {
  return (
    <Crowd model={source} count={2} matrices={matrices} {...props}>
      <Controller time={TIMES}>
        <AnimationTrack clip="Sway" />
      </Controller>
      {props.children}
    </Crowd>
  )
}

/** Hands out what a hook returns. */
function Probe({ use: useValue, ref }) {
  const value = useValue()
  useImperativeHandle(ref, () => value)
  return null
}

/** A canvas that looks at a place far from the origin, where `picture` puts what it is given. */
async function mountAway() {
  const view = await mount({ camera: { position: [AWAY, 3, 7], fov: 35 } })
  view.camera.lookAt(AWAY, 0.8, 0)
  const show = (children: ReactNode, effects?: ReactNode) =>
    view.show(
      <>
        <color attach="background" args={['grey']} />
        <ambientLight />
        <directionalLight position={[3, 4, 3]} intensity={2} />
        <group position-x={AWAY}>{children}</group>
        {effects}
      </>,
    )
  async function picture(children: ReactNode, effects?: ReactNode) {
    await show(children, effects)
    // A composer makes its passes over several commits.
    await expect.poll(() => coverage(view.draw()), { timeout: 20_000 }).toBeGreaterThan(0.01)
    return view.draw()
  }
  return { ...view, show, picture }
}

describe.each(['posed', 'sampled'])("a %s crowd matches three's skinned meshes", (mode) => {
  test('with an override material', async () => {
    const { picture, scene } = await mountAway()
    scene.overrideMaterial = new MeshNormalMaterial()
    await expectSame(await picture(<Pair mode={mode} />), await picture(<primitive object={stockPair()} />))
  })

  test('over ContactShadows', async () => {
    const { picture, camera } = await mountAway()
    // Its blur works only at the origin, so the figures come nearer. The camera sees nothing but the floor.
    const shadows = <ContactShadows scale={12} far={3} blur={0.2} resolution={256} />
    const place = { position: [3.5 - AWAY, 0.02, 0] }
    Object.assign(camera, { near: 6.99 }).position.set(3.5, 7, 0)
    camera.lookAt(3.5, 0, 0)
    camera.updateProjectionMatrix()
    const expected = await picture(<primitive object={stockPair()} {...place} />, shadows)
    await expectSame(await picture(<Pair mode={mode} {...place} />, shadows), expected)
  })

  test('in Outlines', async () => {
    const { picture } = await mountAway()
    const stock = stockPair()
    const outlines = <Outlines thickness={2} color="lime" />
    const names = ['Body', 'Head', 'Flag']
    const plain = await picture(<primitive object={stock} />)
    const expected = await picture(
      <primitive object={stock}>
        {names.flatMap((name) =>
          named(stock, name).map((mesh) => (
            <Fragment key={mesh.uuid}>{createPortal(outlines, mesh)}</Fragment>
          )),
        )}
      </primitive>,
    )
    const parts = names.map((name) => (
      <Part key={name} name={name}>
        {outlines}
      </Part>
    ))
    expectDifferent(plain, expected)
    await expectSame(await picture(<Pair mode={mode}>{parts}</Pair>), expected)
    await expectSame(await picture(<Pair mode={mode} />), plain, 'taken off')
  })
})

describe("a crowd matches three's skinned meshes", () => {
  test('in the Outline effect', async () => {
    const { picture, show } = await mountAway()
    const [stock, body] = [stockPair(), createRef()]
    const effect = (selection) => (
      <EffectComposer autoClear={false} multisampling={0}>
        <Outline selection={selection} visibleEdgeColor="blue" edgeStrength={20} resolutionScale={1} />
      </EffectComposer>
    )
    const crowd = (
      <Pair>
        <Part name="Body" ref={body} />
      </Pair>
    )
    const plain = await picture(<primitive object={stock} />, effect([]))
    const expected = await picture(<primitive object={stock} />, effect(named(stock, 'Body')))
    await show(crowd, effect([]))
    expectDifferent(plain, expected)
    await expectSame(await picture(crowd, effect([body.current])), expected)
  })

  test('in an ambient-occlusion pass', async () => {
    const { picture } = await mountAway()
    const effect = (intensity) => (
      <EffectComposer enableNormalPass multisampling={0}>
        <SSAO
          intensity={intensity}
          radius={0.1}
          bias={0.01}
          minRadiusScale={1}
          luminanceInfluence={0}
          worldProximityThreshold={1}
          worldDistanceThreshold={50}
          worldDistanceFalloff={1}
          worldProximityFalloff={1}
        />
      </EffectComposer>
    )
    const stock = <primitive object={stockPair()} />
    const plain = await picture(stock, effect(0))
    // The same element, so that the effect keeps its noise.
    const occlusion = effect(4)
    const expected = await picture(stock, occlusion)
    expectDifferent(plain, expected)
    await expectSame(await picture(<Pair />, occlusion), expected)
  })

  test('in Center', async () => {
    const { picture } = await mountAway()
    const boxes = []
    const centred = (key, children) => (
      <Center key={key} top onCentered={({ boundingBox }) => (boxes[key] = corners(boundingBox))}>
        <group position={[9, 4, 0]}>{children}</group>
      </Center>
    )
    // three measures a skinned mesh by its bones' world matrices, as they were last drawn.
    const stock = stockPair()
    const box = new Box3().setFromObject(stock, true)
    const { x, z } = box.getCenter(new Vector3())
    const actual = await picture(centred(0, <Pair />))
    expectNear(boxes[0], corners(box.clone().translate(new Vector3(9, 4, 0))))
    await expectSame(actual, await picture(<primitive object={stock} position={[-x, -box.min.y, -z]} />))
  })

  test('in Bounds', async () => {
    const { picture } = await mountAway()
    const bounds = createRef()
    await picture(
      <Bounds>
        <Pair />
        <Probe use={useBounds} ref={bounds} />
      </Bounds>,
    )
    const { box } = bounds.current.refresh().getSize()
    const stock = stockPair().translateX(AWAY)
    stock.updateMatrixWorld()
    const exact = new Box3().setFromObject(stock, true)
    expect(box.clone().expandByScalar(1e-4).containsBox(exact)).toBe(true)
    expect(exact.expandByScalar(0.5).containsBox(box)).toBe(true)
  })

  test.each([false, true])('in a Clone of it, which is out of view itself (deep: %s)', async (deep) => {
    const { picture, show } = await mountAway()
    const crowd = createRef()
    const original = <Pair key="original" ref={crowd} position-y={500} />
    await show([original])
    const copy = <Clone key="copy" object={crowd.current.object} deep={deep} position={[0, 0, 0]} />
    await expectSame(await picture([original, copy]), await picture(<primitive object={stockPair()} />))
  })

  test.each(['cuboid', 'hull'])('in an automatic %s collider', async (colliders) => {
    const { show } = await mountAway()
    const context = createRef()
    await show(
      <Suspense>
        <Physics paused>
          <RigidBody type="fixed" colliders={colliders}>
            <Pair>
              {['Top', 'Collar'].map((name) => (
                <Part key={name} name={name} visible={false} />
              ))}
            </Pair>
          </RigidBody>
          <Probe use={useRapier} ref={context} />
        </Physics>
      </Suspense>,
    )
    await expect.poll(() => context.current?.world.colliders.len(), { timeout: 20_000 }).toBe(1)
    const physics = context.current
    physics.world.step()
    const [collider] = physics.world.colliders.getAll()
    const stock = stockPair().translateX(AWAY)
    stock.updateMatrixWorld()
    const expected = named(stock, 'Body').reduce((box, body) => box.expandByObject(body, true), new Box3())
    const actual = new Box3()
    for (const axis of [0, 1, 2])
      for (const far of [-1, 1]) {
        // The collider's reach along an axis is where a wall that closes in from there first touches it.
        const towards = new Vector3().setComponent(axis, -far)
        const start = expected.getCenter(new Vector3()).addScaledVector(towards, -20)
        const wall = new physics.rapier.Cuboid(10, 10, 10)
        const hit = collider.castShape(
          new Vector3(),
          wall,
          start,
          { x: 0, y: 0, z: 0, w: 1 },
          towards,
          0,
          99,
          true,
        )
        actual.expandByPoint(start.addScaledVector(towards, hit.time_of_impact + 10))
      }
    expect(corners(actual)).toEqual(corners(expected).map((number) => expect.closeTo(number, 2)))
  })
})

test("a part's pointer events name the instance, and reach the nodes above and the crowd", async () => {
  const { picture, canvas, camera, store } = await mountAway()
  store.getState().events.connect(canvas)
  const heard = []
  const hear = (who) => (event) => heard.push(`${who} ${event.object.name} ${event.instanceId}`)
  await picture(
    <Pair onPointerDown={hear('crowd')}>
      <Part name="Top" onPointerDown={hear('top')} />
      <Part name="Head" onPointerDown={hear('head')} />
      <Part name="Body" onPointerDown={hear('body')}>
        <Outlines />
      </Part>
    </Pair>,
  )
  function press(point) {
    const { x, y } = point.setX(point.x + AWAY).project(camera)
    const { left, top } = canvas.getBoundingClientRect()
    const at = { clientX: left + ((x + 1) / 2) * SIDE, clientY: top + ((1 - y) / 2) * SIDE }
    canvas.dispatchEvent(new PointerEvent('pointerdown', { ...at, bubbles: true }))
    return heard.splice(0)
  }
  const [first, second] = stockPair().children
  expect(press(second.getObjectByName('Head').localToWorld(new Vector3(0, 0.1, 0)))).toEqual([
    'head Head 1',
    'top Head 1',
    'crowd Head 1',
  ])
  expect(press(first.localToWorld(new Vector3(0, 0.3, 0)))).toEqual(['body Body 0', 'crowd Body 0'])
  expect(press(second.localToWorld(new Vector3(0, 0.3, 0)))).toEqual(['body Body 1', 'crowd Body 1'])
})
