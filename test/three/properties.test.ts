import {
  Color,
  Fog,
  FogExp2,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  Object3D,
  PerspectiveCamera,
  PointLight,
  Scene,
  ShaderMaterial,
  SpotLight,
  Texture,
  Vector4,
} from 'three'
import { expect, test, vi } from 'vitest'
import {
  Controller,
  defineAnimatable,
  Layer,
  listAnimatable,
  Sequence,
  Stage,
  toModel,
} from 'react-three-sinew/three'
import { expectClose, expectRefusal, turn } from '../support/close'
import { clipOf, groupOf, keyed, named, triangle } from './scenes'

function animating(object) {
  const stage = new Stage()
  const animator = stage.animatorOf(object)
  const hold = (property, values, options?, layer?) =>
    animator.addTrack({
      property,
      sequence: { times: [0], values },
      controller: new Controller(options),
      layer,
    })
  return { stage, animator, hold }
}

function numbersAt(object, path) {
  const value = path.split('.').reduce((holder, key) => holder[key], object)
  return typeof value === 'object' ? [...value].filter((each) => typeof each === 'number') : [value]
}

const textured = () => new Mesh(undefined, new MeshStandardMaterial({ map: new Texture() }))
const shader = () =>
  new ShaderMaterial({
    uniforms: { time: { value: 7 }, tint: { value: new Vector4() }, list: { value: [1, 1] } },
  })
const foggy = (fog) => Object.assign(new Scene(), { fog, background: new Color() })
const face = () => triangle('face', { smile: [1, 0, 0], frown: [0, 1, 0] })

test.each([
  ['position', new Object3D(), 3],
  ['position.y', new Object3D(), 1],
  ['rotation', new Object3D(), 3],
  ['scale', new Object3D(), 3],
  ['color', new PointLight(), 3],
  ['intensity', new PointLight(), 1],
  ['distance', new PointLight(), 1],
  ['angle', new SpotLight(), 1],
  ['shadow.camera.far', new SpotLight(), 1],
  ['opacity', new MeshStandardMaterial(), 1],
  ['material.emissive', textured(), 3],
  ['material.map.offset', textured(), 2],
  ['material.map.rotation', textured(), 1],
  ['fog.near', foggy(new Fog(0)), 1],
  ['fog.color', foggy(new Fog(0)), 3],
  ['fog.density', foggy(new FogExp2(0)), 1],
  ['background', foggy(null), 3],
  ['morphWeights', face(), 2, 'morphTargetInfluences'],
  ['morphWeights.frown', face(), 1, 'morphTargetInfluences.1'],
  ['uniforms.time', shader(), 1, 'uniforms.time.value'],
  ['uniforms.tint.value', shader(), 4],
  ['uniforms.list', shader(), 2, 'uniforms.list.value'],
  ['userData.heat', Object.assign(new Object3D(), { userData: { heat: 3 } }), 1],
])('%s follows its keys, and goes back to its own value', (property, object, size, path = property) => {
  const { stage, animator } = animating(object)
  const own = numbersAt(object, path)
  const end = [0.2, 0.4, 0.6, 0.8].slice(0, size)
  const sequence = { times: [0, 1], values: [...end.map(() => 0), ...end] }
  animator.addTrack({ property, sequence, controller: new Controller({ active: [0, 1] }) })
  stage.animate(0.5)
  expectClose(
    numbersAt(object, path),
    end.map((value) => value / 2),
    1e-12,
  )
  stage.animate(1)
  expect(numbersAt(object, path)).toEqual(own)
})

test('a rotation of four numbers is a quaternion', () => {
  const object = new Object3D()
  const { stage, animator } = animating(object)
  animator.addTrack({
    property: 'rotation',
    sequence: { times: [0, 1], values: [...turn('z', 0), ...turn('z', 120)] },
  })
  stage.animate(0.25)
  expect(object.rotation.z).toBeCloseTo(Math.PI / 6)
})

