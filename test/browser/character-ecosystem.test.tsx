// A character far from the origin beside the libraries that apps use, against the same scene in stock three.
import { Bounds, Center, Clone, ContactShadows, Decal, Outlines, useBounds } from '@react-three/drei'
import { createPortal, type ThreeEvent } from '@react-three/fiber'
import { EffectComposer, Outline, SSAO } from '@react-three/postprocessing'
import { Physics, RigidBody, useRapier } from '@react-three/rapier'
import { createRef, Fragment, Suspense, useImperativeHandle, useState, type ReactNode, type Ref } from 'react'
import { Box3, BoxGeometry, Group, Mesh, MeshLambertMaterial, Vector3, type Object3D } from 'three'
import { expect, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { AnimationTrack, Attach, Part, Skeleton, type Character } from '../../src/index'
import { WeightOverlay } from '../../src/inspector/overlays/weight-overlay'
import { corpusTest } from '../support/browser/corpus'
import { coverage, pictureDifference } from '../support/browser/pictures'
import { column } from './scenes/column'
import { expectDifferent, expectSame, mount, pause, SIDE } from './scenes/mount'
import { loadStock, Still, stockPose, type Source } from './scenes/stock'

const AWAY = 40
const PLACE = { position: [AWAY, 0, 0] as const, 'rotation-y': 0.5 }

/** A column that was modelled in centimetres with z up, as Mixamo's are, and a rigid crate on one of its joints. */
function figure(): Source {
  const source = column(4)
  const { mesh, scene } = source
  mesh.geometry.rotateX(Math.PI / 2).scale(100, 100, 100)
  mesh.rotateX(-Math.PI / 2).scale.setScalar(0.01)
  mesh.updateMatrixWorld()
  mesh.bind(mesh.skeleton, mesh.matrixWorld)
  const crate = new Mesh(new BoxGeometry(0.6, 0.6, 0.6), new MeshLambertMaterial({ color: 'teal' }))
  // ContactShadows has no depth test, so the order of drawing shows.
  Object.assign(crate, { name: 'crate', renderOrder: 1 }).position.set(0, 1, 0.2)
  scene.getObjectByName('joint5')!.add(crate)
  return source
}

const source = figure()

function stockOf(from = source, clip = 'Bend', time = 0.7): Object3D {
  const copy: Object3D = stockPose(from, clip, time).props.object
  const placed = new Group().add(copy).translateX(AWAY).rotateY(PLACE['rotation-y'])
  // three's bounds read the bones' world matrices as they stand.
  placed.updateMatrixWorld()
  return placed
}

const Ours = ({ children, ...props }: Parameters<typeof Skeleton>[0]) => (
  <Skeleton model={source} {...PLACE} {...props}>
    <Still clip="Bend" time={0.7} />
    {children}
  </Skeleton>
)

async function mountAway() {
  const view = await mount({ camera: { position: [AWAY, 2, 5], fov: 35 } })
  view.camera.lookAt(AWAY, 0.9, 0)
  let scenes = 0
  /** The content mounts afresh, unless it is `kept`. */
  const show = (content: ReactNode, beside?: ReactNode, kept = false) =>
    view.show(
      <>
        <color attach="background" args={['grey']} />
        <ambientLight intensity={0.8} />
        <directionalLight position={[3, 4, 3]} intensity={2} />
        <Fragment key={kept ? scenes : ++scenes}>{content}</Fragment>
        {beside}
      </>,
    )
  async function picture(...scene: Parameters<typeof show>) {
    await show(...scene)
    // An effect composer takes its passes in over a few renders.
    for (let frame = 0; scene[1] && frame < 2; frame++) {
      view.draw()
      await pause()
    }
    return view.draw()
  }
  return { ...view, show, picture }
}

/** Stock three with children on its meshes. */
function stockWith(children: Record<string, ReactNode>) {
  const stock = stockOf()
  const portals = Object.entries(children).map(([name, child]) => (
    <Fragment key={name}>{createPortal(child, stock.getObjectByName(name)!)}</Fragment>
  ))
  return <primitive object={stock}>{portals}</primitive>
}

const oursWith = (children: Record<string, ReactNode>) => (
  <Ours>
    {Object.entries(children).map(([name, child]) => (
      <Part key={name} name={name}>
        {child}
      </Part>
    ))}
  </Ours>
)

test.each([
  ['Outlines', { column: <Outlines thickness={4} color="navy" />, crate: <Outlines thickness={4} /> }],
  ["Outlines in the mesh's own units", { column: <Outlines screenspace thickness={10} angle={0} /> }],
  ['a material', { column: <meshToonMaterial color="purple" /> }],
  [
    'a Decal',
    {
      column: <Decal position={[0, -25, 100]} scale={60} material-color="black" />,
      crate: <Decal position={[0, 0, 0.3]} scale={0.5} material-color="yellow" />,
    },
  ],
])('%s on a part is as on a stock mesh, from the first frame on', async (_, children) => {
  const { picture } = await mountAway()
  const plain = await picture(stockWith({}))
  const expected = await picture(stockWith(children))
  expectDifferent(plain, expected)
  await expectSame(await picture(oursWith(children)), expected)
  await expectSame(await picture(oursWith({}), undefined, true), plain, 'unmounted')
})

test('a part is outlined while a real pointer is over it, and the event goes on to the character', async () => {
  const view = await mountAway()
  const outlines = <Outlines thickness={4} />
  const [plain, outlined] = [
    await view.picture(stockWith({})),
    await view.picture(stockWith({ column: outlines })),
  ]
  const seen: string[] = []
  function Hovered() {
    const [isOver, setOver] = useState(false)
    const note = (event: ThreeEvent<PointerEvent>) => seen.push(event.object.name)
    return (
      <Ours onPointerOver={note}>
        <Part name="column" onPointerOver={() => setOver(true)} onPointerOut={() => setOver(false)}>
          {isOver && outlines}
        </Part>
      </Ours>
    )
  }
  await view.picture(<Hovered />)
  const red =
    plain.data.findIndex((_, at, data) => at % 4 === 0 && at > SIDE * 4 * 90 && data[at] > 2 * data[at + 2]) /
    4
  const hover = async (x: number, y: number, children: number) => {
    await userEvent.hover(view.canvas, { position: { x, y } })
    await vi.waitUntil(() => view.scene.getObjectByName('column')!.children.length === children, {
      timeout: 30_000,
    })
    return view.draw()
  }
  await expectSame(await hover((red % SIDE) + 4, Math.floor(red / SIDE), 1), outlined, 'over')
  expect(seen).toContain('column')
  await expectSame(await hover(2, 2, 0), plain, 'out')
})

test('Outlines with no creasing follow a mesh that is skinned on the CPU', async () => {
  const { picture } = await mountAway()
  const model = column(4)
  const at = (time: number, skinning: 'gpu' | 'cpu') => (
    <Skeleton model={model} skinning={skinning} {...PLACE}>
      <Still clip="Bend" time={time} />
      <Part name="column">
        <Outlines screenspace thickness={0.03} angle={0} />
      </Part>
    </Skeleton>
  )
  const expected = await picture(at(0.1, 'gpu'))
  expectDifferent(await picture(at(0.7, 'cpu')), expected)
  await expectSame(await picture(at(0.1, 'cpu'), undefined, true), expected)
})

test('the Outline effect finds a part', async () => {
  const { show, picture } = await mountAway()
  const effect = (selection: Object3D[]) => (
    <EffectComposer autoClear={false} multisampling={0}>
      <Outline selection={selection} visibleEdgeColor="blue" edgeStrength={100} blur resolutionScale={1} />
    </EffectComposer>
  )
  const stock = stockOf()
  const plain = await picture(<primitive object={stock} />, effect([]))
  const expected = await picture(
    <primitive object={stock} />,
    effect([stock.getObjectByName('column')!]),
    true,
  )
  expectDifferent(plain, expected)
  const part = createRef<Mesh>()
  const ours = (
    <Ours>
      <Part name="column" ref={part} />
    </Ours>
  )
  await show(ours, effect([]))
  await expectSame(await picture(ours, effect([part.current!]), true), expected)
})

test('an ambient-occlusion pass shades it', async () => {
  const { picture } = await mountAway()
  const reach = {
    worldProximityThreshold: 1,
    worldProximityFalloff: 1,
    worldDistanceThreshold: 50,
    worldDistanceFalloff: 1,
  }
  const effect = (intensity: number) => (
    <EffectComposer enableNormalPass multisampling={0}>
      <SSAO
        intensity={intensity}
        radius={0.2}
        bias={0.1}
        minRadiusScale={1}
        luminanceInfluence={0}
        {...reach}
      />
    </EffectComposer>
  )
  const walled = (content: ReactNode) => (
    <>
      {content}
      <mesh position={[AWAY, 1, -0.4]}>
        <planeGeometry args={[9, 9]} />
        <meshBasicMaterial />
      </mesh>
    </>
  )
  const plain = await picture(walled(stockWith({})), effect(0))
  // One element for both, so that the effect keeps its noise.
  const occlusion = effect(5)
  const expected = await picture(walled(stockWith({})), occlusion)
  expectDifferent(plain, expected)
  await expectSame(await picture(walled(<Ours />), occlusion), expected)
})

test('it has ContactShadows', async () => {
  const { picture, camera } = await mountAway()
  // Its blur works only round the origin, so the figure comes to x = 3.5.
  const near = (content: ReactNode) => <group position={[3.5 - AWAY, 0.3, 0]}>{content}</group>
  camera.position.set(3.5, 4, 4)
  camera.lookAt(3.5, 0.6, 0)
  const shadows = <ContactShadows scale={12} far={4} blur={0.2} resolution={256} />
  const expected = await picture(near(stockWith({})), shadows)
  expectDifferent(await picture(near(stockWith({}))), expected)
  await expectSame(await picture(near(<Ours />), shadows), expected)
})

test('Center centres its pose', async () => {
  const { picture } = await mountAway()
  const stock = stockOf()
  stock.position
    .sub(new Box3().setFromObject(stock, true).getCenter(new Vector3()))
    .add(new Vector3(AWAY, 0.5, 0))
  const expected = await picture(<primitive object={stock} />)
  expectDifferent(await picture(stockWith({})), expected)
  await expectSame(
    await picture(
      <Center position={[AWAY, 0.5, 0]}>
        <Ours />
      </Center>,
    ),
    expected,
  )
})

test.each(['gpu', 'cpu'] as const)('Clone shows its pose (%s)', async (skinning) => {
  const { show, picture } = await mountAway()
  const expected = await picture(<Clone object={stockOf()} position-y={0.3} />)
  const hero = createRef<Character>()
  const unseen = (
    <group position-y={100}>
      <Ours ref={hero} skinning={skinning} />
    </group>
  )
  await show(unseen)
  const copy = <Clone object={hero.current!.object} position-y={0.3} />
  await expectSame(await picture(unseen, copy, true), expected)
})

test('a fade takes a prop along', async () => {
  const { picture } = await mountAway()
  const ball = (opacity?: number) => (
    <mesh position={[0, 0.6, 1]}>
      <sphereGeometry args={[0.5]} />
      <meshLambertMaterial color="navy" {...(opacity && { opacity, transparent: true })} />
    </mesh>
  )
  const carrying = (prop: ReactNode, alpha: number) => (
    <Ours>
      <Part name="column" visible={false} />
      <AnimationTrack property="alpha" times={[0]} values={[alpha]} />
      <Attach bone="joint2">{prop}</Attach>
    </Ours>
  )
  const stock = stockOf()
  stock.getObjectByName('column')!.visible = false
  const crate = stock.getObjectByName('crate') as Mesh<BoxGeometry, MeshLambertMaterial>
  crate.material = Object.assign(crate.material.clone(), { opacity: 0.4, transparent: true })
  const expected = await picture(
    <primitive object={stock}>{createPortal(ball(0.4), stock.getObjectByName('joint2')!)}</primitive>,
  )
  expectDifferent(await picture(carrying(ball(), 1)), expected)
  await expectSame(await picture(carrying(ball(), 0.4), undefined, true), expected)
})

/** Hands out what a hook returns. */
function Reader<T>({ read, ref }: { read: () => T; ref: Ref<T> }) {
  const value = read()
  useImperativeHandle(ref, () => value)
  return null
}

async function soldiers() {
  const soldier = await loadStock('Soldier.glb')
  const ours = (
    <Skeleton model={soldier} {...PLACE}>
      <Still clip="Run" time={0.2} />
    </Skeleton>
  )
  return [ours, <primitive key={0} object={stockOf(soldier, 'Run', 0.2)} />]
}

test("the inspector's weight colours lie on a mesh whose node is turned and scaled", async () => {
  const { picture, draw } = await mountAway()
  const hero = createRef<Character>()
  const plain = await picture(<Ours ref={hero} />)
  const { renderer } = hero.current!
  const overlay = new WeightOverlay(hero.current!, renderer.parts)
  overlay.select(-1)
  const hide = overlay.show()
  hero.current!.part('column')
  const painted = draw()
  hide()
  expectDifferent(painted, plain)
  expect(coverage(painted)).toBeCloseTo(coverage(plain), 2)
  expect(pictureDifference(painted, plain)).toBeGreaterThan(0.9 * coverage(plain))
})

corpusTest('Bounds measures its pose', async () => {
  const { show } = await mountAway()
  const bounds = createRef<ReturnType<typeof useBounds>>()
  const boxes: Box3[] = []
  for (const content of await soldiers()) {
    await show(
      <Bounds>
        {content}
        <Reader read={useBounds} ref={bounds} />
      </Bounds>,
    )
    boxes.push(bounds.current!.refresh().getSize().box.clone())
  }
  const [ours, theirs] = boxes.map(({ min, max }) => [...min, ...max])
  expect(ours).toEqual(theirs.map((value) => expect.closeTo(value, 2)))
})

corpusTest("an automatic collider has the size and place that it has round three's own", async () => {
  const { show } = await mountAway()
  const found: number[][] = []
  for (const content of await soldiers()) {
    const physics = createRef<ReturnType<typeof useRapier>>()
    await show(
      <Suspense>
        <Physics paused>
          <RigidBody type="fixed">{content}</RigidBody>
          <Reader read={useRapier} ref={physics} />
        </Physics>
      </Suspense>,
    )
    await vi.waitUntil(() => physics.current?.world.colliders.len() === 2, { timeout: 60_000 })
    const boxes = physics
      .current!.world.colliders.getAll()
      .map((each) => [each.halfExtents(), each.translation(), each.rotation()])
    found.push(boxes.flat().flatMap((numbers) => [...new Vector3().copy(numbers)]))
  }
  expect(found[1][0]).toBeCloseTo(0.92, 2)
  expect(found[0]).toEqual(found[1].map((value) => expect.closeTo(value, 4)))
})
