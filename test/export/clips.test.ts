import { exportGLB, record } from 'react-three-sinew/export'
import { mannequin } from 'react-three-sinew/mannequin'
import { blinkClip, Clip, LookAt, parseModel, Rig, Stage, toModel } from 'react-three-sinew/three'
import {
  AnimationClip,
  AnimationMixer,
  PerspectiveCamera,
  SpotLight,
  Texture,
  Vector3,
  VectorKeyframeTrack,
} from 'three'
import { expect, test } from 'vitest'
import { failure } from '../loading/outcome'
import { expectClose, turn } from '../support/close'
import { corpusTest, readCorpus } from '../support/corpus'
import { clipOf, groupOf, keyed, named, spawn, triangle } from '../three/scenes'
import { collectWarnings, expectFaithful, jsonOf, loadStock, poseError, validate } from './read-back'
import { squares } from './images'

const warnings = collectWarnings()
const flag = () => toModel(groupOf('root', groupOf('pole', triangle('flag', { wide: [2, 0, 0] }))))

test('clips are chosen by name or index, and may be recorded ones or those of three', async () => {
  const model = mannequin()
  const hero = new Stage().spawn(model)
  hero.play('Walk')
  hero.blendPoses({ smile: 1 })
  new LookAt(hero, { target: new Vector3(3, 2, 1) })
  const hop = new AnimationClip('Hop', 1, [
    new VectorKeyframeTrack('Hips.position', [0, 0.5], [0, 1, 0, 0, 2, 0]),
  ])
  const clips = ['Run', 0, record(hero), hop, blinkClip(model.poseNames)]
  const bytes = await exportGLB(model, { clips })
  await expectFaithful(model, bytes, clips)
  const { animations } = await loadStock(bytes)
  expect(animations.map(({ name }) => name)).toEqual([
    'Run',
    model.clips[0].name,
    'recording',
    'Hop',
    'blink',
  ])
  const lids = animations[4].tracks.find(({ name }) => name === 'Face.morphTargetInfluences')!
  expect(Math.max(...lids.values)).toBeCloseTo(1, 2)
})

corpusTest("another rig's clip is retargeted", async () => {
  const { clips } = await parseModel(readCorpus('mocap/jumping_jacks.bvh'))
  const bytes = await exportGLB(mannequin(), { clips })
  await expectFaithful(mannequin(), bytes, clips)
  const { scene, animations } = await loadStock(bytes)
  const mixer = new AnimationMixer(scene)
  mixer.clipAction(animations[0]).play()
  const heights = Array.from({ length: 30 }, () => {
    mixer.update(0.05)
    return scene.getObjectByName('LeftHand')!.getWorldPosition(new Vector3()).y
  })
  // At rest the hand is level with the shoulder.
  expect(Math.max(...heights) - Math.min(...heights)).toBeGreaterThan(0.6)
})

test('every kind of curve becomes straight lines, with no more keys than it needs', async () => {
  const model = flag()
  const whirl = [...turn('z', 0), ...turn('z', 340)]
  const clips = [
    clipOf(keyed('pole', 'position', [0, 0, 0, 1, 2, 0, 2, 4, 0, 0, 0, 0], [0, 1, 2, 3])),
    clipOf(keyed('pole', 'position', [0, 0, 0, 5, 0, 0, 1, 0, 0], [0, 0.3, 1.1], { interpolation: 'step' })),
    clipOf(keyed('pole', 'position', [0, 0, 0, 1, 0, 0, 4, 0, 0, 5, 0, 0], [0, 1, 1, 2])),
    clipOf(keyed('pole', 'scale', [1, 1, 1, 3, 0, 1, -1, 2, 1], [0, 0.2, 1], { interpolation: 'spline' })),
    clipOf(keyed('pole', 'quaternion', whirl, [0, 1], { arc: 'unflipped' })),
    new Clip({
      duration: 4,
      channels: [keyed('flag', 'morph.wide', [0, 1], [0, 0.1], { loop: true, duration: 0.3 })],
    }),
    new Clip({ duration: 2, channels: [] }),
  ]
  const bytes = await exportGLB(model, { clips })
  expect((await validate(bytes)).errors).toEqual([])
  expect(await poseError(model, bytes, clips, 60)).toBeLessThan(1e-3)
  const [straight, stepped] = (await loadStock(bytes)).animations.map(({ tracks }) => tracks[0].times)
  expectClose(straight, [0, 2, 3])
  expectClose(stepped, [0, 0.3, 1.1])
  expect(jsonOf(bytes).animations[1].samplers[0].interpolation).toBe('STEP')
})