test.each([
  ['fov', 30],
  ['near', 2],
  ['far', 50],
  ['zoom', 2],
])("a camera's %s updates its projection", (property, value) => {
  const camera = new PerspectiveCamera()
  const expected = Object.assign(new PerspectiveCamera(), { [property]: value })
  expected.updateProjectionMatrix()
  const { stage, hold } = animating(camera)
  const track = hold(property, [value])
  stage.animate(0)
  expect(camera.projectionMatrix).toEqual(expected.projectionMatrix)
  track.remove()
  expect(camera.projectionMatrix).toEqual(new Matrix4().copy(new PerspectiveCamera().projectionMatrix))
})

test('tracks on one property blend by weight, with its own value filling a shortfall', () => {
  const light = new PointLight(0, 8)
  const { stage, hold } = animating(light)
  const tracks = [hold('intensity', [20], { weight: 0.25 }), hold('intensity', [40], { weight: 0.5 })]
  for (const time of [0, 1, 2]) stage.animate(time)
  expect(light.intensity).toBe(5 + 20 + 2)
  light.intensity = 4
  stage.animate(3)
  expect(light.intensity).toBe(5 + 20 + 1)
  for (const track of tracks) track.remove()
  expect(light.intensity).toBe(4)
})

test('a flag goes to the heaviest track, and is never interpolated', () => {
  const object = new Object3D()
  const { stage, animator, hold } = animating(object)
  animator.addTrack({ property: 'visible', sequence: { times: [0, 1], values: [1, 0] } })
  const { controller } = hold('visible', [0], { weight: 0.9 })
  stage.animate(0.9)
  expect(object.visible).toBe(true)
  controller.weight = 1.1
  stage.animate(0.9)
  expect(object.visible).toBe(false)
})

test('a vector and one of its numbers can be animated together, and both given back', () => {
  const object = new Object3D()
  const { stage, hold } = animating(object)
  const tracks = [hold('position', [1, 2, 3]), hold('position.y', [9], {}, new Layer())]
  for (const time of [0, 1]) stage.animate(time)
  expect(object.position.toArray()).toEqual([1, 9, 3])
  for (const track of tracks) track.remove()
  stage.animate(2)
  expect(object.position.toArray()).toEqual([0, 0, 0])
})

test('one sequence and one controller serve many objects, and one object can be animated alone', () => {
  const [stage, lights] = [new Stage(), [new PointLight(), new PointLight()]]
  const [sequence, controller] = [new Sequence({ times: [0, 1], values: [0, 10] }), new Controller()]
  for (const light of lights)
    stage.animatorOf(light).addTrack({ property: 'intensity', sequence, controller })
  stage.animate(0.25)
  stage.animatorOf(lights[0]).animate(0.5)
  expect(lights.map(({ intensity }) => intensity)).toEqual([5, 2.5])
  expect(stage.animatorOf(lights[1]).tracks.map(({ clip }) => clip.channels[0].sequence)).toEqual([sequence])
})

test("values of the user's own are animated by name, add their own way, and are listed", () => {
  class Dial {
    level = 1
    pair = [0, 0]
  }
  const dial = new Dial()
  defineAnimatable(Dial, 'volume', {
    get: ({ level }) => level,
    set: (target, level) => (target.level = level),
    add: (target, decibels) => (target.level *= 10 ** (decibels / 20)),
  })
  defineAnimatable(dial, 'span', {
    get: ({ pair }) => pair,
    set: (target, pair) => (target.pair = [...pair]),
  })
  expect(listAnimatable(dial)).toEqual(expect.arrayContaining(['volume', 'span']))
  expect(listAnimatable(new Dial())).not.toContain('span')

  const { stage, animator, hold } = animating(dial)
  hold('span', [2, 4], { weight: 0.5 })
  hold('volume', [3])
  const layer = new Layer({ blend: 'additive' })
  animator.addTrack({ property: 'volume', sequence: { times: [0, 1], values: [0, 40] }, layer })
  for (const time of [0.25, 0.5, 0.5]) stage.animate(time)
  expect(dial).toEqual({ level: 30, pair: [1, 2] })
  animator.dispose()
  expect(dial).toEqual({ level: 1, pair: [0, 0] })
})

