import { createRef, Suspense, use, useEffect } from 'react'
import { Box3, MeshBasicMaterial, MeshStandardMaterial, Texture, Vector3 } from 'three'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { AnimationTrack, Outfit, Part, Skeleton } from 'react-three-sinew'
import { renderScene } from 'react-three-sinew/testing'
import { toModel } from 'react-three-sinew/three'
import { boneModel, boneScene } from '../support/one-bone'
import { groupOf, triangle } from '../three/scenes'

const model = boneModel(['bone', 'other'])
const shared = model.scene.getObjectByName('boneBox').material
const hero = (children?, props = {}) => (
  <Skeleton model={model} {...props}>
    {children}
  </Skeleton>
)

function hat() {
  const scene = boneScene()
  scene.getObjectByName('boneBox').name = 'Hat'
  return toModel({ scene })
}

function expectErrors() {
  const spy = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => spy.mockRestore())
}

test('partNames leaves out a mesh with no name, which no <Part> can ask for', () => {
  const scene = boneScene(['bone', 'other'])
  scene.getObjectByName('boneBox').name = ''
  expect(toModel({ scene }).partNames).toEqual(['otherBox'])
})

describe('props', () => {
  test("a material's property changes one mesh of one character, until the part unmounts", async () => {
    const pair = (color?) => (
      <>
        {hero(color && <Part name="boneBox" material-color={color} renderOrder={3} />)}
        {hero()}
      </>
    )
    const scene = await renderScene(pair('red'))
    const mesh = scene.character(0).part('boneBox')
    const copy = mesh.material
    expect([copy.color.getHex(), mesh.renderOrder]).toEqual([0xff0000, 3])
    expect(scene.character(0).part('otherBox').material).toBe(shared)
    expect(scene.character(1).part('boneBox').material).toBe(shared)
    expect(shared.color.getHex()).toBe(0xffffff)

    await scene.rerender(pair('blue'))
    expect(mesh.material).toBe(copy)
    // It is not mistaken for a <skinnedMesh> child, and bound a second time.
    expect(Object.hasOwn(mesh, 'raycast')).toBe(false)
    expect(copy.color.getHex()).toBe(0x0000ff)

    const disposed = vi.fn()
    copy.addEventListener('dispose', disposed)
    await scene.rerender(pair())
    expect(mesh.material).toBe(shared)
    expect([mesh.renderOrder, mesh.parent]).toEqual([0, scene.character(0).object])
    expect(disposed).toHaveBeenCalledOnce()
  })

  test("a prop that goes gives way to the model's value, not to three's default", async () => {
    const mesh = triangle('Cape')
    mesh.material = [0.2, 0.3].map((roughness) => new MeshStandardMaterial({ roughness, map: new Texture() }))
    const source = toModel(groupOf('root', mesh))
    const cape = (props) => hero(<Part name="Cape" {...props} />, { model: source })
    const scene = await renderScene(cape({ 'material-roughness': 0.9, 'material-1-map-offset': [1, 2] }))
    const { material } = scene.character().part('Cape')
    expect(material.map((each) => each.roughness)).toEqual([0.9, 0.9])
    expect([...material[1].map.offset, ...mesh.material[1].map.offset]).toEqual([1, 2, 0, 0])
    await scene.rerender(cape({}))
    expect(material.map((each) => each.roughness)).toEqual([0.2, 0.3])
    expect([...material[1].map.offset]).toEqual([0, 0])
  })

  test("a part's own shadows count for more than the character's", async () => {
    const shaded = (part, castShadow) =>
      hero(part && <Part name="boneBox" castShadow={false} />, { castShadow })
    const scene = await renderScene(shaded(true, false))
    const casts = () => ['boneBox', 'otherBox'].map((name) => scene.character().part(name).castShadow)
    await scene.rerender(shaded(true, true))
    expect(casts()).toEqual([false, true])
    await scene.rerender(shaded(false, true))
    expect(casts()).toEqual([true, true])
  })

  test("a transform replaces its node's, and what is left out stays the model's", async () => {
    const shield = triangle('Shield')
    shield.position.set(1, 2, 3)
    const source = toModel(groupOf('root', shield))
    const held = (props) => hero(<Part name="Shield" {...props} />, { model: source, position: [10, 0, 0] })
    const scene = await renderScene(held({ 'position-y': 5, scale: 2 }))
    const corners = () => {
      const { min, max } = new Box3().setFromObject(scene.character().object, true)
      return [...min, ...max]
    }
    expect(corners()).toEqual([11, 5, 3, 13, 7, 3])
    await scene.rerender(held({}))
    expect(corners()).toEqual([11, 2, 3, 12, 3, 3])
  })
})

test('a part that is hidden while a fade has it away stays hidden, until it says otherwise', async () => {
  const fading = (visible) =>
    hero(
      <>
        <AnimationTrack property="alpha" times={[0, 1, 2, 3]} values={[1, 0, 0, 1]} />
        <Part name="boneBox" visible={visible} />
      </>,
    )
  const scene = await renderScene(fading(true))
  const mesh = scene.character().part('boneBox')
  scene.setTime(1.5)
  await scene.rerender(fading(false))
  scene.setTime(2.5)
  expect(mesh.visible).toBe(false)
  await scene.rerender(fading(undefined))
  expect([mesh.visible, mesh.material.opacity]).toEqual([true, 0.5])
})

