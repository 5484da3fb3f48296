import { Canvas } from '@react-three/fiber'
import { Physics } from '@react-three/rapier'
import { StrictMode, Suspense } from 'react'
import { createRoot } from 'react-dom/client'
import {
  AnimationTrack,
  BlendSpace,
  Clip,
  Controller,
  Crowd,
  Rig,
  Skeleton,
  SpringBones,
  Transition,
} from 'react-three-sinew'
import { Inspector } from 'react-three-sinew/inspector'
import { HitBoxes } from 'react-three-sinew/rapier'
import { loadModel, toModel } from 'react-three-sinew/three'
import { BoxGeometry, Group, Matrix4, Mesh, MeshBasicMaterial } from 'three'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { page, userEvent } from 'vitest/browser'
import { corpusTest } from '../support/browser/corpus'
import { readPicture } from '../support/browser/pictures'

const PIXELS_A_UNIT = 40
const SIZE = 160

/** A black cube, half a unit wide, on the node "cube". */
function cube(poseNames: string[] = []) {
  const geometry = new BoxGeometry(0.5, 0.5, 0.5)
  if (poseNames.length > 0)
    geometry.morphAttributes.position = poseNames.map((name) =>
      Object.assign(geometry.attributes.position.clone(), { name }),
    )
  const mesh = Object.assign(new Mesh(geometry, new MeshBasicMaterial({ color: 'black' })), { name: 'cube' })
  return toModel({ scene: new Group().add(mesh) })
}

const holdAt = (x) =>
  new Clip({
    name: 'hold',
    channels: [
      { target: 'cube', property: 'position', sequence: { times: [0, 1], values: [x, 0, 0, x, 0, 0] } },
    ],
  })
const [RIGHT, MIDDLE] = [holdAt(1), holdAt(0)]

async function inspect(content) {
  const errors = vi.spyOn(console, 'error')
  const container = document.body.appendChild(document.createElement('div'))
  const root = createRoot(container)
  let three
  onTestFinished(() => {
    root.unmount()
    container.remove()
    expect(errors).not.toHaveBeenCalled()
  })
  root.render(
    <StrictMode>
      <Canvas
        orthographic
        flat
        frameloop="demand"
        camera={{ zoom: PIXELS_A_UNIT }}
        gl={{ preserveDrawingBuffer: true }}
        style={{ width: SIZE, height: SIZE }}
        onCreated={(state) => (three = state)}
      >
        <color attach="background" args={['white']} />
        <Suspense>{content}</Suspense>
      </Canvas>
      <Inspector />
    </StrictMode>,
  )
  await expect.element(page.getByRole('tree'), { timeout: 60_000 }).toBeInTheDocument()

  /** The left, right, bottom and top of the pixels of a colour, in units. It draws no frame of its own. */
  return function boundsOf(matches = (red, green, blue) => red + green + blue < 30) {
    const { data } = readPicture(three.gl.domElement)
    const found = [...Array(SIZE * SIZE).keys()].filter((i) => matches(...data.subarray(i * 4, i * 4 + 3)))
    const [xs, ys] = [
      found.map((i) => (i % SIZE) - SIZE / 2),
      found.map((i) => SIZE / 2 - 1 - Math.floor(i / SIZE)),
    ]
    return found.length === 0
      ? []
      : [xs, ys]
          .flatMap((each) => [Math.min(...each), Math.max(...each) + 1])
          .map((pixels) => pixels / PIXELS_A_UNIT)
  }
}

const near = (...values) => values.map((value) => expect.closeTo(value, 1))
const cubeAt = (x) => near(x - 0.25, x + 0.25, -0.25, 0.25)
const soon = (read) => expect.poll(read, { timeout: 20_000 })
const button = (name) => page.getByRole('button', { name, exact: true })

afterEach(() => page.viewport(800, 600))

test('dragging and arrow keys override the weight of a state that is out, asleep or paused, until it is reset', async () => {
  const boundsOf = await inspect(
    <Skeleton model={cube()}>
      <Transition to={null}>
        <Controller name="right">
          <AnimationTrack clip={RIGHT} />
        </Controller>
      </Transition>
    </Skeleton>,
  )
  const slider = page.getByRole('slider', { name: 'Weight of right' })
  await soon(boundsOf).toEqual(cubeAt(0))
  await expect.element(page.getByTitle('State')).toHaveTextContent('none')
  const { width, height } = slider.element().getBoundingClientRect()
  await userEvent.dragAndDrop(slider, slider, {
    sourcePosition: { x: 8, y: height / 2 },
    targetPosition: { x: width - 1, y: height / 2 },
  })
  await soon(boundsOf).toEqual(cubeAt(1))

  await button('Pause').click()
  slider.element().focus()
  await userEvent.keyboard('{PageDown}{ArrowLeft>10/}')
  await expect.element(page.getByTitle('Weight')).toHaveTextContent('0.80')
  await soon(boundsOf).toEqual(cubeAt(0.8))
  await userEvent.keyboard('{Escape}')
  await soon(boundsOf).toEqual(cubeAt(0))
  await expect.element(slider).toHaveValue('0')
})