test('a channel that holds a bone at rest is kept, since it counts in a blend', async () => {
  const bytes = await exportGLB(flag(), { clips: [clipOf(keyed('pole', 'scale', [1, 1, 1]))] })
  expect(jsonOf(bytes).animations[0].channels.map(({ target }) => target.path)).toEqual(['scale'])
})

test('materials, lights, cameras and visibility are animated through pointers', async () => {
  const [cloth, other] = [triangle('flag'), triangle('other')]
  other.material = Object.assign(cloth.material, { transparent: true, map: squares() as Texture })
  const scene = groupOf(
    'root',
    cloth,
    other,
    named(new SpotLight(), 'lamp'),
    named(new PerspectiveCamera(), 'eye'),
  )
  const clip = clipOf(
    keyed('flag', 'material.color', [1, 0, 0, 0, 0, 1], [0, 1]),
    keyed('flag', 'material.emissive', [0, 0, 0, 0, 4, 0], [0, 1]),
    keyed('flag', 'material.map.offset', [0, 0, 1, 0], [0, 1]),
    keyed('flag', 'alpha', [1, 0.5], [0, 1]),
    keyed('flag', 'renderOrder', [0, 1], [0, 1]),
    keyed('other', 'visible', [1, 0], [0, 0.4]),
    keyed('lamp', 'intensity', [0, 8], [0, 1]),
    keyed('eye', 'fov', [20, 60], [0, 1]),
  )
  const bytes = await exportGLB(scene, { clips: [clip] })
  expect((await validate(bytes)).errors).toEqual([])
  expect(warnings).toContainEqual(expect.stringMatching(/leaves out the keys of properties: "renderOrder"/))

  const extendLoader = (loader) =>
    loader.register(() => ({ name: 'blank', loadTexture: async () => new Texture() }))
  const { stage, character, part } = spawn(await parseModel(bytes, { extendLoader }))
  character.play(0)
  stage.animate(0.39)
  expect(part('other').visible).toBe(true)
  stage.animate(0.5)
  const { color, opacity, emissive, emissiveIntensity, map } = part('flag').material
  expectClose(
    [...color, opacity, emissive.g * emissiveIntensity, map.offset.x],
    [0.5, 0, 0.5, 0.75, 2, 0.5],
    1e-3,
  )
  expectClose(
    [part('lamp').intensity, part('eye').fov, ...part('other').material.color],
    [4, 40, 1, 1, 1],
    1e-3,
  )
  expect(part('other').visible).toBe(false)
  expect([...cloth.material.color, cloth.material.opacity]).toEqual([1, 1, 1, 1])
})

test('a bare rig exports as nodes', async () => {
  const model = toModel(new Rig({ bones: [{ name: 'a' }, { name: 'b', parent: 'a', position: [0, 1, 0] }] }))
  const clips = [clipOf(keyed('a', 'quaternion', [...turn('z', 0), ...turn('z', 90)], [0, 1]))]
  await expectFaithful(model, await exportGLB(model, { clips }), clips)
  await expectFaithful(model, await exportGLB(model))
})

test('what is not a model, a list or a clip is refused', async () => {
  const model = flag()
  expect(await failure(exportGLB('hero.glb'))).toMatch(/^invalid-value: The model is "hero.glb"/)
  expect(await failure(exportGLB(new Stage().spawn(model)))).toMatch(/^invalid-value: .*character.model/)
  expect(await failure(exportGLB(model, { clips: 'Walk' }))).toMatch(/^invalid-value: .*array/)
  expect(await failure(exportGLB(mannequin(), { clips: ['Wlak'] }))).toMatch(/^unknown-clip/)
  expect(await failure(exportGLB(model, { clips: mannequin().clips }))).toMatch(/^unmapped-rig/)
})