describe('children', () => {
  test('a track animates the part, and goes on as a material comes and goes', async () => {
    const pulsing = (material?) =>
      hero(
        <Part name="boneBox">
          <AnimationTrack property="material.opacity" times={[0, 1]} values={[0, 1]} />
          {material}
        </Part>,
      )
    const scene = await renderScene(pulsing())
    const mesh = scene.character().part('boneBox')
    await scene.rerender(pulsing(<meshToonMaterial />))
    scene.setTime(0.25)
    expect(mesh.material).toMatchObject({ type: 'MeshToonMaterial', opacity: 0.25 })
    await scene.rerender(pulsing())
    scene.setTime(0.5)
    expect(mesh.material).toMatchObject({ type: 'MeshBasicMaterial', opacity: 0.5 })
    expect(shared.opacity).toBe(1)
  })

  test.each([
    ['alone', {}],
    ['beside a property', { 'material-opacity': 0.5 }],
    ['beside a material prop', { material: new MeshBasicMaterial() }],
  ])("a material replaces the part's, and the model's comes back: %s", async (_, props) => {
    const toon = (
      <Part name="boneBox" {...props}>
        <meshToonMaterial color="red" />
      </Part>
    )
    const scene = await renderScene(hero(toon))
    const mesh = scene.character().part('boneBox')
    expect(mesh.material).toMatchObject({ type: 'MeshToonMaterial', opacity: props['material-opacity'] ?? 1 })
    await scene.rerender(hero())
    expect(mesh.material).toBe(shared)
    expect(shared.opacity).toBe(1)
  })

  test('a helper finds the mesh as its parent when it mounts, and a ref is there for the first effect', async () => {
    const seen = []
    function Dressed() {
      const ref = createRef()
      useEffect(() => void seen.push(ref.current?.name))
      return hero(
        <Part name="boneBox" ref={ref}>
          <group ref={(group) => void (group && seen.push(group.parent.name))} />
        </Part>,
      )
    }
    await renderScene(<Dressed />)
    expect(new Set(seen)).toEqual(new Set(['boneBox']))
  })

  test('a child that suspends comes with the props once it has loaded', async () => {
    let finish
    const loading = new Promise((resolve) => (finish = resolve))
    const Late = () => <meshToonMaterial name={use(loading)} />
    const dressed = (
      <Suspense>
        {hero(
          <Part name="boneBox" material-opacity={0.5}>
            <Late />
          </Part>,
        )}
      </Suspense>
    )
    const scene = await renderScene(dressed)
    finish('late')
    await scene.rerender(dressed)
    const mesh = scene.character().part('boneBox')
    expect(mesh).toMatchObject({ visible: true, material: { name: 'late', opacity: 0.5 } })
  })
})

describe('names', () => {
  test('a node takes the meshes below it along, and leaves them where they were', async () => {
    const [sword, gem] = [triangle('Sword'), triangle('Gem')]
    const hand = groupOf('Hand', sword.add(gem.translateY(1)).translateX(1)).translateZ(2)
    const source = toModel(groupOf('root', groupOf('Arm', hand).rotateY(Math.PI), triangle('Body')))
    const armed = (hidden) =>
      hero(<Part name={hidden} visible={false} />, { model: source, 'position-x': 10 })
    const scene = await renderScene(armed('Sword'))
    const shown = () => {
      const names = []
      scene.character().object.traverseVisible((each) => each.isMesh && names.push(each.name))
      return names.sort()
    }
    for (const name of ['Arm', 'Hand', 'Sword']) {
      await scene.rerender(armed(name))
      expect(shown()).toEqual(['Body'])
    }
    await scene.rerender(armed('Gem'))
    expect(shown()).toEqual(['Body', 'Sword'])
    const place = scene.character().part('Gem').getWorldPosition(new Vector3())
    expect(place.distanceTo(new Vector3(9, 1, -2))).toBeLessThan(1e-5)
  })

  test("an outfit's mesh is found wherever the outfit is written, and through a change of outfit", async () => {
    const dressed = (outfit) =>
      hero([<Part key={0} name="Hat" material-color="red" />, outfit && <Outfit key={1} model={outfit} />])
    const scene = await renderScene(dressed(hat()))
    const first = scene.character().part('Hat')
    expect(first.material.color.getHex()).toBe(0xff0000)
    await scene.rerender(dressed(null))
    expect(first.parent).toBe(null)
    await scene.rerender(dressed(hat()))
    expect(scene.character().part('Hat')).not.toBe(first)
    expect(scene.character().part('Hat').material.color.getHex()).toBe(0xff0000)
  })

  test('it follows a change of model and a change of name', async () => {
    const toon = (name, props?) =>
      hero(
        <Part name={name} renderOrder={2}>
          <meshToonMaterial />
        </Part>,
        props,
      )
    const scene = await renderScene(toon('boneBox'))
    const looks = (name) => [
      scene.character().part(name).material.type,
      scene.character().part(name).renderOrder,
    ]
    await scene.rerender(toon('otherBox'))
    expect([looks('boneBox'), looks('otherBox')]).toEqual([
      ['MeshBasicMaterial', 0],
      ['MeshToonMaterial', 2],
    ])
    await scene.rerender(toon('otherBox', { model: boneModel(['other']) }))
    expect(looks('otherBox')).toEqual(['MeshToonMaterial', 2])
    expect(scene.character().vertexPositions()).toHaveLength(1)
  })

  test.each([
    ['unknown-part', /Did you mean "boneBox"/, hero(<Part name="bonebx" />)],
    ['missing-parent', /<Part>/, <Part key={0} name="boneBox" />],
    ['unknown-property', /name one of its meshes/, hero(<Part name="bone" material-color="red" />)],
    ['invalid-value', /"skeleton", which the pose sets/, hero(<Part name="boneBox" skeleton={{}} />)],
    ['invalid-value', /another <Part>/, hero([0, 1].map((key) => <Part key={key} name="boneBox" />))],
  ])('a mistake throws %s: %s', async (code, message, content) => {
    expectErrors()
    await expect(renderScene(content)).rejects.toMatchObject({
      code,
      message: expect.stringMatching(message),
    })
  })
})
