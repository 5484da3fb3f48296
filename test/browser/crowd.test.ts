import { Clip, loadModel, toModel } from 'react-three-sinew/three'
import * as THREE from 'three'
import { positionLocal, vec3 } from 'three/tsl'
import { MeshBasicNodeMaterial } from 'three/webgpu'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { puppet, rope } from '../crowd/figures'
import { corpusTest } from '../support/browser/corpus'
import { coverage, pictureDifference, readPicture, savePicture } from '../support/browser/pictures'
import { BACKENDS, makeCamera, makeRenderer, PHASES, twinScenes } from './crowd-scenes'
import { column } from './scenes/column'

const MODES = ['posed', 'sampled'] as const
const camera = makeCamera()
const nextFrame = () => new Promise(requestAnimationFrame)

describe.each(BACKENDS)('%s', (backend) => {
  let renderer
  beforeAll(async () => void (renderer = await makeRenderer(backend)))
  afterAll(() => renderer.dispose())

  async function picture(scene) {
    // WebGPURenderer updates skeletons and shadow maps once in each of the browser's frames.
    await nextFrame()
    renderer.render(scene, camera)
    return readPicture(renderer.domElement)
  }

  async function expectMatch({ stage, crowd, together, apart }, time, name, most = 0.002) {
    await crowd.prepare(renderer)
    stage.animate(time)
    const [actual, expected] = [await picture(together), await picture(apart)]
    await savePicture(`${backend} ${crowd.mode} ${name}`, actual)
    await savePicture(`${backend} ${crowd.mode} ${name} apart`, expected)
    expect(coverage(expected)).toBeGreaterThan(0.02)
    expect(pictureDifference(actual, expected, 12)).toBeLessThan(most)
    return actual
  }

  // First, while the WebGPU code may still be unloaded.
  test('a crowd appears with no set-up', async () => {
    const { stage, together, apart } = twinScenes(rope(4))
    const expected = await picture(apart)
    await expect
      .poll(async () => pictureDifference(await picture(together), expected, 12), { timeout: 90_000 })
      .toBeLessThan(0.002)
    stage.dispose()
  })

  test.each(MODES)(
    '%s instances look like single characters, as they move, fade and multiply',
    async (mode) => {
      const twins = twinScenes(puppet(), { mode })
      const { stage, crowd, singles, together, apart, play } = twins
      const hat = new THREE.Mesh(
        new THREE.TorusGeometry(0.3, 0.08),
        new THREE.MeshLambertMaterial({ color: 'green' }),
      )
      Object.assign(hat.translateY(1.1), { castShadow: true })
      crowd.bone('Top').add(hat)
      for (const single of singles) single.bone('Top').add(hat.clone())
      play('Sway')
      const first = await expectMatch(twins, 0, 'first')
      expect(pictureDifference(first, await expectMatch(twins, 0.6, 'later'))).toBeGreaterThan(0.03)

      crowd.fadeTo(0, 'Rise', { duration: 0.1, speed: 0.5 })
      singles[0].tracks[0].remove()
      singles[0].play('Rise', { speed: 0.5 })
      crowd.setColorAt(2, new THREE.Color(0.2, 1, 0.4))
      singles[2].object.traverse((mesh) => {
        if (mesh.isMesh) (mesh.material = mesh.material.clone()).color.multiply(new THREE.Color(0.2, 1, 0.4))
      })
      await expectMatch(twins, 1, 'faded')

      const calls = () => renderer.info.render.drawCalls ?? renderer.info.render.calls
      await picture(together)
      const before = calls()
      crowd.count = 30
      for (let i = PHASES.length; i < 30; i++)
        crowd.setMatrixAt(i, new THREE.Matrix4().makeScale(1e-3, 1e-3, 1e-3).setPosition(0, -1, 0))
      await expectMatch(twins, 1.2, 'grown')
      await picture(together)
      expect(calls()).toBe(before)
      stage.dispose()
      expect(pictureDifference(await picture(together), await picture(apart))).toBe(0)
    },
  )

  test.each(MODES)('so do %s instances of 1,100 bones', async (mode) => {
    const twins = twinScenes(rope(1100), { mode })
    twins.play('Sway')
    const first = await expectMatch(twins, 0, 'rope')
    expect(pictureDifference(first, await expectMatch(twins, 0.5, 'rope later'))).toBeGreaterThan(0.02)
    twins.stage.dispose()
  })

  test("so do instances in a user's material, under a point light", async () => {
    const twins = twinScenes(rope(8))
    const material =
      backend === 'WebGLRenderer' ? new THREE.MeshStandardMaterial() : new MeshBasicNodeMaterial()
    material.color.set('purple')
    material.positionNode = positionLocal.mul(vec3(1, 0.6, 1))
    material.onBeforeCompile = (shader) => {
      shader.vertexShader = shader.vertexShader.replace(
        '#include <begin_vertex>',
        '$&\ntransformed.xz *= 1.0 + position.y;',
      )
    }
    for (const scene of [twins.together, twins.apart]) {
      scene.traverse((mesh) => mesh.isMesh && mesh.parent !== scene && (mesh.material = material))
      const lamp = Object.assign(new THREE.PointLight('white', 30).translateY(3).translateZ(2), {
        castShadow: true,
      })
      lamp.shadow.mapSize.set(128, 128)
      scene.remove(scene.children[0]).add(lamp)
    }
    twins.play('Sway')
    await expectMatch(twins, 0.3, 'material')
    twins.stage.dispose()
  })

  test("so do transparent instances, when the model's material changes sides", async () => {
    const model = rope(4)
    const { material } = model.scene.children[1]
    Object.assign(material, { transparent: true, opacity: 0.6, side: THREE.DoubleSide })
    const twins = twinScenes(model)
    const both = await expectMatch(twins, 0, 'both sides')
    Object.assign(material, { side: THREE.BackSide, needsUpdate: true })
    expect(pictureDifference(both, await expectMatch(twins, 0, 'back side'))).toBeGreaterThan(0.02)
    twins.stage.dispose()
  })

  test('so do instances with 8 weights a vertex', async () => {
    const twins = twinScenes(toModel(column(8)))
    twins.play('Bend')
    await expectMatch(twins, 0.3, 'eight weights')
    twins.stage.dispose()
  })

  test('the shader times and mixes clips as controllers do', async () => {
    const twins = twinScenes(rope(2), { mode: 'sampled' })
    const { stage, crowd, singles } = twins
    const move = (...to) =>
      new Clip({
        channels: [
          { target: 'Link0', property: 'position', sequence: { times: [0, 1], values: [0, 0, 0, ...to] } },
        ],
      })
    const [speed, weight] = [Float32Array.of(1.5, 1, -1, 0.25, 1), Float32Array.of(1, 1, 0.25, 3, 1)]
    for (const [clip, loop] of [
      [move(1, 0, 0), 'pingpong'],
      [move(0, 1, 0), false],
      [move(0, 0, 2), true],
    ]) {
      crowd.play(clip, { loop, speed, weight, offset: PHASES })
      singles.forEach((single, i) =>
        single.play(clip, { loop, speed: speed[i], weight: weight[i], offset: PHASES[i] }),
      )
    }
    await expectMatch(twins, 1.1, 'mixed')
    crowd.fadeTo(2, move(0, 2, 0), { duration: 1 })
    for (const { controller } of singles[2].tracks) controller.weight *= 0.4
    singles[2].play(move(0, 2, 0), { weight: 0.6 })
    await expectMatch(twins, 1.7, 'half faded')
    stage.dispose()
  })

  test.runIf(backend === 'WebGLRenderer')(
    'a shader that knows nothing of skinning is posed too',
    async () => {
      const twins = twinScenes(rope(8))
      twins.crowd.meshes[0].material = new THREE.ShaderMaterial()
      for (const { object } of twins.singles)
        object.children[0].material = new THREE.MeshBasicMaterial({ color: 'red' })
      twins.play('Sway')
      await expectMatch(twins, 0.3, 'plain shader')
      twins.stage.dispose()
    },
  )

  corpusTest('so does a real model with two clips', async () => {
    const twins = twinScenes(await loadModel('/corpus/gltf/Soldier.glb'))
    twins.play('Walk', 0.5)
    twins.play('Run', 0.5)
    await expectMatch(twins, 0.4, 'soldier')
    twins.stage.dispose()
  })

  test.runIf(backend === 'WebGLRenderer').each(MODES)(
    'a %s crowd and single characters survive a lost context',
    async (mode) => {
      const twins = twinScenes(puppet(), { mode, capacity: 500 })
      twins.play('Sway')
      const before = await expectMatch(twins, 0.3, 'before loss')
      const event = (name) =>
        new Promise((resolve) => renderer.domElement.addEventListener(name, resolve, { once: true }))
      await Promise.all([event('webglcontextlost'), renderer.forceContextLoss()])
      await nextFrame()
      await Promise.all([event('webglcontextrestored'), renderer.forceContextRestore()])
      // One instance changes, so a renderer that took only its rows would lose the others.
      twins.crowd.setColorAt(1, new THREE.Color('red'))
      expect(pictureDifference(await expectMatch(twins, 0.3, 'after loss'), before)).toBe(0)
      twins.stage.dispose()
    },
  )
})