test.for(['posed', 'sampled'])('an override reaches every instance of a %s crowd', async (mode) => {
  const matrices = Float32Array.from([-1, 1].flatMap((y) => new Matrix4().setPosition(0, y, 0).elements))
  const boundsOf = await inspect(
    <Crowd model={cube()} count={2} mode={mode} matrices={matrices}>
      <BlendSpace value={Float32Array.of(0, 1)}>
        <Controller name="middle" at={0}>
          <AnimationTrack clip={MIDDLE} />
        </Controller>
        <Controller name="right" at={1} weight={Float32Array.of(1, 0.5)}>
          <AnimationTrack clip={RIGHT} />
        </Controller>
      </BlendSpace>
    </Crowd>,
  )
  const declared = near(-0.25, 0.75, -1.25, 1.25)
  await soon(boundsOf).toEqual(declared)
  await page.getByRole('spinbutton', { name: 'Instance' }).fill('1')
  await expect.element(page.getByTitle('Blend value')).toHaveTextContent('1.00')
  // The selected bone's orange mark shows which instance it is.
  await page.getByRole('treeitem', { name: 'cube' }).click()
  const middleOfMark = () => {
    const [left, right, bottom, top] = boundsOf((red, green, blue) => red > 240 && green < 140 && blue < 20)
    return [(left + right) / 2, (bottom + top) / 2]
  }
  await soon(middleOfMark).toEqual(near(0.5, 1))

  await page.getByLabelText('Weight of middle').fill('0.1')
  await page.getByLabelText('Weight of right').fill('0.9')
  await soon(boundsOf).toEqual(near(0.65, 1.15, -1.25, 1.25))
  await button('Reset 2 weights').click()
  await soon(boundsOf).toEqual(declared)
})

test.for([
  ['a hull', undefined, [0, 1, -0.5, 0.5]],
  ['a capsule', { radius: 0.1, from: [0, 0, 0], to: [0, 0.5, 0] }, [0.3, 0.7, -0.2, 1.2]],
])('a hit box that is %s is drawn where it is, while it is enabled', async ([, shape, expected]) => {
  let isEnabled = true
  const boundsOf = await inspect(
    <Physics>
      <Skeleton model={cube()} scale={2} position-x={-1.5}>
        <AnimationTrack clip={RIGHT} />
        <HitBoxes bones={['cube']} overrides={{ cube: { shape } }} enabled={() => isEnabled} />
      </Skeleton>
    </Physics>,
  )
  const wires = () => boundsOf((red, green) => red - green > 40)
  await button('Pause').click()
  await expect.element(button('Hit boxes 1 of 1 enabled')).toBeVisible()
  await page.getByLabelText('Draw the hit boxes').click()
  await soon(wires).toEqual(near(...expected))
  isEnabled = false
  await expect.element(button('Hit boxes 0 of 1 enabled')).toBeVisible()
  await soon(wires).toEqual([])
})

test("an app's own spring chains and colliders are counted, and drawn where they are", async () => {
  const rig = new Rig({
    bones: [
      { name: 'root' },
      { name: 'tail', parent: 0, position: [0.5, 0, 0] },
      { name: 'tip', parent: 1, position: [1, 0, 0] },
    ],
  })
  // With no stiffness, gravity leaves it hanging straight down.
  const chains = [{ joints: ['tail', 'tip'], stiffness: 0, gravityPower: 5, hitRadius: 0.1 }]
  const boundsOf = await inspect(
    <Skeleton rig={rig} position-y={0.5}>
      <SpringBones chains={chains} colliders={[{ bone: 'root', offset: [-1, 0, 0], radius: 0.5 }]} />
    </Skeleton>,
  )
  await expect.element(page.getByText('1 joint · 1 collider')).toBeVisible()
  await page.getByLabelText('Skeleton').click()
  await page.getByLabelText('Draw the springs').click()
  await soon(() => boundsOf((red, _, blue) => red - blue > 40)).toEqual(near(0.4, 0.6, -0.6, 0.5))
  await soon(() => boundsOf((_, green, blue) => blue - green > 40)).toEqual(near(-1.5, -0.5, 0, 1))
})

test.for([1280, 390])(
  'at %d pixels every pose name is whole, and the panel leaves half the window free',
  async (width) => {
    const names = [
      ...['Down', 'In', 'Out', 'Up'].flatMap((way) => [`eyeLook${way}Left`, `eyeLook${way}Right`]),
      'mouthLowerDownRight',
      'Face.M_F00_000_00_Fcl_MTH_SkinFung_R_and_a_good_deal_more',
    ]
    await page.viewport(width, 800)
    await inspect(<Skeleton model={cube(names)} />)
    await page.getByRole('button', { name: 'Poses' }).click()
    const panel = page.getByRole('complementary').element().getBoundingClientRect()
    for (const name of names) {
      const label = page.getByText(name, { exact: true }).element()
      expect(label.scrollWidth).toBeLessThanOrEqual(label.clientWidth)
      expect(label.getBoundingClientRect().right).toBeLessThan(panel.right)
    }
    expect(panel.width * panel.height).toBeLessThan((width * 800) / 2)
  },
)

test('a search with no match says so', async () => {
  await inspect(<Skeleton model={cube([...'abcdefghi'])} />)
  await page.getByRole('button', { name: 'Poses' }).click()
  for (const [noun, known] of [
    ['bone', 'CUB'],
    ['pose', 'I'],
  ]) {
    const message = page.getByText(`No ${noun} matches “tail”.`)
    await page.getByLabelText(`Find a ${noun}`).fill('tail')
    await expect.element(message).toBeVisible()
    await page.getByLabelText(`Find a ${noun}`).fill(known)
    await expect.element(message).not.toBeInTheDocument()
  }
  expect(page.getByRole('region', { name: 'Poses' }).getByRole('slider').elements()).toHaveLength(1)
})

corpusTest("Soldier's bones are the 49 joints of its skins", async () => {
  // The file has 68 nodes, and its scene makes one more.
  await inspect(<Skeleton model={await loadModel('/corpus/gltf/Soldier.glb')} />)
  await expect.element(button('Bones 49 bones · 20 other nodes')).toBeVisible()
})