test('every listed name can be animated', () => {
  const objects = [textured(), shader(), face(), new SpotLight(), new PerspectiveCamera(), foggy(new Fog(0))]
  const names = objects.flatMap((object) =>
    listAnimatable(object).filter((property) =>
      [1, 2, 3, 4].some((size) => {
        try {
          return animating(object).hold(property, new Array(size).fill(1))
        } catch (error) {
          expect(error.code, property).toBe('invalid-keys')
        }
      }),
    ),
  )
  expect(names).toEqual(objects.flatMap((object) => listAnimatable(object)))
  const wanted = [
    'position',
    'visible',
    'material.map.offset',
    'uniforms.time',
    'morph.smile',
    'angle',
    'fov',
    'fog.far',
  ]
  expect(names).toEqual(expect.arrayContaining(wanted))
})

test('a wrong name or shape is refused, and no path leads into a prototype', () => {
  const { animator, hold } = animating(named(new PointLight(), 'lamp'))
  expectRefusal(
    () => hold('colour', [1, 0, 0]),
    'unknown-property',
    /PointLight "lamp".*Did you mean "color"/,
  )
  expectRefusal(() => hold('color', [1, 0]), 'invalid-keys', /takes 3 numbers.*have 2/)
  for (const path of ['__proto__.x', 'constructor.length', 'name', 'color.nothing.r'])
    expectRefusal(() => hold(path, [1]), 'unknown-property')
  expect(animator.tracks).toEqual([])
})

test("animating one character's material or texture never changes another's, and the copies are disposed of", () => {
  const source = named(textured(), 'coat')
  const [stage, model] = [new Stage(), toModel(groupOf('root', source))]
  const [red, plain] = [stage.spawn(model), stage.spawn(model)]
  red.play(clipOf(keyed('coat', 'material.color', [1, 0, 0]), keyed('coat', 'material.map.offset', [0.5, 0])))
  stage.animate(0)
  const [own, shared] = [red, plain].map(({ object }) => object.getObjectByName('coat').material)
  expect([own.color.g, own.map.offset.x, shared.color.g, shared.map.offset.x]).toEqual([0, 0.5, 1, 0])
  expect(shared).toBe(source.material)
  const spies = [own, own.map, shared, shared.map].map((each) => vi.spyOn(each, 'dispose'))
  red.dispose()
  expect(spies.map((spy) => spy.mock.calls.length)).toEqual([1, 1, 0, 0])
})

test('one clip moves nodes, morphs, lights and every material of a mesh', () => {
  const mesh = Object.assign(face(), { material: [new MeshStandardMaterial(), new MeshStandardMaterial()] })
  const lamp = named(new PointLight(), 'lamp')
  const stage = new Stage()
  const character = stage.spawn(toModel(groupOf('root', mesh, lamp)))
  character.play(
    clipOf(
      keyed('lamp', 'position', [0, 3, 0]),
      keyed('lamp', 'intensity', [6]),
      keyed('face', 'morphWeights', [0.25, 0.5]),
      keyed('face', 'material.roughness', [0.5]),
    ),
  )
  stage.animate(0)
  const [ownFace, ownLamp] = character.object.children
  expect([ownLamp.matrix.elements[13], ownLamp.intensity, lamp.intensity]).toEqual([3, 6, 1])
  expect(ownFace.morphTargetInfluences).toEqual([0.25, 0.5])
  expect([...ownFace.material, ...mesh.material].map(({ roughness }) => roughness)).toEqual([0.5, 0.5, 1, 1])
})
